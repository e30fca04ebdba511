/** Describes the named battles in `Advice.battles`. */

import type { Battle, BattleLosses, BattleReport, GameEvent, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { listed } from "../words/number_format.ts";
import type { DispatchLine } from "./dispatch/dispatch_line.ts";
import { defeatLines, exchangeLines } from "./dispatch/fight_text.ts";
import { isolateBidi, typeName } from "./names_and_descriptions.ts";
import { dispatchLinesOf } from "./turn_report_text.ts";

const { battles: say } = words;

/** Returns a name such as "Second Battle of Oxmere". */
export const battleName = ({ name, ordinal, at_sea }: Battle) =>
  say.name(isolateBidi(name), ordinal, at_sea);

/** Returns the number of turns from a battle's first fighting to its last. */
export const battleLength = ({ began, last_fought }: Battle) => last_fought - began + 1;

export const destroyedCount = ({ destroyed }: BattleLosses) =>
  destroyed.reduce((sum, { count }) => sum + count, 0);

export const lossAmount = ({ strength, unseen }: BattleLosses) => say.amount(strength, unseen > 0);

export const battleEvents = (view: View, report: BattleReport): GameEvent[] =>
  report.events.flatMap((index) => view.events[index] ?? []);

/** Returns the destroyed units as a list, such as "Infantry ×2 and Armour". */
export const destroyedText = (view: View, { destroyed }: BattleLosses) =>
  listed(
    destroyed.map(({ type, count }) =>
      words.unitNames.several(type ? typeName(view, type) : words.unitNames.unknown, count),
    ),
  );

/** Says all that a battle's card shows, for a screen reader. */
export function battleSummary(view: View, report: BattleReport, verdict: string): string {
  const { battle, latest } = report;
  const lost = (side: "own" | "enemy") => {
    const { strength, unseen } = latest[side];
    const destroyed = destroyedText(view, latest[side]);
    return say.spoken.lost(say.sides[side], strength, unseen > 0, destroyed);
  };
  const [length, { own, enemy }] = [battleLength(battle), battle.total];
  const total = length > 1 ? [say.spoken.total(length, own.strength, enemy.strength)] : [];
  const parts = [battleName(battle), verdict, lost("own"), lost("enemy"), ...total];
  return words.screenReader.sentences(parts);
}

/** Tells a battle's last turn: captures and losses, then who gave way, and then the attacks. */
export function battleLines(view: View, report: BattleReport): DispatchLine[] {
  const events = battleEvents(view, report);
  const fights = events.filter((event) => event.kind === "fought");
  const results = events.filter((event) => event.kind !== "fought");
  return [
    ...dispatchLinesOf(view, results, { lossesPlaced: false }),
    ...defeatLines(view, fights),
    ...exchangeLines(view, fights),
  ];
}

/** Says how a battle ended. It was not won if its city stayed in other hands. */
export function endedBattleLine(view: View, { battle, lead }: BattleReport): DispatchLine {
  const { own, enemy } = battle.total;
  const city = Object.values(view.knowledge.cities).find(({ name }) => name === battle.name);
  const heldOut = !battle.at_sea && !battle.total.cities && city && city.owner !== view.seat;
  return {
    text: say.ended[lead === "winning" && heldOut ? "unclear" : lead](
      battleName(battle),
      battle.last_fought,
    ),
    detail: say.endedDetail(battleLength(battle), lossAmount(own), lossAmount(enemy)),
    tile: battle.tile,
  };
}
