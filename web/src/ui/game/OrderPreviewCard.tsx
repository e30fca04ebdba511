import { useSignal } from "@preact/signals";
import type { HexProposal } from "../../input/hex_proposal.ts";
import { distance } from "../../map/geometry.ts";
import type { InvasionSummary, SupplyForecast, UnitPlan, View } from "../../protocol.ts";
import { LIKELY, offersGathering } from "../../view/gathering_choice.ts";
import {
  aimText,
  destinationText,
  locationText,
  refusalText,
  selectionName,
  terrainAt,
  unitListText,
} from "../../view/names_and_descriptions.ts";
import { definitionOf } from "../../view/posture_definitions.ts";
import { words } from "../../words/all_ui_text.ts";
import { compact } from "../responsive_layout.ts";
import { ConquestSummary } from "../selection/city/CostOfConquestForecast.tsx";
import { Button } from "../widgets/Button.tsx";
import {
  AssaultSummary,
  AttackHeadline,
  CombatOdds,
  chanceDrivenBack,
  ScatteredAttack,
} from "./CombatOdds.tsx";
import { GatherChoice } from "./GatherChoice.tsx";
import { useGame } from "./game_context.ts";
import { OrderRisks } from "./OrderRisks.tsx";
import { SustainedAttackNote } from "./SustainedAttackNote.tsx";

const NO_FORECAST: Pick<HexProposal, "plans" | "preview" | "group_attack" | "supply_forecast"> = {
  plans: [],
  preview: null,
  group_attack: null,
  supply_forecast: null,
};

/** Previews the order that the selected units would get for the hex under the pointer. */
export function OrderPreviewCard({ proposal }: { proposal: HexProposal }) {
  const { session, selection } = useGame();
  const view = session.view.value;
  const { tile, posture, refusal, orders, later, next_posture, invasion } = proposal;
  // The forecast in the proposal of a queued job describes the current job, so it is not shown.
  const { plans, preview, group_attack, supply_forecast } = later ? NO_FORECAST : proposal;
  const joint = later ? null : proposal.joint_attack;
  const gathering = later ? null : proposal.gathering;
  const scattered = group_attack && joint && gathering && offersGathering(proposal);
  // On a small screen the details are collapsed, so that the fight stays visible on the map.
  const unfolded = useSignal(false);
  const brief = compact.value && (!unfolded.value || Boolean(scattered));
  const unfold = () => {
    unfolded.value = !unfolded.value;
  };
  const pinned = selection.pinned.value === tile;
  const stopReasonOfAll = plans.every((plan) => plan.stop_reason) && plans[0]?.stop_reason;
  const hindered = stopReasonOfAll
    ? undefined
    : plans.find((plan) => plan.stop_reason)?.stop_reason;
  const unitsOf = (some: readonly UnitPlan[]) =>
    unitListText(
      view,
      some.flatMap(({ unit }) => view.forces.units[unit] ?? []),
    );
  const turns = plans.map((plan) => Math.max(1, plan.stops.length));
  const [first, last] = [group_attack?.turns ?? Math.min(...turns), Math.max(...turns)];
  const when = words.orderPreview.arrives(first);
  const place = view.knowledge.cities[tile]?.name ?? terrainAt(view, tile)?.name;
  const toBase = posture.kind === "drop" && plans.find((plan) => plan.path.length > 1);
  const changing = posture.kind === "move" ? undefined : plans.find((plan) => plan.rebases);
  const newBase = posture.kind === "embark" ? undefined : (changing?.flight ?? undefined);
  const title = toBase ? words.orderPreview.dropLater : aimText(view, posture);
  const facts = [
    selectionName(view, selection.selected.value, selection.formation.value),
    posture.kind === "move" && (place ?? words.map.unexplored),
    plans.length > 0 &&
      definitionOf(posture).showsArrival &&
      !stopReasonOfAll &&
      !changing &&
      (last > first ? words.orderPreview.arrivalRange(when, last) : when),
  ];
  const struck = view.knowledge.contacts[preview?.defender ?? -1]?.tile ?? -1;
  const unscouted =
    posture.kind === "take" &&
    !preview &&
    !later &&
    !view.knowledge.sight.includes(tile) &&
    !view.forces.claims.includes(tile);
  const mayBeDugIn = preview?.worst?.defence.parts.some((part) => part.term === "dug_in") ?? false;
  const chance = group_attack?.chance ?? (preview ? chanceDrivenBack(preview.odds) : LIKELY);
  const onLand = view.knowledge.contacts[preview?.defender ?? -1]?.domain === "land";
  const occupied = selection.unitsAt(tile).length > 0 || tile in view.forces.cities;
  const selectThere = () => {
    selection.clear();
    selection.pick(tile);
  };
  return (
    <section
      class={`order-card sheet${pinned ? " pinned" : ""}${brief ? " brief" : ""}`}
      aria-label={words.preview.label}
    >
      <header>
        <h2>{later ? words.orderStack.later(title) : title}</h2>
        <span class="note">{facts.filter(Boolean).join(" · ")}</span>
      </header>
      {refusal && <p class={orders.length > 0 ? "note" : "bad"}>{refusalText(view, refusal)}</p>}
      {stopReasonOfAll && <p class="warn">{words.reasons[stopReasonOfAll]}</p>}
      {hindered && (
        <p class="warn">
          {words.orderPreview.hindered(
            unitsOf(plans.filter((plan) => plan.stop_reason === hindered)),
            words.reasons[hindered],
          )}
        </p>
      )}
      {!later && <OrderRisks proposal={proposal} gathers={Boolean(scattered)} />}
      {next_posture && <p>{words.orderStack.later(aimText(view, next_posture))}.</p>}
      {invasion && !later && <InvasionDetails party={invasion} />}
      {newBase !== undefined && (
        <p class="warn">{words.orderPreview.rebases(destinationText(view, newBase))}</p>
      )}
      {toBase && (
        <p class="warn">
          {words.orderPreview.outOfRange(
            locationText(view, toBase.path.at(-1) ?? tile),
            toBase.stops.length,
          )}
        </p>
      )}
      {!pinned && selection.clickSelects(tile) && <p class="note">{words.orderPreview.selects}</p>}
      {supply_forecast && <SupplyWarning strain={supply_forecast} />}
      {posture.kind === "take" && !(scattered && brief) && <ConquestSummary tile={tile} />}
      {unscouted && <p class="note">{words.orderPreview.unscouted}</p>}
      {posture.kind === "take" && !preview && last > first && !stopReasonOfAll && (
        <p class="warn">{words.preview.scattered.noWaiting}</p>
      )}
      {scattered && (
        <ScatteredAttack
          first={group_attack}
          joint={joint}
          gathering={gathering}
          mayBeDugIn={mayBeDugIn}
        />
      )}
      {group_attack && !scattered && (
        <AssaultSummary
          assault={group_attack}
          sent={plans.length}
          city={struck in view.knowledge.cities}
          mayBeJoined={onLand && hasTroopsBeside(view, struck)}
          mayBeDugIn={mayBeDugIn}
        />
      )}
      {preview && !group_attack && <AttackHeadline preview={preview} />}
      {onLand && struck === tile && (
        <SustainedAttackNote proposal={proposal} doubtful={chance < LIKELY} />
      )}
      {group_attack && <h4 class="note">{words.preview.firstAttack}</h4>}
      {preview && <CombatOdds preview={preview} alone={!group_attack} />}
      {pinned && (
        <div class="buttons">
          <Button label={words.actions.cancel} onClick={() => selection.cancel()} />
          {preview && compact.value && !scattered && (
            <Button label={words.unit.details} pressed={unfolded.value} onClick={unfold} />
          )}
          {occupied && !scattered && !selection.aim.value && (
            <Button label={words.actions.select} onClick={selectThere} />
          )}
          {scattered ? (
            <GatherChoice tile={tile} advised={gathering.advised} />
          ) : (
            <Button
              label={words.actions.confirm}
              look="primary"
              disabled={orders.length === 0}
              onClick={() => selection.order(tile)}
            />
          )}
        </div>
      )}
    </section>
  );
}

