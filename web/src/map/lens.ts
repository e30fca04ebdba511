/** One frame's view of the map, for whatever is drawn over the ground. Its pen works in CSS pixels. */

import { boxOnMap, type Camera } from "./camera.ts";
import { type Box, centreOf, type Extent, type Point } from "./geometry.ts";
import type { Palette } from "./palette.ts";
import type { Pen } from "./pen.ts";
import type { Tile } from "./scene.ts";
import type { Design, Sprite, Sprites } from "./sprites.ts";

/** Pieces grow in steps of this ratio, so that a zoom does not redraw them all in every frame. */
const SIZE_STEP = 1.07;

export interface Optics {
  pen: Pen;
  canvas: Extent & { ratio: number };
  atlas: Extent;
  camera: Camera;
  palette: Palette;
  sprites: Sprites;
  /** The viewer has asked for reduced motion. */
  calm: boolean;
  /** How many times their usual size names are. */
  lettering?: number;
}

export class Lens {
  readonly pen: Pen;
  readonly atlas: Extent;
  readonly palette: Palette;
  readonly calm: boolean;
  readonly lettering: number;
  readonly zoom: number;
  /** The zoom by which sprites are sized. */
  readonly pieceZoom: number;
  readonly ratio: number;
  readonly screen: Box;
  /** The part of the map that is on screen. */
  readonly shown: Box;
  private readonly sprites: Sprites;

  constructor({ pen, canvas, atlas, camera, palette, sprites, calm, lettering = 1 }: Optics) {
    this.pen = pen;
    this.atlas = atlas;
    this.palette = palette;
    this.calm = calm;
    this.lettering = lettering;
    this.sprites = sprites;
    this.zoom = camera.zoom;
    this.pieceZoom = SIZE_STEP ** Math.round(Math.log(camera.zoom) / Math.log(SIZE_STEP));
    this.ratio = canvas.ratio;
    this.screen = { left: 0, top: 0, right: canvas.width, bottom: canvas.height };
    this.shown = boxOnMap(camera, canvas, this.screen);
    pen.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    pen.lineJoin = pen.lineCap = "round";
  }

  /** Where a point of the map is on screen. It moves by whole device pixels, as the ground does. */
  project({ x, y }: Point): Point {
    const { zoom, ratio, shown } = this;
    return {
      x: x * zoom - Math.round(shown.left * zoom * ratio) / ratio,
      y: y * zoom - Math.round(shown.top * zoom * ratio) / ratio,
    };
  }

  centre(tile: Tile): Point {
    return this.project(centreOf(this.atlas, tile));
  }

  /** Whether a screen point is on the canvas, or within `margin` of it. */
  sees({ x, y }: Point, margin: number): boolean {
    const { right, bottom } = this.screen;
    return x > -margin && y > -margin && x < right + margin && y < bottom + margin;
  }

  /** The sprite named `key`. `design` is asked for its extent and drawing only if it is new. */
  sprite(key: string, design: Design): Sprite {
    return this.sized(key, 1, design);
  }

  /** A sprite that grows with the zoom. `design` is for `size`, which `key` leaves out. */
  sized(key: string, size: number, design: Design): Sprite {
    return this.sprites.get(key, size, this.ratio, design);
  }

  /** Draws a sprite on whole device pixels, which keeps it crisp. */
  stamp({ canvas, box, stretch }: Sprite, at: Point, opacity = 1): void {
    const { pen, ratio } = this;
    const x = Math.round((at.x + box.left) * ratio) / ratio;
    const y = Math.round((at.y + box.top) * ratio) / ratio;
    pen.globalAlpha = opacity;
    pen.drawImage(
      canvas,
      x,
      y,
      (canvas.width * stretch) / ratio,
      (canvas.height * stretch) / ratio,
    );
    pen.globalAlpha = 1;
  }

  measure(text: string, font: string): number {
    this.pen.font = font;
    return this.pen.measureText(text).width;
  }
}
