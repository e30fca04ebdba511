/**
 * Where counters stand. A hex has one stack for each of land, sea and air. They step aside in a
 * city so that it still shows, and ships and aircraft make way for the troops who defend them.
 */

import {
  type Box,
  bearing,
  between,
  boxAround,
  clamp,
  grown,
  type Point,
  ramp,
} from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { apart } from "../pen.ts";
import type { Counter, Domain, Scene, Tile } from "../scene.ts";
import type { Sprite } from "../sprites.ts";
import { TOWN_ZOOM } from "./cities.ts";
import { counterSprite, flyerSprite, pipSprite } from "./counter.ts";

/** Below the first zoom counters are pips, and below the second only the selected ones show. */
export const COUNTER_ZOOM = 11;
const PIP_ZOOM = 1.5;
/** How far a counter and its rim reach from its middle, as a share of its side. */
const FACE = 0.56;

/** A counter's offset from the middle of its hex, and its side, in map units. */
type Berth = Point & { side: number };

const ALONE: Berth = { x: 0, y: 0, side: 1.1 };
const IN_CITY: Record<Domain, Berth> = {
  land: { x: 0.46, y: 0.04, side: 0.84 },
  sea: { x: -0.74, y: 0.02, side: 0.58 },
  air: { x: 0.52, y: -0.84, side: 0.56 },
};
const AT_AIRFIELD: Berth = { x: 0.28, y: -0.34, side: 0.78 };
const BEHIND_TROOPS: Berth = { x: -0.62, y: -0.62, side: 0.6 };
const LAYERS: Record<Domain, number> = { air: 0, sea: 1, land: 2 };

const prominence = (counter: Counter) =>
  (counter.selected ? 8 : 0) +
  (counter.age === 0 ? 4 : 0) +
  (counter.idle ? 2 : 0) +
  (counter.stance ? 1 : 0);

/** The counter that shows for each stack, and how many it stands for. Movers are stacks of one. */
export function stacksOf(counters: readonly Counter[]): { top: Counter; count: number }[] {
  const standing = new Map<number, Counter[]>();
  const loose: Counter[] = [];
  for (const counter of counters) {
    const place = 3 * counter.tile + LAYERS[counter.domain];
    if (counter.motion || (counter.opacity ?? 1) < 1) loose.push(counter);
    else standing.set(place, [...(standing.get(place) ?? []), counter]);
  }
  const stacks = [...standing.values()].map((stack) => {
    const top = stack.reduce((best, each) => (prominence(each) > prominence(best) ? each : best));
    return { top, count: stack.filter((each) => each.age > 0 === top.age > 0).length };
  });
  stacks.sort(
    ({ top: a }, { top: b }) =>
      Number(a.selected) - Number(b.selected) ||
      a.tile - b.tile ||
      LAYERS[a.domain] - LAYERS[b.domain],
  );
  return [...stacks, ...loose.map((top) => ({ top, count: 1 }))];
}

/** How far along its motion a counter is drawn. With reduced motion it is at one end or the other. */
function shareOf(lens: Lens, { motion }: Counter): number {
  const share = motion?.progress ?? 0;
  return lens.calm ? Math.round(share) : share;
}

/** Counters shrink more slowly than the ground, so that they stay readable. */
function sizeOf(lens: Lens, side: number): number {
  const plain = side * lens.pieceZoom;
  return Math.round(Math.min(plain * 1.35, 0.78 * plain + 9));
}

/** Where a counter was drawn on the screen. It may reach well into the next hex. */
export interface Footprint {
  counter: Counter;
  face: Box;
}

