/** Chooses the units that are selected next. */

import type { Tile } from "../map/scene_types.ts";
import type { Unit, View } from "../protocol.ts";
import { membersOf } from "../view/unit_queries.ts";

/**
 * Returns the idle unit after the `selected` ones, first, with the rest of its Formation if they are
 * all idle. Only units on the hexes that are `wanted` are considered.
 */
export function nextIdleUnits(
  view: View,
  idle: readonly Unit[],
  selected: readonly number[],
  wanted: (tile: Tile) => boolean = () => true,
): Unit[] {
  const candidates = idle.filter(({ tile }) => wanted(tile));
  const others = candidates.filter(({ id }) => !selected.includes(id));
  const unit = others.find(({ id }) => id > (selected[0] ?? -1)) ?? others[0] ?? candidates[0];
  if (!unit) return [];
  const members = membersOf(view, unit.formation ?? -1);
  const together = members.every((each) => idle.includes(each));
  return [unit, ...(together ? members.filter((each) => each !== unit) : [])];
}
