/** Draws flags on poles, in map units, with the foot of the pole at the origin. */

import {
  type Context2D,
  circle,
  fill,
  fillOutlined,
  glyph,
  line,
  oval,
  polygon,
  stroke,
  withSavedState,
} from "../../drawing/canvas.ts";
import { PIECE, withOpacity } from "../../drawing/palette.ts";
import { seatColour, seatEmblem, seatInk } from "../../drawing/seat_colours.ts";
import { smoothstep } from "../../geometry.ts";

const CLOTH = { width: 0.62, height: 0.38, folds: 10 };

/** Draws a pole that is one unit high. */
export function drawPole(ctx: Context2D): void {
  fill(ctx, oval(0, 0, 0.13, 0.045), withOpacity(PIECE.dark, 0.45));
  stroke(ctx, line(0, 0, 0, -1), PIECE.light, 0.065);
  stroke(ctx, line(0, 0, 0, -1), PIECE.dark, 0.035);
  fillOutlined(ctx, circle(0, -1.03, 0.035), PIECE.gold, PIECE.dark, 0.012);
}

/**
 * Draws a seat's flag, or a white one, on that pole. `hoist` is 0 at the foot and 1 at the top, and
 * the cloth waves as `wind` grows.
 */
export function drawCloth(
  ctx: Context2D,
  owner: number | "white",
  hoist: number,
  wind: number,
): void {
  const { height, folds } = CLOTH;
  const width = CLOTH.width * (0.55 + 0.45 * hoist);
  const top = -height - (0.98 - height) * hoist;
  const sag = (share: number) => share * (0.05 * Math.sin(6 * share - wind) + 0.2 * (1 - hoist));
  const edge = (down: number) =>
    Array.from({ length: folds + 1 }, (_, n) => [(width * n) / folds, top + down + sag(n / folds)]);
  const cloth = polygon(...[...edge(0), ...edge(height).reverse()].flat());
  stroke(ctx, cloth, PIECE.dark, 0.055);
  if (owner === "white") {
    fill(ctx, cloth, "#ffffff");
    return;
  }
  fillOutlined(ctx, cloth, seatColour(owner), PIECE.light, 0.014);
  const middle = { x: width / 2, y: top + height / 2 + sag(0.5) };
  glyph(ctx, { path: seatEmblem(owner), size: 24 }, middle, 0.23, seatInk(owner));
}

/** The progress of `drawFlagChange` at which the old flag is down and the new one starts to rise. */
export const FLAG_CHANGE = 0.45;

/** Draws the flag of `previous` coming down and that of `owner` going up. */
export function drawFlagChange(
  ctx: Context2D,
  { previous, owner }: { previous: number; owner: number },
  progress: number,
  wind: number,
): void {
  drawPole(ctx);
  withSavedState(ctx, () => {
    if (progress < FLAG_CHANGE) {
      ctx.globalAlpha *= smoothstep(progress, FLAG_CHANGE, FLAG_CHANGE - 0.08);
      drawCloth(ctx, previous, smoothstep(progress, FLAG_CHANGE, 0.05), wind);
    } else {
      ctx.globalAlpha *= smoothstep(progress, FLAG_CHANGE, FLAG_CHANGE + 0.06);
      drawCloth(ctx, owner, smoothstep(progress, FLAG_CHANGE, 0.95), wind);
    }
  });
}

/** Draws a pole that springs up at a point, with its flag. `size` is its final height. */
export function drawPlantedFlag(
  ctx: Context2D,
  owner: number | "white",
  { x, y, size }: { x: number; y: number; size: number },
  progress: number,
  wind: number,
): void {
  if (progress <= 0) return;
  withSavedState(ctx, () => {
    const scale = size * smoothstep(progress, -0.1, 0.35);
    ctx.translate(x, y);
    ctx.scale(scale, scale);
    drawPole(ctx);
    drawCloth(ctx, owner, smoothstep(progress, 0.1, 1), wind);
  });
}
