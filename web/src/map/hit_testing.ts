/** Finds the hex, counter or flag that is at a point on the screen. */

import { type Camera, toMap, toScreen } from "./camera.ts";
import { boxContains, centreOf, type Point, pointDistance, type Size, tileAt } from "./geometry.ts";
import type { ClickTargets } from "./marks/draw_all_marks.ts";
import type { Scene, Tile } from "./scene_types.ts";

/** How far a counter reaches from the middle of its hex, in map units. */
const COUNTER_REACH = 0.7;

/** The hex and the counter at a point on the screen. */
export interface Hit {
  tile: Tile | null;
  counter: number | null;
}

export const NO_HIT: Hit = { tile: null, counter: null };

/**
 * Returns what is at a screen point. A counter, or a city label that no counter covers, selects its
 * own hex wherever it is drawn. So does a city's tag, except over a hex that the selection can go to
 * or attack.
 */
export function hitTest(
  point: Point,
  { atlas, counters, reach, targets }: Scene,
  { labels, signs, footprints }: ClickTargets,
  camera: Camera,
  canvas: Size,
): Hit {
  const top = footprints.findLast(({ face }) => boxContains(face, point))?.counter;
  if (top) return { tile: top.tile, counter: top.id };
  const tile = tileAt(atlas, toMap(camera, canvas, point));
  const onCounter =
    tile !== null &&
    counters.some((counter) => counter.tile === tile) &&
    pointDistance(point, toScreen(camera, canvas, centreOf(atlas, tile))) <
      COUNTER_REACH * camera.zoom;
  const orderable = tile !== null && (reach.includes(tile) || targets.includes(tile));
  const pressable = orderable ? labels : [...labels, ...signs];
  const label = onCounter ? undefined : pressable.find(({ face }) => boxContains(face, point));
  return { tile: label?.tile ?? tile, counter: null };
}

/** Returns the number of the Formation whose flag is at a screen point, or null. */
export function flagAt({ x, y }: Point, { flags }: ClickTargets): number | null {
  const flag = flags.find(({ sprite, at }) =>
    boxContains(sprite.box, { x: x - at.x, y: y - at.y }),
  );
  return flag?.number ?? null;
}
