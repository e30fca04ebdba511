/**
 * Positions and draws counters. A hex has one stack each for land, sea and air. In a city the
 * stacks move aside so that the city stays visible. Ships and aircraft move aside for the land
 * units that defend them.
 */

import { withSavedState } from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import {
  type Box,
  bearing,
  between,
  boxAround,
  clamp,
  grown,
  type Point,
  smoothstep,
} from "../../geometry.ts";
import type { Counter, CounterDomain, Scene, Tile } from "../../scene_types.ts";
import { BUILDINGS_ZOOM } from "../cities/name_plates.ts";
import { counterSprite, flyerSprite, pipSprite } from "./counter_sprite.ts";

/**
 * Below `COUNTER_ZOOM`, counters are drawn as dots. Below `PIP_ZOOM`, only the selected ones are
 * drawn.
 */
export const COUNTER_ZOOM = 7.5;
/** Below this zoom the map is an overview, which shows Formations and leaves out lesser news. */
export const OVERVIEW_ZOOM = 11;
/** Below this zoom a fight is crowded, so its minor marks are left out. */
export const DETAIL_ZOOM = 22;
const PIP_ZOOM = 1.5;
/** An enemy that was last seen longer ago than this is left out of an overview. */
const RECENT_TURNS = 3;
/** How far a counter and its rim reach from its middle, as a share of its side. */
const FACE = 0.56;

/** A counter's offset from the middle of its hex, and its side, in map units. */
type CounterSlot = Point & { side: number };

const ALONE: CounterSlot = { x: 0, y: 0, side: 1.1 };
const IN_CITY: Record<CounterDomain, CounterSlot> = {
  land: { x: 0.46, y: 0.04, side: 0.84 },
  sea: { x: -1.02, y: -0.62, side: 0.58 },
  air: { x: 0.52, y: -0.84, side: 0.56 },
};
/** In an overview a garrison is as large as any other counter, or it could not be read. */
const OVER_SEAL: CounterSlot = { ...ALONE, x: 0.08 };
const AT_AIRFIELD: CounterSlot = { x: 0.28, y: -0.34, side: 0.78 };
const BEHIND_TROOPS: CounterSlot = { x: -0.62, y: -0.62, side: 0.6 };
const LAYERS: Record<CounterDomain, number> = { air: 0, sea: 1, land: 2 };

const prominence = (counter: Counter) =>
  (counter.selected ? 8 : 0) +
  (counter.age === 0 ? 4 : 0) +
  (counter.idle ? 2 : 0) +
  (counter.stance ? 1 : 0);

/** A stack's top counter and its size. `others` has one counter for each other known type in it. */
export interface Stack {
  top: Counter;
  count: number;
  others: readonly Counter[];
}

/** Units that an objective is about come first, then those that cannot fight, and foot last. */
const noteworthiness = ({ objective, stance, icon }: Counter) =>
  (objective === "main" ? 4 : 0) +
  (stance ? 0 : 2) +
  (icon === "infantry" || icon === "militia" ? 0 : 1);

function stackOf(counters: readonly Counter[]): Stack {
  const top = counters.reduce((best, each) => (prominence(each) > prominence(best) ? each : best));
  const alike = counters.filter((each) => each.age > 0 === top.age > 0);
  const others = alike
    .filter(({ icon }) => icon !== null && icon !== top.icon)
    .sort((a, b) => noteworthiness(b) - noteworthiness(a))
    .filter(({ icon }, at, all) => all.findIndex((each) => each.icon === icon) === at);
  return { top, count: alike.length, others };
}

/** Returns the stacks, the topmost last. A moving or fading counter is a stack of its own. */
export function stacksOf(counters: readonly Counter[]): Stack[] {
  const standing = new Map<number, Counter[]>();
  const loose: Counter[] = [];
  for (const counter of counters) {
    const place = 3 * counter.tile + LAYERS[counter.domain];
    if (counter.motion || (counter.opacity ?? 1) < 1) loose.push(counter);
    else standing.set(place, [...(standing.get(place) ?? []), counter]);
  }
  const stacks = [...standing.values()].map(stackOf);
  stacks.sort(
    ({ top: a }, { top: b }) =>
      Number(a.selected) - Number(b.selected) ||
      a.tile - b.tile ||
      LAYERS[a.domain] - LAYERS[b.domain],
  );
  return [...stacks, ...loose.map((top) => ({ top, count: 1, others: [] }))];
}

/**
 * Returns how far along its move a counter is drawn, from 0 to 1. With reduced motion it is 0 or 1.
 */
function shareOf(frame: FrameContext, { motion }: Counter): number {
  const share = motion?.progress ?? 0;
  return frame.reducedMotion ? Math.round(share) : share;
}

/** Counters shrink more slowly than the ground, so that they stay readable. */
function sizeOf(frame: FrameContext, side: number): number {
  const plain = side * frame.spriteZoom;
  return Math.round(Math.min(plain * 1.35, 0.78 * plain + 9));
}

/** Where a counter was drawn on the screen. It may reach well into the next hex. */
export interface Footprint {
  counter: Counter;
  face: Box;
}

/** A stack, with its middle and its side on the screen. */
export interface PlacedStack extends Stack {
  at: Point;
  size: number;
}

