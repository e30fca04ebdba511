/** Draws the fronts where realms meet, and the ground that changed hands last turn. */

import { curve, line, stroke, withSavedState } from "../drawing/canvas.ts";
import type { FrameContext } from "../drawing/frame_context.ts";
import { PIECE, withOpacity } from "../drawing/palette.ts";
import { seatColour } from "../drawing/seat_colours.ts";
import { boxAround, clamp, grown, offsetLine, type Point } from "../geometry.ts";
import type { Advance, Front, Scene, Tile } from "../scene_types.ts";
import { smoothShapeOf } from "./hex_area_shapes.ts";
import { type LabelLayout, square } from "./labels/label_layout.ts";

/** A front between two rivals is this much thinner than one of the viewer's. */
const RIVALS_WIDTH = 0.55;
/** The gap between the lines that hatch ground that changed hands, in map units. */
const HATCH_GAP = 0.45;

/** Returns the width of one side's half of a front, in pixels. */
function halfWidth({ zoom }: FrameContext, { left, right }: Front, viewer: number): number {
  return clamp(1.7 + 0.1 * zoom, 2.2, 6.5) * ([left, right].includes(viewer) ? 1 : RIVALS_WIDTH);
}

/** Returns the line that is `pixels` to the right of a front's points. */
function beside(points: readonly Point[], closed: boolean, pixels: number): Point[] {
  if (!closed) return offsetLine(points, () => pixels);
  return offsetLine([...points.slice(-1), ...points, ...points.slice(0, 1)], () => pixels).slice(
    1,
    -1,
  );
}

/** Draws each front as two bands, each in the colour of the realm on its side. */
export function drawFronts(frame: FrameContext, { territory, viewer }: Scene): void {
  const { ctx } = frame;
  const shown = ((territory?.gliding ?? territory)?.fronts ?? [])
    .map((front) => ({
      ...front,
      half: halfWidth(frame, front, viewer),
      points: front.points.map((point) => frame.project(point)),
    }))
    .filter(({ points, half }) => frame.showsPartOf(grown(boxAround(points), 3 * half)))
    .map((front) => ({ ...front, middle: curve(front.points, front.closed) }))
    .sort((a, b) => a.half - b.half);
  withSavedState(ctx, () => {
    // Round joins are slow, and a front has no sharp corner.
    ctx.lineJoin = "bevel";
    // All the light edges go first, so that fronts join without a seam.
    for (const { middle, half } of shown)
      stroke(ctx, middle, PIECE.light, 2 * half + clamp(0.7 * half, 2, 3.4));
    for (const { points, closed, left, right, middle, half } of shown) {
      stroke(ctx, curve(beside(points, closed, half / 2), closed), seatColour(right), half);
      stroke(ctx, curve(beside(points, closed, -half / 2), closed), seatColour(left), half);
      stroke(ctx, middle, PIECE.dark, clamp(0.36 * half, 1, 2));
    }
  });
}

/** Makes labels keep off the viewer's fronts, as they keep off counters. */
export function keepFrontsClear(frame: FrameContext, scene: Scene, layout: LabelLayout): void {
  const box = square(Math.max(2, 0.25 * frame.zoom));
  for (const { left, right, points } of scene.territory?.fronts ?? []) {
    if (left !== scene.viewer && right !== scene.viewer) continue;
    for (const at of points.map((point) => frame.project(point)))
      if (frame.isOnScreen(at, 100)) layout.addCounter(box, at);
  }
}

const groundWon = new WeakMap<readonly Advance[], Map<number, Tile[]>>();

function tilesByWinner(advances: readonly Advance[]): Map<number, Tile[]> {
  const cached = groundWon.get(advances);
  if (cached) return cached;
  const found = new Map<number, Tile[]>();
  for (const { tile, owner } of advances) found.set(owner, [...(found.get(owner) ?? []), tile]);
  groundWon.set(advances, found);
  return found;
}

/** Hatches the ground that changed hands in the winner's colour. */
export function drawAdvances(frame: FrameContext, { territory }: Scene): void {
  if (!territory) return;
  const { ctx, zoom } = frame;
  const gap = Math.max(5, HATCH_GAP * zoom);
  const opacity = 0.45 * (territory.gliding?.progress ?? 1);
  const origin = frame.project({ x: 0, y: 0 });
  for (const [owner, tiles] of tilesByWinner(territory.advances)) {
    const shown = tiles
      .map((tile) => frame.centre(tile))
      .filter((at) => frame.isOnScreen(at, 2 * zoom));
    if (shown.length === 0) continue;
    const { left, top, right, bottom } = grown(boxAround(shown), 2 * zoom);
    const lines = new Path2D();
    // The lines are counted from the map's corner, so that they move with the ground.
    const first = left - ((left + top - origin.x - origin.y) % gap);
    for (let x = first; x < right + bottom - top; x += gap)
      lines.addPath(line(x, top, x + top - bottom, bottom));
    withSavedState(ctx, () => {
      ctx.clip(smoothShapeOf(frame, tiles));
      stroke(ctx, lines, withOpacity(seatColour(owner), opacity), gap / 5);
    });
  }
}
