/** Traces the outline of each realm's territory. */

import { type Box, boxAround, type Point, type Size } from "../../geometry.ts";
import { outline, smoothed } from "../../hex_outlines.ts";
import type { Tile } from "../../scene_types.ts";

export interface TerritoryOutline {
  owner: number;
  loops: readonly { points: readonly Point[]; box: Box }[];
}

export function territoryOutlines(
  atlas: Size,
  territory: ReadonlyMap<Tile, number>,
): TerritoryOutline[] {
  const held = new Map<number, Set<Tile>>();
  for (const [tile, owner] of territory) held.set(owner, (held.get(owner) ?? new Set()).add(tile));
  return [...held].map(([owner, tiles]) => ({
    owner,
    loops: outline(atlas, tiles).map((loop) => ({
      points: smoothed(loop, true),
      box: boxAround(loop),
    })),
  }));
}
