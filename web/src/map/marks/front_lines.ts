/** Draws the fronts where realms meet, and the ground that changed hands last turn. */

import { curve, fill, outlinedGlyph, stroke, withSavedState } from "../drawing/canvas.ts";
import type { FrameContext } from "../drawing/frame_context.ts";
import { PIECE, withOpacity } from "../drawing/palette.ts";
import { seatColour, seatEmblem, seatTint } from "../drawing/seat_colours.ts";
import type { Sprite } from "../drawing/sprite_cache.ts";
import { boxAround, clamp, grown, offsetLine, type Point } from "../geometry.ts";
import type { Advance, Front, Scene, Tile } from "../scene_types.ts";
import { TOWN_ZOOM } from "./cities/name_plates.ts";
import { smoothShapeOf } from "./hex_area_shapes.ts";
import { type LabelLayout, square } from "./labels/label_layout.ts";
import { type PlacedSprite, scaledSprite } from "./place_names_and_label_layout.ts";

/** A front between two rivals is this much thinner than one of the viewer's. */
const RIVALS_WIDTH = 0.55;
/** The distance between the pairs of emblems on a front, in pixels. */
const EMBLEM_SPACING = 210;
/** Below this zoom an emblem would be taken for a city. */
const EMBLEM_ZOOM = TOWN_ZOOM;
/** The length of a hex's edge once a front is smoothed, in map units. */
const EDGE_LENGTH = 0.87;
/** Below this zoom, ground that changed hands has no chevrons. */
const CHEVRON_ZOOM = 6;
const CHEVRONS = "M-7 0L0-6L7 0M-7 7L0 1L7 7";

/** Returns the width of one side's half of a front, in pixels. */
function halfWidth({ zoom }: FrameContext, { left, right }: Front, viewer: number): number {
  return clamp(1.7 + 0.1 * zoom, 2.2, 6.5) * ([left, right].includes(viewer) ? 1 : RIVALS_WIDTH);
}

/** Returns the line that is `pixels` to the right of a front's points. */
function beside(points: readonly Point[], closed: boolean, pixels: number): Point[] {
  if (!closed) return offsetLine(points, () => pixels);
  return offsetLine([...points.slice(-1), ...points, ...points.slice(0, 1)], () => pixels).slice(
    1,
    -1,
  );
}

/** Draws each front as two bands, each in the colour of the realm on its side. */
export function drawFronts(frame: FrameContext, { territory, viewer }: Scene): void {
  const { ctx } = frame;
  const shown = ((territory?.gliding ?? territory)?.fronts ?? [])
    .map((front) => ({
      ...front,
      half: halfWidth(frame, front, viewer),
      points: front.points.map((point) => frame.project(point)),
    }))
    .filter(({ points, half }) => frame.showsPartOf(grown(boxAround(points), 3 * half)))
    .map((front) => ({ ...front, middle: curve(front.points, front.closed) }))
    .sort((a, b) => a.half - b.half);
  withSavedState(ctx, () => {
    // Round joins are slow, and a front has no sharp corner.
    ctx.lineJoin = "bevel";
    // All the light edges go first, so that fronts join without a seam.
    for (const { middle, half } of shown)
      stroke(ctx, middle, PIECE.light, 2 * half + clamp(0.7 * half, 2, 3.4));
    for (const { points, closed, left, right, middle, half } of shown) {
      stroke(ctx, curve(beside(points, closed, half / 2), closed), seatColour(right), half);
      stroke(ctx, curve(beside(points, closed, -half / 2), closed), seatColour(left), half);
      stroke(ctx, middle, PIECE.dark, clamp(0.36 * half, 1, 2));
    }
  });
}

/** Makes labels keep off the viewer's fronts, as they keep off counters. */
export function keepFrontsClear(frame: FrameContext, scene: Scene, layout: LabelLayout): void {
  const box = square(Math.max(2, 0.25 * frame.zoom));
  for (const { left, right, points } of scene.territory?.fronts ?? []) {
    if (left !== scene.viewer && right !== scene.viewer) continue;
    for (const at of points.map((point) => frame.project(point)))
      if (frame.isOnScreen(at, 100)) layout.addCounter(box, at);
  }
}

