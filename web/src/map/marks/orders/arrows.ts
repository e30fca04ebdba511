/** Orders, drawn as arrows with a tick at the end of each turn's march. */

import {
  circle,
  curve,
  drawText,
  fill,
  fillOutlined,
  flatCoordinates,
  line,
  polygon,
  stroke,
  withSavedState,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, mixed, PIECE, SUPPLY, withOpacity } from "../../drawing/palette.ts";
import { seatColour } from "../../drawing/seat_colours.ts";
import {
  between,
  boxAround,
  clamp,
  grown,
  hexagon,
  offsetLine,
  type Point,
  pointDistance,
  smoothstep,
} from "../../geometry.ts";
import { smoothed } from "../../hex_outlines.ts";
import type { Arrow, Emphasis, Scene, Tile } from "../../scene_types.ts";
import { drawSupplySign, type SupplyState } from "../overlays/supply.ts";
import { DETAIL_ZOOM } from "../units/counter_stacks.ts";

export const EMPHASIS_ORDER: readonly Emphasis[] = ["standing", "selected", "proposed"];
const MAX_NUMBERED_ARROWS = 1;
/** How far an arrow's head, aircraft or number can reach beyond its hexes, in pixels. */
const HEAD_REACH = 30;

export interface LineStyle {
  colour: string;
  edge: string;
  width: number;
  dashed: boolean;
}

export function lineStyleFor(frame: FrameContext, style: Emphasis, viewer: number): LineStyle {
  const width = clamp(frame.zoom * 0.17, 2, 9);
  const [colour, near] = [seatColour(viewer), smoothstep(frame.zoom, 18, 36)];
  switch (style) {
    case "standing":
      return {
        colour: withOpacity(colour, 0.7 + 0.25 * near),
        edge: withOpacity(PIECE.light, 0.55 + 0.35 * near),
        width: width / 2,
        dashed: false,
      };
    case "selected":
      return { colour: mixed(colour, PIECE.light, 0.08), edge: PIECE.light, width, dashed: false };
    case "proposed":
      return { colour: PIECE.gold, edge: PIECE.dark, width: width * 0.8, dashed: true };
  }
}

/** Returns whether an arrow through `points`, which may curve out by `bow`, can be in this frame. */
export const isShown = (frame: FrameContext, points: Point[], bow = 0) =>
  frame.showsPartOf(grown(boxAround(points), bow + frame.zoom + HEAD_REACH));

/**
 * Returns the arrows that are on screen, least emphasised first, each with its path in screen
 * points.
 */
function visibleArrows(
  frame: FrameContext,
  scene: Scene,
): { arrow: Arrow; points: Point[]; lineStyle: LineStyle }[] {
  return EMPHASIS_ORDER.flatMap((style) => {
    const lineStyle = lineStyleFor(frame, style, scene.viewer);
    return scene.arrows.flatMap((arrow) => {
      if (arrow.style !== style || arrow.path.length < 2) return [];
      const centres = arrow.path.map((tile) => frame.centre(tile));
      if (!isShown(frame, centres)) return [];
      return [{ arrow, points: smoothed(centres, false), lineStyle }];
    });
  });
}

/**
 * Returns whether an arrow shows turn numbers. If there are many arrows the numbers would overlap,
 * so they get ticks.
 */
const isNumbered = (frame: FrameContext, scene: Scene, { style }: Arrow) =>
  style !== "standing" &&
  frame.zoom >= DETAIL_ZOOM &&
  scene.arrows.filter((each) => each.style === style).length <= MAX_NUMBERED_ARROWS;

const isBroad = ({ count, path }: Arrow) => count > 2 && path.length > 3 && path[0] !== path.at(-1);

export function drawArrows(frame: FrameContext, scene: Scene): void {
  for (const { arrow, points, lineStyle } of visibleArrows(frame, scene)) {
    if (isBroad(arrow)) {
      drawBroadArrow(frame, points, arrow, lineStyle, seatColour(scene.viewer));
      continue;
    }
    drawShaft(frame, points, lineStyle, arrow.strike === null);
    if (arrow.style === "proposed") drawSupplyShortage(frame, scene, arrow, points, lineStyle);
    if (!isNumbered(frame, scene, arrow)) drawTicks(frame, arrow.stops, points, lineStyle);
  }
}

