/**
 * Paints the decorative compass roses and their radiating lines, on unexplored areas and on the
 * sea.
 */

import {
  type Context2D,
  circle,
  fill,
  line,
  polygon,
  stroke,
  withSavedState,
} from "../drawing/canvas.ts";
import { type Palette, withOpacity } from "../drawing/palette.ts";
import {
  boundsOf,
  boxAround,
  grown,
  middleOf,
  overlap,
  type Point,
  pointDistance,
} from "../geometry.ts";
import type { Patch } from "./patch_context.ts";

const COMPASS_POINTS = 32;
/** In map units. On a smaller map a rose would lie among the hexes that are fought over. */
const LEAST_MAP_SIDE = 22;

export function paintCompass(patch: Patch): void {
  const { ctx, palette, box } = patch;
  const { left, top, right, bottom } = boundsOf(patch.groundModel.atlas);
  const radius = Math.max(2.8, 0.05 * Math.min(right - left, bottom - top));
  if (Math.min(right - left, bottom - top) < LEAST_MAP_SIDE) return;
  const inset = 1.7 * radius;
  const roses = [
    { x: left + inset, y: bottom - inset },
    { x: right - inset, y: top + inset },
  ];
  for (const rose of roses) paintRhumbs(patch, rose, radius);
  for (const rose of roses) {
    if (!overlap(box, grown(boxAround([rose]), 1.4 * radius))) continue;
    withSavedState(ctx, () => {
      ctx.translate(rose.x, rose.y);
      ctx.scale(radius, radius);
      drawRose(ctx, palette, Math.max(0.008, 0.7 / patch.zoom / radius));
    });
  }
}

function paintRhumbs({ ctx, palette, box, zoom }: Patch, rose: Point, radius: number): void {
  const middle = middleOf(box);
  const [far, side] = [pointDistance(rose, middle), box.right - box.left];
  for (let wind = 0; wind < COMPASS_POINTS; wind++) {
    const angle = (2 * Math.PI * wind) / COMPASS_POINTS;
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const [from, to] = [Math.max(radius * 0.86, far - side), far + side];
    if (Math.hypot(rose.x + dx * far - middle.x, rose.y + dy * far - middle.y) > side) continue;
    const rhumb = line(rose.x + dx * from, rose.y + dy * from, rose.x + dx * to, rose.y + dy * to);
    stroke(ctx, rhumb, withOpacity(palette.faintInk, wind % 4 ? 0.17 : 0.3), 0.8 / zoom);
  }
}

function drawRose(ctx: Context2D, palette: Palette, hair: number): void {
  const ink = withOpacity(palette.faintInk, 0.85);
  fill(ctx, circle(0, 0, 0.86), withOpacity(palette.paper, 0.35));
  for (const radius of [0.86, 0.82, 0.74, 0.42]) stroke(ctx, circle(0, 0, radius), ink, hair);
  for (let tick = 0; tick < 2 * COMPASS_POINTS; tick++) {
    stroke(ctx, line(0, 0.74, 0, 0.82), ink, hair);
    ctx.rotate(Math.PI / COMPASS_POINTS);
  }
  for (const [points, length, half] of [
    [16, 0.56, 0.05],
    [8, 0.74, 0.08],
    [4, 1.05, 0.12],
  ] as const) {
    for (let point = 0; point < points; point++) {
      const north = points === 4 && point === 0;
      const tip = north ? -1.3 : -length;
      const whole = polygon(0, 0, -half, -half, 0, tip, half, -half);
      fill(ctx, whole, palette.paper);
      fill(ctx, polygon(0, 0, 0, tip, half, -half), north ? palette.border : ink);
      stroke(ctx, whole, ink, hair);
      ctx.rotate((2 * Math.PI) / points);
    }
  }
}
