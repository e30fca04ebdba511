/** Places the tags for last turn's battles and captures, and for cities that are in danger or unrest. */

import {
  circle,
  drawText,
  fill,
  fillOutlined,
  glyph,
  line,
  roundedRect,
  stroke,
  withSavedState,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, PIECE, withOpacity } from "../../drawing/palette.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import { type Box, clamp, grown, middleOf, type Point, pointDistance } from "../../geometry.ts";
import { silhouette } from "../../icons/unit_and_trait_silhouettes.ts";
import type { NewsTag, Scene, Tile } from "../../scene_types.ts";
import { TOWN_ZOOM } from "../cities/name_plates.ts";
import type { CityLabel } from "../cities/place_city_labels.ts";
import { drawDangerSign } from "../danger_marks.ts";
import { type PlacedSprite, scaledSprite } from "../place_names_and_label_layout.ts";
import { OVERVIEW_ZOOM } from "../units/counter_stacks.ts";
import { type LabelLayout, moved } from "./label_layout.ts";
import { ringsOut, ringsRound } from "./rings_of_places.ts";

/** Below this zoom a battle's tag has only its name, and only the heaviest battles have one. */
const DETAIL_ZOOM = TOWN_ZOOM;
const MAX_BATTLES_FAR = 3;
const SWORDS = "M-5.5-5.5L5 5M5.5-5.5L-5 5M1.5 5L5 1.5M-1.5 5L-5 1.5";
const FLAME = {
  path: "M11 0q8 5 6.5 11q2-.5 2.5-3q3 5 1 10t-9 6q-7-1-9-6T6 7q0 3 2 4q4-4 3-11zM12 13q-4 4-3.5 6t3.5 2.5q3-.5 3.5-2.5T12 13z",
  size: 24,
};
const PADDING = 4;
/** The grounds of good and bad news. They are darker than any realm's colour. */
const [GOOD, BAD] = ["#1c6234", "#7d1712"];

/** A tag, and the point on the screen that it is about. */
export interface PlacedTag extends PlacedSprite {
  about: Point;
}

const scaleOf = (frame: FrameContext) =>
  clamp(0.72 + frame.spriteZoom / 130, 0.85, 1.15) * frame.textScale;

/** Returns the solid part of a tag's sprite. */
export const tagFace = (frame: FrameContext, { box }: Sprite) =>
  grown(box, (1 - PADDING) * scaleOf(frame));

/**
 * Places each city's tags against its name, or else near the city. One that would cover a counter
 * or a label wherever it went is left out.
 */
export function placeCityTags(
  frame: FrameContext,
  { news = [] }: Scene,
  layout: LabelLayout,
  cities: readonly CityLabel[],
): CityLabel[] {
  const anchors = new Map<Tile, Box[]>();
  for (const { tile, face, isName } of cities) if (isName) anchors.set(tile, [face]);
  return news.flatMap((tag) => {
    const { kind, tile } = tag;
    const about = frame.centre(tile);
    if (kind === "battle" || !frame.isOnScreen(about, 100)) return [];
    if (kind === "partisan" && frame.zoom < OVERVIEW_ZOOM) return [];
    const sprite = tagSprite(frame, tag, scaleOf(frame));
    const face = tagFace(frame, sprite);
    const boxes = anchors.get(tile) ?? [];
    const against = layout.findClear(
      face,
      boxes.flatMap((box) => placesAgainst(box, face)),
    );
    const urgent = kind === "lost" || kind === "revolt";
    const at =
      against ?? layout.findClear(face, ringsRound(about, face, ringsOut(frame, urgent ? 6 : 2)));
    if (!at) return [];
    if (against) boxes.push(moved(face, at));
    return [{ tile, sprite, at, face: moved(face, at), about: against ? undefined : about }];
  });
}