/** Returns the stacks that are on screen, the topmost last. */
export function placeStacks(frame: FrameContext, scene: Scene): PlacedStack[] {
  const { zoom, spriteZoom } = frame;
  const cities = new Set(scene.cities.map((city) => city.tile));
  const nearby = scene.counters.filter(
    (counter) => !counter.aloft && frame.isOnScreen(frame.centre(counter.tile), 3 * zoom + 20),
  );
  const manned = new Set(nearby.flatMap(({ domain, tile }) => (domain === "air" ? [] : [tile])));
  const slotAt = (tile: Tile, domain: CounterDomain): CounterSlot => {
    if (!cities.has(tile)) {
      if (domain !== "air") return ALONE;
      return manned.has(tile) ? BEHIND_TROOPS : AT_AIRFIELD;
    }
    const slot = IN_CITY[domain];
    if (zoom >= BUILDINGS_ZOOM) return slot;
    if (zoom >= COUNTER_ZOOM) return domain === "land" ? OVER_SEAL : slot;
    // A seal has a nearly fixed size on screen, and the dots are placed around it.
    const x = Math.sign(slot.x) * (0.5 + 8 / zoom);
    return { ...slot, x, y: { land: -1, sea: -0.4, air: -2.6 }[domain] * (0.3 + 4 / zoom) };
  };
  const standAt = (tile: Tile, domain: CounterDomain): Point => {
    const [{ x, y }, slot] = [frame.centre(tile), slotAt(tile, domain)];
    return { x: x + slot.x * zoom, y: y + slot.y * zoom };
  };
  return stacksOf(nearby).flatMap((stack) => {
    const { top } = stack;
    const { tile, domain } = top;
    const far = zoom < COUNTER_ZOOM;
    const stale = zoom < OVERVIEW_ZOOM && top.age > RECENT_TURNS;
    if (!top.selected && (zoom < PIP_ZOOM || stale)) return [];
    const [toward, share] = [top.motion?.toward ?? tile, shareOf(frame, top)];
    const at = between(standAt(tile, domain), standAt(toward, domain), share);
    const size = far
      ? Math.round(clamp(spriteZoom * 1.05, 3, 10))
      : sizeOf(frame, slotAt(share > 0.5 ? toward : tile, domain).side);
    return [{ ...stack, at, size }];
  });
}

/** Draws the counters. Returns the footprints of those that are not drawn as dots. */
export function drawCounters(
  frame: FrameContext,
  stacks: readonly PlacedStack[],
  viewer: number,
): Footprint[] {
  const footprints: Footprint[] = [];
  for (const { top, count, others, at, size } of stacks) {
    const opacity = clamp(top.opacity ?? 1, 0, 1) * Math.max(0.4, 1 - top.age * 0.1);
    const own = top.owner === viewer;
    if (frame.zoom < COUNTER_ZOOM) {
      frame.drawSprite(pipSprite(frame, top, size, own), at, top.age > 0 ? opacity / 2 : opacity);
      continue;
    }
    footprints.push({ counter: top, face: grown(boxAround([at]), size * FACE) });
    if (!frame.isInClip(at, 2 * size)) continue;
    const sprite = counterSprite(frame, top, count, size, own, others);
    if (top.plight && !frame.reducedMotion)
      drawRoutOrSinking(frame, sprite, at, size, top.plight, opacity);
    else frame.drawSprite(sprite, at, opacity);
  }
  return footprints;
}

/** Draws a routed counter wobbling, or a sinking one tilting and going under. */
function drawRoutOrSinking(
  frame: FrameContext,
  sprite: Sprite,
  at: Point,
  size: number,
  { kind, progress }: NonNullable<Counter["plight"]>,
  opacity: number,
): void {
  const { ctx } = frame;
  withSavedState(ctx, () => {
    ctx.translate(at.x, at.y);
    if (kind === "sinking") {
      ctx.beginPath();
      ctx.rect(-2 * size, -2 * size, 4 * size, 2.4 * size);
      ctx.clip();
      ctx.translate(0, 1.2 * size * progress ** 2);
    }
    ctx.rotate(
      kind === "sinking" ? -0.9 * smoothstep(progress, 0, 0.8) : 0.3 * Math.sin(16 * progress),
    );
    frame.drawSprite(sprite, { x: 0, y: 0 }, opacity);
  });
}

/**
 * Draws the units that are in flight, each over its shadow. One that is shot down spins as it
 * falls.
 */
export function drawFlyers(frame: FrameContext, scene: Scene): void {
  const { ctx } = frame;
  const size = Math.max(16, sizeOf(frame, 1.35));
  for (const counter of scene.counters) {
    const { aloft, tile, motion, plight } = counter;
    if (!aloft) continue;
    const at = between(
      frame.centre(tile),
      frame.centre(motion?.toward ?? tile),
      shareOf(frame, counter),
    );
    if (!frame.isOnScreen(at, 2 * size)) continue;
    const fallen = plight && !frame.reducedMotion ? plight.progress : 0;
    const height = frame.reducedMotion ? 1 : aloft.height * (1 - fallen);
    const heading = bearing(frame.centre(aloft.from), frame.centre(aloft.to)) + 7 * fallen ** 2;
    for (const shadow of [true, false]) {
      const scale = shadow ? 0.7 : 0.65 + 0.35 * height;
      withSavedState(ctx, () => {
        ctx.translate(at.x, at.y + size * height * (shadow ? 0.2 : -0.5));
        ctx.rotate(heading);
        ctx.scale(scale, scale);
        const opacity = (counter.opacity ?? 1) * (shadow ? 0.3 : 1);
        frame.drawSprite(flyerSprite(frame, counter, size, shadow), { x: 0, y: 0 }, opacity);
      });
    }
  }
}
