import { useSignal } from "@preact/signals";
import type { Offer } from "../../game/hand.ts";
import {
  aimText,
  destination,
  refusalText,
  roster,
  selectionName,
  terrainAt,
  whereabouts,
} from "../../game/phrases.ts";
import type { Expedition, Plan, Strain } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { ConquestInBrief } from "../panel/Conquest.tsx";
import { compact } from "../screen.ts";
import { Headline, Odds, Verdict } from "./Odds.tsx";
import { usePlay } from "./play.ts";

const UNFORESEEN: Pick<Offer, "plans" | "preview" | "assault" | "strain"> = {
  plans: [],
  preview: null,
  assault: null,
  strain: null,
};
/** The jobs whose first march says how long they take. */
const TIMED: readonly string[] = [
  "move",
  "take",
  "hunt",
  "defend",
  "hold_line",
  "govern",
  "rally",
  "extend_supply",
  "garrison",
];

/** What ordering the selection to the hex under the pointer would do. */
export function OrderCard({ proposal }: { proposal: Offer }) {
  const { campaign, hand } = usePlay();
  const view = campaign.view.value;
  const { tile, posture, refusal, orders, later, sequel, expedition } = proposal;
  // The forecast that comes with a later job is that of the job in hand.
  const { plans, preview, assault, strain } = later ? UNFORESEEN : proposal;
  // On a small screen the working is folded away, so that the map still shows the fight.
  const unfolded = useSignal(false);
  const brief = compact.value && !unfolded.value;
  const unfold = () => {
    unfolded.value = !unfolded.value;
  };
  const pinned = hand.pinned.value === tile;
  const hitch = plans.every((plan) => plan.hitch) && plans[0]?.hitch;
  const hindered = hitch ? undefined : plans.find((plan) => plan.hitch)?.hitch;
  const unitsOf = (some: readonly Plan[]) =>
    roster(
      view,
      some.flatMap(({ unit }) => view.forces.units[unit] ?? []),
    );
  const turns = plans.map((plan) => Math.max(1, plan.stops.length));
  const [first, last] = [assault?.turns ?? Math.min(...turns), Math.max(...turns)];
  const when = words.aims.arrives(first);
  const place = view.knowledge.cities[tile]?.name ?? terrainAt(view, tile)?.name;
  const toBase = posture.kind === "drop" && plans.find((plan) => plan.path.length > 1);
  const changing = posture.kind === "move" ? undefined : plans.find((plan) => plan.rebases);
  const newBase = posture.kind === "embark" ? undefined : (changing?.flight ?? undefined);
  const title = toBase ? words.aims.dropLater : aimText(view, posture);
  const facts = [
    selectionName(view, hand.selected.value, hand.formation.value),
    posture.kind === "move" && (place ?? words.map.unexplored),
    plans.length > 0 &&
      TIMED.includes(posture.kind) &&
      !hitch &&
      !changing &&
      (last > first ? words.aims.straggles(when, last) : when),
  ];
  const struck = view.knowledge.contacts[preview?.defender ?? -1]?.tile ?? -1;
  const unscouted =
    posture.kind === "take" &&
    !preview &&
    !later &&
    !view.knowledge.sight.includes(tile) &&
    !view.forces.claims.includes(tile);
  const hopeful = preview?.worst?.defence.parts.some((part) => part.term === "dug_in") ?? false;
  const occupied = hand.unitsAt(tile).length > 0 || tile in view.forces.cities;
  const selectThere = () => {
    hand.clear();
    hand.pick(tile);
  };
  return (
    <section
      class={`order-card sheet${pinned ? " pinned" : ""}${brief ? " brief" : ""}`}
      aria-label={words.preview.label}
    >
      <header>
        <h2>{later ? words.tasks.later(title) : title}</h2>
        <span class="note">{facts.filter(Boolean).join(" · ")}</span>
      </header>
      {refusal && <p class={orders.length > 0 ? "note" : "bad"}>{refusalText(view, refusal)}</p>}
      {hitch && <p class="warn">{words.reasons[hitch]}</p>}
      {hindered && (
        <p class="warn">
          {words.aims.hindered(
            unitsOf(plans.filter((plan) => plan.hitch === hindered)),
            words.reasons[hindered],
          )}
        </p>
      )}
      {sequel && <p>{words.tasks.later(aimText(view, sequel))}.</p>}
      {expedition && !later && <Landing party={expedition} />}
      {newBase !== undefined && (
        <p class="warn">{words.aims.rebases(destination(view, newBase))}</p>
      )}
      {toBase && (
        <p class="warn">
          {words.aims.outOfRange(
            whereabouts(view, toBase.path.at(-1) ?? tile),
            toBase.stops.length,
          )}
        </p>
      )}
      {!pinned && hand.clickSelects(tile) && <p class="note">{words.aims.selects}</p>}
      {strain && <Hardship strain={strain} />}
      {posture.kind === "take" && <ConquestInBrief tile={tile} />}
      {unscouted && <p class="note">{words.aims.unscouted}</p>}
      {assault && (
        <Verdict assault={assault} city={struck in view.knowledge.cities} hopeful={hopeful} />
      )}
      {assault && <h4 class="note">{words.preview.firstAttack}</h4>}
      {preview && !assault && <Headline preview={preview} />}
      {preview && <Odds preview={preview} />}
      {pinned && (
        <div class="buttons">
          <Button label={words.actions.cancel} onClick={() => hand.cancel()} />
          {preview && compact.value && (
            <Button label={words.unit.details} pressed={unfolded.value} onClick={unfold} />
          )}
          {occupied && !hand.aim.value && (
            <Button label={words.actions.select} onClick={selectThere} />
          )}
          <Button
            label={words.actions.confirm}
            look="primary"
            disabled={orders.length === 0}
            onClick={() => hand.order(tile)}
          />
        </div>
      )}
    </section>
  );
}

/** Who goes in an invasion, the shipping that they take, and what awaits them. */
function Landing({ party }: { party: Expedition }) {
  const [view, { invasion: say }] = [usePlay().campaign.view.value, words.aims];
  const named = (ids: readonly number[]) =>
    roster(
      view,
      ids.flatMap((id) => view.forces.units[id] ?? []),
    );
  const { troops, transports, escorts, waves, enemies, supply } = party;
  const said = [
    troops.length === 0 && say.noTroops,
    troops.length > 0 && waves > 0 && say.crosses(named(troops), named(transports)),
    escorts.length > 0 && say.escorted(named(escorts)),
  ];
  const risks = [
    waves > 1 && say.waves(waves),
    enemies > 0 && say.opposed(enemies),
    troops.length > 0 && supply === "isolated" && say.unsupplied,
  ].filter(Boolean);
  return (
    <>
      {said.some(Boolean) && <p>{said.filter(Boolean).join(" ")}</p>}
      {risks.length > 0 && <p class="warn">{risks.join(" ")}</p>}
    </>
  );
}

/** What the way does to supply. Through unexplored ground, that is only the worst case. */
function Hardship({ strain: { hexes, arrival, loss, sheltered } }: { strain: Strain }) {
  const { ground } = usePlay().campaign.view.value.knowledge;
  const { aims } = words;
  if (sheltered && loss === 0)
    return arrival === "isolated" && <p class="note">{aims.sheltered}</p>;
  if (Object.keys(hexes).some((tile) => !(tile in ground))) {
    return <p class="warn">{aims.uncharted(loss)}</p>;
  }
  return (
    <p class={arrival === "isolated" || loss > 0 ? "bad" : "warn"}>
      {aims.strain[arrival]} {loss > 0 && aims.starves(loss)}
    </p>
  );
}
