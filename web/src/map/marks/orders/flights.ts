/** Planned flights. Aircraft fly straight, so the line shows what they pass over. */

import { outlinedGlyph, withSavedState } from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { PIECE } from "../../drawing/palette.ts";
import { bearing, between, clamp, pointDistance } from "../../geometry.ts";
import { silhouette } from "../../icons/unit_and_trait_silhouettes.ts";
import type { Emphasis, Scene } from "../../scene_types.ts";
import { shapeOf } from "../hex_area_shapes.ts";
import { drawShaft, isShown } from "./arrows.ts";

/**
 * Draws each flight as a line with an aircraft at its middle. An air strike is red. The selection's
 * line is broad and unbroken where it is under known Flak.
 */
export function drawFlights(frame: FrameContext, scene: Scene, ...styles: Emphasis[]): void {
  const { ctx, zoom, palette } = frame;
  for (const { path, flight, strike, style } of scene.arrows) {
    const last = path.at(-1);
    if (flight === null || last === undefined || last === flight || !styles.includes(style))
      continue;
    const [from, to] = [frame.centre(last), frame.centre(flight)];
    if (!isShown(frame, [from, to])) continue;
    const clear = (0.5 * zoom) / pointDistance(from, to);
    const points = [clear, 0.5, 1 - clear].map((share) => between(from, to, share));
    const quiet = style === "standing";
    const peaceful = style === "proposed" ? PIECE.gold : palette.sky;
    const colour = strike === null ? peaceful : palette.fire;
    const edge = colour === PIECE.gold ? PIECE.dark : palette.halo;
    const width = clamp(zoom * (quiet ? 0.05 : 0.1), 1.3, 5);
    withSavedState(ctx, () => {
      ctx.globalAlpha = quiet ? 0.5 : 1;
      drawShaft(frame, points, { colour, edge, width, dashed: !quiet }, true);
      withSavedState(ctx, () => {
        if (quiet || !scene.underFlak?.length) return;
        ctx.clip(shapeOf(frame, scene.underFlak));
        const exposed = { colour: PIECE.danger, edge: PIECE.light, width: width * 1.7 };
        drawShaft(frame, points, { ...exposed, dashed: false }, true);
      });
      const [middle, size] = [between(from, to), clamp(zoom * (quiet ? 0.5 : 0.8), 11, 32)];
      ctx.translate(middle.x, middle.y);
      ctx.rotate(bearing(from, to));
      outlinedGlyph(ctx, silhouette(strike === null ? "fighter" : "bomber"), size, colour, edge);
    });
  }
}
