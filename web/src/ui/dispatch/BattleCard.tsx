import { seatColour } from "../../map/drawing/seat_colours.ts";
import { NEUTRAL } from "../../map/scene_types.ts";
import type { BattleReport, View } from "../../protocol.ts";
import { battleLength, battleName, battleSummary, lossAmount } from "../../view/battle_text.ts";
import type { JudgedBattle } from "../../view/dispatch/battle_verdict.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { UnitCounters } from "./UnitCounters.tsx";

const { battles: say } = words;

export const SIDES = ["own", "enemy"] as const;
type Side = (typeof SIDES)[number];

/** A full bar is twice the greater loss, or at least this much, so that a small loss looks small. */
const LEAST_FULL_BAR = 200;
const COUNTERS_ON_A_CARD = 4;

export const sideColour = (view: View, { battle }: BattleReport, side: Side) =>
  seatColour(side === "own" ? view.seat : (battle.foe ?? NEUTRAL));

/** A battle at a glance: how it stands, and each side's units and losses. */
export function BattleCard({ report, named = true }: { report: JudgedBattle; named?: boolean }) {
  const view = useGame().session.view.value;
  const age = say.age(battleLength(report.battle));
  return (
    <>
      <span class="sr-only">{battleSummary(view, report, report.verdict.text)}</span>
      <span class="battle-card" aria-hidden="true">
        <span class="battle-title">
          {named && <b>{battleName(report.battle)}</b>}
          <small>{age}</small>
          <span class={`battle-lead ${report.verdict.tone}`}>{report.verdict.text}</span>
        </span>
        {SIDES.map((side) => (
          <BattleSide key={side} report={report} side={side} />
        ))}
      </span>
    </>
  );
}

/** The strength lost in the whole battle is cut from a full bar, so the better side's is longer. */
function BattleSide({ report, side }: { report: BattleReport; side: Side }) {
  const view = useGame().session.view.value;
  const { total } = report.battle;
  const [latest, all] = [report.latest[side], total[side]];
  const full = Math.max(LEAST_FULL_BAR, 2 * total.own.strength, 2 * total.enemy.strength);
  return (
    <span class="battle-side" data-side={side} style={{ "--side": sideColour(view, report, side) }}>
      <UnitCounters
        units={report[`${side}_units`]}
        destroyed={latest.destroyed}
        room={COUNTERS_ON_A_CARD}
      />
      <span class="loss-bar">
        <span style={{ width: `${100 - (100 * all.strength) / full}%` }} />
      </span>
      <small>
        {say.lost(say.sides[side])} <b>{lossAmount(all)}</b> {say.strength}
      </small>
    </span>
  );
}