/** Draws one broad arrow for a group of units. It widens from its tail to its head. */
function drawBroadArrow(
  frame: FrameContext,
  course: readonly Point[],
  arrow: Arrow,
  lineStyle: LineStyle,
  colour: string,
): void {
  const { ctx } = frame;
  const points = smoothed(smoothed(smoothed(course, false), false), false);
  const half = Math.max(3.5, frame.zoom * Math.min(0.5, 0.24 + 0.02 * arrow.count));
  const tip = points.at(-1) as Point;
  const body = points.filter((point, at) => at === 0 || pointDistance(point, tip) > 3.4 * half);
  const last = body.at(-1) as Point;
  const spine = [...body, between(tip, last, (2.6 * half) / pointDistance(tip, last))];
  const flank = (side: number) => offsetLine(spine, (share) => side * half * (0.3 + 0.7 * share));
  const barb = (side: number) => offsetLine(spine, () => side * 2.1 * half).at(-1) as Point;
  const shape = polygon(
    ...flatCoordinates([...flank(1), barb(1), tip, barb(-1), ...flank(-1).reverse()]),
  );
  const tail = points[0] as Point;
  const quiet = arrow.style === "standing";
  const fading = (ink: string, opacity: number) => {
    const wash = ctx.createLinearGradient(tail.x, tail.y, tip.x, tip.y);
    wash.addColorStop(0, withOpacity(ink, 0.25 * opacity));
    wash.addColorStop(0.6, withOpacity(ink, opacity));
    return wash;
  };
  fill(ctx, shape, fading(lineStyle.dashed ? PIECE.gold : colour, quiet ? 0.45 : 0.85));
  stroke(
    ctx,
    shape,
    fading(lineStyle.dashed ? PIECE.dark : PIECE.light, quiet ? 0.7 : 1),
    quiet ? 1 : 1.6,
  );
}

/** Draws the arrow again in another colour, within the hexes that are short of supply. */
function drawSupplyShortage(
  frame: FrameContext,
  scene: Scene,
  arrow: Arrow,
  points: Point[],
  lineStyle: LineStyle,
): void {
  for (const state of ["extended", "isolated"] as const) {
    const tiles = arrow.path.filter((tile) => scene.strain?.[tile] === state);
    if (tiles.length === 0) continue;
    const hexes = new Path2D();
    for (const tile of tiles)
      hexes.addPath(polygon(...flatCoordinates(hexagon(frame.centre(tile), frame.zoom))));
    const edge = state === "isolated" ? PIECE.light : lineStyle.edge;
    withSavedState(frame.ctx, () => {
      frame.ctx.clip(hexes);
      drawShaft(
        frame,
        points,
        { ...lineStyle, colour: SUPPLY[state], edge },
        arrow.strike === null,
      );
    });
  }
}

/** Returns the index and the new state of each step of `path` that enters another supply state. */
export function supplyChanges(
  path: readonly Tile[],
  strain: Scene["strain"],
): { step: number; state: SupplyState }[] {
  const states = path.map((tile) => strain?.[tile] ?? "supplied");
  return states.flatMap((state, step) =>
    step > 0 && state !== states[step - 1] ? [{ step, state }] : [],
  );
}

/** Draws a sign wherever a proposed march enters another supply state. */
export function drawSupplyChanges(frame: FrameContext, scene: Scene): void {
  if (!scene.strain || frame.zoom < DETAIL_ZOOM) return;
  const arrows = scene.arrows.filter((arrow) => arrow.style === "proposed");
  const scale = clamp(frame.zoom / 30, 0.75, 1.3);
  const signed = new Set<Tile | undefined>();
  for (const { arrow, points } of visibleArrows(frame, { ...scene, arrows })) {
    for (const { step, state } of supplyChanges(arrow.path, scene.strain)) {
      if (signed.has(arrow.path[step])) continue;
      signed.add(arrow.path[step]);
      const at = between(points[step - 1] as Point, points[step] as Point);
      drawSupplySign(frame.ctx, state, at, scale);
    }
  }
}

/**
 * Draws the turn number at each stop. Numbers are drawn on top, because marches often end in
 * cities.
 */
