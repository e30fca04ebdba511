/** Works out the next press or click on the way to an order, from what is selected now. */

import { destination, partyName } from "../game/phrases.ts";
import { fightersAmong } from "../game/troops.ts";
import type { Tile } from "../map/scene.ts";
import type { Unit, View } from "../protocol.ts";
import { words } from "../words/words.ts";
import type { Cue, Situation } from "./steps.ts";

/** With this many units on their way to a city, the player is not asked for each new recruit. */
const ENOUGH = 4;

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

/** The next thing toward having some of `units` selected, or null once only those are. */
function selecting(now: Situation, units: readonly Unit[]): Cue | null {
  const { view, hand } = now;
  const [selected, idle] = [hand.selected.value, hand.idle.value];
  const sweep = fightersAmong(view.rules, idle);
  const sweeps = sweep.length > 1 && sweep.every((unit) => units.includes(unit));
  if (hand.aim.value) return { press: words.actions.cancel };
  if (sweeps && selected.length < sweep.length) return { press: words.turn.allIdle };
  if (selected.length > 0 && selected.every((unit) => units.includes(unit))) return null;
  const others = idle.filter((unit) => !selected.includes(unit));
  if (others.length > 0 && others.every((unit) => units.includes(unit))) {
    return { press: words.turn.next };
  }
  const [first] = units;
  return first ? picking(now, first.tile, partyName(view, first)) : null;
}

/** Chooses a hex so as to select what is there, and not to send the selection to it. */
function picking({ hand, touch }: Situation, tile: Tile, name: string): Cue {
  const pinned = hand.pinned.value;
  if (pinned !== null) return { press: words.actions[pinned === tile ? "select" : "cancel"] };
  const safe = touch || hand.clickSelects(tile, null) || hand.focus.value === tile;
  return safe ? { tile, name } : { press: words.unit.clear };
}

/** Selects one or more of `units`, and presses one of their buttons. */
export const pressing = (now: Situation, units: readonly Unit[], label: string): Cue =>
  selecting(now, units) ?? { press: label };

/** Selects one or more of `units`, and sends them to a hex. */
export function sending(now: Situation, units: readonly Unit[], tile: Tile, name?: string): Cue {
  const pinned = now.hand.pinned.value;
  const order: Cue =
    pinned === null
      ? { tile, name: name ?? destination(now.view, tile) }
      : { press: words.actions[pinned === tile ? "confirm" : "cancel"] };
  return selecting(now, units) ?? order;
}

/** Opens one of the player's cities, or gives null once it is open. */
export function opening(now: Situation, tile: Tile): Cue | null {
  const [name, { focus, pinned, selected }] = [destination(now.view, tile), now.hand];
  if (focus.value !== tile || pinned.value !== null) return picking(now, tile, name);
  return selected.value.length > 0 ? { press: words.city.show(name) } : null;
}

export function overlaying({ chancery, compact }: Situation, lens: keyof typeof words.lenses): Cue {
  return { press: compact && !chancery.tray.value ? words.overlays : words.lenses[lens] };
}

/** Those of some types that have nothing to do. */
export const idleOf = ({ view, hand }: Situation, ...types: readonly string[]) =>
  unitsOf(view, ...types).filter((unit) => !unit.posture && hand.idle.value.includes(unit));

/** Sends each idle unit of some types against a city, and otherwise lets time pass. */
export function taking(now: Situation, city: string, types: readonly string[], wait: Cue): Cue {
  const [tile, free] = [cityNamed(now.view, city), idleOf(now, ...types)];
  const units = Object.values(now.view.forces.units);
  const sent = units.filter(({ posture }) => posture?.kind === "take" && posture.city === tile);
  const wanted = free.length > 0 && (sent.length < ENOUGH || free.length > 2);
  if (tile !== undefined) return wanted ? sending(now, free, tile) : wait;
  const searching = units.some(({ posture }) => posture?.kind === "explore");
  return searching || free.length === 0 ? wait : pressing(now, free, words.actions.explore);
}

/** The enemies in sight that are not in a city. */
export const inTheField = ({ knowledge }: View) =>
  Object.values(knowledge.contacts).filter(({ live, tile }) => live && !(tile in knowledge.cities));

/** Sends each idle unit of some types against the first enemy in the field. */
export function hunting(now: Situation, ...types: readonly string[]): Cue {
  const [[quarry], free] = [inTheField(now.view), idleOf(now, ...types)];
  if (!quarry || free.length === 0) return END_TURN;
  return sending(now, free, quarry.tile, partyName(now.view, quarry));
}
