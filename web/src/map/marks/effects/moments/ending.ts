/**
 * The end of the game: the winner's colour spreads over the known land, and raises a flag on each
 * city that it holds. In a defeat, night also closes in on the viewer's capital as its flag falls.
 */

import { circle, fill, stroke, withSavedState } from "../../../drawing/canvas.ts";
import { PIECE, withOpacity } from "../../../drawing/palette.ts";
import { seatColour, seatTint } from "../../../drawing/seat_colours.ts";
import { clamp, pointDistance, smoothstep } from "../../../geometry.ts";
import { NEUTRAL } from "../../../scene_types.ts";
import { drawCloth, drawPlantedFlag, drawPole } from "../flags.ts";
import {
  drawRays,
  drawSpotlight,
  faded,
  type MarkOf,
  type MomentStage,
  ORIGIN,
} from "./moment_stage.ts";

const MAX_FLAGS = 60;
/** The heights of flags in CSS pixels, since the map may be zoomed far out. */
const FLAG_PIXELS = { city: 36, capital: 84 };

/** `land` is the outline of the mark's land, and `reach` the distance to its furthest hex. */
export function drawEnding(
  stage: MomentStage,
  mark: MarkOf<"ending">,
  land: Path2D,
  reach: number,
): void {
  const { ctx, progress, wind, pixel } = stage;
  const { owner, side } = mark;
  const radius = 1.15 * reach * smoothstep(progress, 0.1, 0.72);
  withSavedState(ctx, () => {
    const wave = circle(0, 0, radius);
    ctx.clip(land);
    fill(ctx, wave, withOpacity(seatTint(owner), 0.5));
    stroke(ctx, wave, withOpacity(PIECE.light, 0.35), 22 * pixel);
    stroke(ctx, wave, side === "won" ? PIECE.gold : PIECE.light, 5 * pixel);
    ctx.clip(wave);
    stroke(ctx, land, seatColour(owner), 6 * pixel);
  });
  if (owner !== NEUTRAL && side !== "lost")
    drawRays(stage, 150 * pixel * smoothstep(progress, 0.05, 0.45));
  const home = stage.centre(mark.home);
  const cities = mark.cities.slice(0, MAX_FLAGS).map(stage.centre);
  for (const city of cities.sort((a, b) => a.y - b.y)) {
    const away = pointDistance(ORIGIN, city);
    if (side === "lost" && pointDistance(city, home) === 0) continue;
    const size = pixel * (away === 0 && side !== "lost" ? FLAG_PIXELS.capital : FLAG_PIXELS.city);
    const raised = clamp((radius - away) / (0.15 * reach), 0, 1);
    drawPlantedFlag(ctx, owner, { ...city, size }, raised, wind + away);
  }
  if (side !== "lost") return;
  const closing = smoothstep(progress, 0.75, 0.1);
  drawSpotlight(stage, side, home, 70 * pixel + 1.5 * reach * closing);
  faded(ctx, smoothstep(progress, 0.05, 0.15), () => {
    ctx.translate(home.x, home.y);
    ctx.scale(FLAG_PIXELS.capital * pixel, FLAG_PIXELS.capital * pixel);
    drawPole(ctx);
    drawCloth(ctx, mark.viewer, smoothstep(progress, 0.9, 0.3), wind / 2);
  });
}
