/** Finds the lines where realms meet on land, and the ground that has changed hands. */

import {
  type Corner,
  cornerOf,
  cornerPoint,
  DIRECTIONS,
  neighbour,
  type Size,
} from "../geometry.ts";
import { smoothed } from "../hex_outlines.ts";
import type { Advance, Front, Scene, Territory, Tile } from "../scene_types.ts";
import { groundHeld, type Holder, isKnownWater } from "./ground_held.ts";

type Owners = Territory["owners"];

const isKnownLand = (ground: Scene["ground"], tile: Tile) =>
  tile in ground && !isKnownWater(ground, tile);

/** Returns the territory of `holders`, with the ground that they have taken from `earlier` ones. */
export function territoryOf(
  atlas: Size,
  ground: Scene["ground"],
  holders: readonly Holder[],
  earlier?: readonly Holder[],
): Territory {
  const owners = groundHeld(atlas, ground, holders);
  const before = earlier ? groundHeld(atlas, ground, earlier) : owners;
  return {
    owners,
    fronts: frontsOf(atlas, ground, owners),
    advances: advancesOf(ground, before, owners),
  };
}

function frontsOf(atlas: Size, ground: Scene["ground"], owners: Owners): Front[] {
  const pairs = new Map<string, Pick<Front, "left" | "right"> & { edges: Map<Corner, Corner> }>();
  for (const [tile, right] of owners) {
    if (!isKnownLand(ground, tile)) continue;
    for (const direction of DIRECTIONS) {
      const other = neighbour(atlas, tile, direction) ?? tile;
      const left = owners.get(other) ?? right;
      if (left <= right || !isKnownLand(ground, other)) continue;
      const pair = pairs.get(`${left} ${right}`) ?? { left, right, edges: new Map() };
      pairs.set(`${left} ${right}`, pair);
      pair.edges.set(cornerOf(atlas, tile, direction), cornerOf(atlas, tile, direction + 1));
    }
  }
  return [...pairs.values()].flatMap(({ left, right, edges }) =>
    chainsOf(edges).map((corners) => {
      const closed = corners[0] === corners.at(-1);
      const points = corners.slice(closed ? 1 : 0).map((corner) => cornerPoint(atlas, corner));
      return { left, right, closed, points: smoothed(points, closed) };
    }),
  );
}

/** Joins directed edges into lines, and then into loops. This empties `edges`. */
function chainsOf(edges: Map<Corner, Corner>): Corner[][] {
  const ends = new Set(edges.values());
  const starts = [...edges.keys()].sort((a, b) => +ends.has(a) - +ends.has(b) || a - b);
  return starts.flatMap((start) => {
    const chain = [start];
    for (let next = edges.get(start); next !== undefined; next = edges.get(next)) {
      edges.delete(chain.at(-1) as Corner);
      chain.push(next);
    }
    return chain.length > 1 ? [chain] : [];
  });
}

function advancesOf(ground: Scene["ground"], before: Owners, now: Owners): Advance[] {
  return [...now].flatMap(([tile, owner]) =>
    (before.get(tile) ?? owner) !== owner && isKnownLand(ground, tile) ? [{ tile, owner }] : [],
  );
}
