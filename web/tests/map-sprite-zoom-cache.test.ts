import assert from "node:assert/strict";
import { test } from "node:test";
import { SpriteCache } from "../src/map/drawing/sprite_cache.ts";

const made = { canvases: 0, openImages: 0 };

Object.assign(globalThis, {
  OffscreenCanvas: class {
    constructor() {
      made.canvases++;
    }
    getContext = () => ({ setTransform() {} });
    transferToImageBitmap() {
      made.openImages++;
      return { close: () => made.openImages-- };
    }
  },
});

function workshop() {
  const [sprites, drawn] = [new SpriteCache(), [] as string[]];
  const get = (key: string, size: number) =>
    sprites.get(key, size, 1, () => ({
      box: { left: -size, top: -size, right: size, bottom: size },
      draw: () => drawn.push(`${key} ${size}`),
    }));
  return { sprites, drawn, get };
}

test("a zoom redraws only so many sprites in a frame, and stretches the rest", () => {
  const { sprites, drawn, get } = workshop();
  const frame = (size: number) => {
    sprites.beginFrame(1);
    return [get("a", size), get("b", size)];
  };
  frame(10);
  assert.deepEqual([drawn, sprites.anyStretched], [["a 10", "b 10"], false]);
  const [a, b] = frame(20);
  assert.deepEqual([a?.stretch, b?.stretch, sprites.anyStretched], [1, 2, true]);
  assert.deepEqual(b?.box, a?.box);
  frame(20);
  assert.deepEqual([drawn.slice(2), sprites.anyStretched], [["a 20", "b 20"], false]);
});

test("a sprite is stretched from the nearest size", () => {
  const { sprites, get } = workshop();
  const [, near] = [get("a", 10), get("a", 30), get("a", 90)];
  sprites.beginFrame(0);
  assert.equal(get("a", 24).image, near?.image);
});

test("sprites share one canvas, and few are kept that the last frame did not use", () => {
  const { sprites, get } = workshop();
  made.openImages = 0;
  for (let design = 0; design < 2000; design++) get(`design ${design}`, 10);
  assert.deepEqual(made, { canvases: 1, openImages: 2000 });
  sprites.dropUnused();
  sprites.beginFrame(0);
  get("design 7", 10);
  assert.equal(made.openImages, 2000);
  sprites.dropUnused();
  sprites.beginFrame(0);
  assert.equal(made.openImages, 151);
});
