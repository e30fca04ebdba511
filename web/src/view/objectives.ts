/** Questions about a seat's objectives in a scenario, and their wording. */

import type { DefeatCondition, ScriptWarning, SeatObjective, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";

const { objectives: say } = words;

/** The `track` of an outcome that objectives decided. */
export const OBJECTIVES = "objectives";
/** The player is warned when an objective has no more turns than this to spare. */
const DUE_TURNS = 3;
/** These are met by keeping things as they are, so the passing of time does not endanger them. */
const KEPT_TASKS: readonly SeatObjective["do"][] = ["hold", "calm", "protect"];

export const objectivesOf = ({ script }: View, role?: SeatObjective["role"]) =>
  (script?.objectives ?? []).filter((each) => !role || each.role === role);

/** Returns whether objectives decide the game for the View's seat, instead of the usual race. */
export const isMission = (view: View) => objectivesOf(view, "main").length > 0;

/** Returns whether a seat has any objectives, messages or warnings. */
export const hasScriptToShow = ({ script }: View) =>
  script !== null &&
  [script.objectives, script.briefing, script.messages, script.warnings].some((all) => all.length);

export const defeatsOf = ({ script }: View): readonly DefeatCondition[] => script?.defeats ?? [];

export const isOpen = ({ status }: SeatObjective) => status === "open";
export const isKept = (objective: SeatObjective) => KEPT_TASKS.includes(objective.do);

/** Counts this turn too. */
const turnsLeft = (view: View, { last_turn }: SeatObjective) => last_turn - view.turn + 1;

/** Returns whether an objective will soon fail unless the player acts. */
export function isDue(view: View, objective: SeatObjective): boolean {
  const { have, need, since, turns } = objective;
  if (!isOpen(objective) || isKept(objective) || since === view.turn) return false;
  const unmet = objective.do === "win" || have < need;
  return unmet && turnsLeft(view, objective) - (turns - 1) <= DUE_TURNS;
}

/**
 * Returns the main objectives that still stand: the one to work on first, and finished ones last.
 * Once they are met, a medal for evacuating more is all that the win waits for, so it comes first.
 */
export function mainObjectives(view: View): SeatObjective[] {
  const place = (each: SeatObjective) =>
    each.status === "failed" ? 0 : !isOpen(each) ? 3 : isKept(each) ? 2 : 1;
  const main = objectivesOf(view, "main")
    .filter(({ status }) => status !== "cancelled")
    .sort((a, b) => place(a) - place(b) || a.last_turn - b.last_turn);
  const met = main.length > 0 && main.every((each) => !isOpen(each) || isKept(each));
  const awaited = objectivesOf(view, "medal").filter((m) => isOpen(m) && m.do === "evacuate");
  return met ? [...awaited, ...main] : main;
}

/** Returns the main objectives for the bar. One that was done before last turn gives up its room. */
export const currentObjectives = (view: View) =>
  mainObjectives(view).filter(
    ({ status, since }, index) => index === 0 || status !== "done" || since === view.turn,
  );

/** Returns how far an open objective has got, or "" if it has nothing worth counting. */
export function countText({ do: task, have, need, streak, turns }: SeatObjective): string {
  if (task === "win" || task === "scripted") return "";
  if (task === "protect") return need > 0 ? say.losses(have, need) : "";
  if (turns > 1 && streak > 0) return say.streak(streak, turns);
  if (have > need)
    return (task === "hold" || task === "calm" ? say.spareKept : say.spare)(have, need);
  return need > 1 ? say.count(have, need) : "";
}

/**
 * Returns an objective's count and its turns left, or else how it ended. In a list, the turns are
 * left out if the objective `above` has the same.
 */
export function progressParts(
  view: View,
  objective: SeatObjective,
  above?: SeatObjective,
): string[] {
  if (objective.status !== "open") return [say.statuses[objective.status]];
  const endsWithGame = objective.last_turn === view.last_turn;
  const repeated = above && isOpen(above) && above.last_turn === objective.last_turn;
  const plain = objective.role === "main" ? repeated : endsWithGame;
  const time = plain && !isDue(view, objective) ? "" : timeText(view, objective);
  return [countText(objective), time].filter(Boolean);
}

/** Returns the turns left. For one that must be met for several in a row, they are to the first. */
export function timeText(view: View, objective: SeatObjective): string {
  const { turns, streak } = objective;
  const left = turnsLeft(view, objective);
  if (isKept(objective)) return say.toGo(left);
  return turns > 1 && streak === 0 ? say.leftToBegin(left - (turns - 1)) : say.left(left);
}

/** Returns where to look for an objective: the places that it still needs, or else its units. */
export function hexesOf(view: View, { places, met, units }: SeatObjective): readonly number[] {
  const unmet = places.filter((tile) => !met.includes(tile));
  if (places.length > 0) return unmet.length > 0 ? unmet : places;
  return units.flatMap((id) => (view.forces.units[id] ?? view.knowledge.contacts[id])?.tile ?? []);
}

/** Returns the open objectives that are about a unit or a Contact, the main ones first. */
export const objectivesAbout = (view: View, unit: number) =>
  objectivesOf(view)
    .filter(({ units }) => units.includes(unit))
    .sort((a, b) => Number(b.role === "main") - Number(a.role === "main"));

export const warningTurnText = (view: View, { turn }: ScriptWarning) =>
  say.warningTurn(turn, turn - view.turn);

export const warningText = (view: View, warning: ScriptWarning) =>
  say.warning(warningTurnText(view, warning), warning.text);

/** Returns what the script has to say about a hex, for a screen reader. */
export const scriptNotesAt = (view: View, tile: number): string[] => [
  ...objectivesOf(view)
    .filter((each) => isOpen(each) && each.places.includes(tile))
    .map(({ name }) => say.place(name)),
  ...(view.script?.warnings ?? [])
    .filter(({ places }) => places.includes(tile))
    .map((each) => warningText(view, each)),
];

/** Returns whether something that takes `turns` to build would miss a scenario's last turn. */
export const isTooLate = (view: View, turns: number | null | undefined) =>
  view.script !== null && view.turn + (turns ?? 0) > view.last_turn && !view.outcome;

/** Returns whether the game goes on only because more units could be got away for a medal. */
export function winWaitsForMedal(view: View): boolean {
  const toDo = objectivesOf(view, "main").filter((each) => !isKept(each));
  const canEarn = (each: SeatObjective) => isOpen(each) && each.do === "evacuate";
  const allDone = toDo.length > 0 && toDo.every(({ status }) => status === "done");
  return !view.outcome && allDone && objectivesOf(view, "medal").some(canEarn);
}
