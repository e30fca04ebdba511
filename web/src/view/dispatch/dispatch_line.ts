/** A line of the Dispatch, and the grouping of things into lines. */

import type { Tile } from "../../map/scene_types.ts";

/**
 * `tile` is where it happened, and `units` are the player's units that took part. Pressing the line
 * shows the place, and selects those of the units that are left.
 */
export interface DispatchLine {
  text: string;
  detail?: string;
  tile?: Tile;
  units?: readonly number[];
}

export type NewsTone = "bad" | "good" | "plain";

export type NonEmpty<T> = [T, ...T[]];

/** Groups items by a key, in the order in which each key first appears. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): NonEmpty<T>[] {
  const groups = new Map<unknown, NonEmpty<T>>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}
