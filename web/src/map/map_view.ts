/**
 * The interactive map: reports taps and hovers, passes drags and zooms to the camera, and decides
 * when a frame is drawn.
 */

import {
  boxOnMap,
  type Camera,
  centred,
  clearArea,
  type Insets,
  NO_INSETS,
  toMap,
  toScreen,
  type Viewport,
  zoomed,
} from "./camera.ts";
import { CameraMotion } from "./camera_motion.ts";
import { type Context2D, contextOf, matchScreen } from "./drawing/canvas.ts";
import { PALETTES, type Theme } from "./drawing/palette.ts";
import { type Box, centreOf, type Point, tilesIn } from "./geometry.ts";
import {
  type GestureListener,
  type Gestures,
  type StrokeListener,
  type TapDetail,
  watchGestures,
} from "./gestures.ts";
import { flagAt, type Hit, hitTest, NO_HIT } from "./hit_testing.ts";
import { Minimap } from "./minimap.ts";
import { type MapAppearance, SceneRenderer } from "./scene_renderer.ts";
import type { Scene, Tile } from "./scene_types.ts";

export type { Camera, Insets, TapDetail, Theme };

export interface MapListener {
  /** `counter` is the number of the unit or Contact whose counter was hit, if one was. */
  tap(tile: Tile, detail: TapDetail, counter: number | null, point: Point): void;
  /** The mouse is over another hex or counter, or none. */
  hover(tile: Tile | null, counter: number | null): void;
  /**
   * A Formation's flag was tapped. Unless this returns true, the tap also goes to the hex below.
   */
  flag?(formation: number, detail: TapDetail): boolean;
  box(tiles: Tile[]): void;
  /** Returns how far panels cover the map now. It is asked as the player starts to zoom. */
  insets?(): Insets;
  /** The camera, the canvas's size or its clear area has changed. Called at most once a frame. */
  moved(): void;
}

/** The ground is repainted at full sharpness once the zoom has not changed for this long. */
const SETTLE_MS = 140;
/** A second tap this soon and this near is on the same hex, even if the camera has moved. */
const DOUBLE_TAP = { ms: 500, pixels: 20 };

export class MapView {
  private readonly canvas: HTMLCanvasElement;
  private readonly ctx: Context2D;
  private readonly listener: MapListener;
  private readonly gestures: Gestures;
  private readonly listening = new AbortController();
  private readonly resizes: ResizeObserver;
  private renderer: SceneRenderer | null = null;
  private minimap: Minimap | null = null;
  private appearance: MapAppearance = { theme: "light", reducedMotion: false, textScale: 1 };
  private viewport: Viewport = { width: 800, height: 600, insets: NO_INSETS };
  private ratio = 1;
  private readonly motion = new CameraMotion({
    viewport: () => this.viewport,
    atlas: () => this.renderer?.scene.atlas,
    reducedMotion: () => this.appearance.reducedMotion,
    moved: () => {
      this.hasMoved = true;
    },
    redraw: () => this.redraw(),
  });
  private hasMoved = false;
  private hovered = NO_HIT;
  private lastTouch: { at: Point; time: number; hit: Hit } | null = null;
  private selectionBox: Box | null = null;
  private frameRequest = 0;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** The canvas must get its size from CSS. */
  constructor(canvas: HTMLCanvasElement, listener: MapListener) {
    this.canvas = canvas;
    this.ctx = contextOf(canvas);
    this.listener = listener;
    const { signal } = this.listening;
    this.gestures = watchGestures(canvas, this.gestureListener(), signal);
    document.fonts.addEventListener("loadingdone", () => this.redrawSprites(), { signal });
    canvas.addEventListener("contextrestored", () => this.repaint(), { signal });
    this.watchPixelRatio();
    // Resizing wipes a canvas, so it is drawn again before the browser shows it.
    this.resizes = new ResizeObserver(() => this.measure() && this.draw());
    this.resizes.observe(canvas);
    this.measure();
  }

  setScene(scene: Scene): void {
    const isOtherMap = this.renderer?.setScene(scene) ?? true;
    this.renderer ??= new SceneRenderer(this.ctx, scene);
    if (isOtherMap) this.motion.enterMap(scene.atlas);
    this.redraw();
  }

  setAppearance(appearance: MapAppearance): void {
    const { theme } = this.appearance;
    this.appearance = appearance;
    if (theme === appearance.theme) this.redraw();
    else this.repaint();
  }

