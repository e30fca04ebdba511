/**
 * The shapes of large sets of hexes. Each is traced once in map units, and then transformed in each
 * frame.
 */

import { type Context2D, curve } from "../drawing/canvas.ts";
import type { FrameContext } from "../drawing/frame_context.ts";
import type { Size } from "../geometry.ts";
import { outline, smoothed } from "../hex_outlines.ts";
import type { Tile } from "../scene_types.ts";

export function zoneOf(atlas: Size, tiles: Iterable<Tile>): Path2D {
  const zone = new Path2D();
  for (const loop of outline(atlas, new Set(tiles))) zone.addPath(curve(loop, true, 0.22));
  return zone;
}

export function onScreen(frame: FrameContext, zone: Path2D): Path2D {
  const { x, y } = frame.project({ x: 0, y: 0 });
  const path = new Path2D();
  path.addPath(zone, { a: frame.zoom, d: frame.zoom, e: x, f: y });
  return path;
}

/**
 * Wraps `trace` so that it runs once for each array of hexes, and its result is transformed to the
 * screen.
 */
function cachedShape(trace: (atlas: Size, tiles: readonly Tile[]) => Path2D) {
  const traced = new WeakMap<readonly Tile[], Path2D>();
  return (frame: FrameContext, tiles: readonly Tile[]): Path2D => {
    const zone = traced.get(tiles) ?? trace(frame.atlas, tiles);
    traced.set(tiles, zone);
    return onScreen(frame, zone);
  };
}

/** Returns the outline of the hexes on screen. */
export const shapeOf = cachedShape(zoneOf);

/** Returns a smoothed outline of the hexes, for air ranges and for estimates. */
export const smoothShapeOf = cachedShape((atlas, tiles) => {
  const zone = new Path2D();
  for (const loop of outline(atlas, new Set(tiles)))
    zone.addPath(curve(smoothed(loop, true), true));
  return zone;
});

/**
 * Returns a repeating pattern of `side` pixels that moves with the ground. `draw` draws it in a 1 x
 * 1 square.
 */
export function patternOf(
  frame: FrameContext,
  name: string,
  side: number,
  draw: (ctx: Context2D) => void,
): Context2D["fillStyle"] {
  const { image } = frame.sprite(`pattern ${name}`, () => ({
    box: { left: 0, top: 0, right: side, bottom: side },
    draw(ctx) {
      ctx.setTransform(ctx.canvas.width, 0, 0, ctx.canvas.width, 0, 0);
      draw(ctx);
    },
  }));
  const pattern = frame.ctx.createPattern(image, "repeat");
  const { x, y } = frame.project({ x: 0, y: 0 });
  pattern?.setTransform(new DOMMatrix().translate(x, y).scale(1 / frame.ratio));
  return pattern ?? "transparent";
}
