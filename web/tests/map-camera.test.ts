import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CLOSEST_ZOOM,
  cameraRevealing,
  centred,
  clampCamera,
  clearArea,
  DEFAULT_ZOOM,
  fitted,
  interpolateCamera,
  NO_INSETS,
  panned,
  toMap,
  toScreen,
  zoomed,
} from "../src/map/camera.ts";
import { CameraMotion } from "../src/map/camera_motion.ts";
import { boundsOf, boxContains, type Point, pointDistance } from "../src/map/geometry.ts";

const atlas = { width: 96, height: 72 };
const open = { width: 1000, height: 600, insets: NO_INSETS };
const panelled = { ...open, insets: { top: 40, right: 300, bottom: 0, left: 0 } };
const camera = { x: 50, y: 40, zoom: 30 };

function assertNear(a: Point, b: Point): void {
  assert.ok(pointDistance(a, b) < 1e-6, `${JSON.stringify(a)} is not at ${JSON.stringify(b)}`);
}

test("screen and map points convert both ways", () => {
  assertNear(toScreen(camera, open, { x: 51, y: 39 }), { x: 530, y: 270 });
  assertNear(toMap(camera, open, { x: 530, y: 270 }), { x: 51, y: 39 });
});

test("a pan is in screen pixels, and looks east and south", () => {
  assert.deepEqual(panned(camera, 60, 30), { x: 52, y: 41, zoom: 30 });
});

test("a zoom leaves the point under the pointer in place, even at the closest zoom", () => {
  const pointer = { x: 120, y: 500 };
  for (const factor of [0.8, 1.3, 1e6]) {
    const after = zoomed(camera, open, atlas, factor, pointer);
    assertNear(toMap(after, open, pointer), toMap(camera, open, pointer));
  }
  assert.equal(zoomed(camera, open, atlas, 1e6, pointer).zoom, CLOSEST_ZOOM);
});

test("zoomed right out, the map fills the window, whatever panels are open", () => {
  const { left, top, right, bottom } = boundsOf(atlas);
  const viewport = { ...panelled, width: 900 };
  const clear = clearArea({ ...viewport, insets: NO_INSETS });
  const far = zoomed({ x: left, y: top, zoom: 30 }, viewport, atlas, 1e-6, { x: 700, y: 500 });
  const from = toScreen(far, viewport, { x: left, y: top });
  const to = toScreen(far, viewport, { x: right, y: bottom });
  assert.ok(from.x < clear.left + 1e-6 && from.y < clear.top + 1e-6);
  assert.ok(to.x > clear.right - 1e-6 && to.y > clear.bottom - 1e-6);
  assert.ok(to.x - from.x < 1.1 * (clear.right - clear.left));
});

test("zoomed right out on an upright phone, most of the map's width shows, in the middle", () => {
  const phone = { width: 360, height: 640, insets: NO_INSETS };
  const { left, top, right, bottom } = boundsOf(atlas);
  const far = zoomed(camera, phone, atlas, 1e-6, { x: 10, y: 10 });
  assert.equal(Math.round((100 * phone.width) / ((right - left) * far.zoom)), 75);
  assert.ok(Math.abs(far.y - (top + bottom) / 2) < 1e-6);
});

test("centring allows for panels", () => {
  const point = { x: 7, y: 9 };
  assertNear(toScreen(centred(panelled, point, 20), panelled, point), { x: 350, y: 320 });
});

test("panels that cover everything still leave a clear area", () => {
  const clear = clearArea({ ...open, insets: { top: 500, right: 0, bottom: 500, left: 2000 } });
  assert.ok(clear.right > clear.left && clear.bottom > clear.top);
});

test("the largest map can be seen whole on a phone", () => {
  const [phone, colossal] = [
    { ...open, width: 360 },
    { width: 2000, height: 2000 },
  ];
  const { left, top, right, bottom } = boundsOf(colossal);
  const whole = fitted(phone, colossal, boundsOf(colossal));
  assert.ok(toScreen(whole, phone, { x: left, y: top }).x > -1e-6);
  assert.ok(toScreen(whole, phone, { x: right, y: bottom }).x < 360 + 1e-6);
});

test("fitting one hex goes no closer than usual", () => {
  assert.equal(fitted(open, atlas, { left: 0, top: 0, right: 2, bottom: 2 }).zoom, DEFAULT_ZOOM);
});

test("revealing moves only for a point that is off screen or under a panel", () => {
  const underPanel = toMap(camera, open, { x: 850, y: 300 });
  assert.equal(cameraRevealing(camera, open, underPanel), camera);
  const after = cameraRevealing(camera, panelled, underPanel);
  assert.ok(boxContains(clearArea(panelled), toScreen(after, panelled, underPanel)));
  assert.equal(after.y, camera.y);
  assert.equal(cameraRevealing(after, panelled, underPanel), after);
});

test("the map's edge comes only a little way inside the clear area", () => {
  assert.equal(clampCamera(camera, open, atlas), camera);
  const { left, top, right, bottom } = boundsOf(atlas);
  const southWest = clampCamera({ x: -900, y: 900, zoom: 30 }, open, atlas);
  assertNear(toScreen(southWest, open, { x: left, y: bottom }), { x: 100, y: 540 });
  const northEast = clampCamera({ x: 900, y: -900, zoom: 30 }, panelled, atlas);
  assertNear(toScreen(northEast, panelled, { x: right, y: top }), { x: 630, y: 96 });
  assert.equal(clampCamera(northEast, panelled, atlas), northEast);
});

test("a small map cannot be dragged under a panel", () => {
  const small = { width: 6, height: 5 };
  const held = clampCamera({ x: -900, y: 0, zoom: 30 }, panelled, small);
  const edge = toScreen(held, panelled, { x: boundsOf(small).right, y: 0 }).x;
  assert.ok(edge > 600 && edge < clearArea(panelled).right);
});

test("a glide starts where the camera was and ends exactly on its goal", () => {
  const goal = { x: 3, y: 4, zoom: 11 };
  assert.deepEqual(interpolateCamera(camera, goal, 0), camera);
  assert.deepEqual(interpolateCamera(camera, goal, 1.2), goal);
});

test("after a sheet has closed over the map's edge, a drag moves the map by no more than itself", () => {
  let viewport = { ...open, insets: { ...NO_INSETS, bottom: 300 } };
  const motion = new CameraMotion({
    viewport: () => viewport,
    atlas: () => atlas,
    reducedMotion: () => true,
    moved() {},
    redraw() {},
  });
  motion.jump({ ...camera, y: 1000 });
  const { y } = motion.current;
  viewport = open;
  motion.drag(0, -30);
  assert.equal(motion.current.y, y);
  motion.drag(0, 30);
  assertNear(motion.current, { x: camera.x, y: y - 1 });
});

test("the west edge can be dragged clear of a panel that has yet to open", () => {
  const west = clampCamera({ x: -900, y: 40, zoom: 30 }, panelled, atlas);
  assert.ok(toScreen(west, open, { x: boundsOf(atlas).left, y: 0 }).x > panelled.insets.right);
});
