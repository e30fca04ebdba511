/** Moves the fronts smoothly from one turn's place to the next. */

import { between, type Point, pointDistance, smoothstep } from "../geometry.ts";
import { smoothed } from "../hex_outlines.ts";
import type { Front, Territory } from "../scene_types.ts";

const GLIDE_MS = 1100;
/** A point with no earlier front within this many map units appears in place. */
const LONGEST_GLIDE = 9;

export class FrontGlide {
  private readonly goal: Territory;
  /** For each point of each front, where it starts. */
  private readonly starts: readonly (readonly Point[])[];
  private began: number | null = null;

  constructor(from: Territory, goal: Territory) {
    this.goal = goal;
    this.starts = goal.fronts.map((front) => startsOf(front, from.fronts));
  }

  /** Returns the territory to draw at a time in milliseconds, or null once the glide is over. */
  at(time: number): Territory | null {
    this.began ??= time;
    if (time >= this.began + GLIDE_MS) return null;
    const progress = smoothstep(time, this.began, this.began + GLIDE_MS);
    const fronts = this.goal.fronts.map((front, line) => ({
      ...front,
      points: front.points.map((end, at) => between(this.starts[line]?.[at] ?? end, end, progress)),
    }));
    return { ...this.goal, gliding: { fronts, progress } };
  }
}

/** Returns, for each point of a front, the nearest place where the same realms met before. */
function startsOf({ left, right, points, closed }: Front, earlier: readonly Front[]): Point[] {
  const places = earlier.flatMap((old) =>
    old.left === left && old.right === right ? old.points : [],
  );
  const nearest = points.map((point) => {
    let [best, least] = [point, LONGEST_GLIDE];
    for (const place of places) {
      const away = pointDistance(point, place);
      if (away < least) [best, least] = [place, away];
    }
    return best;
  });
  // Only the distance moved is smoothed, so a part that has not moved stays still.
  const moves = points.map(({ x, y }, at) => {
    const from = nearest[at] as Point;
    return { x: from.x - x, y: from.y - y };
  });
  return smoothed(moves, closed).map(({ x, y }, at) => {
    const point = points[at] as Point;
    return { x: point.x + x, y: point.y + y };
  });
}
