/** What the drawings of the moments share. They draw in map units, from the moment's own hex. */

import { type Context2D, fill, polygon, stroke, withSavedState } from "../../../drawing/canvas.ts";
import { PIECE, withOpacity } from "../../../drawing/palette.ts";
import { seatColour } from "../../../drawing/seat_colours.ts";
import { type Box, type Point, smoothstep } from "../../../geometry.ts";
import type { MomentMark, Tile } from "../../../scene_types.ts";

export interface MomentStage {
  ctx: Context2D;
  progress: number;
  /** The phase at which flags wave. */
  wind: number;
  /** The part of the map that is on screen. */
  shown: Box;
  /** The size of one CSS pixel. */
  pixel: number;
  centre(tile: Tile): Point;
  isWater(point: Point): boolean;
}

export type MarkOf<Kind extends MomentMark["kind"]> = Extract<MomentMark, { kind: Kind }>;

const SHADES = { won: "#2a1c08", lost: "#330806", watched: "#14171c" };

export const ORIGIN = { x: 0, y: 0 };

/** Darkens the map outside a circle. */
export function drawSpotlight(
  { ctx, shown, progress }: MomentStage,
  side: MomentMark["side"],
  { x, y }: Point,
  radius: number,
): void {
  const depth = (side === "lost" ? 0.66 : 0.5) * smoothstep(progress, 0, 0.12);
  const shade = ctx.createRadialGradient(x, y, radius, x, y, 1.5 * radius + 1.5);
  shade.addColorStop(0, withOpacity(SHADES[side], 0));
  shade.addColorStop(1, withOpacity(SHADES[side], depth));
  ctx.fillStyle = shade;
  ctx.fillRect(shown.left, shown.top, shown.right - shown.left, shown.bottom - shown.top);
}

/** Draws golden rays that turn slowly around the origin. */
export function drawRays({ ctx, progress }: MomentStage, radius: number): void {
  if (radius <= 0) return;
  const rays = new Path2D();
  for (let ray = 0; ray < 14; ray++) {
    const angle = (ray * Math.PI) / 7 + 0.5 * progress;
    rays.moveTo(0, 0);
    rays.arc(0, 0, radius, angle, angle + 0.2);
  }
  const glow = ctx.createRadialGradient(0, 0, 0, 0, 0, radius);
  glow.addColorStop(0.12, withOpacity(PIECE.gold, 0));
  glow.addColorStop(0.3, withOpacity(PIECE.gold, 0.75));
  glow.addColorStop(1, withOpacity(PIECE.gold, 0));
  fill(ctx, rays, glow);
}

/** Draws an arc of a front line, whose teeth point outwards, or inwards if `teeth` is negative. */
export function drawFrontArc(
  ctx: Context2D,
  owner: number,
  { x, y, radius, from, to }: Point & { radius: number; from: number; to: number },
  teeth: number,
): void {
  if (to <= from) return;
  const front = new Path2D();
  front.arc(x, y, radius, from, to);
  const point = (angle: number, out: number) => [
    x + (radius + out) * Math.cos(angle),
    y + (radius + out) * Math.sin(angle),
  ];
  const count = Math.max(1, Math.round(((to - from) * radius) / 0.6));
  const [half, points] = [0.15 / radius, new Path2D()];
  for (let tooth = 0; tooth < count; tooth++) {
    const angle = from + ((tooth + 0.5) * (to - from)) / count;
    points.addPath(
      polygon(...point(angle - half, 0), ...point(angle, teeth), ...point(angle + half, 0)),
    );
  }
  stroke(ctx, front, PIECE.light, 0.24);
  stroke(ctx, points, PIECE.light, 0.1);
  stroke(ctx, front, seatColour(owner), 0.15);
  fill(ctx, points, seatColour(owner));
}

/** Runs `draw` at a share of the present opacity. */
export function faded(ctx: Context2D, opacity: number, draw: () => void): void {
  if (opacity <= 0) return;
  withSavedState(ctx, () => {
    ctx.globalAlpha *= opacity;
    draw();
  });
}
