/** Chooses the one hint that a new player needs most, from the state of the game. */

import { NEUTRAL, type Tile } from "../map/scene_types.ts";
import type { Advice, Unit, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { cityName, nearestTo } from "./names_and_descriptions.ts";
import { isMission } from "./objectives.ts";
import { ownNearestTrack } from "./victory_progress.ts";

/** The basic hints stop when the player holds this many cities outside the Homeland. */
const ENOUGH_CONQUESTS = 2;
const BUILD_HINT_TURNS = [2, 3];
const RACE_HINT_TURN = 4;
/** A Cadre that is begun in this turn is ready soon after the first conquests. */
const CADRE_HINT_TURN = 5;

/** Theatres are suggested when the player has this many cities and no policy. */
const MANY_CITIES = 8;

/** Formations are suggested when this many units are selected and the player has no Formation. */
const MANY_UNITS = 5;

/** A hint's text. A hint about a city also has its hex, so that the map can show it. */
export type Hint = string | { text: string; city: Tile };

export function hintFor(
  view: View,
  advice: Advice | null,
  selected: readonly Unit[],
  touch: boolean,
): Hint | null {
  // The other hints are about a war of conquest, and would lead away from the objectives.
  if (isMission(view)) return hintForCommand(view, selected);
  if (advice && advice.race.ultimatum_refusal === null) return words.hints.ultimatum;
  const [unit] = selected;
  const report = advice?.cities[unit?.tile ?? -1];
  if (
    unit?.stance &&
    !unit.posture &&
    report &&
    report.garrison_needed > 0 &&
    report.militia_coming > 0
  ) {
    return words.hints.garrison(cityName(view, unit.tile));
  }
  if (view.turn === RACE_HINT_TURN && ownNearestTrack(view)?.rules.measure === "standing")
    return words.hints.race;
  const [capital] = view.forces.homeland;
  if (view.turn === CADRE_HINT_TURN && capital !== undefined && couldStartCadre(view, capital))
    return cityHint(view, capital, words.hints.earlyCadre);
  const command = hintForCommand(view, selected);
  if (command) return command;
  const full = advice?.order_board.find(({ problem }) => problem === "no_room");
  if (full && !unit) return cityHint(view, full.tile, words.hints.crowded);
  const builder = advice?.order_board.find(({ problem }) => problem === "no_cadre");
  if (builder && !unit) return cityHint(view, builder.tile, words.hints.cadre);
  const policies = Object.values(view.forces.theatres);
  const unmanaged = policies.every(({ doctrine, rally }) => doctrine === null && rally === null);
  if (!unit && unmanaged && Object.keys(view.forces.cities).length >= MANY_CITIES)
    return words.hints.theatres;
  const { cities, homeland } = view.forces;
  const conquests = Object.values(cities).filter((city) => !homeland.includes(city.tile));
  if (conquests.length >= ENOUGH_CONQUESTS) return null;
  if (unit) return unit.posture ? null : hintForUnit(view, unit, touch);
  if (view.turn === 1) return words.hints.end;
  return BUILD_HINT_TURNS.includes(view.turn) ? words.hints.build : null;
}

/** Returns whether the player holds a city, has no Cadre, and is building none. */
function couldStartCadre({ forces, rules }: View, city: Tile): boolean {
  const governs = (type: string) => rules.units[type]?.abilities.includes("govern");
  const types = [
    ...Object.values(forces.units).map(({ type }) => type),
    ...Object.values(forces.cities).flatMap(({ queue }) => queue),
  ];
  return city in forces.cities && Object.keys(rules.units).some(governs) && !types.some(governs);
}

/** Returns a hint about Formations or invasions. Each is explained until the player has used it. */
function hintForCommand(
  { forces, knowledge, rules, seat }: View,
  selected: readonly Unit[],
): string | null {
  const [unit] = selected;
  const [first, ...later] = Object.values(forces.formations);
  if (!first && selected.length >= MANY_UNITS) return words.hints.formUp;
  const troops =
    selected.length > 1 &&
    selected.every((each) => each.stance && each.formation !== null && !each.posture);
  const hasFront = Object.values(knowledge.cities).some(
    ({ owner }) => ![seat, NEUTRAL].includes(owner),
  );
  if (troops && hasFront && first?.tasks.length === 0 && later.length === 0)
    return words.hints.front;
  const shipping = Object.values(forces.units).some(
    ({ aboard, posture }) => aboard !== null || posture?.kind === "invade",
  );
  const spare = selected.length === 1 && !unit?.posture && rules.units[unit?.type ?? ""]?.carries;
  return spare && !shipping ? words.hints.invade : null;
}

function hintForUnit(view: View, unit: Unit, touch: boolean): Hint | null {
  const { forces, knowledge } = view;
  const abilities = view.rules.units[unit.type]?.abilities ?? [];
  const nearest = (tiles: Tile[]) => nearestTo(view, unit.tile, tiles) ?? -1;
  if (abilities.includes("recon")) return unit.status === "explored" ? null : words.hints.scout;
  if (!abilities.includes("combat")) return null;
  const sought = Object.values(forces.units).map(
    ({ posture }) => posture?.kind === "take" && posture.city,
  );
  const neutral = Object.keys(knowledge.cities)
    .map(Number)
    .filter((tile) => knowledge.cities[tile]?.owner === NEUTRAL);
  const free = neutral.filter((tile) => forces.claims.includes(tile) && !sought.includes(tile));
  if (free.length > 0)
    return cityHint(view, nearest(free), (name) => words.hints.claim(name, touch));
  const guarded = neutral.filter((tile) => !forces.claims.includes(tile));
  return guarded.length > 0 ? cityHint(view, nearest(guarded), words.hints.assault) : null;
}

function cityHint(view: View, city: Tile, say: (name: string) => string): Hint {
  return { text: say(cityName(view, city)), city };
}
