/** Places the tags for last turn's battles and captures, and for cities that are in danger. */

import {
  circle,
  drawText,
  fill,
  fillOutlined,
  line,
  roundedRect,
  stroke,
  withSavedState,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, PIECE, withOpacity } from "../../drawing/palette.ts";
import { seatColour, seatInk } from "../../drawing/seat_colours.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import { type Box, clamp, grown, middleOf, type Point } from "../../geometry.ts";
import type { NewsTag, Scene } from "../../scene_types.ts";
import { TOWN_ZOOM } from "../cities/name_plates.ts";
import type { CityLabel } from "../cities/place_city_labels.ts";
import { drawDangerSign } from "../danger_marks.ts";
import { type PlacedSprite, scaledSprite } from "../place_names_and_label_layout.ts";
import type { LabelLayout } from "./label_layout.ts";

/** Below this zoom a battle's tag has only its name, and only the heaviest battles have one. */
const DETAIL_ZOOM = TOWN_ZOOM;
const MAX_BATTLES_FAR = 3;
/** The directions in which a tag looks for room, the best first. */
const WAYS = [
  [0, -1],
  [0, 1],
  [-0.7, -0.8],
  [0.7, -0.8],
  [-1, 0],
  [1, 0],
  [-0.7, 0.8],
  [0.7, 0.8],
] as const;
const SWORDS = "M-5.5-5.5L5 5M5.5-5.5L-5 5M1.5 5L5 1.5M-1.5 5L-5 1.5";
const PADDING = 4;

/** A tag, and the point on the screen that it is about. */
export interface PlacedTag extends PlacedSprite {
  about: Point;
}

const scaleOf = (frame: FrameContext) =>
  clamp(0.72 + frame.spriteZoom / 130, 0.85, 1.15) * frame.textScale;

/** Returns the solid part of a tag's sprite. */
export const tagFace = (frame: FrameContext, { box }: Sprite) =>
  grown(box, (1 - PADDING) * scaleOf(frame));

/** Returns places for a tag in rings round a point, each ring at one of `distances` in pixels. */
const ringsRound = (about: Point, face: Box, distances: readonly number[]) =>
  distances.flatMap((away) =>
    WAYS.map(([east, south]) => ({
      x: about.x + east * (away + face.right),
      y: about.y + south * away + Math.sign(south) * face.bottom,
    })),
  );

/** Places each city's tag against its name, or else near the city. */
export function placeCityTags(
  frame: FrameContext,
  { news = [] }: Scene,
  layout: LabelLayout,
  cities: readonly CityLabel[],
): PlacedSprite[] {
  return news.flatMap((tag) => {
    const about = frame.centre(tag.tile);
    if (tag.kind === "battle" || !frame.isOnScreen(about, 100)) return [];
    const sprite = tagSprite(frame, tag, scaleOf(frame));
    const face = tagFace(frame, sprite);
    const name = cities.find(({ tile, isName }) => isName && tile === tag.tile)?.face;
    const { x, y } = name ? middleOf(name) : about;
    const against = name && [
      { x, y: name.bottom + face.bottom + 0.5 },
      { x, y: name.top + face.top - 0.5 },
      { x: name.right + face.right + 0.5, y },
      { x: name.left + face.left - 0.5, y },
    ];
    const near = ringsRound(about, face, [Math.max(12, frame.zoom)]);
    const at =
      layout.findOverCounters(face, against ?? [], 150) ?? layout.findOverCounters(face, near);
    return at ? [{ sprite, at }] : [];
  });
}

/** Places the battles' names, the heaviest first. One that finds no room is left out. */
export function placeBattleTags(
  frame: FrameContext,
  { news = [] }: Scene,
  layout: LabelLayout,
): PlacedTag[] {
  const { zoom, labelArea } = frame;
  const far = zoom < DETAIL_ZOOM;
  const battles = news.filter(({ kind }) => kind === "battle");
  return battles.slice(0, far ? MAX_BATTLES_FAR : undefined).flatMap((tag) => {
    const about = frame.centre(tag.tile);
    if (!frame.isOnScreen(about, 0)) return [];
    const sprite = tagSprite(frame, far ? { ...tag, detail: undefined } : tag, scaleOf(frame));
    const face = tagFace(frame, sprite);
    const distances = [1, 2, 3, 4, 5, 6].map((steps) => steps * clamp(0.9 * zoom, 14, 30));
    const places = ringsRound(about, face, distances).filter(({ x, y }) => {
      const inside = x > face.right && x < labelArea.right - face.right;
      return inside && y > labelArea.top + face.bottom && y < labelArea.bottom - face.bottom;
    });
    const at = layout.findOverCounters(face, places, 6);
    return at ? [{ sprite, at, about }] : [];
  });
}

/** Draws the line from each tag to its place. The lines go under the counters. */
export function drawTagLeaders({ ctx, palette }: FrameContext, tags: readonly PlacedTag[]): void {
  for (const { at, about } of tags) {
    const leader = line(at.x, at.y, about.x, about.y);
    stroke(ctx, leader, withOpacity(palette.halo, 0.8), 3.4);
    stroke(ctx, leader, palette.ink, 1.3);
    fillOutlined(ctx, circle(about.x, about.y, 2.5), palette.ink, palette.halo, 1);
  }
}

function tagSprite(frame: FrameContext, tag: NewsTag, scale: number): Sprite {
  const { kind, text, detail, owner = 0 } = tag;
  return scaledSprite(frame, `tag ${[kind, text, detail, owner]}`, scale, () => {
    const font = kind === "battle" ? `italic 14.5px ${FONTS.names}` : `700 13px ${FONTS.figures}`;
    const small = `12.5px ${FONTS.figures}`;
    const lead = kind === "captured" ? 6 : 24;
    const width = Math.max(frame.measure(text, font), detail ? frame.measure(detail, small) : 0);
    const [half, rise] = [(lead + width + 6) / 2, detail ? 16 : 9];
    const face: Box = { left: -half, top: -rise, right: half, bottom: rise };
    const [ground, ink] = {
      battle: [withOpacity(frame.palette.plate, 0.82), frame.palette.ink],
      captured: [seatColour(owner), seatInk(owner)],
      lost: [PIECE.danger, PIECE.light],
      hurt: [PIECE.amber, PIECE.dark],
    }[kind] as [string, string];
    return {
      box: grown(face, PADDING),
      draw(ctx) {
        const plate = roundedRect(-half, -rise, 2 * half, 2 * rise, kind === "battle" ? 3 : 9);
        if (kind !== "battle") stroke(ctx, plate, kind === "hurt" ? PIECE.dark : PIECE.light, 2);
        fill(ctx, plate, ground);
        const x = lead + width / 2 - half;
        drawText(ctx, text, { x, y: detail ? -2 : 4.3 }, font, ink, { colour: ink, width: 0.3 });
        if (detail) drawText(ctx, detail, { x, y: 11.5 }, small, ink);
        withSavedState(ctx, () => {
          ctx.translate(11 - half, 0);
          if (kind === "battle") stroke(ctx, new Path2D(SWORDS), ink, 1.6);
          ctx.scale(0.82, 0.82);
          if (kind === "lost" || kind === "hurt") drawDangerSign(ctx, kind);
        });
      },
    };
  });
}
