/**
 * The minimap: the whole map, with a frame around the part that is on screen. Pressing on it moves
 * the camera there.
 */

import {
  type Context2D,
  circle,
  contextOf,
  fillOutlined,
  matchScreen,
  offscreenContext,
  roundedRect,
  stroke,
} from "./drawing/canvas.ts";
import { mixed, PALETTES, type Palette, PIECE, rgb } from "./drawing/palette.ts";
import { seatColour, seatTint } from "./drawing/seat_colours.ts";
import {
  type Box,
  boundsOf,
  boxAround,
  COLUMN_STEP,
  centreOf,
  clamp,
  grown,
  type Point,
  ROW_STEP,
} from "./geometry.ts";
import { GroundModel } from "./ground/model/ground_model.ts";
import { EXPLORED, IN_SIGHT, isWater, TERRAIN, TERRAIN_NAMES } from "./ground/terrain_bit_flags.ts";
import { landBounds } from "./land_bounds.ts";
import { drawObjectiveDot } from "./marks/objective_marks.ts";
import { NEUTRAL, type Scene } from "./scene_types.ts";

const THUMBNAIL = { width: 144, height: 96 };

/** Where the map lies on the minimap: pixels per map unit, and the pixel of the map's origin. */
interface MinimapTransform extends Point {
  scale: number;
}

export class Minimap {
  private readonly canvas: HTMLCanvasElement;
  private readonly ctx: Context2D;
  private readonly listening = new AbortController();
  private readonly resizes: ResizeObserver;
  private transform: MinimapTransform | null = null;
  private ground: { ctx: Context2D; madeFrom: readonly unknown[] } | null = null;
  private drawnFrom: readonly unknown[] = [];

  constructor(canvas: HTMLCanvasElement, goTo: (point: Point) => void, resized: () => void) {
    this.canvas = canvas;
    this.ctx = contextOf(canvas);
    const follow = (event: PointerEvent) => {
      if (!this.transform || !canvas.hasPointerCapture(event.pointerId)) return;
      const { x, y, scale } = this.transform;
      goTo({ x: (event.offsetX - x) / scale, y: (event.offsetY - y) / scale });
    };
    const press = (event: PointerEvent) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      follow(event);
    };
    canvas.style.touchAction = "none";
    canvas.addEventListener("pointerdown", press, { signal: this.listening.signal });
    canvas.addEventListener("pointermove", follow, { signal: this.listening.signal });
    this.resizes = new ResizeObserver(resized);
    this.resizes.observe(canvas);
  }

  dispose(): void {
    this.listening.abort();
    this.resizes.disconnect();
  }

  draw(scene: Scene, groundModel: GroundModel, palette: Palette, shown: Box): void {
    const size = matchScreen(this.canvas);
    if (!size) return;
    const { width, height, ratio } = size;
    const madeFrom = [groundModel, groundModel.version, palette, width, height, ratio];
    const drawnFrom = [
      ...madeFrom,
      scene.cities,
      scene.counters,
      scene.objectives,
      ...Object.values(shown),
    ];
    if (same(drawnFrom, this.drawnFrom)) return;
    this.drawnFrom = drawnFrom;

    const { left, top, right, bottom } = landBounds(scene.atlas) ?? boundsOf(scene.atlas);
    const scale = Math.min(width / (right - left), height / (bottom - top));
    const x = (width - (left + right) * scale) / 2;
    const y = (height - (top + bottom) * scale) / 2;
    this.transform = { x, y, scale };
    if (!this.ground || !same(madeFrom, this.ground.madeFrom)) {
      const ctx = offscreenContext(this.canvas.width, this.canvas.height);
      paintGround(ctx, groundModel, palette, { x: x * ratio, y: y * ratio, scale: scale * ratio });
      this.ground = { ctx, madeFrom };
    }

    const { ctx } = this;
    ctx.resetTransform();
    ctx.drawImage(this.ground.ctx.canvas, 0, 0);
    ctx.setTransform(ratio, 0, 0, ratio, x * ratio, y * ratio);
    const dot = clamp(scale * 0.75, 1.2, 2.4);
    for (const { tile, owner, age } of scene.counters) {
      if (age > 0) continue;
      const at = centreOf(scene.atlas, tile);
      ctx.fillStyle = seatColour(owner ?? NEUTRAL);
      ctx.fillRect(at.x * scale - dot, at.y * scale - dot, 2 * dot, 2 * dot);
    }
    dotCities(ctx, scene, scale, dot);
    for (const mark of scene.objectives ?? []) {
      const at = centreOf(scene.atlas, mark.tile);
      drawObjectiveDot(ctx, mark, { x: at.x * scale, y: at.y * scale });
    }
    const west = Math.max(shown.left * scale, 1 - x);
    const north = Math.max(shown.top * scale, 1 - y);
    const east = Math.min(shown.right * scale, width - x - 1);
    const south = Math.min(shown.bottom * scale, height - y - 1);
    const frame = roundedRect(west, north, east - west, south - north, 1.5);
    stroke(ctx, frame, palette.halo, 3);
    stroke(ctx, frame, palette.ink, 1.3);
  }
}

