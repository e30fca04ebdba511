/** Marks the viewer's units and cities that are in danger, and the enemies that threaten them. */

import {
  circle,
  curve,
  fill,
  fillOutlined,
  line,
  outlinedGlyph,
  roundedRect,
  star,
  stroke,
  withSavedState,
} from "../drawing/canvas.ts";
import type { FrameContext } from "../drawing/frame_context.ts";
import { PIECE, withOpacity } from "../drawing/palette.ts";
import { seatColour } from "../drawing/seat_colours.ts";
import type { Sprite } from "../drawing/sprite_cache.ts";
import { between, clamp, hexagon, type Point, pointDistance } from "../geometry.ts";
import { silhouette } from "../icons/unit_and_trait_silhouettes.ts";
import type { DangerGrade, Scene, Tile } from "../scene_types.ts";
import { square } from "./labels/label_layout.ts";
import { drawShaft, pointOnArc } from "./orders/arrows.ts";
import { type PlacedSprite, scaledSprite } from "./place_names_and_label_layout.ts";
import { COUNTER_ZOOM, DETAIL_ZOOM, type PlacedStack } from "./units/counter_stacks.ts";

const SKULL =
  "M0-6.4c3.8 0 6 2.4 6 5.3c0 1.9-1 3.1-2.5 3.8V6h-7V2.7C-5 2-6 .8-6-1.1C-6-4-3.8-6.4 0-6.4z";
/** A hex's outline is designed with this radius. */
const RADIUS = 30;

/** Returns the worse grade on each hex. */
function worstByTile(marks: readonly { tile: Tile; grade: DangerGrade }[]): Map<Tile, DangerGrade> {
  const worst = new Map<Tile, DangerGrade>();
  for (const { tile, grade } of marks) if (worst.get(tile) !== "lost") worst.set(tile, grade);
  return worst;
}

/**
 * Draws the hex of each city in danger. Zoomed in, it also draws each hex where a unit would be
 * attacked after its move, with the unit's picture and a line back to the unit.
 */
export function drawDangerHexes(frame: FrameContext, scene: Scene): void {
  const { dangers = [], counters, viewer } = scene;
  const { ctx, zoom } = frame;
  const radius = Math.max(7, 1.02 * frame.spriteZoom);
  const ahead = (zoom < DETAIL_ZOOM ? [] : dangers).flatMap((danger) => {
    const counter = counters.find(({ id }) => id === danger.unit);
    return counter && counter.tile !== danger.tile ? [{ ...danger, counter }] : [];
  });
  for (const { tile, grade, counter } of ahead) {
    const [from, to] = [frame.centre(counter.tile), frame.centre(tile)];
    const tie = line(from.x, from.y, to.x, to.y);
    stroke(ctx, tie, PIECE.dark, 0.3 * zoom + 2);
    stroke(ctx, tie, grade === "lost" ? PIECE.danger : PIECE.amber, 0.3 * zoom);
  }
  for (const [tile, grade] of worstByTile([
    ...dangers.filter(({ unit }) => unit === null),
    ...ahead,
  ])) {
    const at = frame.centre(tile);
    if (frame.isOnScreen(at, 2 * radius)) frame.drawSprite(hexSprite(frame, grade, radius), at);
  }
  for (const [tile, icon] of new Map(ahead.map(({ tile, counter }) => [tile, counter.icon]))) {
    const picture = scaledSprite(frame, `danger unit ${[icon, viewer]}`, radius / RADIUS, () => ({
      box: square(RADIUS),
      draw: (on) => outlinedGlyph(on, silhouette(icon ?? ""), 34, seatColour(viewer), PIECE.light),
    }));
    frame.drawSprite(picture, frame.centre(tile));
  }
}

function hexSprite(frame: FrameContext, grade: DangerGrade, radius: number): Sprite {
  return scaledSprite(frame, `danger hex ${grade}`, radius / RADIUS, () => ({
    box: square(RADIUS + 4),
    draw(ctx) {
      const hex = curve(hexagon({ x: 0, y: 0 }, RADIUS), true, 0.12);
      if (grade === "hurt") {
        fill(ctx, hex, withOpacity(PIECE.amber, 0.85));
        stroke(ctx, hex, withOpacity(PIECE.dark, 0.7), 1.2);
        return;
      }
      fill(ctx, hex, PIECE.light);
      withSavedState(ctx, () => {
        ctx.clip(hex);
        ctx.rotate(Math.PI / 4);
        for (let x = -RADIUS; x < RADIUS; x += 11)
          fill(ctx, roundedRect(x, -RADIUS, 6.5, 2 * RADIUS), PIECE.danger);
      });
      stroke(ctx, hex, PIECE.dark, 2);
    },
  }));
}

