/** Draws the Integration overlay's gauge above each of the viewer's cities. */

import { drawText, fill, fillOutlined, line, roundedRect, stroke } from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, PIECE } from "../../drawing/palette.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import { clamp } from "../../geometry.ts";
import type { Scene } from "../../scene_types.ts";
import { type LabelLayout, moved } from "../labels/label_layout.ts";
import { scaledSprite } from "../place_names_and_label_layout.ts";
import { citiesInView, TOWN_ZOOM } from "./name_plates.ts";
import type { CityLabel } from "./place_city_labels.ts";

export function placeGauges(frame: FrameContext, scene: Scene, layout: LabelLayout): CityLabel[] {
  const { overlay } = scene;
  if (overlay?.kind !== "integration") return [];
  const { zoom, spriteZoom } = frame;
  const scale = clamp(0.66 + spriteZoom / 90, 0.8, 1.3);
  const near = zoom >= TOWN_ZOOM;
  return citiesInView(frame, scene).flatMap(({ tile, integration }) => {
    if (integration === null) return [];
    const at = frame.centre(tile);
    at.y -= 3 + (near ? 0.5 : 0.4) * zoom;
    const unrest = Math.round(overlay.unrest[tile] ?? 0);
    const sprite = gaugeSprite(frame, Math.floor(integration), unrest, near, scale);
    layout.reserve(sprite.box, at);
    return [{ tile, sprite, at, face: moved(sprite.box, at) }];
  });
}

/** Returns a rounded rectangle with a pointer below it, whose tip is at the origin. */
function callout(half: number, height: number, corner: number): Path2D {
  const path = roundedRect(-half, -height - 5, 2 * half, height, corner);
  path.addPath(new Path2D("M-5-6H5L0 0z"));
  return path;
}

function gaugeSprite(
  frame: FrameContext,
  integration: number,
  unrest: number,
  near: boolean,
  scale: number,
): Sprite {
  return scaledSprite(frame, `gauge ${[integration, unrest, near]}`, scale, () => {
    const { plate, ink } = frame.palette;
    const font = `700 13px ${FONTS.figures}`;
    const note = `Unrest ${unrest}`;
    const needed = unrest > 0 ? frame.measure(note, font) / 2 + 4 : 0;
    const half = Math.max(near ? 25 : 19, needed);
    const height = unrest > 0 ? 48 : 33;
    const top = -height - 5;
    return {
      box: { left: -half - 2, top: top - 3, right: half + 2, bottom: 2 },
      draw(ctx) {
        fillOutlined(ctx, callout(half, height, 4), plate, ink, 1.1);
        const figure = `700 ${near ? 24 : 21}px ${FONTS.figures}`;
        drawText(ctx, String(integration), { x: 0, y: top + 19 }, figure, ink);
        const [left, length] = [4 - half, 2 * half - 8];
        fillOutlined(ctx, roundedRect(left, top + 24.5, length, 5, 1), "#5c5148", PIECE.dark, 0.8);
        const share = clamp(integration / 100, 0, 1);
        fill(ctx, roundedRect(left, top + 24.5, length * share, 5, 1), PIECE.gold);
        for (const x of [-length / 4, 0, length / 4]) {
          stroke(ctx, line(x, top + 24.5, x, top + 29.5), PIECE.dark, 0.7);
        }
        if (unrest <= 0) return;
        fill(ctx, roundedRect(1 - half, -20, 2 * half - 2, 14, 3), PIECE.danger);
        drawText(ctx, note, { x: 0, y: -9 }, font, PIECE.light);
      },
    };
  });
}