export function drawTurnNumbers(frame: FrameContext, scene: Scene): void {
  const { ctx } = frame;
  const radius = clamp(frame.zoom * 0.24, 7, 11);
  const font = `700 ${Math.round(radius * 1.5)}px ${FONTS.figures}`;
  const arrows = scene.arrows.filter((arrow) => isNumbered(frame, scene, arrow));
  for (const { arrow, points, lineStyle } of visibleArrows(frame, { ...scene, arrows })) {
    arrow.stops.forEach((stop, turn) => {
      const [before, at] = [points[stop - 1], points[stop]];
      if (!at || !before || !frame.isOnScreen(at, frame.zoom)) return;
      // The last number stands just beyond the arrow's head.
      const last = stop === points.length - 1 && arrow.strike === null;
      const { x, y } = last
        ? between(at, before, -(radius + lineStyle.width / 2) / pointDistance(at, before))
        : at;
      const rim = lineStyle.dashed ? PIECE.dark : lineStyle.colour;
      fillOutlined(ctx, circle(x, y, radius - 1), PIECE.light, rim, 1.8);
      drawText(ctx, String(turn + 1), { x, y: y + radius * 0.42 }, font, PIECE.dark);
    });
  }
}

/**
 * Draws the attack arrows. They are drawn over the counters, because they run from one counter to
 * another.
 */
export function drawStrikes(frame: FrameContext, scene: Scene): void {
  for (const { path, strike, flight, style } of scene.arrows) {
    const last = path.at(-1);
    if (strike === null || flight !== null || last === undefined) continue;
    const [from, to] = [frame.centre(last), frame.centre(strike)];
    const length = pointDistance(from, to);
    if (length === 0 || !isShown(frame, [from, to], length / 4)) continue;
    const ranged = length > 2 * frame.zoom;
    const width =
      clamp(frame.zoom * 0.19, 2.5, 10) * (style === "standing" ? 0.5 : 1) * (ranged ? 0.7 : 1);
    const colour = style === "standing" ? seatColour(scene.viewer) : PIECE.danger;
    const lineStyle = { colour, edge: PIECE.light, width, dashed: ranged && style !== "standing" };
    const start = between(from, to, path.length > 1 ? 0 : (0.48 * frame.zoom) / length);
    const end = between(to, from, (0.54 * frame.zoom) / length);
    const points = ranged
      ? [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) => pointOnArc(start, end, share))
      : [start, end];
    drawShaft(frame, points, lineStyle, true);
  }
}

/** Returns the point at `share` (0 to 1) of a shell's arc. */
export function pointOnArc(from: Point, to: Point, share: number): Point {
  const { x, y } = between(from, to, share);
  return { x, y: y - pointDistance(from, to) * share * (1 - share) * 0.9 };
}

export function drawShaft(
  { ctx }: FrameContext,
  points: readonly Point[],
  lineStyle: LineStyle,
  headed: boolean,
): void {
  const { colour, edge, width, dashed } = lineStyle;
  const [before, tip] = points.slice(-2) as [Point, Point];
  const run = pointDistance(before, tip);
  const length = Math.min(width * 2.1 + 4, run * 0.9);
  const neck = headed && run > 0 ? between(tip, before, (0.7 * length) / run) : tip;
  const shaft = curve([...points.slice(0, -1), neck], false);
  const dashes = dashed ? [width * 1.4, width * 1.7] : undefined;
  const rim = clamp(width * 0.22, 0.8, 1.6);
  const head = (draw: (shape: Path2D) => void) =>
    withSavedState(ctx, () => {
      const wing = width * 1.25 + 2;
      ctx.translate(tip.x, tip.y);
      ctx.rotate(Math.atan2(tip.y - before.y, tip.x - before.x));
      draw(polygon(width * 0.4, 0, -length, wing, -length * 0.72, 0, -length, -wing));
    });
  stroke(ctx, shaft, edge, width + 2 * rim, dashes);
  if (headed) head((shape) => stroke(ctx, shape, edge, 2 * rim));
  stroke(ctx, shaft, colour, width, dashes);
  if (headed) head((shape) => fill(ctx, shape, colour));
}

function drawTicks(
  { ctx }: FrameContext,
  stops: readonly number[],
  points: readonly Point[],
  lineStyle: LineStyle,
): void {
  for (const stop of stops) {
    const [before, at, after] = [points[stop - 1], points[stop], points[stop + 1]];
    if (!before || !at || !after) continue;
    const share = (lineStyle.width * 1.3 + 1) / pointDistance(before, after);
    const [dx, dy] = [(before.y - after.y) * share, (after.x - before.x) * share];
    const tick = line(at.x - dx, at.y - dy, at.x + dx, at.y + dy);
    stroke(ctx, tick, lineStyle.edge, lineStyle.width * 0.7 + 2);
    stroke(ctx, tick, lineStyle.colour, lineStyle.width * 0.7);
  }
}
