/** The Regions overlay: each Region's outline, and the seat that leads in it. */

import { fill, stroke } from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, withOpacity } from "../../drawing/palette.ts";
import { seatTint } from "../../drawing/seat_colours.ts";
import { NEUTRAL, type Overlay } from "../../scene_types.ts";
import { shapeOf } from "../hex_area_shapes.ts";
import type { LabelLayout } from "../labels/label_layout.ts";
import { nameSprite, type PlacedSprite } from "../place_names_and_label_layout.ts";

type RegionsOverlay = Extract<Overlay, { kind: "regions" }>;

/**
 * The offsets from a Region's name, in lines, that its caption tries in order to find free space.
 */
const LINES = [2, 3, -2, 4, -3];

export function drawRegions(frame: FrameContext, { regions }: RegionsOverlay): void {
  const { ctx, palette } = frame;
  for (const { tiles, land, leader } of regions) {
    const shape = shapeOf(frame, tiles);
    if (leader !== NEUTRAL) fill(ctx, shapeOf(frame, land), withOpacity(seatTint(leader), 0.3));
    stroke(ctx, shape, withOpacity(palette.halo, 0.8), 5);
    stroke(ctx, shape, palette.border, 2.4);
  }
}

export function placeRegions(
  frame: FrameContext,
  overlay: RegionsOverlay,
  layout: LabelLayout,
): PlacedSprite[] {
  const textStyle = { face: FONTS.figures, size: 15 * frame.textScale, colour: frame.palette.ink };
  return overlay.regions.flatMap(({ label, caption }) => {
    const { x, y } = frame.centre(label);
    if (!caption || !frame.isOnScreen({ x, y }, 200)) return [];
    const sprite = nameSprite(frame, caption, textStyle);
    const places = LINES.map((lines) => ({ x, y: y + lines * textStyle.size }));
    const at = layout.find(sprite.box, places);
    return at ? { sprite, at } : [];
  });
}
