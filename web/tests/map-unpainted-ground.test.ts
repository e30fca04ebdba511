import assert from "node:assert/strict";
import { test } from "node:test";
import type { FrameContext } from "../src/map/drawing/frame_context.ts";
import { PALETTES } from "../src/map/drawing/palette.ts";
import { GroundRenderer } from "../src/map/ground/ground_renderer.ts";
import { GroundModel } from "../src/map/ground/model/ground_model.ts";

test("ground that is not yet painted is paper on the map, and the desk beyond its edge", () => {
  const atlas = { width: 10, height: 10, region_runs: [0, 100], regions: [], landmarks: [] };
  const fills: { colour: string; left: number; right: number }[] = [];
  const ctx = {
    ...{ canvas: { width: 800, height: 600 }, fillStyle: "" },
    ...{ save() {}, restore() {}, resetTransform() {} },
    fillRect(left: number, _top: number, width: number) {
      fills.push({ colour: ctx.fillStyle, left, right: left + width });
    },
  };
  const { light: palette } = PALETTES;
  const frame = { ctx, atlas, palette, zoom: 20, ratio: 1, shown: { left: -10, top: -5 } };
  new GroundRenderer(new GroundModel(atlas)).drawCached(frame as unknown as FrameContext);
  const colourAt = (x: number) => fills.findLast((f) => f.left <= x && x < f.right)?.colour;
  assert.deepEqual([50, 350, 750].map(colourAt), [palette.desk, palette.paper, palette.desk]);
});
