/** Marks the places of a scenario's objectives, and those at which something is about to happen. */

import {
  type Context2D,
  circle,
  drawText,
  fill,
  fillOutlined,
  glyph,
  polygon,
  roundedRect,
  stroke,
} from "../drawing/canvas.ts";
import type { FrameContext } from "../drawing/frame_context.ts";
import { FONTS, PIECE, withOpacity } from "../drawing/palette.ts";
import type { Sprite } from "../drawing/sprite_cache.ts";
import { clamp, grown, type Point, pointDistance } from "../geometry.ts";
import type { ObjectiveMark, Scene, Tile } from "../scene_types.ts";
import { shapeOf } from "./hex_area_shapes.ts";
import type { LabelLayout } from "./labels/label_layout.ts";
import type { PlacedTag } from "./labels/news_tags.ts";
import { ringsOut, ringsRound } from "./labels/rings_of_places.ts";
import { type PlacedSprite, scaledSprite } from "./place_names_and_label_layout.ts";

/** Each is filled, in a box of 24. */
const SYMBOLS: Record<ObjectiveMark["kind"], string> = {
  take: "M5 2h2.6v1.5H21l-3.6 5l3.6 5H7.6V22H5z",
  hold: "M12 2l8.5 3v7c0 5-4 8.5-8.5 10.5C7.5 20.5 3.5 17 3.5 12V5z",
  exit: "M2 9h10V3.5L22.5 12L12 20.5V15H2z",
  done: "M2 13l3-3l4.5 4.5L19 4l3 3L9.5 20.5z",
  coming: "M5 2h14v3c0 3-3 5-5 7c2 2 5 4 5 7v3H5v-3c0-3 3-5 5-7C8 10 5 8 5 5z",
};
const COMING = "#5b2d86";
const SEAL_RADIUS = 10;
/** The directions from a hex's middle in which its seal may go, the best first. */
const SEAL_WAYS = [
  [-0.65, -0.76],
  [-0.87, -0.5],
  [0, -1],
  [0.87, -0.5],
  [-0.87, 0.5],
  [0.87, 0.5],
  [0, 1],
] as const;
/** In map units. */
const SHARED_TAG_REACH = 4;

const colourOf = ({ kind, main }: Pick<ObjectiveMark, "kind" | "main">) =>
  kind === "coming" ? COMING : kind === "done" ? PIECE.good : main ? PIECE.gold : PIECE.silver;

interface Zone extends Pick<ObjectiveMark, "kind" | "main"> {
  tiles: Tile[];
}

const zones = new WeakMap<readonly ObjectiveMark[], Zone[]>();

/** Joins the areas of marks that look alike, so that neighbouring hexes have one outline. */
function zonesOf(marks: readonly ObjectiveMark[]): Zone[] {
  let found = zones.get(marks);
  if (!found) {
    const byLook = new Map<string, Zone>();
    for (const { kind, main, area } of marks) {
      const tiles = [...(byLook.get(`${kind} ${main}`)?.tiles ?? []), ...area];
      if (tiles.length > 0) byLook.set(`${kind} ${main}`, { kind, main, tiles });
    }
    found = [...byLook.values()];
    zones.set(marks, found);
  }
  return found;
}

/** Draws the ground that counts. It goes under towns and counters. */
export function drawObjectiveAreas(frame: FrameContext, { objectives }: Scene): void {
  if (!objectives?.length) return;
  const { ctx, zoom } = frame;
  const width = clamp(0.1 * zoom, 1.5, 3.5);
  for (const zone of zonesOf(objectives)) {
    const [shape, colour] = [shapeOf(frame, zone.tiles), colourOf(zone)];
    const coming = zone.kind === "coming";
    fill(ctx, shape, withOpacity(colour, 0.26));
    stroke(ctx, shape, withOpacity(coming ? PIECE.light : PIECE.dark, 0.8), width + 2);
    stroke(ctx, shape, colour, width, coming ? [2 * width, 2 * width] : undefined);
  }
}

