/** Paints the ground at one scale in square patches, and caches them until their hexes change. */

import { type Context2D, offscreenContext, stroke, withSavedState } from "../drawing/canvas.ts";
import { type Palette, withOpacity } from "../drawing/palette.ts";
import { type Box, centreOf, grown, type Point, smoothstep } from "../geometry.ts";
import type { Tile } from "../scene_types.ts";
import { paintCompass } from "./compass_rose.ts";
import { paintGrain, paintGrid, paintMargin } from "./grid_and_margin.ts";
import type { GroundModel } from "./model/ground_model.ts";
import { paintBorders } from "./paint_region_borders.ts";
import { PATCH_SIZE, type Patch, strokeWidth } from "./patch_context.ts";
import { paintRivers } from "./rivers.ts";
import { paintRoads } from "./roads.ts";
import { COAST, ColourLayers } from "./terrain_colour_layers.ts";
import { paintTerrainSymbols, SymbolCache } from "./terrain_symbol_placement.ts";
import { paintFrontiers, paintTerritory } from "./territory_tint.ts";

/** How far from a hex's centre a change to that hex can be visible, in map units. */
const INFLUENCE = 3.2;
/** The ripple lines along the coast: the share of land at which each is drawn, and its opacity. */
const RIPPLES = [
  [0.38, 0.55],
  [0.25, 0.38],
  [0.13, 0.24],
  [0.045, 0.13],
] as const;

/** The column and row of a patch. */
export type PatchPosition = Point;

const keyOf = ({ x, y }: PatchPosition) => (y + 2 ** 14) * 2 ** 15 + x + 2 ** 14;

/** Creating a canvas is slow, so some unused ones are pooled for the next patches. */
const spares: Context2D[] = [];
const MAX_SPARE_CANVASES = 16;

/** Frees the pooled canvases. They are worth keeping only while the map moves. */
export function freeSpareCanvases(): void {
  for (const { canvas } of spares.splice(0)) canvas.width = 0;
}

function paintPatch(patch: Patch, symbolCache: SymbolCache): void {
  const { ctx, box } = patch;
  const layers = new ColourLayers(patch);
  if (layers.hasGround) paintGround(patch, layers, symbolCache);
  if (layers.hasFog) layers.draw(layers.fog);
  withSavedState(ctx, () => {
    if (layers.hasGround) {
      const elsewhere = layers.shownLand();
      elsewhere.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
      ctx.clip(elsewhere, "evenodd");
    }
    paintCompass(patch);
    paintBorders(patch);
  });
  if (layers.hasGround) paintFrontiers(patch, layers);
  paintGrid(patch);
  paintMargin(patch);
  paintGrain(patch);
}

function paintGround(patch: Patch, layers: ColourLayers, symbolCache: SymbolCache): void {
  const { ctx, palette } = patch;
  layers.draw(layers.sea);
  // Round joins are slow, and contours curve too gently for the difference to show.
  ctx.lineJoin = "bevel";
  const strength = smoothstep(patch.zoom, 4, 16);
  for (const [share, opacity] of strength > 0 ? RIPPLES : []) {
    const ink = withOpacity(palette.ripple, opacity * strength);
    stroke(ctx, layers.shore(share), ink, strokeWidth(patch, 0.02, 0.8));
  }
  const coast = layers.shore(COAST);
  withSavedState(ctx, () => {
    ctx.clip(coast);
    layers.draw(layers.land);
    paintTerritory(patch, coast);
    paintRivers(patch);
  });
  stroke(ctx, coast, withOpacity(palette.coast, 0.9), strokeWidth(patch, 0.048, 0.9));
  paintRoads(patch);
  paintTerrainSymbols(patch, symbolCache);
}

export class PaintedPatchCache {
  /** `zoom` is CSS pixels per map unit, and `scale` is device pixels per map unit. */
  readonly zoom: number;
  readonly scale: number;
  private readonly groundModel: GroundModel;
  private readonly palette: Palette;
  private readonly symbolCache: SymbolCache;
  /** The painted patches, least recently shown first. */
  private readonly patches = new Map<number, { ctx: Context2D; stale: boolean }>();

  constructor(groundModel: GroundModel, palette: Palette, zoom: number, ratio: number) {
    this.groundModel = groundModel;
    this.palette = palette;
    this.zoom = zoom;
    this.scale = zoom * ratio;
    this.symbolCache = new SymbolCache(this.scale, palette);
  }

  /** Returns the positions of the patches that cover a part of the map. */
  squaresOver(box: Box): PatchPosition[] {
    const index = (value: number) => Math.floor((value * this.scale) / PATCH_SIZE);
    const squares: PatchPosition[] = [];
    for (let y = index(box.top); y <= index(box.bottom); y++) {
      for (let x = index(box.left); x <= index(box.right); x++) squares.push({ x, y });
    }
    return squares;
  }

  /** Returns a patch's canvas, even if it is stale, or undefined if it has not been painted. */
  picture(square: PatchPosition): HTMLCanvasElement | undefined {
    const key = keyOf(square);
    const patch = this.patches.get(key);
    if (patch && this.patches.delete(key)) this.patches.set(key, patch);
    return patch?.ctx.canvas;
  }

  needsPaint(square: PatchPosition): boolean {
    return this.patches.get(keyOf(square))?.stale ?? true;
  }

  paint(square: PatchPosition): HTMLCanvasElement {
    const { groundModel, palette, scale, zoom } = this;
    const ctx =
      this.patches.get(keyOf(square))?.ctx ??
      spares.pop() ??
      offscreenContext(PATCH_SIZE, PATCH_SIZE);
    const [left, top, side] = [square.x * PATCH_SIZE, square.y * PATCH_SIZE, PATCH_SIZE / scale];
    const [x, y] = [left / scale, top / scale];
    const box = { left: x, top: y, right: x + side, bottom: y + side };
    ctx.resetTransform();
    // Clearing the whole canvas lets the browser forget what was drawn on it before.
    ctx.clearRect(0, 0, PATCH_SIZE, PATCH_SIZE);
    ctx.fillStyle = palette.paper;
    ctx.fillRect(0, 0, PATCH_SIZE, PATCH_SIZE);
    ctx.setTransform(scale, 0, 0, scale, -left, -top);
    paintPatch({ ctx, groundModel, palette, box, scale, zoom }, this.symbolCache);
    this.patches.set(keyOf(square), { ctx, stale: false });
    return ctx.canvas;
  }

  /** Marks as stale every patch that a change to one of `tiles` can affect. */
  invalidate(tiles: Iterable<Tile>): void {
    if (this.patches.size === 0) return;
    for (const tile of tiles) {
      const { x, y } = centreOf(this.groundModel.atlas, tile);
      const box = grown({ left: x, top: y, right: x, bottom: y }, INFLUENCE);
      for (const square of this.squaresOver(box)) {
        const patch = this.patches.get(keyOf(square));
        if (patch) patch.stale = true;
      }
    }
  }

  /** Keeps only the patches at `squares`. */
  keepOnly(squares: readonly PatchPosition[]): void {
    this.trim(squares.filter((square) => this.picture(square)).length);
  }

  /** Keeps only the `count` most recently shown patches. */
  trim(count: number): void {
    for (const [key, { ctx }] of this.patches) {
      if (this.patches.size <= count) return;
      // Some browsers hold on to a canvas's memory until it is resized.
      if (spares.length < MAX_SPARE_CANVASES) spares.push(ctx);
      else ctx.canvas.width = 0;
      this.patches.delete(key);
    }
  }
}
