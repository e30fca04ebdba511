/**
 * The camera: which part of the map is on screen. Cameras are immutable, so each function returns a
 * new one.
 */

import { type Box, boundsOf, clamp, middleOf, type Point, type Size } from "./geometry.ts";

/** `x` and `y` are the map point at the middle of the canvas. `zoom` is CSS pixels per map unit. */
export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

/** How far panels cover each side of the canvas, in CSS pixels. */
export interface Insets {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export interface Viewport extends Size {
  insets: Insets;
}

export const NO_INSETS: Insets = { top: 0, right: 0, bottom: 0, left: 0 };
export const DEFAULT_ZOOM = 38;
export const CLOSEST_ZOOM = 84;
/** Every map can be zoomed out at least this far, however small it is. */
const OVERVIEW_ZOOM = 21;
/** Zoomed right out, at least this share of the map's length shows. The rim is mostly ocean. */
const LEAST_SHARE_SHOWN = 0.75;
/** Within this factor of the farthest zoom, zooming out also moves the map to fill the window. */
const FILLING_FROM = 2;
/**
 * The uncovered area is treated as at least this share of the canvas, however large the panels are.
 */
const MIN_CLEAR_SHARE = 0.2;

/** How far the map's edge can come inside the clear area: a share of it, or at least these pixels. */
const EDGE_ROOM = { share: 0.1, pixels: 48 };

/** `cameraOverMap` tries this many positions along each axis. */
const OVER_MAP_STEPS = 8;

export function toScreen(camera: Camera, canvas: Size, point: Point): Point {
  return {
    x: (point.x - camera.x) * camera.zoom + canvas.width / 2,
    y: (point.y - camera.y) * camera.zoom + canvas.height / 2,
  };
}

export function toMap(camera: Camera, canvas: Size, point: Point): Point {
  return {
    x: (point.x - canvas.width / 2) / camera.zoom + camera.x,
    y: (point.y - canvas.height / 2) / camera.zoom + camera.y,
  };
}

/** The part of the map under a box on the screen. */
export function boxOnMap(camera: Camera, canvas: Size, box: Box): Box {
  const from = toMap(camera, canvas, { x: box.left, y: box.top });
  const to = toMap(camera, canvas, { x: box.right, y: box.bottom });
  return { left: from.x, top: from.y, right: to.x, bottom: to.y };
}

/** The part of the canvas that no panel covers. */
export function clearArea({ width, height, insets }: Viewport): Box {
  const allowed = (side: number, covered: number) =>
    covered > 0 ? Math.min(1, (side * (1 - MIN_CLEAR_SHARE)) / covered) : 1;
  const across = allowed(width, insets.left + insets.right);
  const down = allowed(height, insets.top + insets.bottom);
  return {
    left: insets.left * across,
    top: insets.top * down,
    right: width - insets.right * across,
    bottom: height - insets.bottom * down,
  };
}

/** Returns the camera that shows the map's `point` at the position `screen`. */
export function cameraPinning(canvas: Size, point: Point, screen: Point, zoom: number): Camera {
  return {
    x: point.x - (screen.x - canvas.width / 2) / zoom,
    y: point.y - (screen.y - canvas.height / 2) / zoom,
    zoom,
  };
}

export function centred(viewport: Viewport, point: Point, zoom: number): Camera {
  return cameraPinning(viewport, point, middleOf(clearArea(viewport)), zoom);
}

/** Moves the camera by screen pixels: positive `dx` looks further east. */
export function panned(camera: Camera, dx: number, dy: number): Camera {
  return { x: camera.x + dx / camera.zoom, y: camera.y + dy / camera.zoom, zoom: camera.zoom };
}

/** Returns the zooms at which `box` is as wide as the clear area, and as high. */
function zoomsToSpan(viewport: Viewport, box: Box): [number, number] {
  const clear = clearArea(viewport);
  return [
    (clear.right - clear.left) / (box.right - box.left),
    (clear.bottom - clear.top) / (box.bottom - box.top),
  ];
}

const zoomToHold = (viewport: Viewport, box: Box) => Math.min(...zoomsToSpan(viewport, box));

function allowedZoom(viewport: Viewport, atlas: Size, zoom: number): number {
  const whole = zoomToHold(viewport, boundsOf(atlas));
  return clamp(zoom, Math.min(whole, OVERVIEW_ZOOM), CLOSEST_ZOOM);
}

/** Returns the zoom at which the map just fills the canvas, unless that would crop too much. */
function farthestZoom(viewport: Viewport, atlas: Size): number {
  const spans = zoomsToSpan({ ...viewport, insets: NO_INSETS }, boundsOf(atlas));
  return Math.min(Math.max(...spans), Math.min(...spans) / LEAST_SHARE_SHOWN, OVERVIEW_ZOOM);
}

/**
 * Pans so that no more than `slack` (0 to 1) of the canvas is off the map on any side. A map that
 * is too small for that goes as near to the middle of the clear area as the canvas allows.
 */
function filling(camera: Camera, viewport: Viewport, atlas: Size, slack: number): Camera {
  const map = boundsOf(atlas);
  const shown = boxOnMap(camera, viewport, clearArea({ ...viewport, insets: NO_INSETS }));
  const middle = centred(viewport, middleOf(map), camera.zoom);
  const shift = (from: number, to: number, least: number, most: number, centring: number) => {
    const [low, high] = [least - from - slack * (to - from), most - to + slack * (to - from)];
    return low > high ? clamp(centring, high, low) : clamp(0, low, high);
  };
  return {
    x: camera.x + shift(shown.left, shown.right, map.left, map.right, middle.x - camera.x),
    y: camera.y + shift(shown.top, shown.bottom, map.top, map.bottom, middle.y - camera.y),
    zoom: camera.zoom,
  };
}

/**
 * Zooms within the limits. The map point under `anchor` stays in place, except that the last part
 * of zooming out brings the map to fill the canvas.
 */
export function zoomed(
  camera: Camera,
  viewport: Viewport,
  atlas: Size,
  factor: number,
  anchor: Point,
): Camera {
  const farthest = farthestZoom(viewport, atlas);
  const zoom = clamp(camera.zoom * factor, Math.min(farthest, camera.zoom), CLOSEST_ZOOM);
  const pinned = cameraPinning(viewport, toMap(camera, viewport, anchor), anchor, zoom);
  const slack = Math.max(0, zoom / farthest - 1) / (FILLING_FROM - 1);
  return factor < 1 && slack < 1 ? filling(pinned, viewport, atlas, slack / 2) : pinned;
}

/** Returns a camera that shows all of `box` in the clear area, no closer than `closest`. */
export function fitted(viewport: Viewport, atlas: Size, box: Box, closest = DEFAULT_ZOOM): Camera {
  const zoom = Math.min(closest, zoomToHold(viewport, box));
  return centred(viewport, middleOf(box), allowedZoom(viewport, atlas, zoom));
}

/**
 * Pans just enough to bring `point` well inside the clear area. Returns `camera` itself if no pan
 * is needed.
 */
export function cameraRevealing(camera: Camera, viewport: Viewport, point: Point): Camera {
  const clear = clearArea(viewport);
  const { x, y } = toScreen(camera, viewport, point);
  const excess = (value: number, from: number, to: number, hexes: number) => {
    const margin = Math.min(hexes * Math.max(camera.zoom, DEFAULT_ZOOM), (to - from) / 2);
    return value - clamp(value, from + margin, to - margin);
  };
  const across = (hexes: number) => excess(x, clear.left, clear.right, hexes);
  const down = (hexes: number) => excess(y, clear.top, clear.bottom, hexes);
  return across(1.5) === 0 && down(1.5) === 0 ? camera : panned(camera, across(3), down(3));
}

/**
 * Returns the camera nearest to `wanted` that shows least of the space beyond the map's edge, while
 * `accepts` holds. Panels cover only the corners of a large screen, so that is often none.
 */
export function cameraOverMap(
  wanted: Camera,
  viewport: Viewport,
  atlas: Size,
  accepts: (camera: Camera) => boolean,
): Camera {
  const full = filling(wanted, viewport, atlas, 0);
  const shares = Array.from({ length: OVER_MAP_STEPS + 1 }, (_, step) => step / OVER_MAP_STEPS);
  const tried = shares.flatMap((across) =>
    shares.map((down) => {
      const [dx, dy] = [(wanted.x - full.x) * across, (wanted.y - full.y) * down];
      const camera = { x: full.x + dx, y: full.y + dy, zoom: wanted.zoom };
      return { camera: clampCamera(camera, viewport, atlas), blank: Math.abs(dx) + Math.abs(dy) };
    }),
  );
  return (
    tried.sort((a, b) => a.blank - b.blank).find(({ camera }) => accepts(camera))?.camera ?? wanted
  );
}

/**
 * Pans just enough to bring all of `box` inside the clear area, and zooms out only if it does not
 * fit. The margin is in CSS pixels.
 */
export function cameraHolding(
  camera: Camera,
  viewport: Viewport,
  box: Box,
  margin: number,
): Camera {
  const clear = clearArea(viewport);
  const room = (from: number, to: number) => Math.max(1, to - from - 2 * margin);
  const zoom = Math.min(
    camera.zoom,
    room(clear.left, clear.right) / (box.right - box.left),
    room(clear.top, clear.bottom) / (box.bottom - box.top),
  );
  const at = toScreen(camera, viewport, middleOf(box));
  const held = (value: number, from: number, to: number, length: number) => {
    const half = Math.min((length * zoom) / 2 + margin, (to - from) / 2);
    return clamp(value, from + half, to - half);
  };
  const x = held(at.x, clear.left, clear.right, box.right - box.left);
  const y = held(at.y, clear.top, clear.bottom, box.bottom - box.top);
  return cameraPinning(viewport, middleOf(box), { x, y }, zoom);
}

/**
 * Keeps the zoom within its limits, and lets the map's edge come only far enough in for a hex on it
 * to be clear of the panels. A map that is smaller than the clear area stays inside it.
 */
export function clampCamera(camera: Camera, viewport: Viewport, atlas: Size): Camera {
  const [map, clear] = [boundsOf(atlas), clearArea(viewport)];
  const zoom = allowedZoom(viewport, atlas, camera.zoom);
  const middle = toMap(camera, viewport, middleOf(clear));
  const limits = (least: number, most: number, length: number) => {
    const half = Math.max(0, length / 2 - Math.max(EDGE_ROOM.pixels, EDGE_ROOM.share * length));
    const ends = [least + half / zoom, most - half / zoom];
    return [Math.min(...ends), Math.max(...ends)] as const;
  };
  // The selection's panel comes and goes on the left, and is about as wide as those on the right.
  const spare = Math.max(0, viewport.insets.right - viewport.insets.left);
  const [west, east] = limits(map.left, map.right, clear.right - clear.left);
  const [withPanel] = limits(map.left, map.right, Math.max(0, clear.right - clear.left - spare));
  const x = clamp(middle.x, Math.min(west, withPanel - spare / 2 / zoom), east);
  const y = clamp(middle.y, ...limits(map.top, map.bottom, clear.bottom - clear.top));
  const within = Math.hypot(x - middle.x, y - middle.y) < 1e-9 && zoom === camera.zoom;
  return within ? camera : centred(viewport, { x, y }, zoom);
}

/** Returns the camera at `share` (0 to 1) of an eased move from `from` to `to`. */
export function interpolateCamera(from: Camera, to: Camera, share: number): Camera {
  if (share >= 1) return to;
  const eased = 1 - (1 - share) ** 3;
  return {
    x: from.x + (to.x - from.x) * eased,
    y: from.y + (to.y - from.y) * eased,
    zoom: from.zoom * (to.zoom / from.zoom) ** eased,
  };
}
