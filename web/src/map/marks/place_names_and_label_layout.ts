/** Places the names of Regions and Landmarks, and makes the sprites of names. */

import { drawText, stroke } from "../drawing/canvas.ts";
import type { FrameContext } from "../drawing/frame_context.ts";
import { FONTS, mixed, withOpacity } from "../drawing/palette.ts";
import type { Sprite, SpriteDesign } from "../drawing/sprite_cache.ts";
import { boundsOf, clamp, type Point, smoothstep } from "../geometry.ts";
import type { Scene, SceneAtlas } from "../scene_types.ts";
import type { LabelLayout } from "./labels/label_layout.ts";

const LANDMARK_ZOOM = 14;
/** The vertical offsets, in lines, that a Region's name tries in order to find free space. */
const NUDGES = [0, -0.7, 0.7, -1.4, 1.4, -2.1, 2.1, -2.8, 2.8];

/** The symbol for each kind of Landmark, in pixels, centred on the origin. */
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

/** A sprite, and where on the screen it goes. */
export interface PlacedSprite {
  sprite: Sprite;
  at: Point;
  opacity?: number;
}

/** A sprite that is designed at one size and drawn `scale` times as large. */
export function scaledSprite(
  frame: FrameContext,
  key: string,
  scale: number,
  design: SpriteDesign,
): Sprite {
  return frame.sizedSprite(key, scale, () => {
    const { box, draw } = design();
    const [left, right] = [box.left * scale, box.right * scale];
    return {
      box: { left, right, top: box.top * scale, bottom: box.bottom * scale },
      draw(ctx) {
        ctx.scale(scale, scale);
        draw(ctx);
      },
    };
  });
}

export interface TextStyle {
  face: string;
  size: number;
  colour: string;
  italic?: boolean;
}

export function nameSprite(
  frame: FrameContext,
  name: string,
  { face, size, colour, italic }: TextStyle,
): Sprite {
  const font = `${italic ? "italic " : ""}${size}px ${face}`;
  return frame.sizedSprite(`name ${[name, face, italic, colour]}`, size, () => {
    const half = frame.measure(name, font) / 2 + 3;
    return {
      box: { left: -half, top: -size * 0.75, right: half, bottom: size * 0.75 },
      draw(ctx) {
        const at = { x: 0, y: size * 0.28 };
        drawText(ctx, name, at, font, colour, {
          colour: withOpacity(frame.palette.halo, 0.95),
          width: 4,
        });
        drawText(ctx, name, at, font, colour, { colour, width: 0.25 });
      },
    };
  });
}

/** A Region's name, in spaced capitals along a gentle arch. */
function regionSprite(frame: FrameContext, name: string, size: number): Sprite {
  return frame.sizedSprite(`region ${name}`, size, () => {
    const font = `${size}px ${FONTS.capitals}`;
    const letters = [...name.toUpperCase()];
    const widths = letters.map((each) => frame.measure(each, font) + size * 0.3);
    const half = widths.reduce((sum, width) => sum + width, 0) / 2;
    const rise = size * 0.32;
    return {
      box: { left: -half - 2, top: -size, right: half + 2, bottom: size },
      draw(ctx) {
        const halo = { colour: withOpacity(frame.palette.halo, 0.6), width: 2 + size * 0.1 };
        const ink = mixed(frame.palette.border, frame.palette.ink, 0.3);
        let x = -half;
        letters.forEach((each, at) => {
          const width = widths[at] as number;
          const along = (x + width / 2) / half;
          ctx.save();
          ctx.translate(along * half, rise * (along * along - 0.5));
          ctx.rotate((2 * rise * along) / half);
          drawText(ctx, each, { x: 0, y: size * 0.34 }, font, ink, halo);
          ctx.restore();
          x += width;
        });
      },
    };
  });
}

export function signSprite(frame: FrameContext, type: keyof typeof SIGNS, ink: string): Sprite {
  return frame.sprite(`sign ${type} ${ink}`, () => ({
    box: { left: -10, top: -10, right: 10, bottom: 10 },
    draw(ctx) {
      stroke(ctx, new Path2D(SIGNS[type]), withOpacity(frame.palette.halo, 0.85), 4);
      stroke(ctx, new Path2D(SIGNS[type]), ink, 1.3);
    },
  }));
}

export function placePlaceNames(
  frame: FrameContext,
  scene: Scene,
  layout: LabelLayout,
): PlacedSprite[] {
  const placed: PlacedSprite[] = [];
  const { zoom, spriteZoom, palette } = frame;
  const small = Math.round(clamp(9.5 + spriteZoom * 0.13, 11, 17) * frame.textScale);
  const minor = zoom >= LANDMARK_ZOOM && !scene.objectives;
  for (const { name, type, tile } of minor ? scene.atlas.landmarks : []) {
    const { x, y } = frame.centre(tile);
    if (!frame.isOnScreen({ x, y }, 150)) continue;
    const explored = tile in scene.ground;
    const colour = explored ? palette.ink : palette.faintInk;
    const sprite = nameSprite(frame, name, {
      face: FONTS.names,
      size: small,
      colour,
      italic: true,
    });
    const clear = explored ? 0.6 * zoom + small / 2 : small + 2;
    const at = layout.find(sprite.box, [
      { x, y: y + clear },
      { x, y: y - clear },
    ]);
    if (at) placed.push({ sprite, at, opacity: 0.8 });
    if (!explored) placed.push({ sprite: signSprite(frame, type, colour), at: { x, y } });
  }
  const large = Math.round(clamp(8 + spriteZoom * 0.6, 10, 36));
  const { left, right } = boundsOf(scene.atlas);
  const [west = 0, east = 0] = [left, right].map((x) => frame.project({ x, y: 0 }).x);
  const opacity = scene.overlay?.kind === "regions" ? 1 : 0.62 - 0.2 * smoothstep(zoom, 20, 50);
  for (const { name, label } of scene.atlas.regions) {
    const { x, y } = frame.centre(label);
    if (!frame.isOnScreen({ x, y }, large * name.length)) continue;
    const sprite = regionSprite(frame, name, large);
    const places = NUDGES.flatMap((down) =>
      [0, -2, 2].map((across) => ({
        x: clamp(x + across * large, west + sprite.box.right, east - sprite.box.right),
        y: y + down * large,
      })),
    );
    const at = layout.find(sprite.box, places);
    if (at) placed.push({ sprite, at, opacity });
  }
  return placed;
}
