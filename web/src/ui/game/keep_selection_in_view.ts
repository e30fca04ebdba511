/**
 * Moves the camera to a hex that is asked for and cannot be seen. On a small screen, it also keeps
 * the sheets off the selection and its target. Otherwise the map stays still under the pointer.
 */

import { type Camera, clearArea, type Insets, NO_INSETS } from "../../map/camera.ts";
import { type Box, grown, type Point } from "../../map/geometry.ts";
import type { MapView } from "../../map/map_view.ts";
import type { Tile } from "../../map/scene_types.ts";
import { compact } from "../responsive_layout.ts";
import type { GameModels } from "./game_context.ts";

/** A hex counts as covered if a panel or the screen's edge is within this many pixels of its centre. */
const CLEARANCE = 24;
/** A hex that the camera moves for ends at least this far from them, if the map allows. */
const ROOM = 72;
/** A hex this far into the clear area, as a share of its shorter side, need not be centred. */
const OUTER_SHARE = 0.3;

/**
 * Returns how far the panels cover each side of the map. A panel's CSS property `--covers` names
 * its side.
 */
export function panelInsets(canvas: HTMLCanvasElement): Insets {
  const whole = canvas.getBoundingClientRect();
  const insets = { ...NO_INSETS };
  for (const panel of canvas.parentElement?.children ?? []) {
    const side = getComputedStyle(panel).getPropertyValue("--covers").trim() as keyof Insets;
    const box = panel.getBoundingClientRect();
    if (!(side in insets) || box.height === 0) continue;
    const depths = {
      top: box.bottom - whole.top,
      right: whole.right - box.left,
      bottom: whole.bottom - box.top,
      left: box.right - whole.left,
    };
    insets[side] = Math.max(insets[side], depths[side]);
  }
  return insets;
}

/** Returns the boxes of the panels over the map, measured from the canvas's top left corner. */
export function panelBoxes(canvas: Element): Box[] {
  const { x, y } = canvas.getBoundingClientRect();
  // Previews and hints that follow the mouse come and go, so only a small screen moves for them.
  const panels =
    ".game > .sheet, .game > :not(.prompt) > .sheet, :not([data-layout=roomy]):root .prompt > .sheet";
  return [...document.querySelectorAll(panels)]
    .map((panel) => panel.getBoundingClientRect())
    .filter(({ height }) => height > 0)
    .map(({ left, top, right, bottom }) => ({
      left: left - x,
      top: top - y,
      right: right - x,
      bottom: bottom - y,
    }));
}

const contains = (box: Box, { x, y }: { x: number; y: number }) =>
  x > box.left && x < box.right && y > box.top && y < box.bottom;

const screenOf = (canvas: Element): Box => {
  return { left: 0, top: 0, right: canvas.clientWidth, bottom: canvas.clientHeight };
};

/** Returns a test of whether a point is `margin` pixels clear of the panels and the screen's edge. */
function clearOfPanels(canvas: Element, margin: number): (point: Point) => boolean {
  const covers = panelBoxes(canvas).map((box) => grown(box, margin));
  const screen = grown(screenOf(canvas), -margin);
  return (point) => contains(screen, point) && !covers.some((box) => contains(box, point));
}

/** Moves the camera to a hex, unless it can be seen already. */
export function showIfHidden(
  canvas: HTMLCanvasElement,
  map: MapView,
  tile: Tile,
  middle = false,
): void {
  map.setInsets(panelInsets(canvas));
  if (clearOfPanels(canvas, CLEARANCE)(map.restingPoint(tile))) return;
  map.bringIntoView(tile, middle, clearOfPanels(canvas, ROOM));
}

const isSameCamera = (a: Camera, b: Camera) => a.x === b.x && a.y === b.y && a.zoom === b.zoom;

/**
 * Follows the selection until the returned function is called. If the player has moved the map away
 * from the selection, it stays there until the selection or its target changes.
 */
export function keepSelectionInView(
  canvas: HTMLCanvasElement,
  map: MapView,
  { selection, realmPanel }: GameModels,
): () => void {
  /** The test for the panels as they were at the last check. */
  let isClearAt = clearOfPanels(canvas, CLEARANCE);
  let [changed, request] = [false, 0];
  let lastScroll = selection.scrollTarget.peek();
  /** The hex that was last scrolled to, such as a lesson's. It is kept in view like a target. */
  let scrolledTo: Tile | null = null;
  /** A move for a tall sheet or a far target, which is undone afterwards unless the player pans. */
  let detour: { from: Camera; to: Camera } | null = null;

  const isClear = (tile: Tile) => isClearAt(map.restingPoint(tile));
  const isCentral = (tile: Tile) => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const clear = clearArea({ width, height, insets: panelInsets(canvas) });
    const side = Math.min(clear.right - clear.left, clear.bottom - clear.top);
    return contains(grown(clear, -side * OUTER_SHARE), map.restingPoint(tile));
  };
  const check = () => {
    request = 0;
    const [focus, pinned] = [selection.focus.peek(), selection.pinned.peek()];
    const scroll = selection.scrollTarget.peek();
    const scrolled = scroll !== lastScroll ? (scroll?.tile ?? null) : null;
    lastScroll = scroll;
    if (scrolled !== null || changed) scrolledTo = scrolled;
    const followed = compact.peek() ? [focus, pinned ?? scrolledTo] : [scrolledTo];
    const hexes = realmPanel.sheet.peek() ? [] : followed;
    const wanted = hexes
      .filter((tile) => tile !== null)
      .filter((tile) => changed || tile === scrolled || isClear(tile));
    [changed, isClearAt] = [false, clearOfPanels(canvas, CLEARANCE)];
    map.setInsets(panelInsets(canvas));
    const tall = document.querySelector(".game > .tall:not(.hidden-when-compact)") !== null;
    if (detour && !isSameCamera(detour.to, map.goal)) detour = null;
    if (detour && !tall && (pinned ?? scrolledTo ?? focus) === focus) {
      map.glideTo(detour.from);
      detour = null;
    }
    const from = map.goal;
    if (scrolled !== null && scroll?.evenIfSeen && !isCentral(scrolled)) map.centreOn(scrolled);
    else if (scrolled !== null) showIfHidden(canvas, map, scrolled, scroll?.centred);
    if (wanted.every(isClear)) return;
    map.hold(wanted);
    if (tall || detour || map.goal.zoom < from.zoom)
      detour = { from: detour?.from ?? from, to: map.goal };
  };
  // The check waits one frame, so that the panels have their new size.
  const checkSoon = () => {
    request ||= requestAnimationFrame(check);
  };
  const checkNewHex = () => {
    changed = true;
    checkSoon();
  };

  selection.hexesInView = () => {
    const isSeen = clearOfPanels(canvas, CLEARANCE);
    return (tile) => isSeen(map.restingPoint(tile));
  };

  const sizes = new ResizeObserver(checkSoon);
  const observePanels = () => {
    sizes.disconnect();
    for (const panel of canvas.parentElement?.children ?? []) sizes.observe(panel);
  };
  const additions = new MutationObserver(observePanels);
  additions.observe(canvas.parentElement ?? canvas, { childList: true });
  observePanels();
  const stops = [
    selection.focus.subscribe(checkNewHex),
    selection.pinned.subscribe((tile) => (tile === null ? checkSoon() : checkNewHex())),
    selection.scrollTarget.subscribe(checkSoon),
  ];
  return () => {
    for (const stop of stops) stop();
    sizes.disconnect();
    additions.disconnect();
    cancelAnimationFrame(request);
  };
}
