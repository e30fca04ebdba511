/** Converts a seat's objectives and warnings into marks on the map. */

import { boxAround, centreOf, distance, grown, tilesIn } from "../map/geometry.ts";
import type { Counter, ObjectiveMark, Tile } from "../map/scene_types.ts";
import type { SeatObjective, View } from "../protocol.ts";
import { isKept, isOpen, objectivesAbout, objectivesOf } from "../view/objectives.ts";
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

function marksOf(view: View, objective: SeatObjective): ObjectiveMark[] {
  const { places, met, within, role, status } = objective;
  return places.map((tile) => {
    const counts = met.includes(tile);
    const done = status === "done" || (counts && !isKept(objective));
    // A place that should be kept, and is not, has to be taken back.
    const lost = objective.do === "hold" && !counts;
    return {
      tile,
      kind: done ? "done" : lost ? "take" : KINDS[objective.do],
      main: role === "main",
      area: status === "done" ? [] : hexesWithin(view, tile, within),
    };
  });
}

/** Returns one mark for each place of an objective, and one for each place of a warning. */
export function objectiveMarksOf(view: View): ObjectiveMark[] {
  const weight = ({ kind, main }: ObjectiveMark) => Number(main) + (kind === "done" ? 0 : 2);
  const marks = objectivesOf(view)
    .filter((each) => isOpen(each) || each.status === "done")
    .flatMap((each) => marksOf(view, each))
    .sort((a, b) => weight(a) - weight(b));
  // Warnings come soonest first, and the soonest is the one to show on a hex.
  const coming = (view.script?.warnings ?? []).toReversed().flatMap(({ turn, places }) => {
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
