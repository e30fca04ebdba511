/** What is printed on the sheet before anything is explored: grid, frame and grain. */

import {
  type Box,
  boundsOf,
  COLUMN_STEP,
  centreOf,
  type Extent,
  grown,
  hexagon,
  holds,
  ROW_STEP,
  ramp,
  tilesIn,
} from "../geometry.ts";
import { chance, dice } from "../noise.ts";
import { thinned } from "../palette.ts";
import { apart, blank, card, fill, line, stroke } from "../pen.ts";
import { EXPLORED } from "./codes.ts";
import { nib, PATCH, type Patch } from "./patch.ts";

/** The width of the margin outside the neatline, in map units, at a zoom. */
export const marginAt = (zoom: number) => Math.max(0.9, 9 / zoom);

const pathOf = ({ left, top, right, bottom }: Box) => card(left, top, right - left, bottom - top);

export function paintGrid(patch: Patch): void {
  const { pen, survey, palette } = patch;
  const strength = ramp(patch.zoom, 12, 30);
  if (strength === 0) return;
  const [explored, unexplored] = [new Path2D(), new Path2D()];
  for (const tile of tilesIn(survey.atlas, grown(patch.box, 1))) {
    const path = survey.at(tile) & EXPLORED ? explored : unexplored;
    const corners = hexagon(centreOf(survey.atlas, tile), 1).slice(0, 4);
    corners.forEach(({ x, y }, at) => {
      if (at === 0) path.moveTo(x, y);
      else path.lineTo(x, y);
    });
  }
  // A line one device pixel wide is much the quickest to draw.
  const weight = Math.sqrt(patch.scale / patch.zoom) * strength;
  stroke(pen, explored, thinned(palette.ink, 0.12 * weight), 1 / patch.scale);
  stroke(pen, unexplored, thinned(palette.ink, 0.035 * weight), 1 / patch.scale);
}

/** The length of the frame's bars, in map units: longer when they would crowd. */
function barLength(zoom: number): number {
  return ROW_STEP * 2 ** Math.max(0, Math.ceil(Math.log2(8 / zoom)));
}

/** The line inside which the map is drawn. It trims the ragged edge of the hexes a little. */
export function neatline(atlas: Extent): Box {
  return grown(boundsOf(atlas), -COLUMN_STEP / 16);
}

/** The graduated border, the margin, and the desk beyond the sheet. */
export function paintFrame(patch: Patch): void {
  const { pen, box, palette } = patch;
  const inner = neatline(patch.survey.atlas);
  const clear = grown(inner, -1);
  const corners = [
    { x: box.left, y: box.top },
    { x: box.right, y: box.bottom },
  ];
  if (corners.every((corner) => holds(clear, corner))) return;
  const margin = marginAt(patch.zoom);
  const outside = (edge: Box, colour: string) => {
    const path = pathOf(grown(box, 1));
    path.addPath(pathOf(edge));
    pen.fillStyle = colour;
    pen.fill(path, "evenodd");
  };
  outside(inner, palette.paper);
  outside(grown(inner, margin), palette.desk);
  const [band, hair] = [margin * 0.24, nib(patch, 0.025, 0.7)];
  const ink = thinned(palette.faintInk, 0.9);
  const bar = barLength(patch.zoom);
  const bars = (from: number, to: number, least: number, most: number) => {
    const spans: [number, number][] = [];
    for (let at = Math.floor(from / bar / 2) * 2 * bar; at < to; at += 2 * bar) {
      const [start, end] = [Math.max(at, least), Math.min(at + bar, most)];
      if (end > start) spans.push([start, end - start]);
    }
    return spans;
  };
  for (const [x, length] of bars(box.left, box.right, inner.left, inner.right)) {
    for (const y of [inner.top - band, inner.bottom]) fill(pen, card(x, y, length, band), ink);
  }
  for (const [y, length] of bars(box.top, box.bottom, inner.top, inner.bottom)) {
    for (const x of [inner.left - band, inner.right]) fill(pen, card(x, y, band, length), ink);
  }
  stroke(pen, pathOf(inner), ink, hair);
  stroke(pen, pathOf(grown(inner, band)), ink, hair);
  stroke(pen, pathOf(grown(inner, band * 2)), ink, hair * 2);
  stroke(pen, pathOf(grown(inner, margin)), thinned(palette.outline, 0.3), hair);
}

let grain: HTMLCanvasElement | undefined;

function makeGrain(): HTMLCanvasElement {
  const pen = blank(PATCH, PATCH);
  const specks = new ImageData(PATCH, PATCH);
  for (let at = 0; at < PATCH * PATCH; at++) {
    const clump = chance((at % PATCH) >> 1, Math.floor(at / PATCH) >> 1);
    const tooth = chance(at, 7) + clump - 1;
    specks.data.set(tooth > 0 ? [255, 248, 228, tooth * 15] : [56, 38, 16, -tooth * 17], 4 * at);
  }
  pen.putImageData(specks, 0, 0);
  const roll = dice(3);
  for (let fibre = 0; fibre < 70; fibre++) {
    const [x, y] = [roll(8, PATCH - 8), roll(8, PATCH - 8)];
    stroke(pen, line(x, y, x + roll(-7, 7), y + roll(-7, 7)), "rgba(90,64,30,0.05)", 0.7);
  }
  return pen.canvas;
}

export function paintGrain({ pen }: Patch): void {
  grain ??= makeGrain();
  const texture = grain;
  apart(pen, () => {
    pen.resetTransform();
    pen.drawImage(texture, 0, 0);
  });
}