/** Returns whether enemy troops that can move are in sight next to a hex. */
const hasTroopsBeside = ({ atlas, knowledge, rules }: View, tile: number) =>
  Object.values(knowledge.contacts).some(
    (each) =>
      each.live &&
      rules.units[each.type ?? ""]?.abilities.includes("combat") &&
      distance(atlas, each.tile, tile) === 1,
  );

/** Describes an invasion: its troops, transports and escorts, and its risks. */
function InvasionDetails({ party }: { party: InvasionSummary }) {
  const [view, { invasion: say }] = [useGame().session.view.value, words.orderPreview];
  const named = (ids: readonly number[]) =>
    unitListText(
      view,
      ids.flatMap((id) => view.forces.units[id] ?? []),
    );
  const { troops, transports, escorts, waves, enemies, supply, pickup } = party;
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
      {pickup !== null && (
        <p>
          <b>{words.orderRisks.pickup(locationText(view, pickup))}</b>{" "}
          <span class="fine note">{words.orderRisks.otherPickup}</span>
        </p>
      )}
      {risks.length > 0 && <p class="warn">{risks.join(" ")}</p>}
    </>
  );
}

/**
 * Warns of poor supply along a route. If the route crosses unexplored hexes, it can only give the
 * worst case.
 */
function SupplyWarning({
  strain: { hexes, arrival, loss, sheltered },
}: {
  strain: SupplyForecast;
}) {
  const { knowledge, rules } = useGame().session.view.value;
  const depot = Object.values(rules.units).find(({ abilities }) => abilities.includes("depot"));
  const { orderPreview } = words;
  if (sheltered && loss === 0) return null;
  if (Object.keys(hexes).some((tile) => !(tile in knowledge.ground))) {
    return <p class="warn">{orderPreview.uncharted(loss)}</p>;
  }
  return (
    <p class={arrival === "isolated" || loss > 0 ? "bad" : "warn"}>
      {orderPreview.strain[arrival]} {loss > 0 && orderPreview.starves(loss)}{" "}
      {arrival === "isolated" && depot && orderPreview.supplyRemedy(depot.name)}
    </p>
  );
}
