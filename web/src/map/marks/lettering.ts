/** The names of Regions and Landmarks, and the finding of room for names in general. */

import { type Box, boundsOf, clamp, overlap, type Point, ramp } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { FONTS, mixed, thinned } from "../palette.ts";
import { letter, stroke } from "../pen.ts";
import type { Scene, SceneAtlas } from "../scene.ts";
import type { Design, Sprite } from "../sprites.ts";

const LANDMARK_ZOOM = 9;
/** How many lines up or down a Region's name will move to find room. */
const NUDGES = [0, -0.7, 0.7, -1.4, 1.4, -2.1, 2.1, -2.8, 2.8];

/** The surveyor's sign for each kind of Landmark, in pixels about its middle. */
const SIGNS: Record<SceneAtlas["landmarks"][number]["type"], string> = {
  peak: "M-6 4L-1-5l3 5l1.5-2L7 4z",
  pass: "M-6-5q5 5 0 10M6-5q-5 5 0 10",
  ford: "M-6-2q2-2.5 4 0t4 0t4 0M-6 3q2-2.5 4 0t4 0t4 0M0-6V6",
  cape: "M0-6V5M-3-3h6M-5 1q1 4 5 4t5-4",
  wood: "M0 6V2M-5 2L0-6l5 8z",
  fen: "M-6 4H6M0 4V-5M-2 4L-5-2M2 4l3-6",
  fort: "M-5 5V-4h2.5v2h1.5v-2h2v2h1.5v-2H5v9z",
  tower: "M-3 6l1-8h-1.5v-4h7v4H2l1 8z",
};

/** The places on screen that names have taken. */
export class Lettering {
  private readonly taken: Box[] = [];

  reserve(box: Box, at: Point): void {
    this.taken.push(moved(box, at));
  }

  /** Takes the first of `places` where `box` is clear, if there is one. */
  find(box: Box, places: readonly Point[]): Point | undefined {
    const inked = { ...box, top: box.top * 0.6, bottom: box.bottom * 0.6 };
    const at = places.find((place) => {
      const wanted = moved(inked, place);
      return !this.taken.some((other) => overlap(other, wanted));
    });
    if (at) this.reserve(inked, at);
    return at;
  }
}

function moved({ left, top, right, bottom }: Box, { x, y }: Point): Box {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/** A sprite, and where on the screen it goes. */
export interface Placed {
  sprite: Sprite;
  at: Point;
}

/** A sprite that is designed at one size and drawn `scale` times as large. */
export function scaledSprite(lens: Lens, key: string, scale: number, design: Design): Sprite {
  return lens.sized(key, scale, () => {
    const { box, draw } = design();
    const [left, right] = [box.left * scale, box.right * scale];
    return {
      box: { left, right, top: box.top * scale, bottom: box.bottom * scale },
      draw(pen) {
        pen.scale(scale, scale);
        draw(pen);
      },
    };
  });
}

export interface Hand {
  face: string;
  size: number;
  colour: string;
  italic?: boolean;
}

export function nameSprite(lens: Lens, name: string, { face, size, colour, italic }: Hand): Sprite {
  const font = `${italic ? "italic " : ""}${size}px ${face}`;
  return lens.sized(`name ${[name, face, italic, colour]}`, size, () => {
    const half = lens.measure(name, font) / 2 + 3;
    return {
      box: { left: -half, top: -size * 0.75, right: half, bottom: size * 0.75 },
      draw(pen) {
        const at = { x: 0, y: size * 0.28 };
        letter(pen, name, at, font, colour, {
          colour: thinned(lens.palette.halo, 0.85),
          width: 3.4,
        });
        letter(pen, name, at, font, colour, { colour, width: 0.25 });
      },
    };
  });
}

/** A Region's name, in spaced capitals along a gentle arch. */
function regionSprite(lens: Lens, name: string, size: number): Sprite {
  return lens.sized(`region ${name}`, size, () => {
    const font = `${size}px ${FONTS.capitals}`;
    const letters = [...name.toUpperCase()];
    const widths = letters.map((each) => lens.measure(each, font) + size * 0.3);
    const half = widths.reduce((sum, width) => sum + width, 0) / 2;
    const rise = size * 0.32;
    return {
      box: { left: -half - 2, top: -size, right: half + 2, bottom: size },
      draw(pen) {
        const halo = { colour: thinned(lens.palette.halo, 0.6), width: 2 + size * 0.1 };
        const ink = mixed(lens.palette.border, lens.palette.ink, 0.3);
        let x = -half;
        letters.forEach((each, at) => {
          const width = widths[at] as number;
          const along = (x + width / 2) / half;
          pen.save();
          pen.translate(along * half, rise * (along * along - 0.5));
          pen.rotate((2 * rise * along) / half);
          letter(pen, each, { x: 0, y: size * 0.34 }, font, ink, halo);
          pen.restore();
          x += width;
        });
      },
    };
  });
}

function signSprite(lens: Lens, type: keyof typeof SIGNS): Sprite {
  return lens.sprite(`sign ${type}`, () => ({
    box: { left: -10, top: -10, right: 10, bottom: 10 },
    draw(pen) {
      stroke(pen, new Path2D(SIGNS[type]), thinned(lens.palette.halo, 0.85), 4);
      stroke(pen, new Path2D(SIGNS[type]), lens.palette.faintInk, 1.3);
    },
  }));
}

export function drawPlaceNames(lens: Lens, scene: Scene, lettering: Lettering): void {
  const { zoom, pieceZoom, palette } = lens;
  const small = Math.round(clamp(9.5 + pieceZoom * 0.13, 11, 17) * lens.lettering);
  for (const { name, type, tile } of zoom >= LANDMARK_ZOOM ? scene.atlas.landmarks : []) {
    const { x, y } = lens.centre(tile);
    if (!lens.sees({ x, y }, 150)) continue;
    const explored = tile in scene.ground;
    const colour = explored ? palette.ink : palette.faintInk;
    const sprite = nameSprite(lens, name, { face: FONTS.names, size: small, colour, italic: true });
    const clear = explored ? 0.6 * zoom + small / 2 : small + 2;
    const at = lettering.find(sprite.box, [
      { x, y: y + clear },
      { x, y: y - clear },
    ]);
    if (at) lens.stamp(sprite, at);
    if (!explored) lens.stamp(signSprite(lens, type), { x, y });
  }
  const large = Math.round(clamp(8 + pieceZoom * 0.6, 10, 36));
  const { left, right } = boundsOf(scene.atlas);
  const [west = 0, east = 0] = [left, right].map((x) => lens.project({ x, y: 0 }).x);
  const opacity = 1 - 0.28 * ramp(zoom, 20, 50);
  for (const { name, label } of scene.atlas.regions) {
    const { x, y } = lens.centre(label);
    if (!lens.sees({ x, y }, large * name.length)) continue;
    const sprite = regionSprite(lens, name, large);
    const places = NUDGES.flatMap((down) =>
      [0, -2, 2].map((across) => ({
        x: clamp(x + across * large, west + sprite.box.right, east - sprite.box.right),
        y: y + down * large,
      })),
    );
    const at = lettering.find(sprite.box, places);
    if (at) lens.stamp(sprite, at, opacity);
  }
}