  /**
   * Sets how far panels cover the map. The camera does not move now, but later moves take them into
   * account.
   */
  setInsets(insets: Insets): void {
    if (JSON.stringify(insets) === JSON.stringify(this.viewport.insets)) return;
    this.viewport = { ...this.viewport, insets: { ...insets } };
    this.hasMoved = true;
    this.redraw();
  }

  /** The part of the canvas that no panel covers. */
  get clearArea(): Box {
    return clearArea(this.viewport);
  }

  returnToMap(): void {
    this.motion.returnToMap();
  }

  /** While on, a plain drag draws the selection box. Two fingers and the wheel still move the map. */
  setBoxing(on: boolean): void {
    this.gestures.plainDragBoxes = on;
  }

  /**
   * While a listener is set, a drag reports the hexes that it crosses. Two fingers and the wheel
   * still move the map.
   */
  setTileStrokeListener(listener: StrokeListener<Tile | null> | null): void {
    this.gestures.strokeListener =
      listener && ((at, phase, shift) => listener(this.hitAt(at).tile, phase, shift));
  }

  /** Like `setTileStrokeListener`, but reports map points instead of hexes. */
  setPointStrokeListener(listener: StrokeListener<Point> | null): void {
    this.gestures.strokeListener =
      listener && ((at, phase, shift) => listener(this.onMap(at), phase, shift));
  }

  get camera(): Camera {
    return { ...this.motion.current };
  }

  /** An invalid camera, such as one from a damaged save, is ignored. */
  set camera({ x, y, zoom }: Camera) {
    if ([x, y, zoom].every(Number.isFinite) && zoom > 0) this.motion.jump({ x, y, zoom });
  }

  centreOn(tile: Tile, animate = true): void {
    this.motion.centreOn(tile, animate);
  }

  reveal(tile: Tile): void {
    this.motion.reveal(tile);
  }

  bringIntoView(tile: Tile, middle: boolean, isClear: (point: Point) => boolean): void {
    this.motion.bringIntoView(tile, middle, isClear);
  }

  hold(tiles: readonly Tile[]): void {
    this.motion.hold(tiles);
  }

  fit(tiles: readonly Tile[], near = true): void {
    this.motion.fit(tiles, near);
  }

  glideTo(camera: Camera): void {
    this.motion.glideTo(camera);
  }

  glideToShow(tiles: readonly Tile[], margin: number): void {
    this.motion.glideToShow(tiles, margin);
  }

  zoomBy(factor: number): void {
    if (this.renderer) this.refreshInsets();
    this.motion.zoomBy(factor);
  }

  panBy(dx: number, dy: number): void {
    this.motion.panBy(dx, dy);
  }

  /** A hex's centre, in CSS pixels from the canvas's top left corner. */
  screenPoint(tile: Tile): Point {
    const point = this.renderer ? centreOf(this.renderer.scene.atlas, tile) : this.motion.current;
    return toScreen(this.motion.current, this.viewport, point);
  }

  /** Like `screenPoint`, but for when the camera has come to rest. */
  restingPoint(tile: Tile): Point {
    const point = this.renderer ? centreOf(this.renderer.scene.atlas, tile) : this.goal;
    return toScreen(this.goal, this.viewport, point);
  }

  /** The canvas must get its size from CSS. */
  attachMinimap(canvas: HTMLCanvasElement | null): void {
    this.minimap?.dispose();
    const goTo = (point: Point) =>
      this.motion.jump(centred(this.viewport, point, this.motion.current.zoom));
    this.minimap = canvas && new Minimap(canvas, goTo, () => this.redraw());
    this.redraw();
  }

