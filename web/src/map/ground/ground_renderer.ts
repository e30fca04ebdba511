/**
 * Draws the ground within a time budget for each frame. Patches are painted a few at a time. Until
 * they are ready, patches from earlier zoom levels are scaled to fill the gaps.
 */

import { withSavedState } from "../drawing/canvas.ts";
import type { FrameContext } from "../drawing/frame_context.ts";
import { type Box, grown, middleOf, pointDistance } from "../geometry.ts";
import type { Tile } from "../scene_types.ts";
import { drawBlankMap } from "./grid_and_margin.ts";
import type { GroundModel } from "./model/ground_model.ts";
import { freeSpareCanvases, PaintedPatchCache, type PatchPosition } from "./painted_patch_cache.ts";
import { PATCH_SIZE } from "./patch_context.ts";

/** The time for painting patches in one frame: normally, and when nothing has been painted yet. */
const BUDGET_MS = 9;
const FIRST_BUDGET_MS = 400;
/**
 * During a zoom, a cache is scaled up or down by at most this factor before a new one is started.
 */
const MAX_STRETCH = 1.7;
const MAX_OLD_CACHES = 2;

export class GroundRenderer {
  private readonly groundModel: GroundModel;
  /** The cache for the current zoom, then the older ones that fill its gaps. */
  private caches: PaintedPatchCache[] = [];
  private shown: Box | null = null;

  constructor(groundModel: GroundModel) {
    this.groundModel = groundModel;
  }

  invalidate(tiles: ReadonlySet<Tile>): void {
    this.caches[0]?.invalidate(tiles);
  }

  /** Frees every painted patch. */
  clear(): void {
    this.keepCaches(0);
  }

  /** Draws the ground, and returns whether it is complete. */
  draw(frame: FrameContext, zooming: boolean): boolean {
    const deadline = performance.now() + (this.caches.length === 0 ? FIRST_BUDGET_MS : BUDGET_MS);
    const cache = this.cacheFor(frame, zooming);
    const squares = cache.squaresOver(frame.shown);
    const { x, y } = middleOf(frame.shown);
    const middle = {
      x: (x * cache.scale) / PATCH_SIZE - 0.5,
      y: (y * cache.scale) / PATCH_SIZE - 0.5,
    };
    const waiting = squares.filter((square) => cache.needsPaint(square));
    waiting.sort((a, b) => pointDistance(b, middle) - pointDistance(a, middle));
    while (waiting.length > 0) {
      cache.paint(waiting.pop() as PatchPosition);
      if (performance.now() > deadline) break;
    }
    const { ctx } = frame;
    const gaps = waiting.filter((square) => !cache.picture(square));
    withSavedState(ctx, () => {
      ctx.resetTransform();
      if (gaps.length > 0) this.fillGaps(frame, cache, gaps);
      drawPatches(frame, cache);
    });
    if (waiting.length === 0 && !zooming) this.keepCaches(1);
    cache.trim(squaresNear(cache, frame.shown).length);
    this.shown = frame.shown;
    return waiting.length === 0;
  }

  /** Draws only the patches that are already painted. */
  drawCached(frame: FrameContext): void {
    const { ctx } = frame;
    withSavedState(ctx, () => {
      ctx.resetTransform();
      drawBlankMap(frame);
      for (const cache of this.caches.toReversed()) {
        if (cache.zoom < 8 * frame.zoom) drawPatches(frame, cache);
      }
    });
  }

  /**
   * Paints one patch just off screen, to prepare for a pan. Returns false if there is none left to
   * paint, and then frees the patches that are further away.
   */
  paintAhead(): boolean {
    const cache = this.caches[0];
    if (!cache || !this.shown) return false;
    const near = squaresNear(cache, this.shown);
    const square = near.find((each) => cache.needsPaint(each));
    if (square) {
      cache.paint(square);
      return true;
    }
    cache.keepOnly(near);
    freeSpareCanvases();
    return false;
  }

  private cacheFor({ zoom, ratio, palette }: FrameContext, zooming: boolean): PaintedPatchCache {
    const current = this.caches[0];
    if (current) {
      const stretch = (zoom * ratio) / current.scale;
      const bearable = stretch < MAX_STRETCH && stretch > 1 / MAX_STRETCH;
      if (stretch === 1 || (zooming && bearable)) return current;
    }
    const cache = new PaintedPatchCache(this.groundModel, palette, zoom, ratio);
    this.caches.unshift(cache);
    // The oldest cache is the last one that was complete, so a newer one is dropped instead.
    if (this.caches.length > 1 + MAX_OLD_CACHES) this.caches.splice(-2, 1)[0]?.trim(0);
    return cache;
  }

  private fillGaps(
    frame: FrameContext,
    cache: PaintedPatchCache,
    gaps: readonly PatchPosition[],
  ): void {
    const { ctx } = frame;
    const holes = new Path2D();
    for (const square of gaps) holes.rect(...patchRect(frame, cache, square));
    withSavedState(ctx, () => {
      ctx.clip(holes);
      drawBlankMap(frame);
      for (const earlier of this.caches.slice(1).reverse()) {
        if (earlier.zoom < 8 * frame.zoom) drawPatches(frame, earlier);
      }
    });
  }

  private keepCaches(count: number): void {
    for (const cache of this.caches.splice(count)) cache.trim(0);
  }
}

/** Returns the positions of the patches that are on screen or just off it. */
const squaresNear = (cache: PaintedPatchCache, shown: Box) =>
  cache.squaresOver(grown(shown, PATCH_SIZE / cache.scale));

/**
 * Returns a patch's rectangle on the canvas. It is in whole device pixels, so that neighbours meet
 * without a seam.
 */
export function patchRect(
  frame: FrameContext,
  cache: PaintedPatchCache,
  { x, y }: PatchPosition,
): [number, number, number, number] {
  const scale = frame.zoom * frame.ratio;
  const side = PATCH_SIZE * (scale / cache.scale);
  const [west, north] = [Math.round(frame.shown.left * scale), Math.round(frame.shown.top * scale)];
  const [left, top] = [Math.round(x * side), Math.round(y * side)];
  const [right, bottom] = [Math.round((x + 1) * side), Math.round((y + 1) * side)];
  return [left - west, top - north, right - left, bottom - top];
}

function drawPatches(frame: FrameContext, cache: PaintedPatchCache): void {
  for (const square of cache.squaresOver(frame.shown)) {
    const picture = cache.picture(square);
    if (picture) frame.ctx.drawImage(picture, ...patchRect(frame, cache, square));
  }
}