/** A small picture of the part of the map that has known cities, for the list of saved games. */
export function thumbnailOf(scene: Scene): ImageData {
  const { width, height } = THUMBNAIL;
  const [ctx, groundModel] = [offscreenContext(width, height), new GroundModel(scene.atlas)];
  groundModel.update(scene);
  const places = scene.cities.map(({ tile }) => centreOf(scene.atlas, tile));
  const box = places.length > 0 ? grown(boxAround(places), 5) : boundsOf(scene.atlas);
  const scale = Math.min(width / (box.right - box.left), height / (box.bottom - box.top));
  const x = (width - (box.left + box.right) * scale) / 2;
  const y = (height - (box.top + box.bottom) * scale) / 2;
  paintGround(ctx, groundModel, PALETTES.light, { x, y, scale });
  ctx.translate(x, y);
  dotCities(ctx, scene, scale, clamp(scale, 1.5, 3.5));
  return ctx.getImageData(0, 0, width, height);
}

function dotCities(ctx: Context2D, scene: Scene, scale: number, dot: number): void {
  for (const { tile, owner, capital } of scene.cities) {
    const at = centreOf(scene.atlas, tile);
    const mark = circle(at.x * scale, at.y * scale, dot * (capital ? 1.5 : 1));
    fillOutlined(ctx, mark, seatColour(owner), owner === NEUTRAL ? PIECE.dark : PIECE.light, 0.8);
  }
}

function same(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((value, at) => value === b[at]);
}

function paintGround(
  ctx: Context2D,
  groundModel: GroundModel,
  palette: Palette,
  transform: MinimapTransform,
): void {
  const { width, height } = ctx.canvas;
  const { atlas } = groundModel;
  const pixels = new ImageData(width, height);
  const words = new Uint32Array(pixels.data.buffer);
  const word = (colour: string) =>
    new Uint32Array(Uint8Array.of(...rgb(colour), 255).buffer)[0] as number;
  const [desk, paper] = [word(palette.desk), word(palette.paper)];
  const tints = new Map<number, number>();
  const tintOf = (tile: number) => {
    const cell = groundModel.at(tile);
    if (!(cell & EXPLORED)) return paper;
    const owner = isWater(cell) ? NEUTRAL : (groundModel.territory.get(tile) ?? NEUTRAL);
    const key = ((owner + 1) << 16) | (cell & (TERRAIN | IN_SIGHT));
    if (!tints.has(key)) {
      let colour = palette[TERRAIN_NAMES[cell & TERRAIN] ?? "plains"];
      if (!(cell & IN_SIGHT)) colour = mixed(colour, palette.veil, 0.35);
      tints.set(key, word(owner === NEUTRAL ? colour : mixed(colour, seatTint(owner), 0.55)));
    }
    return tints.get(key) as number;
  };
  for (let y = 0; y < height; y++) {
    const row = Math.round((y - transform.y) / transform.scale / ROW_STEP);
    for (let x = 0; x < width; x++) {
      const along = (x - transform.x) / transform.scale / COLUMN_STEP;
      const inside = row >= 0 && row < atlas.height && along >= -0.5 && along <= atlas.width;
      const column = clamp(Math.round(along - (row & 1) / 2), 0, atlas.width - 1);
      words[y * width + x] = inside ? tintOf(row * atlas.width + column) : desk;
    }
  }
  ctx.putImageData(pixels, 0, 0);
}