/** Returns the places where a tag touches `box`: below it, above it, and at each side. */
function placesAgainst(box: Box, face: Box): Point[] {
  const { x, y } = middleOf(box);
  const along = [x, box.left + face.right, box.right + face.left];
  return [
    ...along.map((each) => ({ x: each, y: box.bottom + face.bottom + 0.5 })),
    ...along.map((each) => ({ x: each, y: box.top + face.top - 0.5 })),
    { x: box.right + face.right + 0.5, y },
    { x: box.left + face.left - 0.5, y },
  ];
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
  const centres = battles.map(({ tile }) => frame.centre(tile));
  return battles.slice(0, far ? MAX_BATTLES_FAR : undefined).flatMap((tag) => {
    const about = frame.centre(tag.tile);
    if (!frame.isOnScreen(about, 0)) return [];
    const sprite = tagSprite(frame, far ? { ...tag, detail: undefined } : tag, scaleOf(frame));
    const face = tagFace(frame, sprite);
    const places = ringsRound(about, face, ringsOut(frame, far ? 4 : 10)).filter(({ x, y }) => {
      const inside = x > face.right && x < labelArea.right - face.right;
      return inside && y > labelArea.top + face.bottom && y < labelArea.bottom - face.bottom;
    });
    // A name that lay nearer to another battle would be taken for that one's.
    const isNearest = (place: Point) =>
      centres.every((other) => pointDistance(place, other) >= pointDistance(place, about));
    const at = layout.findClear(face, places.filter(isNearest));
    return at ? [{ sprite, at, about }] : [];
  });
}

/** Draws the line from each tag to its place. The lines go under the counters. */
export function drawTagLeaders(
  { ctx, palette }: FrameContext,
  tags: readonly { at: Point; about?: Point }[],
): void {
  for (const { at, about } of tags) {
    if (!about) continue;
    const leader = line(at.x, at.y, about.x, about.y);
    stroke(ctx, leader, withOpacity(palette.halo, 0.8), 3.4);
    stroke(ctx, leader, palette.ink, 1.3);
    fillOutlined(ctx, circle(about.x, about.y, 2.5), palette.ink, palette.halo, 1);
  }
}

function tagSprite(frame: FrameContext, tag: NewsTag, scale: number): Sprite {
  const { kind, text, detail } = tag;
  return scaledSprite(frame, `tag ${[kind, text, detail]}`, scale, () => {
    const font = kind === "battle" ? `italic 14.5px ${FONTS.names}` : `700 13px ${FONTS.figures}`;
    const small = `12.5px ${FONTS.figures}`;
    const lead = kind === "gained" || kind === "forfeited" || kind === "watched" ? 6 : 24;
    const width = Math.max(frame.measure(text, font), detail ? frame.measure(detail, small) : 0);
    const [half, rise] = [(lead + width + 6) / 2, detail ? 16 : 9];
    const face: Box = { left: -half, top: -rise, right: half, bottom: rise };
    const [ground, ink] = {
      battle: [withOpacity(frame.palette.plate, 0.82), frame.palette.ink],
      gained: [GOOD, PIECE.light],
      forfeited: [BAD, PIECE.light],
      watched: [PIECE.dark, PIECE.light],
      revolt: [PIECE.danger, PIECE.light],
      partisan: [PIECE.amber, PIECE.dark],
      lost: [PIECE.danger, PIECE.light],
      hurt: [PIECE.amber, PIECE.dark],
    }[kind] as [string, string];
    return {
      box: grown(face, PADDING),
      draw(ctx) {
        const plate = roundedRect(-half, -rise, 2 * half, 2 * rise, kind === "battle" ? 3 : 9);
        if (kind !== "battle") stroke(ctx, plate, ink, 2);
        fill(ctx, plate, ground);
        const x = lead + width / 2 - half;
        drawText(ctx, text, { x, y: detail ? -2 : 4.3 }, font, ink, { colour: ink, width: 0.3 });
        if (detail) drawText(ctx, detail, { x, y: 11.5 }, small, ink);
        withSavedState(ctx, () => {
          ctx.translate(11 - half, 0);
          if (kind === "battle") stroke(ctx, new Path2D(SWORDS), ink, 1.6);
          if (kind === "revolt") glyph(ctx, FLAME, { x: 1, y: 0 }, 14.5, ink);
          if (kind === "partisan") glyph(ctx, silhouette("partisan"), { x: 1, y: 0 }, 14.5, ink);
          ctx.scale(0.82, 0.82);
          if (kind === "lost" || kind === "hurt") drawDangerSign(ctx, kind);
        });
      },
    };
  });
}
