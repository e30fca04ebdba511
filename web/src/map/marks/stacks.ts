/** Where counters stand: one stack to a hex, stepping aside in a city so that it still shows. */

import { between, clamp, type Point } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import type { Counter, Scene, Tile } from "../scene.ts";
import { TOWN_ZOOM } from "./cities.ts";
import { counterSprite, pipSprite } from "./counter.ts";

/** Below the first zoom counters are pips, and below the second only the selected ones show. */
const COUNTER_ZOOM = 11;
const PIP_ZOOM = 1.5;
/** A counter's side in map units: in the field, and in a city. */
const FIELD_SIDE = 1.1;
const CITY_SIDE = 0.84;

const prominence = (counter: Counter) =>
  (counter.selected ? 8 : 0) +
  (counter.age === 0 ? 4 : 0) +
  (counter.idle ? 2 : 0) +
  (counter.stance ? 1 : 0);

/** The counter that shows on each hex, and how many it stands for. Movers are stacks of one. */
export function stacksOf(counters: readonly Counter[]): { top: Counter; count: number }[] {
  const standing = new Map<Tile, Counter[]>();
  const loose: Counter[] = [];
  for (const counter of counters) {
    if (counter.motion || (counter.opacity ?? 1) < 1) loose.push(counter);
    else standing.set(counter.tile, [...(standing.get(counter.tile) ?? []), counter]);
  }
  const stacks = [...standing.values()].map((stack) => {
    const top = stack.reduce((best, each) => (prominence(each) > prominence(best) ? each : best));
    return { top, count: stack.filter((each) => each.age > 0 === top.age > 0).length };
  });
  stacks.sort((a, b) => Number(a.top.selected) - Number(b.top.selected) || a.top.tile - b.top.tile);
  return [...stacks, ...loose.map((top) => ({ top, count: 1 }))];
}

export function drawCounters(lens: Lens, scene: Scene): void {
  const { zoom, pieceZoom } = lens;
  const cities = new Set(scene.cities.map((city) => city.tile));
  const aside =
    zoom >= TOWN_ZOOM
      ? { x: 0.46 * zoom, y: 0.04 * zoom }
      : { x: 8 + 0.5 * zoom, y: -4 - 0.3 * zoom };
  const standAt = (tile: Tile): Point => {
    const { x, y } = lens.centre(tile);
    return cities.has(tile) ? { x: x + aside.x, y: y + aside.y } : { x, y };
  };
  const nearby = scene.counters.filter((counter) =>
    lens.sees(lens.centre(counter.tile), 3 * zoom + 20),
  );
  for (const { top, count } of stacksOf(nearby)) {
    const { motion, tile } = top;
    const at = motion
      ? between(standAt(tile), standAt(motion.toward), motion.progress)
      : standAt(tile);
    const opacity = clamp(top.opacity ?? 1, 0, 1) * Math.max(0.55, 1 - top.age * 0.05);
    if (zoom >= COUNTER_ZOOM) {
      const nearest = motion && motion.progress > 0.5 ? motion.toward : tile;
      const side = (cities.has(nearest) ? CITY_SIDE : FIELD_SIDE) * pieceZoom;
      // Counters shrink more slowly than the ground, so that they stay readable.
      const size = Math.round(Math.min(side * 1.35, 0.78 * side + 9));
      lens.stamp(counterSprite(lens, top, count, size), at, opacity);
    } else if (zoom >= PIP_ZOOM || top.selected) {
      const size = Math.round(clamp(pieceZoom * 1.05, 3, 10));
      lens.stamp(pipSprite(lens, top, size), at, top.age > 0 ? opacity / 2 : opacity);
    }
  }
}
