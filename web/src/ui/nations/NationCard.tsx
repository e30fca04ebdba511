import { seatColour, seatInk } from "../../map/drawing/seat_colours.ts";
import { silhouette } from "../../map/icons/unit_and_trait_silhouettes.ts";
import type { NationChoices, UnitType } from "../../protocol.ts";
import { unitStatsText } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { NationEmblem } from "./NationEmblem.tsx";

const { nations: say } = words;
/** A Homeland's worth of city names. */
const CITIES_SHOWN = 5;

interface Props {
  choices: NationChoices;
  /** The nation's key, or null for the plain start. */
  nation: string | null;
  /** The seat in whose colours the card is drawn. */
  seat: number;
}

/** All that a nation changes, on one card. */
export function NationCard({ choices, nation: key, seat }: Props) {
  const nation = key === null ? undefined : choices.nations[key];
  const kinds = { ...choices.units, ...nation?.units };
  const start = nation?.starting_units.length ? nation.starting_units : choices.starting_units;
  const counts = [...new Set(start)].map(
    (type) => [kinds[type]?.name ?? type, start.filter((each) => each === type).length] as const,
  );
  const name = nation?.name ?? say.plain;
  return (
    <article
      class="nation-card"
      aria-label={name}
      style={{ "--seat": seatColour(seat), "--on-seat": seatInk(seat) }}
    >
      <header>
        <span class="banner-cloth">
          <NationEmblem nation={nation} />
        </span>
        <div>
          <h3>{name}</h3>
          <p>{nation ? nation.about : say.plainAbout}</p>
        </div>
      </header>
      <dl>
        {nation && nation.bends.length > 0 && (
          <div>
            <dt>{say.rule}</dt>
            <dd>
              {nation.rule && <b>{nation.rule}.</b>} {nation.bends.map(say.bend).join(" ")}
            </dd>
          </div>
        )}
        {Object.entries(nation?.units ?? {}).map(([type, kind]) => (
          <div key={type}>
            <dt>{say.unit}</dt>
            <OwnUnit kind={kind} outline={choices.icons[kind.icon]} />
          </div>
        ))}
        {counts.length > 0 && (
          <div class="brief">
            <dt>{say.start}</dt>
            <dd>{say.startUnits(counts)}</dd>
          </div>
        )}
        {nation && nation.cities.length > 0 && (
          <div class="brief">
            <dt>{say.cities}</dt>
            <dd class="city-names">{nation.cities.slice(0, CITIES_SHOWN).join(", ")}</dd>
          </div>
        )}
      </dl>
    </article>
  );
}

/** `outline` is the icon of a pack, which may not be in use yet. */
function OwnUnit({ kind, outline }: { kind: UnitType; outline: string | undefined }) {
  const cost = [
    words.city.price(kind.works, kind.manpower),
    kind.industry > 1 && say.needs(kind.industry),
  ];
  return (
    <dd class="own-unit">
      <svg class="badge" viewBox="0 0 48 48" aria-hidden="true">
        <path d={outline ?? silhouette(kind.icon).path} />
      </svg>
      <p>
        <b>{kind.name}.</b> {kind.purpose}
        <small>{cost.filter(Boolean).join(" · ")}</small>
        <small>{unitStatsText(kind)}</small>
      </p>
    </dd>
  );
}
