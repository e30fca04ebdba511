/** Tints the land that each realm holds, and outlines it. */

import { curve, fill, stroke, withSavedState } from "../drawing/canvas.ts";
import { mixed, withOpacity } from "../drawing/palette.ts";
import { seatColour, seatTint } from "../drawing/seat_colours.ts";
import { grown, overlap, smoothstep } from "../geometry.ts";
import { type Patch, strokeWidth } from "./patch_context.ts";
import { COAST_BAND, type ColourLayers } from "./terrain_colour_layers.ts";

function outlinesInPatch({ groundModel, box }: Patch): { owner: number; realm: Path2D }[] {
  return groundModel.realms.flatMap(({ owner, loops }) => {
    const near = loops.filter((loop) => overlap(loop.box, grown(box, 1)));
    const realm = new Path2D();
    for (const loop of near) realm.addPath(curve(loop.points, true));
    return near.length > 0 ? [{ owner, realm }] : [];
  });
}

/** Tints each seat's territory, more strongly along its frontier and its coast. */
export function paintTerritory(patch: Patch, coast: Path2D): void {
  const { ctx, palette } = patch;
  const far = smoothstep(patch.zoom, 14, 6);
  for (const { owner, realm } of outlinesInPatch(patch)) {
    const tint = seatTint(owner);
    withSavedState(ctx, () => {
      ctx.clip(realm);
      // Lighten the land first, because blue directly over yellow would look grey.
      fill(ctx, realm, withOpacity(palette.bleach, 0.3 + 0.1 * far));
      fill(ctx, realm, withOpacity(tint, 0.22 + 0.14 * far));
      for (const width of [1.7, 1, 0.45]) stroke(ctx, realm, withOpacity(tint, 0.09), width);
      for (const width of [2 * COAST_BAND, COAST_BAND])
        stroke(ctx, coast, withOpacity(tint, 0.2), width);
    });
  }
}

/** Outlines each realm faintly, on explored land only. Where two meet, a front is drawn on top. */
export function paintFrontiers(patch: Patch, layers: ColourLayers): void {
  const { ctx, palette } = patch;
  for (const { owner, realm } of outlinesInPatch(patch)) {
    withSavedState(ctx, () => {
      ctx.clip(layers.shownLand());
      const ink = withOpacity(mixed(seatColour(owner), palette.ink, 0.15), 0.4);
      stroke(ctx, realm, ink, strokeWidth(patch, 0.03, 1));
    });
  }
}
