/**
 * Puts the ground on screen without holding up a frame. Patches are painted a few at a time, and
 * until they are ready the sheets of earlier zooms are stretched to stand in for them.
 */

import { type Box, gap, grown, middleOf } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { apart } from "../pen.ts";
import type { Tile } from "../scene.ts";
import { PATCH } from "./patch.ts";
import { Sheet, type Square } from "./sheet.ts";
import type { Survey } from "./survey.ts";

/** Milliseconds of painting in a frame: usually, and when there is nothing at all to show yet. */
const BUDGET = 9;
const FIRST_BUDGET = 400;
/** While the zoom is changing, a sheet is stretched or shrunk this far before it is replaced. */
const MOST_STRETCH = 1.7;
const STAND_INS = 2;

export class Backdrop {
  private readonly survey: Survey;
  /** The sheet in use, then those that stand in for it. */
  private sheets: Sheet[] = [];
  private shown: Box | null = null;

  constructor(survey: Survey) {
    this.survey = survey;
  }

  spoil(tiles: ReadonlySet<Tile>): void {
    this.sheets[0]?.spoil(tiles);
  }

  /** Lets go of everything that has been painted. */
  clear(): void {
    this.keepSheets(0);
  }

  /** Draws the ground, and returns whether it is complete. */
  draw(lens: Lens, zooming: boolean): boolean {
    const deadline = performance.now() + (this.sheets.length === 0 ? FIRST_BUDGET : BUDGET);
    const sheet = this.sheetFor(lens, zooming);
    const squares = sheet.squaresOver(lens.shown);
    const { x, y } = middleOf(lens.shown);
    const middle = { x: (x * sheet.scale) / PATCH - 0.5, y: (y * sheet.scale) / PATCH - 0.5 };
    const waiting = squares.filter((square) => sheet.needsPaint(square));
    waiting.sort((a, b) => gap(b, middle) - gap(a, middle));
    while (waiting.length > 0) {
      sheet.paint(waiting.pop() as Square);
      if (performance.now() > deadline) break;
    }
    const { pen } = lens;
    const gaps = waiting.filter((square) => !sheet.picture(square));
    apart(pen, () => {
      pen.resetTransform();
      if (gaps.length > 0) this.standIn(lens, sheet, gaps);
      lay(lens, sheet);
    });
    if (waiting.length === 0 && !zooming) this.keepSheets(1);
    sheet.trim(Math.max(96, Math.ceil(2.2 * squares.length)));
    this.shown = lens.shown;
    return waiting.length === 0;
  }

  /** Draws as much of the ground as has been painted already. */
  sketch(lens: Lens): void {
    const { pen } = lens;
    apart(pen, () => {
      pen.resetTransform();
      pen.fillStyle = lens.palette.paper;
      pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
      for (const sheet of this.sheets.toReversed()) {
        if (sheet.zoom < 8 * lens.zoom) lay(lens, sheet);
      }
    });
  }

  /** Paints one patch just off screen, ready for a pan. Returns false when there are no more. */
  paintAhead(): boolean {
    const sheet = this.sheets[0];
    if (!sheet || !this.shown) return false;
    const near = sheet.squaresOver(grown(this.shown, PATCH / sheet.scale));
    const square = near.find((each) => sheet.needsPaint(each));
    if (square) sheet.paint(square);
    return square !== undefined;
  }

  private sheetFor({ zoom, ratio, palette }: Lens, zooming: boolean): Sheet {
    const current = this.sheets[0];
    if (current) {
      const stretch = (zoom * ratio) / current.scale;
      const bearable = stretch < MOST_STRETCH && stretch > 1 / MOST_STRETCH;
      if (stretch === 1 || (zooming && bearable)) return current;
    }
    const sheet = new Sheet(this.survey, palette, zoom, ratio);
    this.sheets.unshift(sheet);
    // The oldest stand-in is the last that was complete, so it outlives the newer ones.
    if (this.sheets.length > 1 + STAND_INS) this.sheets.splice(-2, 1)[0]?.trim(0);
    return sheet;
  }

  private standIn(lens: Lens, sheet: Sheet, gaps: readonly Square[]): void {
    const { pen } = lens;
    const holes = new Path2D();
    for (const square of gaps) holes.rect(...placeOf(lens, sheet, square));
    apart(pen, () => {
      pen.clip(holes);
      pen.fillStyle = lens.palette.paper;
      pen.fill(holes);
      for (const earlier of this.sheets.slice(1).reverse()) {
        if (earlier.zoom < 8 * lens.zoom) lay(lens, earlier);
      }
    });
  }

  private keepSheets(count: number): void {
    for (const sheet of this.sheets.splice(count)) sheet.trim(0);
  }
}

/** Where a square goes, in whole device pixels, so that neighbours meet without a seam. */
export function placeOf(
  lens: Lens,
  sheet: Sheet,
  { x, y }: Square,
): [number, number, number, number] {
  const scale = lens.zoom * lens.ratio;
  const side = PATCH * (scale / sheet.scale);
  const [west, north] = [Math.round(lens.shown.left * scale), Math.round(lens.shown.top * scale)];
  const [left, top] = [Math.round(x * side), Math.round(y * side)];
  const [right, bottom] = [Math.round((x + 1) * side), Math.round((y + 1) * side)];
  return [left - west, top - north, right - left, bottom - top];
}

function lay(lens: Lens, sheet: Sheet): void {
  for (const square of sheet.squaresOver(lens.shown)) {
    const picture = sheet.picture(square);
    if (picture) lens.pen.drawImage(picture, ...placeOf(lens, sheet, square));
  }
}
