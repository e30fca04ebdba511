/** Paints the borders of Regions, faintly. They give unexplored paper its only shape. */

import { curve, stroke } from "../drawing/canvas.ts";
import { withOpacity } from "../drawing/palette.ts";
import { grown, overlap } from "../geometry.ts";
import { type Patch, strokeWidth } from "./patch_context.ts";

export function paintBorders(patch: Patch): void {
  const { ctx, palette, zoom } = patch;
  const near = grown(patch.box, strokeWidth(patch, 0.3, 4));
  const stride = Math.ceil(3 / zoom);
  const path = new Path2D();
  for (const { points, box } of patch.groundModel.borders) {
    if (!overlap(box, near)) continue;
    const kept = points.filter((_, at) => at % stride === 0 || at === points.length - 1);
    path.addPath(curve(kept, false));
  }
  stroke(ctx, path, withOpacity(palette.border, 0.2), strokeWidth(patch, 0.03, 0.9));
}
