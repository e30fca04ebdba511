/** Scatters sketches over the explored hexes, keeping clear of roads, rivers, coasts and cities. */

import {
  COLUMN_STEP,
  centreOf,
  DIRECTIONS,
  grown,
  neighbour,
  type Point,
  ramp,
  tilesIn,
} from "../geometry.ts";
import { chance, type Dice, dice, noise } from "../noise.ts";
import type { Palette } from "../palette.ts";
import { apart, blank, type Pen } from "../pen.ts";
import type { Tile } from "../scene.ts";
import {
  AIRFIELD,
  CITY,
  EXPLORED,
  FOREST,
  FORT,
  HILLS,
  isWater,
  MARSH,
  MOUNTAINS,
  OCEAN,
  PLAINS,
  RIVER_SHIFT,
  TERRAIN,
  WATCHTOWER,
} from "./codes.ts";
import type { Patch } from "./patch.ts";
import { roadExits } from "./roads.ts";
import { FOOTING, SKETCHES, type SketchName } from "./sketches.ts";
import type { Survey } from "./survey.ts";

const VARIANTS = 10;
const FURTHEST_ZOOM = 5;
/** Below this zoom the small sketches are left out. */
const DETAIL_ZOOM = 15;
/** Turning by this angle each time spreads points evenly over a disc. */
const GOLDEN_ANGLE = 2.39996;

/** The sketches, each drawn once at one scale, as a strip of variants to be stamped many times. */
export class Stamps {
  private readonly strips = new Map<SketchName, HTMLCanvasElement>();
  private readonly scale: number;
  private readonly palette: Palette;

  constructor(scale: number, palette: Palette) {
    this.scale = scale;
    this.palette = palette;
  }

  /** Stamps a variant, chosen by `pick` from 0 up to 1, with its top left corner at a pixel. */
  press(pen: Pen, name: SketchName, pick: number, x: number, y: number): void {
    const strip = this.strips.get(name) ?? this.cut(name);
    const [width, height] = [strip.width / VARIANTS, strip.height];
    pen.drawImage(
      strip,
      Math.floor(pick * VARIANTS) * width,
      0,
      width,
      height,
      x,
      y,
      width,
      height,
    );
  }

  private cut(name: SketchName): HTMLCanvasElement {
    const { scale, palette } = this;
    const { reach, rise, draw } = SKETCHES[name];
    const width = Math.ceil(2 * reach * scale) + 1;
    const pen = blank(width * VARIANTS, (rise + FOOTING) * scale);
    for (let variant = 0; variant < VARIANTS; variant++) {
      apart(pen, () => {
        pen.setTransform(scale, 0, 0, scale, variant * width + reach * scale, rise * scale);
        draw(pen, palette, dice(variant + 1));
      });
    }
    this.strips.set(name, pen.canvas);
    return pen.canvas;
  }
}

interface Placed extends Point {
  name: SketchName;
}

/** `count` points spread over a hex, relative to its centre. */
function spread(roll: Dice, count: number, radius: number): Point[] {
  const turn = roll(0, 2 * Math.PI);
  return Array.from({ length: count }, (_, at) => {
    const far = radius * Math.sqrt((at + 0.5) / count);
    const angle = turn + at * GOLDEN_ANGLE;
    return {
      x: Math.cos(angle) * far + roll(-0.06, 0.06),
      y: Math.sin(angle) * far + roll(-0.06, 0.06),
    };
  });
}

/** Tells whether a point, relative to the hex's centre, is clear of its roads and waters. */
function clearance(survey: Survey, tile: Tile): (point: Point) => boolean {
  const roads = roadExits(survey, tile);
  const waters = DIRECTIONS.filter(
    (direction) =>
      (survey.at(tile) >> (RIVER_SHIFT + direction)) & 1 ||
      isWater(survey.at(neighbour(survey.atlas, tile, direction))),
  );
  const along = ({ x, y }: Point, direction: number) =>
    x * Math.cos((direction * Math.PI) / 3) + y * Math.sin((direction * Math.PI) / 3);
  return (point) =>
    waters.every((direction) => along(point, direction) < COLUMN_STEP / 2 - 0.32) &&
    roads.every(
      (direction) =>
        along(point, direction) < -0.2 || Math.abs(along(point, direction + 1.5)) > 0.27,
    );
}

