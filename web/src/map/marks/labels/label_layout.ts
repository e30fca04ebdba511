/** Finds free space on the screen for labels of every kind. */

import { type Box, overlap, type Point } from "../../geometry.ts";

/** The side of a cell of the index, in pixels. */
const CELL = 64;
/** The share of a text sprite's height that its letters take. */
const INKED = 0.72;
/** A label moves to its next preferred place only if that uncovers this many square pixels. */
const MOVE_PENALTY = 25;

export const square = (half: number): Box => ({
  left: -half,
  top: -half,
  right: half,
  bottom: half,
});

export function moved({ left, top, right, bottom }: Box, { x, y }: Point): Box {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/** Returns the part of a text sprite's box that its letters take. */
export const inked = (box: Box): Box => ({
  ...box,
  top: box.top * INKED,
  bottom: box.bottom * INKED,
});

/** Boxes on the screen, indexed by the cells that they touch. */
class BoxIndex {
  private readonly cells = new Map<number, Box[]>();

  add(box: Box): void {
    for (const key of cellsOf(box)) {
      const cell = this.cells.get(key);
      if (cell) cell.push(box);
      else this.cells.set(key, [box]);
    }
  }

  /** Returns the area that `box` shares with the boxes. */
  areaUnder(box: Box): number {
    const found: Box[] = [];
    let area = 0;
    for (const key of cellsOf(box)) {
      for (const other of this.cells.get(key) ?? []) {
        if (!overlap(box, other) || found.includes(other)) continue;
        found.push(other);
        const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        area += across * (Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top));
      }
    }
    return area;
  }
}

function cellsOf({ left, top, right, bottom }: Box): number[] {
  const keys: number[] = [];
  for (let y = Math.floor(top / CELL); y * CELL <= bottom; y++)
    for (let x = Math.floor(left / CELL); x * CELL <= right; x++) keys.push(y * 4096 + x);
  return keys;
}

/** No label may overlap what is reserved. Only a city's name may overlap a counter. */
export class LabelLayout {
  private readonly reserved = new BoxIndex();
  private readonly counters = new BoxIndex();

  reserve(box: Box, at: Point): void {
    this.reserved.add(moved(box, at));
  }

  addCounter(box: Box, at: Point): void {
    this.counters.add(moved(box, at));
  }

  isClear(box: Box, at: Point): boolean {
    const wanted = moved(box, at);
    return this.reserved.areaUnder(wanted) === 0 && this.counters.areaUnder(wanted) === 0;
  }

  /** Returns the first of `places` where `box` covers the least of counters. It reserves nothing. */
  leastCovering(box: Box, places: readonly Point[]): Point {
    const covered = (at: Point) => this.counters.areaUnder(moved(box, at));
    return places.reduce((best, at) => (covered(at) + MOVE_PENALTY < covered(best) ? at : best));
  }

  /** Reserves and returns the first of `places` where a text sprite's `box` overlaps nothing. */
  find(box: Box, places: readonly Point[]): Point | undefined {
    return this.findClear(inked(box), places);
  }

  /** Reserves and returns the first of `places` where all of `box` overlaps nothing. */
  findClear(box: Box, places: readonly Point[]): Point | undefined {
    const at = places.find((place) => this.isClear(box, place));
    if (at) this.reserve(box, at);
    return at;
  }

  /** Reserves and returns the unreserved one of `places` where `box` covers the least of counters. */
  findOverCounters(box: Box, places: readonly Point[], penalty = MOVE_PENALTY): Point | undefined {
    let best: { at: Point; cost: number } | undefined;
    for (const [order, at] of places.entries()) {
      if (best && best.cost <= penalty * order) break;
      const wanted = moved(box, at);
      if (this.reserved.areaUnder(wanted) > 0) continue;
      const cost = this.counters.areaUnder(wanted) + penalty * order;
      if (!best || cost < best.cost) best = { at, cost };
    }
    if (best) this.reserve(box, best.at);
    return best?.at;
  }
}
