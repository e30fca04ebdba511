import { useSignal } from "@preact/signals";
import { cityName, jobText, roster, sitingText, statusText, typeName } from "../../game/phrases.ts";
import { iconOf } from "../../game/pieces.ts";
import { formationsOf, isMobile, type Numbered, shared } from "../../game/troops.ts";
import type { Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { FormationPage, FormUp } from "../command/FormationPage.tsx";
import { OrderStack } from "../command/OrderStack.tsx";
import { SanctionsPage } from "../command/SanctionsPage.tsx";
import { Why } from "../command/Why.tsx";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { UnitBadge } from "../kit/badges.tsx";
import { Choice } from "../kit/fields.tsx";
import { compact } from "../screen.ts";
import { marksOf } from "./Condition.tsx";
import { Jobs } from "./Jobs.tsx";
import { Worksites } from "./Place.tsx";
import { UnitState } from "./UnitState.tsx";

const { unit: say } = words;

const PAGES = {
  unit: UnitState,
  orders: OrderStack,
  sanctions: SanctionsPage,
  formation: FormationPage,
  why: Why,
};

type Page = keyof typeof PAGES;
type Units = { units: readonly Unit[] };

/** The selected units. On a small screen, and in a lesson, the details are folded away. */
export function UnitPanel({ units }: Units) {
  const { campaign, hand, tutor } = usePlay();
  const unfolded = useSignal(false);
  const view = campaign.view.value;
  const only = units.length === 1 ? units[0] : undefined;
  const formation = formationsOf(view).find(({ number }) => number === hand.formation.value);
  const folds = tutor !== null || compact.value;
  const detailed = !folds || (unfolded.value && !hand.mode.value);
  const fold = () => {
    unfolded.value = !detailed;
    hand.mode.value = null;
  };
  return (
    <>
      <div class="unit-head">
        {only ? <Heading unit={only} /> : <GroupHeading units={units} formation={formation} />}
        {!only && !formation && !campaign.over.value && <FormUp units={units} />}
        {folds && <Button label={say.details} look="quiet" pressed={detailed} onClick={fold} />}
        {compact.value && (
          <Button label={say.clear} icon="close" look="bare" onClick={() => hand.clear()} />
        )}
      </div>
      {only && (detailed || !compact.value) && <Intention unit={only} />}
      {only && <Worksites tile={only.tile} />}
      {!campaign.over.value && !(compact.value && detailed) && <Jobs units={units} />}
      {detailed && <Pages units={units} formation={formation} />}
    </>
  );
}

function Pages({ units, formation }: Units & { formation: Numbered | undefined }) {
  const { campaign } = usePlay();
  const chosen = useSignal<Page>("unit");
  const mobile = units.filter((unit) => isMobile(campaign.view.value.rules, unit));
  if (campaign.over.value || mobile.length === 0) return <UnitState units={units} />;
  const Shown = PAGES[chosen.value];
  return (
    <>
      <div class="tabs pages">
        <Choice
          label={words.pages.label}
          options={(Object.keys(PAGES) as Page[]).map((value) => ({
            value,
            name: words.pages[value],
          }))}
          value={chosen.value}
          onChange={(value) => {
            chosen.value = value;
          }}
        />
      </div>
      <Shown units={chosen.value === "unit" ? units : mobile} formation={formation} />
    </>
  );
}

function Heading({ unit }: { unit: Unit }) {
  const { campaign, hand } = usePlay();
  const [view, report] = [campaign.view.value, campaign.advice.value?.units[unit.id]];
  const origin = cityName(view, unit.origin);
  const formation = formationsOf(view).find(({ number }) => number === unit.formation);
  const marks = [
    ...marksOf(view.rules, unit, report?.grade ?? 0),
    origin && !formation && !compact.value && say.from(origin),
  ];
  const idle = report?.needs_orders ?? false;
  const status = [
    statusText(view, unit, idle),
    unit.stack.length > 0 && words.tasks.more(unit.stack.length),
  ];
  return (
    <>
      <UnitBadge icon={iconOf(view.rules, unit.type)} owner={unit.owner} />
      <div>
        <h3 data-about={view.rules.units[unit.type]?.purpose}>
          {typeName(view, unit.type)} <small>{marks.filter(Boolean).join(" · ")}</small>{" "}
          {formation && (
            <button
              type="button"
              class="link"
              data-about={words.formations.select(formation.name)}
              onClick={() => hand.showFormation(formation.number)}
            >
              {formation.name}
            </button>
          )}
        </h3>
        <p class={idle ? "warn" : undefined}>{status.filter(Boolean).join(". ")}</p>
      </div>
    </>
  );
}

function GroupHeading({ units, formation }: Units & { formation: Numbered | undefined }) {
  const view = usePlay().campaign.view.value;
  const [first, ...later] = formation?.tasks ?? [];
  const job = first?.posture ?? shared(units.map((unit) => unit.posture));
  const status = [
    job ? jobText(view, job) : roster(view, units),
    later.length > 0 && words.tasks.more(later.length),
  ];
  return (
    <div>
      <h3>
        {formation?.name ?? say.several(units.length)}{" "}
        {formation && <small>{say.several(units.length)}</small>}
      </h3>
      <p class="summary">{status.filter(Boolean).join(". ")}</p>
    </div>
  );
}

/** What a Depot on Extend Supply is about. */
function Intention({ unit }: { unit: Unit }) {
  const { campaign, hand, map } = usePlay();
  const siting = hand.options.answer.value?.sitings.find((each) => each.unit === unit.id);
  if (!siting) return null;
  const { site, gain } = siting;
  const look = (tile: number) => {
    map.value?.fit([tile, ...gain]);
    hand.attention.value = { tile };
  };
  return (
    <p>
      {sitingText(campaign.view.value, siting)}{" "}
      {site !== null && site !== unit.tile && (
        <button type="button" class="link" onClick={() => look(site)}>
          {say.showSite}
        </button>
      )}
    </p>
  );
}
