/** Finds the objective whose last turn an order would miss. */

import type { Tile } from "../map/scene_types.ts";
import type { SeatObjective, View } from "../protocol.ts";
import { isKept, isOpen, objectivesOf } from "./objectives.ts";

/**
 * Returns the open objective about a hex, or about an enemy on it, that ends before `turn`. A main
 * one comes first. A place that must be held for some turns has to be reached that much sooner.
 */
export function missedDeadline(
  view: View,
  tile: Tile,
  turn: number,
): { objective: SeatObjective; last: number } | undefined {
  const isThere = (id: number) => view.knowledge.contacts[id]?.tile === tile;
  return objectivesOf(view)
    .filter((each) => isOpen(each) && !isKept(each) && !each.met.includes(tile))
    .filter(({ places, units }) => places.includes(tile) || units.some(isThere))
    .map((objective) => ({
      objective,
      last: objective.last_turn - Math.max(0, objective.turns - 1),
    }))
    .sort((a, b) => Number(b.objective.role === "main") - Number(a.objective.role === "main"))
    .find(({ last }) => turn > last);
}
