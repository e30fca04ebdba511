/** Draws razed cities: broken walls on scorched ground, and a name. */

import { fill, fillOutlined, oval, stroke } from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, mixed, withOpacity } from "../../drawing/palette.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import { clamp } from "../../geometry.ts";
import type { Scene } from "../../scene_types.ts";
import type { LabelLayout } from "../labels/label_layout.ts";
import { nameSprite, type PlacedSprite, scaledSprite } from "../place_names_and_label_layout.ts";

const RUIN_ZOOM = 5;
const NAME_ZOOM = 9;
/** The number of a ruin's design units in one map unit. */
const UNIT = 20;

/** From back to front: each wall's face, and the part of it that is in shade. */
const WALLS = [
  ["M-1 2V-8l2-4l2 2l1 3h2l1 3l3 1l1 5zM2-1h2.5v-4H2z", "M7-4l3 1l1 5H7z"],
  [
    "M-12 5V-15l2 1l1-2l1.5 4l2 1l.5 5l2 1v3l2 1v4zM-10-5h2.4v-4a1.2 1.2 0 0 0-2.4 0z",
    "M-7-11.8l1.5.8l.5 5l2 1v3l2 1v6h-6z",
  ],
  ["M2 9V5l2-1l1 1.5h3V2l2-2l1 2h2v7z", "M10.5 1l.5 1h2v7h-2.5z"],
  ["M-8 9.5l.5-2.5h3l1 2.5zM-2 10l1-2l2 2zM-15 8l1-2l2 .5V8z", ""],
] as const;

export function placeRuins(frame: FrameContext, scene: Scene, layout: LabelLayout): PlacedSprite[] {
  if (!scene.ruins || frame.zoom < RUIN_ZOOM) return [];
  const placed: PlacedSprite[] = [];
  const unit = Math.max(11, frame.spriteZoom);
  const size = Math.round(clamp(10 + frame.spriteZoom * 0.13, 11, 17));
  for (const [tile, name] of Object.entries(scene.ruins)) {
    const { x, y } = frame.centre(Number(tile));
    if (!frame.isOnScreen({ x, y }, 150)) continue;
    const ruin = ruinSprite(frame, unit / UNIT);
    placed.push({ sprite: ruin, at: { x, y } });
    if (frame.zoom >= NAME_ZOOM) {
      const textStyle = { face: FONTS.names, size, colour: frame.palette.ink, italic: true };
      const words = nameSprite(frame, `Ruins of ${name}`, textStyle);
      const at = layout.find(words.box, [
        { x, y: y + 0.6 * unit + size / 2 },
        { x, y: y - 0.85 * unit - size / 2 },
        { x: x - 0.9 * unit - words.box.right, y: y + 0.3 * unit },
        { x: x + 0.9 * unit + words.box.right, y: y + 0.3 * unit },
      ]);
      if (at) placed.push({ sprite: words, at });
    }
    layout.reserve(ruin.box, { x, y });
  }
  return placed;
}

function ruinSprite(frame: FrameContext, scale: number): Sprite {
  const { wall, wallShade, outline, rockShade } = frame.palette;
  return scaledSprite(frame, "ruin", scale, () => ({
    box: { left: -18, top: -18, right: 18, bottom: 14 },
    draw(ctx) {
      fill(ctx, oval(0, 4.5, 17, 8.5), withOpacity(outline, 0.2));
      fill(ctx, oval(0, 4.5, 13, 6), withOpacity(outline, 0.25));
      for (const [face, shade] of WALLS) {
        fillOutlined(ctx, new Path2D(face), mixed(wall, rockShade, 0.22), outline, 0.6);
        fill(ctx, new Path2D(shade), mixed(wallShade, rockShade, 0.5));
      }
      stroke(ctx, new Path2D("M-12-2h2.5M-10 1.5h2.5M4 7h2"), outline, 0.4);
    },
  }));
}
