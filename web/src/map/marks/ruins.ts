/** What is left of razed cities: broken walls on scorched ground, and a name. */

import { clamp } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { FONTS, mixed, thinned } from "../palette.ts";
import { fill, keyed, oval, stroke } from "../pen.ts";
import type { Scene } from "../scene.ts";
import type { Sprite } from "../sprites.ts";
import { type Lettering, nameSprite, scaledSprite } from "./lettering.ts";

const RUIN_ZOOM = 5;
const NAME_ZOOM = 9;
/** A ruin is designed in units of which this many make a map unit. */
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

export function drawRuins(lens: Lens, scene: Scene, lettering: Lettering): void {
  if (!scene.ruins || lens.zoom < RUIN_ZOOM) return;
  const unit = Math.max(11, lens.pieceZoom);
  const size = Math.round(clamp(10 + lens.pieceZoom * 0.13, 11, 17));
  for (const [tile, name] of Object.entries(scene.ruins)) {
    const { x, y } = lens.centre(Number(tile));
    if (!lens.sees({ x, y }, 150)) continue;
    const ruin = ruinSprite(lens, unit / UNIT);
    lens.stamp(ruin, { x, y });
    if (lens.zoom >= NAME_ZOOM) {
      const hand = { face: FONTS.names, size, colour: lens.palette.ink, italic: true };
      const words = nameSprite(lens, `Ruins of ${name}`, hand);
      const at = lettering.find(words.box, [
        { x, y: y + 0.6 * unit + size / 2 },
        { x, y: y - 0.85 * unit - size / 2 },
        { x: x - 0.9 * unit - words.box.right, y: y + 0.3 * unit },
        { x: x + 0.9 * unit + words.box.right, y: y + 0.3 * unit },
      ]);
      if (at) lens.stamp(words, at);
    }
    lettering.reserve(ruin.box, { x, y });
  }
}

function ruinSprite(lens: Lens, scale: number): Sprite {
  const { wall, wallShade, outline, rockShade } = lens.palette;
  return scaledSprite(lens, "ruin", scale, () => ({
    box: { left: -18, top: -18, right: 18, bottom: 14 },
    draw(pen) {
      fill(pen, oval(0, 4.5, 17, 8.5), thinned(outline, 0.2));
      fill(pen, oval(0, 4.5, 13, 6), thinned(outline, 0.25));
      for (const [face, shade] of WALLS) {
        keyed(pen, new Path2D(face), mixed(wall, rockShade, 0.22), outline, 0.6);
        fill(pen, new Path2D(shade), mixed(wallShade, rockShade, 0.5));
      }
      stroke(pen, new Path2D("M-12-2h2.5M-10 1.5h2.5M4 7h2"), outline, 0.4);
    },
  }));
}
