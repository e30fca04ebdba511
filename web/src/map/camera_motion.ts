/** Moves the map's camera, at once or in a glide, and keeps it over the map. */

import {
  type Camera,
  cameraHolding,
  cameraOverMap,
  cameraRevealing,
  centred,
  clampCamera,
  clearArea,
  DEFAULT_ZOOM,
  fitted,
  interpolateCamera,
  panned,
  toScreen,
  type Viewport,
  zoomed,
} from "./camera.ts";
import {
  boundsOf,
  boxAround,
  centreOf,
  clamp,
  grown,
  middleOf,
  type Point,
  type Size,
} from "./geometry.ts";
import { TOWN_ZOOM } from "./marks/cities/name_plates.ts";
import type { Tile } from "./scene_types.ts";

/** What the camera needs from the map that it moves over. */
export interface CameraSurroundings {
  viewport(): Viewport;
  /** Undefined until there is a scene. */
  atlas(): Size | undefined;
  reducedMotion(): boolean;
  /** The camera has moved. */
  moved(): void;
  /** A frame must be drawn. */
  redraw(): void;
}

const GLIDE_MS = 380;
/** The room left around the hexes that `fit` shows, in map units. */
const FIT_MARGIN = 2.5;
/** The room left around the hexes that `hold` shows, in CSS pixels. */
const HOLD_MARGIN = 48;
/** `glideToShow` goes no closer than this. */
const SHOW_ZOOM = 54;

const boxOfTiles = (atlas: Size, tiles: readonly Tile[]) =>
  boxAround(tiles.map((tile) => centreOf(atlas, tile)));

export class CameraMotion {
  private readonly map: CameraSurroundings;
  private camera: Camera = { x: 0, y: 0, zoom: DEFAULT_ZOOM };
  /** False until the camera has been set for the first time. */
  private aimed = false;
  private glide: { from: Camera; to: Camera; start: number } | null = null;
  private zoomedAt = -Infinity;

  constructor(map: CameraSurroundings) {
    this.map = map;
  }

  get current(): Camera {
    return this.camera;
  }

  /** The camera at the end of the current glide, or the current camera if there is no glide. */
  get goal(): Camera {
    return this.glide?.to ?? this.camera;
  }

  get isGliding(): boolean {
    return this.glide !== null;
  }

  get msSinceZoom(): number {
    return performance.now() - this.zoomedAt;
  }

  jump(camera: Camera): void {
    this.glide = null;
    this.move(this.allowed(camera));
    this.map.redraw();
  }

  /**
   * Follows a drag. If a panel has closed and left the camera past its limit, the camera
   * is not pulled back, and can go no further out.
   */
  drag(dx: number, dy: number): void {
    const [now, camera] = [this.camera, panned(this.camera, -dx, -dy)];
    const held = this.allowed(camera);
    const along = (axis: "x" | "y") =>
      clamp(camera[axis], Math.min(held[axis], now[axis]), Math.max(held[axis], now[axis]));
    this.glide = null;
    this.move(held.zoom === now.zoom ? { ...held, x: along("x"), y: along("y") } : held);
    this.map.redraw();
  }

  glideTo(camera: Camera): void {
    if (this.map.reducedMotion()) this.jump(camera);
    else this.glide = { from: this.camera, to: this.allowed(camera), start: performance.now() };
    this.map.redraw();
  }

  /** Moves the camera to where its glide has come by now. */
  advance(): void {
    if (!this.glide) return;
    const share = (performance.now() - this.glide.start) / GLIDE_MS;
    this.move(interpolateCamera(this.glide.from, this.glide.to, share));
    if (share >= 1) this.glide = null;
  }

  /** Brings the camera over a new map. If it was never set, it shows the whole map. */
  enterMap(atlas: Size): void {
    const whole = fitted(this.map.viewport(), atlas, grown(boundsOf(atlas), 1));
    this.jump(this.aimed ? this.camera : whole);
  }

