/** The map's ground at one scale, painted in square patches that are kept until they go stale. */

import { type Box, centreOf, grown, type Point, ramp } from "../geometry.ts";
import { type Palette, thinned } from "../palette.ts";
import { apart, blank, type Pen, stroke } from "../pen.ts";
import type { Tile } from "../scene.ts";
import { paintBorders } from "./borders.ts";
import { paintCompass } from "./compass.ts";
import { paintFrame, paintGrain, paintGrid } from "./paper.ts";
import { nib, PATCH, type Patch } from "./patch.ts";
import { paintRelief, Stamps } from "./relief.ts";
import { paintRivers } from "./rivers.ts";
import { paintRoads } from "./roads.ts";
import type { Survey } from "./survey.ts";
import { paintFrontiers, paintTerritory } from "./territory.ts";
import { COAST, Washes } from "./washes.ts";

/** How far from a hex's centre a change to it can show, in map units. */
const INFLUENCE = 3.2;
/** The lines that echo the coast: the share of land at each, and its opacity. */
const RIPPLES = [
  [0.38, 0.55],
  [0.25, 0.38],
  [0.13, 0.24],
  [0.045, 0.13],
] as const;

/** A patch's place: its column and row. */
export type Square = Point;

const keyOf = ({ x, y }: Square) => (y + 2 ** 14) * 2 ** 15 + x + 2 ** 14;

/** Making a canvas is slow, so some that are no longer needed are kept for the next patches. */
const spares: Pen[] = [];
const MOST_SPARES = 48;

function paintPatch(patch: Patch, stamps: Stamps): void {
  const { pen, box } = patch;
  const washes = new Washes(patch);
  if (washes.hasGround) paintGround(patch, washes, stamps);
  if (washes.hasFog) washes.lay(washes.fog);
  apart(pen, () => {
    if (washes.hasGround) {
      const elsewhere = washes.shownLand();
      elsewhere.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
      pen.clip(elsewhere, "evenodd");
    }
    paintCompass(patch);
  });
  if (washes.hasGround) paintFrontiers(patch, washes);
  paintGrid(patch);
  paintBorders(patch);
  paintFrame(patch);
  paintGrain(patch);
}

function paintGround(patch: Patch, washes: Washes, stamps: Stamps): void {
  const { pen, palette } = patch;
  washes.lay(washes.sea);
  // Contours turn too gently for their joins to show, and round joins are slow.
  pen.lineJoin = "bevel";
  const strength = ramp(patch.zoom, 4, 16);
  for (const [share, opacity] of strength > 0 ? RIPPLES : []) {
    const ink = thinned(palette.ripple, opacity * strength);
    stroke(pen, washes.shore(share), ink, nib(patch, 0.02, 0.8));
  }
  const coast = washes.shore(COAST);
  apart(pen, () => {
    pen.clip(coast);
    washes.lay(washes.land);
    paintTerritory(patch, coast);
    paintRivers(patch);
  });
  stroke(pen, coast, thinned(palette.coast, 0.9), nib(patch, 0.048, 0.9));
  paintRoads(patch);
  paintRelief(patch, stamps);
}

export class Sheet {
  /** CSS pixels, and device pixels, per map unit. */
  readonly zoom: number;
  readonly scale: number;
  private readonly survey: Survey;
  private readonly palette: Palette;
  private readonly stamps: Stamps;
  /** The least recently shown come first. */
  private readonly patches = new Map<number, { pen: Pen; stale: boolean }>();

  constructor(survey: Survey, palette: Palette, zoom: number, ratio: number) {
    this.survey = survey;
    this.palette = palette;
    this.zoom = zoom;
    this.scale = zoom * ratio;
    this.stamps = new Stamps(this.scale, palette);
  }

  /** The squares that cover a part of the map. */
  squaresOver(box: Box): Square[] {
    const index = (value: number) => Math.floor((value * this.scale) / PATCH);
    const squares: Square[] = [];
    for (let y = index(box.top); y <= index(box.bottom); y++) {
      for (let x = index(box.left); x <= index(box.right); x++) squares.push({ x, y });
    }
    return squares;
  }

  /** The square's picture, even if it is stale, or nothing if it has not been painted. */
  picture(square: Square): HTMLCanvasElement | undefined {
    const key = keyOf(square);
    const patch = this.patches.get(key);
    if (patch && this.patches.delete(key)) this.patches.set(key, patch);
    return patch?.pen.canvas;
  }

  needsPaint(square: Square): boolean {
    return this.patches.get(keyOf(square))?.stale ?? true;
  }

  paint(square: Square): HTMLCanvasElement {
    const { survey, palette, scale, zoom } = this;
    const pen = this.patches.get(keyOf(square))?.pen ?? spares.pop() ?? blank(PATCH, PATCH);
    const [left, top, side] = [square.x * PATCH, square.y * PATCH, PATCH / scale];
    const [x, y] = [left / scale, top / scale];
    const box = { left: x, top: y, right: x + side, bottom: y + side };
    pen.resetTransform();
    // Clearing the whole canvas lets the browser forget what was drawn on it before.
    pen.clearRect(0, 0, PATCH, PATCH);
    pen.fillStyle = palette.paper;
    pen.fillRect(0, 0, PATCH, PATCH);
    pen.setTransform(scale, 0, 0, scale, -left, -top);
    paintPatch({ pen, survey, palette, box, scale, zoom }, this.stamps);
    this.patches.set(keyOf(square), { pen, stale: false });
    return pen.canvas;
  }

  /** Marks as stale every patch in which one of `tiles` can show. */
  spoil(tiles: Iterable<Tile>): void {
    if (this.patches.size === 0) return;
    for (const tile of tiles) {
      const { x, y } = centreOf(this.survey.atlas, tile);
      const box = grown({ left: x, top: y, right: x, bottom: y }, INFLUENCE);
      for (const square of this.squaresOver(box)) {
        const patch = this.patches.get(keyOf(square));
        if (patch) patch.stale = true;
      }
    }
  }

  /** Keeps only the `count` patches that were shown last. */
  trim(count: number): void {
    for (const [key, { pen }] of this.patches) {
      if (this.patches.size <= count) return;
      // Some browsers hold on to a canvas's memory until it is resized.
      if (spares.length < MOST_SPARES) spares.push(pen);
      else pen.canvas.width = 0;
      this.patches.delete(key);
    }
  }
}
