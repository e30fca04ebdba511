/** The shapes of large sets of hexes, traced once in map units and then placed in each frame. */

import type { Extent } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { outline } from "../outlines.ts";
import { curve } from "../pen.ts";
import type { Tile } from "../scene.ts";

export function zoneOf(atlas: Extent, tiles: Iterable<Tile>): Path2D {
  const zone = new Path2D();
  for (const loop of outline(atlas, new Set(tiles))) zone.addPath(curve(loop, true, 0.22));
  return zone;
}

export function onScreen(lens: Lens, zone: Path2D): Path2D {
  const { x, y } = lens.project({ x: 0, y: 0 });
  const path = new Path2D();
  path.addPath(zone, { a: lens.zoom, d: lens.zoom, e: x, f: y });
  return path;
}
