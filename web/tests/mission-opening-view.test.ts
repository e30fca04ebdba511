import assert from "node:assert/strict";
import { test } from "node:test";
import { NO_INSETS, toScreen } from "../src/map/camera.ts";
import { centreOf } from "../src/map/geometry.ts";
import type { View } from "../src/protocol.ts";
import { missionOpeningCamera } from "../src/ui/game/mission_opening_view.ts";

test("a mission opens at a readable size with its army in view, however far its objective is", () => {
  const [atlas, army] = [{ width: 60, height: 20 }, 605];
  const view = {
    atlas,
    forces: { units: { 1: { tile: army } } },
    script: { objectives: [{ role: "main", places: [655] }] },
  } as unknown as View;
  for (const [width, least] of [
    [1280, 27],
    [360, 22],
  ] as const) {
    const viewport = { width, height: 640, insets: NO_INSETS };
    const camera = missionOpeningCamera(view, viewport, width > 1000);
    const { x } = toScreen(camera, viewport, centreOf(atlas, army));
    assert.equal(camera.zoom, least);
    assert.ok(x > 20 && x < width / 2, `the army is at ${x}`);
  }
});

test("a small mission opens between the panels, though only those on the right are open", () => {
  const [atlas, army] = [{ width: 15, height: 13 }, 97];
  const view = {
    atlas,
    forces: { units: { 1: { tile: army } } },
    script: { objectives: [] },
  } as unknown as View;
  const viewport = { width: 1280, height: 760, insets: { ...NO_INSETS, right: 330 } };
  const camera = missionOpeningCamera(view, viewport, true);
  assert.equal(Math.round(toScreen(camera, viewport, centreOf(atlas, army)).x), 640);
});