  dispose(): void {
    this.listening.abort();
    this.resizes.disconnect();
    this.minimap?.dispose();
    this.renderer?.clear();
    this.renderer = this.minimap = null;
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.idleTimer);
  }

  /** The camera at the end of the current glide, or the current camera if there is no glide. */
  get goal(): Camera {
    return this.motion.goal;
  }

  private refreshInsets(): void {
    this.setInsets(this.listener.insets?.() ?? this.viewport.insets);
  }

  private onMap(point: Point): Point {
    return toMap(this.motion.current, this.viewport, point);
  }

  private hitAt(point: Point): Hit {
    if (!this.renderer) return NO_HIT;
    const { scene, targets } = this.renderer;
    return hitTest(point, scene, targets, this.motion.current, this.viewport);
  }

  private flagAt(point: Point): number | null {
    return this.renderer && flagAt(point, this.renderer.targets);
  }

  private touchedAt(at: Point): Hit {
    const [last, time] = [this.lastTouch, performance.now()];
    const again =
      last &&
      time - last.time < DOUBLE_TAP.ms &&
      Math.hypot(at.x - last.at.x, at.y - last.at.y) < DOUBLE_TAP.pixels;
    this.lastTouch = { at, time, hit: again ? last.hit : this.hitAt(at) };
    return this.lastTouch.hit;
  }

  private gestureListener(): GestureListener {
    return {
      tap: (at, detail) => {
        const { tile, counter } = detail.touch ? this.touchedAt(at) : this.hitAt(at);
        const flag = this.flagAt(at);
        if (flag !== null && counter === null && this.listener.flag?.(flag, detail)) return;
        if (tile !== null) this.listener.tap(tile, detail, counter, this.onMap(at));
      },
      hover: (at) => {
        let hit = at ? this.hitAt(at) : NO_HIT;
        // A click on a flag selects, so no order is previewed for the hex under it.
        if (at && hit.counter === null && this.flagAt(at) !== null) hit = NO_HIT;
        if (hit.tile === this.hovered.tile && hit.counter === this.hovered.counter) return;
        this.hovered = hit;
        this.listener.hover(hit.tile, hit.counter);
      },
      drag: (dx, dy) => {
        this.lastTouch = null;
        this.motion.drag(dx, dy);
      },
      zoom: (factor, about) => {
        const atlas = this.renderer?.scene.atlas;
        if (this.motion.msSinceZoom > SETTLE_MS) this.refreshInsets();
        if (atlas)
          this.motion.jump(zoomed(this.motion.current, this.viewport, atlas, factor, about));
      },
      boxing: (box) => {
        this.selectionBox = box;
        this.redraw();
      },
      boxed: (box) => {
        const atlas = this.renderer?.scene.atlas;
        if (atlas)
          this.listener.box(tilesIn(atlas, boxOnMap(this.motion.current, this.viewport, box)));
      },
    };
  }

  private watchPixelRatio(): void {
    const changed = () => {
      this.measure();
      this.redraw();
      this.watchPixelRatio();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", changed, { once: true, signal: this.listening.signal });
  }

  /** Fits the canvas's pixels to its place in the page, and returns whether they changed. */
  private measure(): boolean {
    const size = matchScreen(this.canvas);
    if (!size) return false;
    const { width, height, ratio } = size;
    if (width === this.viewport.width && height === this.viewport.height && ratio === this.ratio) {
      return false;
    }
    if (ratio !== this.ratio) this.renderer?.clearSprites();
    this.viewport = { ...this.viewport, width, height };
    this.ratio = ratio;
    this.hasMoved = true;
    return true;
  }

  private redrawSprites(): void {
    this.renderer?.clearSprites();
    this.redraw();
  }

  private repaint(): void {
    this.renderer?.clear();
    this.redraw();
  }

  private redraw(): void {
    if (this.frameRequest || this.listening.signal.aborted) return;
    this.frameRequest = requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.idleTimer);
    this.frameRequest = 0;
    if (!this.renderer) return;
    const { scene, groundModel } = this.renderer;
    this.motion.advance();
    const zooming = this.motion.msSinceZoom < SETTLE_MS;
    const { viewport, appearance, selectionBox } = this;
    const camera = this.motion.current;
    const canvas = { ...viewport, ratio: this.ratio };
    const complete = this.renderer.draw({ camera, canvas, appearance, zooming, selectionBox });
    const palette = PALETTES[appearance.theme];
    this.minimap?.draw(
      scene,
      groundModel,
      palette,
      boxOnMap(camera, viewport, clearArea(viewport)),
    );

    if (!complete || this.motion.isGliding) this.redraw();
    else if (zooming) this.idleTimer = setTimeout(() => this.redraw(), SETTLE_MS);
    else this.paintAheadAfter(SETTLE_MS);
    if (this.hasMoved) {
      this.hasMoved = false;
      this.listener.moved();
    }
  }

  private paintAheadAfter(delay: number): void {
    const paint = () => this.renderer?.paintAhead() && this.paintAheadAfter(8);
    this.idleTimer = setTimeout(paint, delay);
  }
}