/** Draws them, and gives the footprints of those that are more than pips, the topmost last. */
export function drawCounters(lens: Lens, scene: Scene): Footprint[] {
  const { zoom, pieceZoom } = lens;
  const cities = new Set(scene.cities.map((city) => city.tile));
  const nearby = scene.counters.filter(
    (counter) => !counter.aloft && lens.sees(lens.centre(counter.tile), 3 * zoom + 20),
  );
  const manned = new Set(nearby.flatMap(({ domain, tile }) => (domain === "air" ? [] : [tile])));
  const berthAt = (tile: Tile, domain: Domain): Berth => {
    if (!cities.has(tile)) {
      if (domain !== "air") return ALONE;
      return manned.has(tile) ? BEHIND_TROOPS : AT_AIRFIELD;
    }
    const berth = IN_CITY[domain];
    if (zoom >= TOWN_ZOOM) return berth;
    // Far off, a city is a seal of much the same size at any zoom, and they stand round that.
    const x = Math.sign(berth.x) * (0.5 + 8 / zoom);
    return { ...berth, x, y: { land: -1, sea: -0.4, air: -2.6 }[domain] * (0.3 + 4 / zoom) };
  };
  const standAt = (tile: Tile, domain: Domain): Point => {
    const [{ x, y }, berth] = [lens.centre(tile), berthAt(tile, domain)];
    return { x: x + berth.x * zoom, y: y + berth.y * zoom };
  };
  const footprints: Footprint[] = [];
  for (const { top, count } of stacksOf(nearby)) {
    const { tile, domain } = top;
    const [toward, share] = [top.motion?.toward ?? tile, shareOf(lens, top)];
    const at = between(standAt(tile, domain), standAt(toward, domain), share);
    const opacity = clamp(top.opacity ?? 1, 0, 1) * Math.max(0.55, 1 - top.age * 0.05);
    if (zoom >= COUNTER_ZOOM) {
      const size = sizeOf(lens, berthAt(share > 0.5 ? toward : tile, domain).side);
      const sprite = counterSprite(lens, top, count, size);
      if (top.plight && !lens.calm) drawPlight(lens, sprite, at, size, top.plight, opacity);
      else lens.stamp(sprite, at, opacity);
      footprints.push({ counter: top, face: grown(boxAround([at]), size * FACE) });
    } else if (zoom >= PIP_ZOOM || top.selected) {
      const size = Math.round(clamp(pieceZoom * 1.05, 3, 10));
      lens.stamp(pipSprite(lens, top, size), at, top.age > 0 ? opacity / 2 : opacity);
    }
  }
  return footprints;
}

/** A routed counter reels as it runs, and a sinking one goes down by the stern. */
function drawPlight(
  lens: Lens,
  sprite: Sprite,
  at: Point,
  size: number,
  { kind, progress }: NonNullable<Counter["plight"]>,
  opacity: number,
): void {
  const { pen } = lens;
  apart(pen, () => {
    pen.translate(at.x, at.y);
    if (kind === "sinking") {
      pen.beginPath();
      pen.rect(-2 * size, -2 * size, 4 * size, 2.4 * size);
      pen.clip();
      pen.translate(0, 1.2 * size * progress ** 2);
    }
    pen.rotate(kind === "sinking" ? -0.9 * ramp(progress, 0, 0.8) : 0.3 * Math.sin(16 * progress));
    lens.stamp(sprite, { x: 0, y: 0 }, opacity);
  });
}

/** Whatever is in the air, over its shadow. One that is shot down spins in. */
export function drawFlyers(lens: Lens, scene: Scene): void {
  const { pen } = lens;
  const size = Math.max(16, sizeOf(lens, 1.35));
  for (const counter of scene.counters) {
    const { aloft, tile, motion, plight } = counter;
    if (!aloft) continue;
    const at = between(
      lens.centre(tile),
      lens.centre(motion?.toward ?? tile),
      shareOf(lens, counter),
    );
    if (!lens.sees(at, 2 * size)) continue;
    const fallen = plight && !lens.calm ? plight.progress : 0;
    const height = lens.calm ? 1 : aloft.height * (1 - fallen);
    const heading = bearing(lens.centre(aloft.from), lens.centre(aloft.to)) + 7 * fallen ** 2;
    for (const shadow of [true, false]) {
      const scale = shadow ? 0.7 : 0.65 + 0.35 * height;
      apart(pen, () => {
        pen.translate(at.x, at.y + size * height * (shadow ? 0.2 : -0.5));
        pen.rotate(heading);
        pen.scale(scale, scale);
        const opacity = (counter.opacity ?? 1) * (shadow ? 0.3 : 1);
        lens.stamp(flyerSprite(lens, counter, size, shadow), { x: 0, y: 0 }, opacity);
      });
    }
  }
}
