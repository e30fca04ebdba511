/**
 * Draws the highlights for the selection: reach, range, Depot sites, targets, the selected hex and
 * the cursor.
 */

import { DEFAULT_ZOOM } from "../../camera.ts";
import {
  circle,
  curve,
  fill,
  fillOutlined,
  flatCoordinates,
  line,
  roundedRect,
  stroke,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { PIECE, SUPPLY, withOpacity } from "../../drawing/palette.ts";
import { type Box, between, hexagon, middleOf, type Point } from "../../geometry.ts";
import type { Scene, Tile } from "../../scene_types.ts";
import { shapeOf, smoothShapeOf } from "../hex_area_shapes.ts";
import { drawSupplySign } from "../overlays/supply.ts";
import type { Footprint } from "../units/counter_stacks.ts";
import { signSprite } from "./job_icons.ts";

function hexAt(frame: FrameContext, tile: Tile, radius: number): Path2D {
  return curve(hexagon(frame.centre(tile), Math.max(5, radius * frame.zoom)), true, 0.14);
}

const lineWidth = (frame: FrameContext) => Math.max(1.3, Math.min(2.6, frame.zoom * 0.055));

/** Draws the highlights that go under towns and counters. */
export function drawGroundHighlights(frame: FrameContext, scene: Scene): void {
  const { ctx, palette } = frame;
  const width = lineWidth(frame);
  if (scene.range?.length) {
    const range = smoothShapeOf(frame, scene.range);
    fill(ctx, range, withOpacity(PIECE.sky, 0.17));
    stroke(ctx, range, withOpacity(palette.halo, 0.6), width * 1.6);
    stroke(ctx, range, palette.sky, width * 0.6);
  }
  if (scene.underFlak?.length) {
    const covered = shapeOf(frame, scene.underFlak);
    fill(ctx, covered, withOpacity(PIECE.danger, 0.16));
    stroke(ctx, covered, withOpacity(PIECE.light, 0.75), width * 2.2);
    stroke(ctx, covered, PIECE.danger, width * 1.5, [0, 2.6 * width]);
  }
  for (const { gain } of scene.depotPlans ?? []) {
    const shape = shapeOf(frame, gain);
    fill(ctx, shape, withOpacity(SUPPLY.supplied, 0.3));
    stroke(ctx, shape, withOpacity(palette.halo, 0.9), width * 3);
    stroke(ctx, shape, SUPPLY.supplied, width * 1.6, [4 * width, 3.5 * width]);
  }
  if (scene.reach.length > 0) {
    const reach = shapeOf(frame, scene.reach);
    fill(ctx, reach, withOpacity(palette.reach, 0.27));
    stroke(ctx, reach, withOpacity(palette.halo, 0.85), width * 2.4);
    stroke(ctx, reach, palette.reachEdge, width * 0.8);
  }
  for (const tile of scene.targets)
    fill(ctx, hexAt(frame, tile, 0.94), withOpacity(PIECE.danger, 0.3));
  if (scene.focus !== null) {
    const focus = hexAt(frame, scene.focus, 0.96);
    fill(ctx, focus, withOpacity(PIECE.gold, 0.3));
    stroke(ctx, focus, withOpacity(PIECE.dark, 0.75), width * 2.2);
    stroke(ctx, focus, PIECE.gold, width * 1.3);
  }
}

/** Draws the highlights that must stay visible whatever is on the hex. */
export function drawTopHighlights(frame: FrameContext, scene: Scene): void {
  const { ctx } = frame;
  const width = lineWidth(frame);
  for (const tile of scene.targets) {
    const corners = hexagon(frame.centre(tile), Math.max(6, frame.zoom * 0.94));
    const brackets = new Path2D();
    corners.forEach((corner, at) => {
      const toward = (step: number) => between(corner, corners[(at + step) % 6] as Point, 0.27);
      brackets.addPath(line(...flatCoordinates([toward(5), corner, toward(1)])));
    });
    stroke(ctx, brackets, PIECE.light, width * 2.3);
    stroke(ctx, brackets, PIECE.danger, width * 1.3);
  }
  for (const base of scene.bases ?? []) {
    const { x, y } = frame.centre(base);
    const radius = Math.max(9, frame.zoom * 0.98);
    if (!frame.isOnScreen({ x, y }, radius)) continue;
    stroke(ctx, circle(x, y, radius), frame.palette.halo, width * 2.8);
    stroke(ctx, circle(x, y, radius), frame.palette.sky, width * 1.3);
    frame.drawSprite(signSprite(frame, "fighter", PIECE.sky), {
      x: x - 0.8 * radius,
      y: y - 0.7 * radius,
    });
  }
  for (const { site } of scene.depotPlans ?? []) {
    if (site === null) continue;
    const [ring, { x, y }] = [hexAt(frame, site, 1.1), frame.centre(site)];
    stroke(ctx, ring, PIECE.light, width * 3.4);
    stroke(ctx, ring, SUPPLY.supplied, width * 2);
    drawSupplySign(ctx, "supplied", { x, y: y - Math.max(10, frame.zoom * 1.2) }, 1.2);
  }
  if (scene.cursor !== null) {
    const cursor = hexAt(frame, scene.cursor, 1);
    stroke(ctx, cursor, withOpacity(PIECE.dark, 0.7), width * 1.8);
    stroke(ctx, cursor, PIECE.light, width * 0.9);
  }
}

/**
 * Draws a ring at low zoom, where a gold rim or hex is hard to see: around a single selected
 * counter, or around the selected hex if no counter is selected.
 */
export function drawSelectionRing(
  frame: FrameContext,
  { focus }: Scene,
  footprints: readonly Footprint[],
): void {
  const [only, other] = footprints.filter(({ counter }) => counter.selected);
  if (other || frame.zoom >= DEFAULT_ZOOM - 4) return;
  const at = only ? middleOf(only.face) : focus !== null && frame.centre(focus);
  if (!at) return;
  const radius = only
    ? 0.72 * (only.face.right - only.face.left) + 2
    : Math.max(17, 1.1 * frame.zoom);
  const ring = circle(at.x, at.y, radius);
  stroke(frame.ctx, ring, PIECE.dark, 5);
  stroke(frame.ctx, ring, PIECE.gold, 3);
}

/** Draws the line that the player is drawing. */
export function drawSketch(frame: FrameContext, { sketch = [] }: Scene): void {
  const corners = sketch.map((tile) => frame.centre(tile));
  const [start, width] = [corners[0], lineWidth(frame)];
  if (!start) return;
  stroke(frame.ctx, line(...flatCoordinates(corners)), PIECE.dark, 2 * width + 1);
  stroke(frame.ctx, line(...flatCoordinates(corners)), PIECE.light, width + 0.5);
  fillOutlined(frame.ctx, circle(start.x, start.y, 2.6 * width), PIECE.gold, PIECE.dark, 1.4);
}

export function drawSelectionBox(
  { ctx, palette }: FrameContext,
  { left, top, right, bottom }: Box,
): void {
  const box = roundedRect(left, top, right - left, bottom - top, 3);
  fill(ctx, box, withOpacity(palette.reach, 0.22));
  stroke(ctx, box, palette.halo, 3);
  stroke(ctx, box, palette.ink, 1.2, [5, 4]);
}