/** What grows or stands on one hex, relative to its centre. */
function sketchesOn(survey: Survey, tile: Tile, centre: Point, detailed: boolean): Placed[] {
  const cell = survey.at(tile);
  const roll = dice(tile);
  const scatter = (count: number, radius: number, drop: number, name: () => SketchName) =>
    spread(roll, count, radius)
      .filter(clearance(survey, tile))
      .map(({ x, y }) => ({ x, y: y + drop, name: name() }));
  const near = (x: number, y: number, name: SketchName): Placed => ({
    x: x + roll(-0.13, 0.13),
    y: y + roll(-0.1, 0.1),
    name,
  });
  const flip = roll(0, 1) < 0.5 ? -1 : 1;
  const cleared: Placed[] = [];
  if (cell & AIRFIELD) cleared.push({ x: 0, y: 0.29, name: "airfield" });
  if (cell & FORT) cleared.push({ x: 0, y: 0.3, name: "fort" });
  if (cleared.length > 0) return cleared;

  switch (cell & TERRAIN) {
    case FOREST: {
      const pines = ramp(noise(centre.x * 0.13, centre.y * 0.13), -0.3, 0.45);
      return scatter(13, 0.92, 0.2, () => (roll(0, 1) < pines ? "conifer" : "broadleaf"));
    }
    case HILLS:
      return [
        near(0.14 * flip, -0.22, "hill"),
        near(-0.3 * flip, 0.2, "hill"),
        near(0.24 * flip, 0.55, "hill"),
      ];
    case MOUNTAINS:
      return [
        near(-0.42 * flip, -0.18, "crag"),
        near(0.06 * flip, 0.3, "peak"),
        near(roll(-0.45, 0.45), 0.68, "crag"),
      ];
    case MARSH:
      return scatter(6, 0.82, 0.06, () => "reeds");
    case PLAINS: {
      if (!detailed) return [];
      const farmed = DIRECTIONS.some((way) => survey.at(neighbour(survey.atlas, tile, way)) & CITY);
      if (farmed) return scatter(1, 0.3, 0, () => "field");
      return scatter(Math.floor(roll(1, 5)), 0.8, 0, () =>
        roll(0, 1) < 0.035 ? "broadleaf" : "grass",
      );
    }
    case OCEAN:
      return detailed && roll(0, 1) < 0.16 ? [near(roll(-0.3, 0.3), roll(-0.3, 0.3), "wave")] : [];
    default:
      return [];
  }
}

export function paintRelief(patch: Patch, stamps: Stamps): void {
  const { pen, survey, box, scale, zoom } = patch;
  if (zoom < FURTHEST_ZOOM) return;
  const placed: Placed[] = [];
  for (const tile of tilesIn(survey.atlas, grown(box, 1.4))) {
    const cell = survey.at(tile);
    if (!(cell & EXPLORED) || cell & CITY) continue;
    const centre = centreOf(survey.atlas, tile);
    const sketches = sketchesOn(survey, tile, centre, zoom >= DETAIL_ZOOM);
    if (cell & WATCHTOWER) sketches.push({ x: 0, y: 0.5, name: "watchtower" });
    for (const { x, y, name } of sketches) placed.push({ x: centre.x + x, y: centre.y + y, name });
  }
  const depth = ({ y, name }: Placed) => (name === "watchtower" ? y + 0.5 : y);
  placed.sort((a, b) => depth(a) - depth(b));
  const [left, top] = [Math.round(box.left * scale), Math.round(box.top * scale)];
  apart(pen, () => {
    pen.resetTransform();
    pen.globalAlpha = 0.35 + 0.65 * ramp(zoom, FURTHEST_ZOOM, DETAIL_ZOOM);
    for (const { x, y, name } of placed) {
      const { reach, rise } = SKETCHES[name];
      const pick = chance(Math.round(x * 64), Math.round(y * 64));
      const [west, north] = [Math.round((x - reach) * scale), Math.round((y - rise) * scale)];
      stamps.press(pen, name, pick, west - left, north - top);
    }
  });
}
