/** Draws out-of-date knowledge: where lost Contacts may be, and how long ago each hex was seen. */

import { fill, roundedRect, stroke } from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, withOpacity } from "../../drawing/palette.ts";
import { grown, tilesIn } from "../../geometry.ts";
import type { Overlay, Scene, Tile } from "../../scene_types.ts";
import { patternOf, shapeOf, smoothShapeOf } from "../hex_area_shapes.ts";
import { nameSprite } from "../place_names_and_label_layout.ts";

type AgeOverlay = Extract<Overlay, { kind: "age" }>;

/** The bands of the age overlay: each one's minimum age in turns, and its opacity. */
export const AGE_BANDS = [
  { from: 1, depth: 0.18 },
  { from: 4, depth: 0.36 },
  { from: 10, depth: 0.56 },
] as const;
/** From this zoom each hex has its age written on it. */
const FIGURE_ZOOM = 20;
const HATCH = 9;

export function drawUncertainty(frame: FrameContext, { uncertain, suspected }: Scene): void {
  const { ctx, palette } = frame;
  if (uncertain?.length) {
    const area = smoothShapeOf(frame, uncertain);
    fill(ctx, area, withOpacity(palette.doubt, 0.1));
    stroke(ctx, area, withOpacity(palette.doubt, 0.6), 1.2, [2, 5]);
  }
  if (suspected?.length) {
    const area = smoothShapeOf(frame, suspected);
    const hatching = patternOf(frame, "doubt", HATCH, (swatch) => {
      fill(swatch, roundedRect(0, 0, 1, 1), withOpacity(palette.doubt, 0.12));
      stroke(
        swatch,
        new Path2D("M-1-1L2 2M0-1L2 1M-1 0L1 2"),
        withOpacity(palette.doubt, 0.4),
        1 / HATCH,
      );
    });
    fill(ctx, area, hatching);
    stroke(ctx, area, palette.doubt, 1.6, [2, 5]);
  }
}

const banded = new WeakMap<AgeOverlay, Tile[][]>();

function bandsOf(overlay: AgeOverlay): Tile[][] {
  const cached = banded.get(overlay);
  if (cached) return cached;
  const bands = AGE_BANDS.map((): Tile[] => []);
  for (const [tile, age] of overlay.ages) {
    bands[AGE_BANDS.findLastIndex(({ from }) => age >= from)]?.push(tile);
  }
  banded.set(overlay, bands);
  return bands;
}

export function drawAges(frame: FrameContext, overlay: AgeOverlay): void {
  const { ctx, palette } = frame;
  const bands = bandsOf(overlay);
  AGE_BANDS.forEach(({ depth }, at) => {
    const band = shapeOf(frame, bands[at] as Tile[]);
    fill(ctx, band, withOpacity(palette.stale, depth));
    stroke(ctx, band, withOpacity(palette.stale, 0.7), 1);
  });
  if (frame.zoom < FIGURE_ZOOM) return;
  const textStyle = { face: FONTS.figures, size: frame.zoom < 34 ? 11 : 14, colour: palette.ink };
  for (const tile of tilesIn(frame.atlas, grown(frame.shown, 1))) {
    const age = overlay.ages.get(tile);
    if (age) frame.drawSprite(nameSprite(frame, String(age), textStyle), frame.centre(tile), 0.8);
  }
}
