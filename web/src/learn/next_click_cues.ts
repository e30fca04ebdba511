/**
 * Works out the next button or hex that the player must press to give an order, from the current
 * selection.
 */

import type { Tile } from "../map/scene_types.ts";
import type { Unit, View } from "../protocol.ts";
import { offersGathering } from "../view/gathering_choice.ts";
import { destinationText, partyName, typeName } from "../view/names_and_descriptions.ts";
import { buttonLabel } from "../view/posture_definitions.ts";
import { fightersAmong } from "../view/unit_queries.ts";
import { words } from "../words/all_ui_text.ts";
import type { Cue, LessonContext } from "./step_types.ts";

/**
 * Once this many units are on their way to a city, the lesson stops asking the player to send each
 * new one.
 */
const ENOUGH_ATTACKERS = 4;

export const END_TURN: Cue = { press: words.turn.end };
export const PLAY_ON: Cue = { press: words.turn.playOn };

export const unitsOf = ({ forces }: View, ...types: readonly string[]) =>
  Object.values(forces.units).filter(({ type }) => types.includes(type));

export function cityNamed({ knowledge }: View, name: string): Tile | undefined {
  const [key] = Object.entries(knowledge.cities).find(([, city]) => city.name === name) ?? [];
  return key === undefined ? undefined : Number(key);
}

export const ownCity = (view: View, name: string) =>
  view.forces.cities[cityNamed(view, name) ?? -1];

/** Returns the next action that selects some of `units`, or null once only those are selected. */
function cueToSelect(now: LessonContext, units: readonly Unit[]): Cue | null {
  const { view, selection } = now;
  const [selected, idle] = [selection.selected.value, selection.idle.value];
  const idleFighters = fightersAmong(view.rules, idle);
  const allIdleWanted =
    idleFighters.length > 1 && idleFighters.every((unit) => units.includes(unit));
  if (selection.aim.value) return { press: words.actions.cancel };
  if (allIdleWanted && selected.length < idleFighters.length) return { press: words.turn.allIdle };
  if (selected.length > 0 && selected.every((unit) => units.includes(unit))) return null;
  const others = idle.filter((unit) => !selected.includes(unit));
  if (others.length > 0 && others.every((unit) => units.includes(unit))) {
    return { press: words.turn.next };
  }
  const [first] = units;
  return first ? cueToPickHex(now, first.tile, partyName(view, first)) : null;
}

/**
 * Returns the next action that selects what is on a hex, without ordering the current selection to
 * go there.
 */
function cueToPickHex({ selection, touch }: LessonContext, tile: Tile, name: string): Cue {
  const pinned = selection.pinned.value;
  if (pinned !== null) return { press: words.actions[pinned === tile ? "select" : "cancel"] };
  const safe = touch || selection.clickSelects(tile, null) || selection.focus.value === tile;
  return safe ? { tile, name } : { press: words.unit.clear, icon: "close" };
}

/**
 * Returns the next action that selects one or more of `units` and then presses the button `label`.
 */
export const cueToPress = (now: LessonContext, units: readonly Unit[], label: string): Cue =>
  cueToSelect(now, units) ?? { press: label };

/** Returns the next action that selects one or more of `units` and then sends them to a hex. */
export function cueToSend(
  now: LessonContext,
  units: readonly Unit[],
  tile: Tile,
  name?: string,
): Cue {
  const pinned = now.selection.pinned.value;
  const order: Cue =
    pinned === null
      ? { tile, name: name ?? destinationText(now.view, tile) }
      : { press: pinned === tile ? confirmingButton(now) : words.actions.cancel };
  const { automatic, aim } = now.selection;
  // A click there would select, so the units must first be chosen by the player.
  const [unit] = now.selection.selected.value;
  const selects =
    automatic.value && !aim.value && pinned === null && now.selection.clickSelects(tile, null);
  const choose = selects && unit && { tile: unit.tile, name: partyName(now.view, unit) };
  return cueToSelect(now, units) ?? (choose || order);
}

/** Returns the label of the button that gives the pinned order in the way that is advised. */
function confirmingButton({ selection }: LessonContext): string {
  const proposal = selection.proposal.answer.value;
  if (!proposal || !offersGathering(proposal)) return words.actions.confirm;
  return words.preview.scattered[proposal.gathering?.advised ? "gather" : "atOnce"];
}

/** Returns the next action that opens one of the player's cities, or null once it is open. */
export function cueToOpenCity(now: LessonContext, tile: Tile): Cue | null {
  const [name, { focus, pinned, selected }] = [destinationText(now.view, tile), now.selection];
  if (focus.value !== tile || pinned.value !== null) return cueToPickHex(now, tile, name);
  if (selected.value.length === 0) return null;
  return { press: words.city.show(name), reads: words.lists.columns.city };
}

/** Returns the action that builds a type in the open city. */
export function cueToBuild({ view }: LessonContext, type: string): Cue {
  const name = typeName(view, type);
  return { press: words.city.build(name), reads: name };
}

export function cueToShowOverlay(
  { realmPanel, compact }: LessonContext,
  overlay: keyof typeof words.overlayLabels,
): Cue {
  if (compact && realmPanel.sheet.value !== "tools") return { press: words.tools.title };
  return { press: words.overlayLabels[overlay], reads: words.overlayNames[overlay] };
}

/** Returns the units of the given types that have no Posture and need orders. */
export const idleUnitsOf = ({ view, selection }: LessonContext, ...types: readonly string[]) =>
  unitsOf(view, ...types).filter((unit) => !unit.posture && selection.idle.value.includes(unit));

/**
 * Returns the next action that sends idle units of the given types against a city, or `wait` if
 * none should go.
 */
export function cueToTakeCity(
  now: LessonContext,
  city: string,
  types: readonly string[],
  wait: Cue,
): Cue {
  const [tile, free] = [cityNamed(now.view, city), idleUnitsOf(now, ...types)];
  const units = Object.values(now.view.forces.units);
  const sent = units.filter(({ posture }) => posture?.kind === "take" && posture.city === tile);
  const wanted = free.length > 0 && (sent.length < ENOUGH_ATTACKERS || free.length > 2);
  if (tile !== undefined) return wanted ? cueToSend(now, free, tile) : wait;
  const searching = units.some(({ posture }) => posture?.kind === "explore");
  return searching || free.length === 0 ? wait : cueToPress(now, free, buttonLabel("explore"));
}

/** Returns the visible enemy units that are not in a city. */
export const enemiesInTheField = ({ knowledge }: View) =>
  Object.values(knowledge.contacts).filter(({ live, tile }) => live && !(tile in knowledge.cities));

/**
 * Returns the next action that sends idle units of the given types against the first visible enemy
 * outside a city.
 */
export function cueToHunt(now: LessonContext, ...types: readonly string[]): Cue {
  const [[enemy], free] = [enemiesInTheField(now.view), idleUnitsOf(now, ...types)];
  if (!enemy || free.length === 0) return END_TURN;
  return cueToSend(now, free, enemy.tile, partyName(now.view, enemy));
}