/** Places pairs of emblems along each front, which say whose side is whose without colour. */
export function placeFrontEmblems(
  frame: FrameContext,
  { territory, viewer }: Scene,
  layout: LabelLayout,
): PlacedSprite[] {
  if (frame.zoom < EMBLEM_ZOOM) return [];
  const radius = clamp(2.5 + 0.12 * frame.spriteZoom, 4.5, 8);
  const opacity = (territory?.gliding?.progress ?? 1) ** 4;
  const stride = Math.ceil(EMBLEM_SPACING / (EDGE_LENGTH * frame.spriteZoom));
  return (territory?.fronts ?? []).flatMap((front) => {
    const points = front.points.map((point) => frame.project(point));
    const aside = halfWidth(frame, front, viewer) + 1.4 * radius;
    const sides = [front.right, front.left].map((seat, side) => ({
      sprite: emblemSprite(frame, seat, radius),
      places: beside(points, front.closed, side ? -aside : aside),
    }));
    const placed: PlacedSprite[] = [];
    const short = points.length * EDGE_LENGTH * frame.zoom < EMBLEM_SPACING / 3;
    for (let step = 2; !short && step < points.length - 2; step++) {
      const pair = sides.map(({ sprite, places }) => ({
        sprite,
        at: places[step] as Point,
        opacity,
      }));
      if (!pair.every(({ at }) => layout.isClear(square(radius), at))) continue;
      placed.push(...pair.filter(({ at }) => frame.isOnScreen(at, radius)));
      step += stride;
    }
    return placed;
  });
}

function emblemSprite(frame: FrameContext, seat: number, radius: number): Sprite {
  return scaledSprite(frame, `front emblem ${seat}`, radius / 8, () => ({
    box: square(10),
    draw(ctx) {
      outlinedGlyph(ctx, { path: seatEmblem(seat), size: 24 }, 16, seatColour(seat), PIECE.light);
    },
  }));
}

const groundWon = new WeakMap<readonly Advance[], Map<number, Tile[]>>();

function tilesByWinner(advances: readonly Advance[]): Map<number, Tile[]> {
  const cached = groundWon.get(advances);
  if (cached) return cached;
  const found = new Map<number, Tile[]>();
  for (const { tile, owner } of advances) found.set(owner, [...(found.get(owner) ?? []), tile]);
  groundWon.set(advances, found);
  return found;
}

/** Washes the ground that changed hands in the winner's colour, with chevrons that point its way. */
export function drawAdvances(frame: FrameContext, { territory, viewer }: Scene): void {
  if (!territory) return;
  const { ctx, zoom } = frame;
  const [{ advances }, progress] = [territory, territory.gliding?.progress ?? 1];
  for (const [owner, tiles] of tilesByWinner(advances))
    fill(ctx, smoothShapeOf(frame, tiles), withOpacity(seatTint(owner), 0.28 * progress));
  for (const { tile, owner, loser, heading } of zoom >= CHEVRON_ZOOM ? advances : []) {
    if (owner !== viewer && loser !== viewer) continue;
    const at = frame.centre(tile);
    if (heading === null || !frame.isOnScreen(at, zoom) || !frame.isInClip(at, zoom)) continue;
    frame.drawSprite(chevronSprite(frame, owner, heading), at, 0.75 * progress);
  }
}

function chevronSprite(frame: FrameContext, owner: number, heading: number): Sprite {
  const twelfths = Math.round((6 * heading) / Math.PI);
  const scale = clamp(frame.spriteZoom / 28, 0.42, 1.4);
  return scaledSprite(frame, `chevrons ${[owner, twelfths]}`, scale, () => ({
    box: square(13),
    draw(ctx) {
      ctx.rotate((twelfths * Math.PI) / 6);
      stroke(ctx, new Path2D(CHEVRONS), PIECE.light, 4.8);
      stroke(ctx, new Path2D(CHEVRONS), seatColour(owner), 2.7);
    },
  }));
}
