import type { Offer } from "../../game/hand.ts";
import {
  aimText,
  refusalText,
  roster,
  selectionName,
  terrainAt,
  whereabouts,
} from "../../game/phrases.ts";
import { type Domain, domainOf } from "../../game/troops.ts";
import type { Plan, Strain, Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { ConquestInBrief } from "../panel/Conquest.tsx";
import { Odds, Verdict } from "./Odds.tsx";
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
  const { tile, posture, refusal, orders, later } = proposal;
  // The forecast that comes with a later job is that of the job in hand.
  const { plans, preview, assault, strain } = later ? UNFORESEEN : proposal;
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
  const title = toBase ? words.aims.dropLater : aimText(view, posture);
  const facts = [
    selectionName(view, hand.selected.value, hand.formation.value),
    posture.kind === "move" && (place ?? words.map.unexplored),
    plans.length > 0 &&
      TIMED.includes(posture.kind) &&
      !hitch &&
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
      class={pinned ? "order-card sheet pinned" : "order-card sheet"}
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
      {posture.kind === "invade" && !later && <Expedition offer={proposal} />}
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
      {preview && <Odds preview={preview} />}
      {pinned && (
        <div class="buttons">
          <Button label={words.actions.cancel} onClick={() => hand.cancel()} />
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

/** Who goes in an invasion, and the shipping that they take. */
function Expedition({ offer }: { offer: Offer }) {
  const { campaign, hand } = usePlay();
  const [view, { invasion: say }] = [campaign.view.value, words.aims];
  const party = offer.orders.flatMap((order) => {
    if (order.kind === "set_formation") return hand.selected.value;
    return order.kind === "set_posture"
      ? order.units.flatMap((id) => view.forces.units[id] ?? [])
      : [];
  });
  if (party.length === 0) return null;
  const of = (domain: Domain) =>
    party.filter(({ type }) => domainOf(view.rules.units[type]) === domain);
  const [troops, ships] = [of("land"), of("sea")];
  const [laden, waiting] = [true, false].map((aboard) =>
    troops.filter((unit) => (unit.aboard !== null) === aboard),
  ) as [Unit[], Unit[]];
  const berths = Math.max(1, ...Object.values(view.rules.units).map((kind) => kind.carries));
  const said = [
    troops.length === 0 && say.noTroops,
    laden.length > 0 && say.laden(roster(view, laden), new Set(laden.map((u) => u.aboard)).size),
    waiting.length > 0 && say.waiting(roster(view, waiting), Math.ceil(waiting.length / berths)),
    waiting.length > 0 &&
      ships.length === 0 &&
      !offer.plans.some(({ hitch }) => hitch) &&
      say.fetched,
    ships.length > 0 && say.ships(roster(view, ships)),
  ];
  return <p>{said.filter(Boolean).join(" ")}</p>;
}

/** What the way does to supply. Through unexplored ground, that is only the worst case. */
function Hardship({ strain: { hexes, arrival, loss } }: { strain: Strain }) {
  const { ground } = usePlay().campaign.view.value.knowledge;
  const { aims } = words;
  if (Object.keys(hexes).some((tile) => !(tile in ground))) {
    return <p class="warn">{aims.uncharted(loss)}</p>;
  }
  return (
    <p class={arrival === "isolated" || loss > 0 ? "bad" : "warn"}>
      {aims.strain[arrival]} {loss > 0 && aims.starves(loss)}
    </p>
  );
}
