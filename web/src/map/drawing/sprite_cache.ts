/** A cache of sprites: small pictures that are drawn once and copied many times. */

import type { Box } from "../geometry.ts";
import type { Context2D } from "./canvas.ts";

/**
 * `box` is the picture's bounds relative to its origin. Its image is drawn scaled by `stretch`.
 */
export interface Sprite {
  image: ImageBitmap;
  box: Box;
  stretch: number;
}

export type SpriteDesign = () => { box: Box; draw(ctx: Context2D): void };

/** How many designs are kept besides those of the last frame. */
const MAX_UNUSED_DESIGNS = 150;
/** How many sizes of one design are kept. A counter is smaller in a city than outside it. */
const MAX_SIZES = 3;

/**
 * The sprites for one palette, set of fonts and pixel ratio. A zoom changes the size of every
 * sprite at once, so only some are redrawn in each frame, and the rest are scaled from another
 * size.
 */
export class SpriteCache {
  /** Whether any sprite has been scaled from another size since `beginFrame`. */
  anyStretched = false;
  private allowance = Infinity;
  /** The sprites by key and then by size. Both maps have the least recently used entry first. */
  private readonly designs = new Map<string, Map<number, Sprite>>();
  /** The keys of the designs that were used since `dropUnused`. */
  private readonly used = new Set<string>();
  /** Sprites that have left the cache. The frame may still use them, so the next one frees them. */
  private readonly dropped: Sprite[] = [];

  /**
   * Begins a frame, in which at most `count` sprites are redrawn only because their size changed.
   */
  beginFrame(count: number): void {
    this.allowance = count;
    this.anyStretched = false;
    for (const { image } of this.dropped.splice(0)) image.close();
  }

  /** Drops most designs that were not used since the last call. Call it before a whole frame. */
  dropUnused(): void {
    for (const [key, sizes] of this.designs) {
      if (this.designs.size <= this.used.size + MAX_UNUSED_DESIGNS) break;
      this.dropped.push(...sizes.values());
      this.designs.delete(key);
    }
    this.used.clear();
  }

  clear(): void {
    for (const sizes of this.designs.values()) this.dropped.push(...sizes.values());
    this.designs.clear();
  }

  get(key: string, size: number, ratio: number, design: SpriteDesign): Sprite {
    const sizes = this.designs.get(key) ?? new Map<number, Sprite>();
    touch(this.designs, key, sizes, Infinity);
    this.used.add(key);
    if (!sizes.has(size) && sizes.size > 0 && this.allowance-- <= 0) {
      this.anyStretched = true;
      return stretched(sizes, size);
    }
    const sprite = sizes.get(size) ?? drawn(design, ratio);
    const oldSize = touch(sizes, size, sprite, MAX_SIZES);
    if (oldSize) this.dropped.push(oldSize);
    return sprite;
  }
}

/** Moves an entry to the end of an LRU map. Removes and returns the first, if there are too many. */
function touch<Key, Value>(
  entries: Map<Key, Value>,
  key: Key,
  value: Value,
  most: number,
): Value | undefined {
  entries.delete(key);
  entries.set(key, value);
  if (entries.size <= most) return undefined;
  const [oldestKey, oldest] = entries.entries().next().value as [Key, Value];
  entries.delete(oldestKey);
  return oldest;
}

/** All sprites are drawn on this canvas. One for each would hold far more than its pixels. */
let scratch: OffscreenCanvas | undefined;

function drawn(design: SpriteDesign, ratio: number): Sprite {
  const { box, draw } = design();
  const [left, top] = [Math.floor(box.left * ratio), Math.floor(box.top * ratio)];
  scratch ??= new OffscreenCanvas(1, 1);
  scratch.width = Math.max(1, Math.ceil(box.right * ratio - left));
  scratch.height = Math.max(1, Math.ceil(box.bottom * ratio - top));
  // The two kinds of context differ only in methods that no design uses.
  const ctx = scratch.getContext("2d") as unknown as Context2D;
  ctx.lineJoin = ctx.lineCap = "round";
  ctx.setTransform(ratio, 0, 0, ratio, -left, -top);
  draw(ctx);
  const image = scratch.transferToImageBitmap();
  return { image, box: { ...box, left: left / ratio, top: top / ratio }, stretch: 1 };
}

function stretched(sizes: ReadonlyMap<number, Sprite>, size: number): Sprite {
  const strain = (from: number) => Math.abs(Math.log(size / from));
  const [from, { image, box }] = [...sizes].reduce((best, each) =>
    strain(each[0]) < strain(best[0]) ? each : best,
  );
  const stretch = size / from;
  const [left, right] = [box.left * stretch, box.right * stretch];
  return {
    image,
    box: { left, right, top: box.top * stretch, bottom: box.bottom * stretch },
    stretch,
  };
}