/**
 * Places a sign on each stack that has a unit in danger, at a corner and clear of its picture.
 * Zoomed out, only what could be lost has one.
 */
export function placeDangerSigns(
  frame: FrameContext,
  { dangers = [], counters }: Scene,
  stacks: readonly PlacedStack[],
): PlacedSprite[] {
  if (dangers.length === 0) return [];
  const far = frame.zoom < COUNTER_ZOOM;
  const scale = clamp(0.16 + frame.spriteZoom / 52, 0.46, 1.1);
  const grades = new Map(dangers.map(({ unit, grade }) => [unit, grade]));
  const threatened = counters.flatMap(({ id, tile, domain }) => {
    const grade = grades.get(id);
    return grade ? [{ tile, domain, grade }] : [];
  });
  const tiles = new Set(threatened.map(({ tile }) => tile));
  return stacks.flatMap(({ top, at, size }) => {
    if (!tiles.has(top.tile)) return [];
    const alike = threatened.filter(({ domain }) => domain === top.domain);
    const grade = worstByTile(alike).get(top.tile);
    if (!grade || (frame.zoom < DETAIL_ZOOM && grade === "hurt")) return [];
    const corner = { x: at.x - 0.45 * size, y: at.y - 0.48 * size - (far ? 4 : 0) };
    return [{ sprite: dangerSignSprite(frame, grade, scale), at: corner }];
  });
}

function dangerSignSprite(frame: FrameContext, grade: DangerGrade, scale: number): Sprite {
  return scaledSprite(frame, `danger sign ${grade}`, scale, () => ({
    box: square(16),
    draw: (ctx) => drawDangerSign(ctx, grade),
  }));
}

/** Draws a burst round the origin: red with a skull, or amber with an exclamation mark. */
export function drawDangerSign(ctx: FrameContext["ctx"], grade: DangerGrade): void {
  if (grade === "hurt") {
    fillOutlined(ctx, star(0, 0, 10.5, 7.8, 8), PIECE.gold, PIECE.dark, 1.2);
    stroke(ctx, new Path2D("M0-4.4V.8M0 4.4v.1"), PIECE.dark, 2.6);
    return;
  }
  const burst = star(0, 0, 13.5, 10, 10);
  stroke(ctx, burst, PIECE.dark, 4.4);
  fillOutlined(ctx, burst, PIECE.danger, PIECE.light, 1.1);
  fill(ctx, new Path2D(SKULL), PIECE.light);
  for (const x of [-2.5, 2.5]) fill(ctx, circle(x, -0.9, 1.75), PIECE.dark);
  stroke(ctx, new Path2D("M-1.2 3.8V6M1.2 3.8V6"), PIECE.dark, 0.8);
}

/** Rings each enemy that threatens what is selected or pointed at, with an arrow to its target. */
export function drawThreats(frame: FrameContext, { threats = [] }: Scene): void {
  const { ctx, zoom } = frame;
  const [radius, width] = [Math.max(8, 0.86 * zoom), clamp(0.11 * zoom, 2, 5)];
  for (const tile of new Set(zoom < DETAIL_ZOOM ? [] : threats.map(({ from }) => from))) {
    const { x, y } = frame.centre(tile);
    stroke(ctx, circle(x, y, radius), PIECE.light, width + 2.6);
    stroke(ctx, circle(x, y, radius), PIECE.dark, width * 0.8);
  }
  for (const threat of threats) {
    const [from, to] = [frame.centre(threat.from), frame.centre(threat.to)];
    const length = pointDistance(from, to);
    if (length === 0) continue;
    const start = between(from, to, Math.min(0.3, radius / length));
    const end = between(to, from, Math.min(0.3, radius / length));
    const points: Point[] = [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) =>
      pointOnArc(start, end, share),
    );
    const style = { colour: PIECE.dark, edge: PIECE.light, width, dashed: false };
    drawShaft(frame, length > 2 * zoom ? points : [start, end], style, true);
  }
}
