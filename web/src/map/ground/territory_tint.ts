/** Tints the land that each realm holds, and outlines it. */

import { curve, fill, stroke, withSavedState } from "../drawing/canvas.ts";
import { mixed, withOpacity } from "../drawing/palette.ts";
import { isTintLikeWater, seatColour, seatTint } from "../drawing/seat_colours.ts";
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

/**
 * Tints each seat's territory along its frontier, and all over when zoomed far out. A tint that is
 * like water keeps to the frontier until then.
 */
export function paintTerritory(patch: Patch, coast: Path2D): void {
  const { ctx, palette } = patch;
  const far = smoothstep(patch.zoom, 9, 4);
  for (const { owner, realm } of outlinesInPatch(patch)) {
    const [tint, inland] = [seatTint(owner), isTintLikeWater(owner) ? far : 0.5 + far / 2];
    withSavedState(ctx, () => {
      ctx.clip(realm);
      // Lighten the land first, because blue directly over yellow would look grey.
      fill(ctx, realm, withOpacity(palette.bleach, 0.3 * inland));
      fill(ctx, realm, withOpacity(tint, 0.34 * inland));
      for (const width of [0.6, 0.3]) stroke(ctx, realm, withOpacity(tint, 0.14), width);
      for (const width of [2 * COAST_BAND, COAST_BAND])
        stroke(ctx, coast, withOpacity(tint, 0.2 * inland), width);
    });
  }
}

/** Outlines each realm on explored land, in dashes, unlike a river. Where two meet, a front is drawn on top. */
export function paintFrontiers(patch: Patch, layers: ColourLayers): void {
  const { ctx, palette } = patch;
  for (const { owner, realm } of outlinesInPatch(patch)) {
    withSavedState(ctx, () => {
      ctx.clip(layers.shownLand());
      // Round ends are slow to draw on so many dashes.
      ctx.lineCap = "butt";
      const ink = withOpacity(mixed(seatColour(owner), palette.ink, 0.1), 0.9);
      const width = strokeWidth(patch, 0.07, 1.5);
      stroke(ctx, realm, withOpacity(palette.halo, 0.6), 2 * width);
      stroke(ctx, realm, ink, width, [3.5 * width, 1.5 * width]);
    });
  }
}