const scaleOf = ({ spriteZoom }: FrameContext) => clamp(0.55 + spriteZoom / 70, 0.7, 1.25);

/** Places a seal on the rim of each objective's hex, where the counters leave most of it showing. */
export function placeObjectiveSeals(
  frame: FrameContext,
  { objectives = [] }: Scene,
  layout: LabelLayout,
): PlacedSprite[] {
  const away = 0.95 * frame.zoom + 3;
  return objectives.flatMap((mark) => {
    const { x, y } = frame.centre(mark.tile);
    if (mark.label || !frame.isOnScreen({ x, y }, 60)) return [];
    const sprite = sealSprite(frame, mark, (mark.main ? 1 : 0.85) * scaleOf(frame));
    const face = grown(sprite.box, -3);
    const places = SEAL_WAYS.map(([east, south]) => ({ x: x + east * away, y: y + south * away }));
    const at = layout.leastCovering(face, places);
    layout.addCounter(face, at);
    return [{ sprite, at }];
  });
}

/** Places the turn of each warning near its hex. Neighbouring hexes of one turn share a tag. */
export function placeWarningTags(
  frame: FrameContext,
  { objectives = [] }: Scene,
  layout: LabelLayout,
): PlacedTag[] {
  const tagged: { label: string; about: Point }[] = [];
  return objectives.flatMap(({ tile, label }) => {
    const about = frame.centre(tile);
    if (!label || !frame.isOnScreen(about, 60)) return [];
    const isNear = (other: Point) => pointDistance(other, about) < SHARED_TAG_REACH * frame.zoom;
    if (tagged.some((other) => other.label === label && isNear(other.about))) return [];
    const sprite = tagSprite(frame, label, Math.max(0.85, scaleOf(frame)) * frame.textScale);
    const face = grown(sprite.box, -1);
    const at = layout.findClear(face, ringsRound(about, face, ringsOut(frame, 4)));
    if (!at) return [];
    tagged.push({ label, about });
    return [{ sprite, at, about }];
  });
}

function sealSprite(frame: FrameContext, mark: ObjectiveMark, scale: number): Sprite {
  const reach = SEAL_RADIUS + 2;
  return scaledSprite(frame, `objective ${mark.kind} ${mark.main}`, scale, () => ({
    box: { left: -reach, top: -reach, right: reach, bottom: reach },
    draw(ctx) {
      fillOutlined(ctx, circle(0, 0, SEAL_RADIUS), colourOf(mark), PIECE.dark, 1.3);
      glyph(ctx, { path: SYMBOLS[mark.kind], size: 24 }, { x: 0, y: 0 }, 13.5, PIECE.dark);
    },
  }));
}

function tagSprite(frame: FrameContext, label: string, scale: number): Sprite {
  return scaledSprite(frame, `coming ${label}`, scale, () => {
    const font = `700 13px ${FONTS.figures}`;
    const half = (frame.measure(label, font) + 26) / 2;
    return {
      box: { left: -half - 2, top: -11, right: half + 2, bottom: 11 },
      draw(ctx) {
        fillOutlined(ctx, roundedRect(-half, -9, 2 * half, 18, 9), COMING, PIECE.light, 1);
        glyph(ctx, { path: SYMBOLS.coming, size: 24 }, { x: 11 - half, y: 0 }, 12, PIECE.light);
        drawText(ctx, label, { x: 6.5, y: 4.3 }, font, PIECE.light);
      },
    };
  });
}

/** Draws a mark on the minimap: a diamond, or for a warning a ring. */
export function drawObjectiveDot(ctx: Context2D, mark: ObjectiveMark, { x, y }: Point): void {
  const reach = mark.main ? 4 : 3;
  if (mark.kind === "coming") {
    stroke(ctx, circle(x, y, reach), PIECE.light, 3.5);
    stroke(ctx, circle(x, y, reach), COMING, 2);
    return;
  }
  const diamond = polygon(x, y - reach, x + reach, y, x, y + reach, x - reach, y);
  fillOutlined(ctx, diamond, colourOf(mark), PIECE.dark, 0.9);
}
