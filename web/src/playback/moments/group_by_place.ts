import { distance, type Size } from "../../map/geometry.ts";
import type { Tile } from "../../map/scene_types.ts";

/**
 * Groups things of one owner that are within `reach` hexes of another in their group. The largest
 * group is first, and each keeps the order of `things`.
 */
export function groupByPlace<T extends { tile: Tile; owner: number }>(
  atlas: Size,
  things: readonly T[],
  reach: number,
): T[][] {
  let groups: T[][] = [];
  for (const thing of things) {
    const isNear = ({ tile, owner }: T) =>
      owner === thing.owner && distance(atlas, tile, thing.tile) <= reach;
    const near = groups.filter((group) => group.some(isNear));
    const joined = new Set([...near.flat(), thing]);
    groups = [...groups.filter((g) => !near.includes(g)), things.filter((t) => joined.has(t))];
  }
  return groups.sort((a, b) => b.length - a.length);
}
