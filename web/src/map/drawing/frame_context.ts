/**
 * The state that one frame needs to draw marks over the ground. Its context draws in CSS pixels.
 */

import { boxOnMap, type Camera, clearArea, type Insets, NO_INSETS } from "../camera.ts";
import {
  type Box,
  boxContains,
  centreOf,
  grown,
  overlap,
  type Point,
  type Size,
} from "../geometry.ts";
import type { Tile } from "../scene_types.ts";
import type { Context2D } from "./canvas.ts";
import type { Palette } from "./palette.ts";
import type { Sprite, SpriteCache, SpriteDesign } from "./sprite_cache.ts";

/**
 * Sprite sizes change in steps of this ratio, so that a zoom does not redraw every sprite in every
 * frame.
 */
const SIZE_STEP = 1.07;

export interface FrameOptions {
  ctx: Context2D;
  canvas: Size & { ratio: number; insets?: Insets };
  atlas: Size;
  camera: Camera;
  palette: Palette;
  sprites: SpriteCache;
  /** The player has asked for reduced motion. */
  reducedMotion: boolean;
  /** The factor by which names are enlarged. */
  textScale?: number;
}

export class FrameContext {
  readonly ctx: Context2D;
  readonly atlas: Size;
  readonly palette: Palette;
  readonly reducedMotion: boolean;
  readonly textScale: number;
  readonly zoom: number;
  /** The zoom by which sprites are sized. */
  readonly spriteZoom: number;
  readonly ratio: number;
  readonly screen: Box;
  /** The part of the screen that no panel covers. */
  readonly labelArea: Box;
  /** The part of the map that is on screen. */
  readonly shown: Box;
  private readonly sprites: SpriteCache;

  private clip: Box | null = null;

  constructor({
    ctx,
    canvas,
    atlas,
    camera,
    palette,
    sprites,
    reducedMotion,
    textScale = 1,
  }: FrameOptions) {
    this.ctx = ctx;
    this.atlas = atlas;
    this.palette = palette;
    this.reducedMotion = reducedMotion;
    this.textScale = textScale;
    this.sprites = sprites;
    this.zoom = camera.zoom;
    this.spriteZoom = SIZE_STEP ** Math.round(Math.log(camera.zoom) / Math.log(SIZE_STEP));
    this.ratio = canvas.ratio;
    this.screen = { left: 0, top: 0, right: canvas.width, bottom: canvas.height };
    this.labelArea = clearArea({ insets: NO_INSETS, ...canvas });
    this.shown = boxOnMap(camera, canvas, this.screen);
    ctx.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    ctx.lineJoin = ctx.lineCap = "round";
  }

  /**
   * Returns the screen position of a map point. The offset is rounded to device pixels, as the
   * ground's is.
   */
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
  isOnScreen({ x, y }: Point, margin: number): boolean {
    const { right, bottom } = this.screen;
    return x > -margin && y > -margin && x < right + margin && y < bottom + margin;
  }

  /** Draws only inside a box on the screen, for the rest of the frame. */
  clipTo({ left, top, right, bottom }: Box): void {
    const { ctx, ratio } = this;
    // One rectangle of whole device pixels is the quickest kind of clip.
    const snapped = (length: number) => Math.round(length * ratio) / ratio;
    ctx.beginPath();
    ctx.rect(snapped(left), snapped(top), snapped(right - left), snapped(bottom - top));
    ctx.clip();
    this.clip = { left, top, right, bottom };
  }

  /** Whether a mark that reaches `margin` from a screen point can change a pixel of this frame. */
  isInClip(point: Point, margin: number): boolean {
    return !this.clip || boxContains(grown(this.clip, margin), point);
  }

  /** Whether a mark that lies in a box on the screen can change a pixel of this frame. */
  showsPartOf(box: Box): boolean {
    return overlap(box, this.clip ?? this.screen);
  }

  /** Returns the sprite for `key`. `design` is called only if the sprite is not cached. */
  sprite(key: string, design: SpriteDesign): Sprite {
    return this.sizedSprite(key, 1, design);
  }

  /**
   * Returns a sprite whose size depends on the zoom. `design` must draw it at `size`, and `key`
   * must not include the size.
   */
  sizedSprite(key: string, size: number, design: SpriteDesign): Sprite {
    return this.sprites.get(key, size, this.ratio, design);
  }

  /** Draws a sprite on whole device pixels, which keeps it crisp. */
  drawSprite({ image, box, stretch }: Sprite, at: Point, opacity = 1): void {
    const { ctx, ratio } = this;
    const x = Math.round((at.x + box.left) * ratio) / ratio;
    const y = Math.round((at.y + box.top) * ratio) / ratio;
    if (opacity < 1) ctx.globalAlpha = opacity;
    ctx.drawImage(image, x, y, (image.width * stretch) / ratio, (image.height * stretch) / ratio);
    if (opacity < 1) ctx.globalAlpha = 1;
  }

  measure(text: string, font: string): number {
    this.ctx.font = font;
    return this.ctx.measureText(text).width;
  }
}
