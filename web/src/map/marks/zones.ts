/** The shapes of large sets of hexes, traced once in map units and then placed in each frame. */

import type { Extent } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { outline, relaxed } from "../outlines.ts";
import { curve, type Pen } from "../pen.ts";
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

/** A way to trace sets of hexes, which does so once for each list. */
function tracing(trace: (atlas: Extent, tiles: readonly Tile[]) => Path2D) {
  const traced = new WeakMap<readonly Tile[], Path2D>();
  return (lens: Lens, tiles: readonly Tile[]): Path2D => {
    const zone = traced.get(tiles) ?? trace(lens.atlas, tiles);
    traced.set(tiles, zone);
    return onScreen(lens, zone);
  };
}

/** The hexes' shape on screen. */
export const shapeOf = tracing(zoneOf);

/** Their shape with the corners swept off, for what is measured through the air or guessed at. */
export const sweepOf = tracing((atlas, tiles) => {
  const zone = new Path2D();
  for (const loop of outline(atlas, new Set(tiles))) zone.addPath(curve(relaxed(loop, true), true));
  return zone;
});

/** A square of `side` pixels that repeats, and moves with the ground. It is drawn as 1 x 1. */
export function patternOf(
  lens: Lens,
  name: string,
  side: number,
  draw: (pen: Pen) => void,
): Pen["fillStyle"] {
  const { canvas } = lens.sprite(`pattern ${name}`, () => ({
    box: { left: 0, top: 0, right: side, bottom: side },
    draw(pen) {
      pen.setTransform(pen.canvas.width, 0, 0, pen.canvas.width, 0, 0);
      draw(pen);
    },
  }));
  const pattern = lens.pen.createPattern(canvas, "repeat");
  const { x, y } = lens.project({ x: 0, y: 0 });
  pattern?.setTransform(new DOMMatrix().translate(x, y).scale(1 / lens.ratio));
  return pattern ?? "transparent";
}
