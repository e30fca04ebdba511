/** Converts a seat's objectives and warnings into marks on the map. */

import { boxAround, centreOf, distance, grown, tilesIn } from "../map/geometry.ts";
import type { Counter, ObjectiveMark, Tile } from "../map/scene_types.ts";
import type { SeatObjective, View } from "../protocol.ts";
import { defeatsOf, isKept, isOpen, objectivesAbout, objectivesOf } from "../view/objectives.ts";
import { words } from "../words/all_ui_text.ts";

const KINDS: Record<SeatObjective["do"], ObjectiveMark["kind"]> = {
  take: "take",
  govern: "take",
  supply: "take",
  destroy: "take",
  scripted: "take",
  win: "take",
  hold: "hold",
  calm: "hold",
  protect: "hold",
  escort: "exit",
  evacuate: "exit",
};

function hexesWithin({ atlas }: View, tile: Tile, within: number): Tile[] {
  const box = grown(boxAround([centreOf(atlas, tile)]), 2 * within + 1);
  return tilesIn(atlas, box).filter((each) => distance(atlas, each, tile) <= within);
}

/** Returns whether the seat owns the city on a hex, or else has a unit `within` reach of it. */
function isStillHeld({ atlas, forces, knowledge }: View, tile: Tile, within: number): boolean {
  if (tile in knowledge.cities) return tile in forces.cities;
  return Object.values(forces.units).some((unit) => distance(atlas, unit.tile, tile) <= within);
}

/** A tick means that nothing more is needed at a place, and that the seat still has it. */
function marksOf(view: View, objective: SeatObjective): ObjectiveMark[] {
  const { places, met, within, role, status, turns } = objective;
  const main = role === "main";
  if (status === "done") {
    const kept = met.filter((tile) => isStillHeld(view, tile, within));
    return kept.map((tile) => ({ tile, kind: "done", main, area: [] }));
  }
  const ifMet = isKept(objective) || turns > 1 ? "hold" : "done";
  // A place that should be kept, and is not, has to be taken back.
  const ifNot = objective.do === "hold" ? "take" : KINDS[objective.do];
  return places.map((tile) => ({
    tile,
    kind: met.includes(tile) ? ifMet : ifNot,
    main,
    area: hexesWithin(view, tile, within),
  }));
}

/** Returns a shield for each of the seat's cities whose fall would lose the mission. */
const vitalCityMarks = (view: View): ObjectiveMark[] =>
  defeatsOf(view)
    .filter(({ on }) => on !== "arrival")
    .flatMap(({ places }) => places.filter((tile) => tile in view.forces.cities))
    .map((tile) => ({ tile, kind: "hold", main: true, area: [tile] }));

/** Returns a mark for each place of an objective or a warning, or nothing if there is no script. */
export function objectiveMarksOf(view: View): ObjectiveMark[] | undefined {
  if (!view.script) return undefined;
  const weight = ({ kind, main }: ObjectiveMark) => Number(main) + (kind === "done" ? 0 : 2);
  const marks = objectivesOf(view)
    .filter((each) => isOpen(each) || each.status === "done")
    .flatMap((each) => marksOf(view, each))
    .concat(vitalCityMarks(view))
    .sort((a, b) => weight(a) - weight(b));
  // Warnings come soonest first, and the soonest is the one to show on a hex.
  const coming = view.script.warnings.toReversed().flatMap(({ turn, places }) => {
    const label = words.objectives.turn(turn);
    return places.map(
      (tile) => ({ tile, kind: "coming", main: true, area: [tile], label }) as const,
    );
  });
  const lastOnEachHex = (all: ObjectiveMark[]) => new Map(all.map((m) => [m.tile, m])).values();
  return [...lastOnEachHex(marks), ...lastOnEachHex(coming)];
}

/** Returns the mark of a unit or a Contact that an objective is about. */
export function counterObjective(view: View, unit: number): Counter["objective"] {
  const [first] = view.script ? objectivesAbout(view, unit) : [];
  return first && (first.role === "main" ? "main" : "other");
}
