/** What is picked out on the ground: reach, range, Depots' sites, targets, focus and cursor. */

import { USUAL_ZOOM } from "../camera.ts";
import { type Box, between, hexagon, middleOf, type Point } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { PIECE, SUPPLY, thinned } from "../palette.ts";
import { card, circle, curve, fill, flat, keyed, line, stroke } from "../pen.ts";
import type { Scene, Tile } from "../scene.ts";
import { signSprite } from "./signs.ts";
import type { Footprint } from "./stacks.ts";
import { drawSupplySign } from "./supply.ts";
import { shapeOf, sweepOf } from "./zones.ts";

function hexAt(lens: Lens, tile: Tile, radius: number): Path2D {
  return curve(hexagon(lens.centre(tile), Math.max(5, radius * lens.zoom)), true, 0.14);
}

const lineWidth = (lens: Lens) => Math.max(1.3, Math.min(2.6, lens.zoom * 0.055));

/** The highlights that lie under towns and counters. */
export function drawGroundHighlights(lens: Lens, scene: Scene): void {
  const { pen, palette } = lens;
  const width = lineWidth(lens);
  if (scene.range?.length) {
    const range = sweepOf(lens, scene.range);
    fill(pen, range, thinned(PIECE.sky, 0.17));
    stroke(pen, range, thinned(palette.halo, 0.85), width * 2.4);
    stroke(pen, range, palette.sky, width, [6 * width, 2.5 * width, 0, 2.5 * width]);
  }
  for (const { gain } of scene.sitings ?? []) {
    const shape = shapeOf(lens, gain);
    fill(pen, shape, thinned(SUPPLY.supplied, 0.3));
    stroke(pen, shape, thinned(palette.halo, 0.9), width * 3);
    stroke(pen, shape, SUPPLY.supplied, width * 1.6, [4 * width, 3.5 * width]);
  }
  if (scene.reach.length > 0) {
    const reach = shapeOf(lens, scene.reach);
    fill(pen, reach, thinned(palette.reach, 0.27));
    stroke(pen, reach, thinned(palette.halo, 0.85), width * 2.4);
    stroke(pen, reach, palette.reachEdge, width * 0.8);
  }
  for (const tile of scene.targets) fill(pen, hexAt(lens, tile, 0.94), thinned(PIECE.danger, 0.3));
  if (scene.focus !== null) {
    const focus = hexAt(lens, scene.focus, 0.96);
    fill(pen, focus, thinned(PIECE.gold, 0.3));
    stroke(pen, focus, thinned(PIECE.dark, 0.75), width * 2.2);
    stroke(pen, focus, PIECE.gold, width * 1.3);
  }
}

/** The highlights that must show whatever stands on the hex. */
export function drawPointers(lens: Lens, scene: Scene): void {
  const { pen } = lens;
  const width = lineWidth(lens);
  for (const tile of scene.targets) {
    const corners = hexagon(lens.centre(tile), Math.max(6, lens.zoom * 0.94));
    const brackets = new Path2D();
    corners.forEach((corner, at) => {
      const toward = (step: number) => between(corner, corners[(at + step) % 6] as Point, 0.27);
      brackets.addPath(line(...flat([toward(5), corner, toward(1)])));
    });
    stroke(pen, brackets, PIECE.light, width * 2.3);
    stroke(pen, brackets, PIECE.danger, width * 1.3);
  }
  for (const base of scene.bases ?? []) {
    const { x, y } = lens.centre(base);
    const radius = Math.max(9, lens.zoom * 0.98);
    if (!lens.sees({ x, y }, radius)) continue;
    stroke(pen, circle(x, y, radius), lens.palette.halo, width * 2.8);
    stroke(pen, circle(x, y, radius), lens.palette.sky, width * 1.3);
    lens.stamp(signSprite(lens, "fighter", PIECE.sky), {
      x: x - 0.8 * radius,
      y: y - 0.7 * radius,
    });
  }
  for (const { site } of scene.sitings ?? []) {
    if (site === null) continue;
    const [ring, { x, y }] = [hexAt(lens, site, 1.1), lens.centre(site)];
    stroke(pen, ring, PIECE.light, width * 3.4);
    stroke(pen, ring, SUPPLY.supplied, width * 2);
    drawSupplySign(pen, "supplied", { x, y: y - Math.max(10, lens.zoom * 1.2) }, 1.2);
  }
  if (scene.cursor !== null) {
    const cursor = hexAt(lens, scene.cursor, 1);
    stroke(pen, cursor, thinned(PIECE.dark, 0.7), width * 1.8);
    stroke(pen, cursor, PIECE.light, width * 0.9);
  }
}

/** A ring round a lone selected counter, which its own gold rim does not pick out of a crowd. */
export function drawChosen(lens: Lens, footprints: readonly Footprint[]): void {
  const [only, other] = footprints.filter(({ counter }) => counter.selected);
  if (!only || other || lens.zoom >= USUAL_ZOOM - 4) return;
  const { x, y } = middleOf(only.face);
  const ring = circle(x, y, 0.5 * (only.face.right - only.face.left) + 11);
  stroke(lens.pen, ring, PIECE.dark, 6);
  stroke(lens.pen, ring, PIECE.gold, 3.5);
}

/** The line that is being drawn. */
export function drawSketch(lens: Lens, { sketch = [] }: Scene): void {
  const corners = sketch.map((tile) => lens.centre(tile));
  const [start, width] = [corners[0], lineWidth(lens)];
  if (!start) return;
  stroke(lens.pen, line(...flat(corners)), PIECE.dark, 2 * width + 1);
  stroke(lens.pen, line(...flat(corners)), PIECE.light, width + 0.5);
  keyed(lens.pen, circle(start.x, start.y, 2.6 * width), PIECE.gold, PIECE.dark, 1.4);
}

export function drawSelectionBox({ pen, palette }: Lens, { left, top, right, bottom }: Box): void {
  const box = card(left, top, right - left, bottom - top, 3);
  fill(pen, box, thinned(palette.reach, 0.22));
  stroke(pen, box, palette.halo, 3);
  stroke(pen, box, palette.ink, 1.2, [5, 4]);
}
