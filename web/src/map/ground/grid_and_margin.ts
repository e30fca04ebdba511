/**
 * Paints the parts of the map that do not depend on exploration: the hex grid, the margin and the
 * paper texture.
 */

import {
  fill,
  line,
  offscreenContext,
  roundedRect,
  stroke,
  withSavedState,
} from "../drawing/canvas.ts";
import type { FrameContext } from "../drawing/frame_context.ts";
import { hashToUnit, seededRandom } from "../drawing/noise.ts";
import { withOpacity } from "../drawing/palette.ts";
import {
  type Box,
  boundsOf,
  boxContains,
  COLUMN_STEP,
  centreOf,
  grown,
  hexagon,
  ROW_STEP,
  type Size,
  smoothstep,
  tilesIn,
} from "../geometry.ts";
import { PATCH_SIZE, type Patch, strokeWidth } from "./patch_context.ts";
import { EXPLORED } from "./terrain_bit_flags.ts";

/** Returns the width of the margin outside the inner border, in map units. */
export const marginAt = (zoom: number) => Math.max(0.9, 9 / zoom);

const pathOf = ({ left, top, right, bottom }: Box) =>
  roundedRect(left, top, right - left, bottom - top);

export function paintGrid(patch: Patch): void {
  const { ctx, groundModel, palette } = patch;
  const strength = smoothstep(patch.zoom, 12, 30);
  if (strength === 0) return;
  const [explored, unexplored] = [new Path2D(), new Path2D()];
  for (const tile of tilesIn(groundModel.atlas, grown(patch.box, 1))) {
    const path = groundModel.at(tile) & EXPLORED ? explored : unexplored;
    const corners = hexagon(centreOf(groundModel.atlas, tile), 1).slice(0, 4);
    corners.forEach(({ x, y }, at) => {
      if (at === 0) path.moveTo(x, y);
      else path.lineTo(x, y);
    });
  }
  // A line one device pixel wide is much the quickest to draw.
  const weight = Math.sqrt(patch.scale / patch.zoom) * strength;
  stroke(ctx, explored, withOpacity(palette.ink, 0.12 * weight), 1 / patch.scale);
  stroke(ctx, unexplored, withOpacity(palette.ink, 0.035 * weight), 1 / patch.scale);
}

/**
 * Returns the length of the border's bars, in map units. It doubles when the bars would be too
 * small on screen.
 */
function barLength(zoom: number): number {
  return ROW_STEP * 2 ** Math.max(0, Math.ceil(Math.log2(8 / zoom)));
}

/**
 * Returns the rectangle inside which the map is drawn. It slightly trims the jagged edge of the
 * hexes.
 */
export function innerBorder(atlas: Size): Box {
  return grown(boundsOf(atlas), -COLUMN_STEP / 16);
}

/** Draws bare paper on the desk, in device pixels. It stands in for ground that is not yet painted. */
export function drawBlankMap({ ctx, atlas, palette, shown, zoom, ratio }: FrameContext): void {
  const { left, top, right, bottom } = grown(innerBorder(atlas), marginAt(zoom));
  const scale = zoom * ratio;
  ctx.fillStyle = palette.desk;
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
  ctx.fillStyle = palette.paper;
  const [x, y] = [(left - shown.left) * scale, (top - shown.top) * scale];
  ctx.fillRect(x, y, (right - left) * scale, (bottom - top) * scale);
}

/** Paints the striped border, the margin, and the background outside the map. */
export function paintMargin(patch: Patch): void {
  const { ctx, box, palette } = patch;
  const inner = innerBorder(patch.groundModel.atlas);
  const clear = grown(inner, -1);
  const corners = [
    { x: box.left, y: box.top },
    { x: box.right, y: box.bottom },
  ];
  if (corners.every((corner) => boxContains(clear, corner))) return;
  const margin = marginAt(patch.zoom);
  const outside = (edge: Box, colour: string) => {
    const path = pathOf(grown(box, 1));
    path.addPath(pathOf(edge));
    ctx.fillStyle = colour;
    ctx.fill(path, "evenodd");
  };
  outside(inner, palette.paper);
  outside(grown(inner, margin), palette.desk);
  const [band, hair] = [margin * 0.24, strokeWidth(patch, 0.025, 0.7)];
  const ink = withOpacity(palette.faintInk, 0.9);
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
    for (const y of [inner.top - band, inner.bottom])
      fill(ctx, roundedRect(x, y, length, band), ink);
  }
  for (const [y, length] of bars(box.top, box.bottom, inner.top, inner.bottom)) {
    for (const x of [inner.left - band, inner.right])
      fill(ctx, roundedRect(x, y, band, length), ink);
  }
  stroke(ctx, pathOf(inner), ink, hair);
  stroke(ctx, pathOf(grown(inner, band)), ink, hair);
  stroke(ctx, pathOf(grown(inner, band * 2)), ink, hair * 2);
  stroke(ctx, pathOf(grown(inner, margin)), withOpacity(palette.outline, 0.3), hair);
}

let grain: HTMLCanvasElement | undefined;

function makeGrain(): HTMLCanvasElement {
  const ctx = offscreenContext(PATCH_SIZE, PATCH_SIZE);
  const specks = new ImageData(PATCH_SIZE, PATCH_SIZE);
  for (let at = 0; at < PATCH_SIZE * PATCH_SIZE; at++) {
    const clump = hashToUnit((at % PATCH_SIZE) >> 1, Math.floor(at / PATCH_SIZE) >> 1);
    const tooth = hashToUnit(at, 7) + clump - 1;
    specks.data.set(tooth > 0 ? [255, 248, 228, tooth * 15] : [56, 38, 16, -tooth * 17], 4 * at);
  }
  ctx.putImageData(specks, 0, 0);
  const random = seededRandom(3);
  for (let fibre = 0; fibre < 70; fibre++) {
    const [x, y] = [random(8, PATCH_SIZE - 8), random(8, PATCH_SIZE - 8)];
    stroke(ctx, line(x, y, x + random(-7, 7), y + random(-7, 7)), "rgba(90,64,30,0.05)", 0.7);
  }
  return ctx.canvas;
}

export function paintGrain({ ctx }: Patch): void {
  grain ??= makeGrain();
  const texture = grain;
  withSavedState(ctx, () => {
    ctx.resetTransform();
    ctx.drawImage(texture, 0, 0);
  });
}