  /** Glides back over the map, if a panel that has closed was hiding the space beyond its edge. */
  returnToMap(): void {
    if (this.allowed(this.goal) !== this.goal) this.glideTo(this.goal);
  }

  centreOn(tile: Tile, animate: boolean): void {
    const atlas = this.map.atlas();
    if (!atlas) return;
    const camera = centred(this.map.viewport(), centreOf(atlas, tile), this.goal.zoom);
    if (animate) this.glideTo(camera);
    else this.jump(camera);
  }

  /** Pans only if the hex is off screen or under a panel. */
  reveal(tile: Tile): void {
    const atlas = this.map.atlas();
    if (!atlas) return;
    const camera = cameraRevealing(this.goal, this.map.viewport(), centreOf(atlas, tile));
    if (camera !== this.goal) this.glideTo(camera);
  }

  /**
   * Brings a hex into view, or to the `middle`. It stops short of that to keep the map under the
   * screen, as long as the hex ends at a point that `isClear`.
   */
  bringIntoView(tile: Tile, middle: boolean, isClear: (point: Point) => boolean): void {
    const [atlas, viewport] = [this.map.atlas(), this.map.viewport()];
    if (!atlas) return;
    const point = centreOf(atlas, tile);
    const wanted = middle
      ? centred(viewport, point, this.goal.zoom)
      : cameraRevealing(this.goal, viewport, point);
    const shows = (camera: Camera) => isClear(toScreen(camera, viewport, point));
    this.glideTo(cameraOverMap(this.allowed(wanted), viewport, atlas, shows));
  }

  /** Moves as little as it can to show all of `tiles`. */
  hold(tiles: readonly Tile[]): void {
    const atlas = this.map.atlas();
    if (!atlas) return;
    this.glideTo(
      cameraHolding(this.goal, this.map.viewport(), boxOfTiles(atlas, tiles), HOLD_MARGIN),
    );
  }

  /**
   * Zooms to show all of `tiles`. If `near`, it does not zoom out so far that cities lose their
   * buildings.
   */
  fit(tiles: readonly Tile[], near: boolean): void {
    const [atlas, viewport] = [this.map.atlas(), this.map.viewport()];
    if (!atlas || tiles.length === 0) return;
    const box = boxOfTiles(atlas, tiles);
    const { zoom } = fitted(viewport, atlas, grown(box, FIT_MARGIN));
    const bounded = near ? Math.max(zoom, TOWN_ZOOM + 1) : Math.min(zoom, DEFAULT_ZOOM);
    this.jump(centred(viewport, middleOf(box), bounded));
  }

  /** Glides until `tiles`, with `margin` map units around them, fill the clear area. */
  glideToShow(tiles: readonly Tile[], margin: number): void {
    const atlas = this.map.atlas();
    if (!atlas) return;
    const box = grown(boxOfTiles(atlas, tiles), margin);
    this.glideTo(fitted(this.map.viewport(), atlas, box, SHOW_ZOOM));
  }

  /** Zooms about the middle of the clear area. */
  zoomBy(factor: number): void {
    const [atlas, viewport] = [this.map.atlas(), this.map.viewport()];
    if (!atlas) return;
    this.glideTo(zoomed(this.goal, viewport, atlas, factor, middleOf(clearArea(viewport))));
  }

  /** Moves by CSS pixels: positive `dx` looks further east, and `dy` further south. */
  panBy(dx: number, dy: number): void {
    this.glideTo(panned(this.goal, dx, dy));
  }

  private allowed(camera: Camera): Camera {
    const atlas = this.map.atlas();
    return atlas ? clampCamera(camera, this.map.viewport(), atlas) : camera;
  }

  private move(camera: Camera): void {
    if (camera.zoom !== this.camera.zoom) this.zoomedAt = performance.now();
    this.camera = camera;
    this.aimed = true;
    this.map.moved();
  }
}
