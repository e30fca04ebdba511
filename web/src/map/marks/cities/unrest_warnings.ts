/**
 * Draws the callouts above a city: the turns until a revolt or a Partisan, and the Integration
 * overlay's gauge.
 */

import {
  drawText,
  fill,
  fillOutlined,
  glyph,
  line,
  roundedRect,
  stroke,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, PIECE } from "../../drawing/palette.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import { clamp } from "../../geometry.ts";
import { silhouette } from "../../icons/unit_and_trait_silhouettes.ts";
import type { Scene } from "../../scene_types.ts";
import type { LabelLayout } from "../labels/label_layout.ts";
import { type PlacedSprite, scaledSprite } from "../place_names_and_label_layout.ts";
import { citiesInView, hasCounterBeside, TOWN_ZOOM } from "./name_plates.ts";

/** Below this zoom, only revolt warnings are shown. */
const PARTISAN_ZOOM = 8;
/** North-west and north-east. */
const ABOVE = [4, 5];
const FLAME = {
  path: "M11 0q8 5 6.5 11q2-.5 2.5-3q3 5 1 10t-9 6q-7-1-9-6T6 7q0 3 2 4q4-4 3-11zM12 13q-4 4-3.5 6t3.5 2.5q3-.5 3.5-2.5T12 13z",
  size: 24,
};

/** Places the callouts. Each sprite has its origin at the bottom, so that they can be stacked. */
export function placeNotices(
  frame: FrameContext,
  scene: Scene,
  layout: LabelLayout,
): PlacedSprite[] {
  const { zoom, spriteZoom } = frame;
  const scale = clamp(0.66 + spriteZoom / 90, 0.8, 1.3);
  const { overlay } = scene;
  const near = zoom >= TOWN_ZOOM;
  const gauges: PlacedSprite[] = [];
  const warnings: PlacedSprite[] = [];
  for (const city of citiesInView(frame, scene)) {
    const { tile, integration, countdown } = city;
    let at = frame.centre(tile);
    at.y -= 3 + (near ? 0.5 : 0.4) * zoom;
    const post = (pile: PlacedSprite[], sprite: Sprite) => {
      layout.reserve(sprite.box, at);
      pile.push({ sprite, at });
      at = { x: at.x, y: at.y + sprite.box.top + 2 };
    };
    const gauged = overlay?.kind === "integration" && integration !== null;
    if (gauged) {
      const unrest = Math.round(overlay.unrest[tile] ?? 0);
      post(gauges, gaugeSprite(frame, Math.floor(integration), unrest, near, scale));
    }
    if (countdown?.to === "revolt" || (countdown?.to === "partisan" && zoom >= PARTISAN_ZOOM)) {
      // If the warning would hide a unit north of the city, it shows only the number and moves onto
      // the city.
      const crowded = near && !gauged && ABOVE.some((way) => hasCounterBeside(scene, tile, way));
      if (crowded) at = { x: at.x - 0.55 * zoom, y: at.y + 0.5 * zoom + 14 * scale };
      post(warnings, warningSprite(frame, countdown.to, countdown.turns, near && !crowded, scale));
    }
  }
  return [...gauges, ...warnings];
}

/** Returns a rounded rectangle with a pointer below it, whose tip is at the origin. */
function callout(half: number, height: number, corner: number): Path2D {
  const path = roundedRect(-half, -height - 5, 2 * half, height, corner);
  path.addPath(new Path2D("M-5-6H5L0 0z"));
  return path;
}

function warningSprite(
  frame: FrameContext,
  to: "revolt" | "partisan",
  turns: number,
  worded: boolean,
  scale: number,
): Sprite {
  const urgent = to === "revolt";
  const text = worded ? `${urgent ? "Revolt" : "Partisan"} in ${turns}` : String(turns);
  return scaledSprite(frame, `warning ${[to, text]}`, scale * (urgent ? 1.1 : 1), () => {
    const font = `700 ${worded ? 13.5 : 15}px ${FONTS.figures}`;
    const half = (frame.measure(text, font) + 26) / 2;
    return {
      box: { left: -half - 3, top: -26, right: half + 3, bottom: 3 },
      draw(ctx) {
        const shape = callout(half, 18, urgent ? 1.5 : 9);
        const ink = urgent ? PIECE.light : PIECE.dark;
        if (urgent) stroke(ctx, shape, PIECE.dark, 5);
        fillOutlined(ctx, shape, urgent ? PIECE.danger : PIECE.amber, ink, urgent ? 1.4 : 1.1);
        glyph(ctx, urgent ? FLAME : silhouette("partisan"), { x: 11 - half, y: -14 }, 14.5, ink);
        drawText(ctx, text, { x: 7.5, y: -9.6 }, font, ink);
      },
    };
  });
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
