/** Draws each city's label: its owner's seal, its name, and what it is building. */

import {
  type Context2D,
  circle,
  drawText,
  fill,
  fillOutlined,
  glyph,
  line,
  polygon,
  roundedRect,
  star,
  stroke,
  withSavedState,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, mixed, type Palette, PIECE, withOpacity } from "../../drawing/palette.ts";
import { seatColour, seatEmblem, seatInk } from "../../drawing/seat_colours.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import type { Box } from "../../geometry.ts";
import { silhouette } from "../../icons/unit_and_trait_silhouettes.ts";
import { type CityMark, NEUTRAL, type Scene, type Tile } from "../../scene_types.ts";
import { square } from "../labels/label_layout.ts";
import { scaledSprite } from "../place_names_and_label_layout.ts";
import { townSprite } from "./building_sprites.ts";

/** From this zoom up, a city has a name plate. Below it, a city has a seal and a name. */
export const TOWN_ZOOM = 17;
/** From this zoom up, a city has buildings, and shows what it is building. */
export const BUILDINGS_ZOOM = 11;
/** How far buildings move west to make room for a garrison's counter, in map units. */
const GARRISON_ROOM = 0.42;

export const SIZE_RANK = { town: 0, city: 1, metropolis: 2 };
/** Plates and seals are designed at these sizes, in pixels, and then scaled. */
const PLATE = 18;
export const SEAL = 8;
/** The space at the left of a plate's sprite, before the seal, that is kept for an alert. */
const PLATE_LEAD = 12;
const WAIT_FONT = `700 12px ${FONTS.figures}`;
const NO_WAIT = "\u2013";

export const fontOf = (city: CityMark) => (city.size === "town" ? FONTS.names : FONTS.capitals);

export function citiesInView(frame: FrameContext, scene: Scene): CityMark[] {
  return scene.cities.filter((city) =>
    frame.isOnScreen(frame.centre(city.tile), 2 * frame.zoom + 110),
  );
}

/** Returns the hexes on which a ground unit stands. */
export const garrisonedTiles = ({ counters }: Scene): Set<Tile> =>
  new Set(
    counters.flatMap(({ tile, domain, motion }) => (domain === "land" && !motion ? tile : [])),
  );

/** Draws the buildings of each city, beside its garrison's counter if it has one. */
export function drawTowns(frame: FrameContext, scene: Scene): void {
  if (frame.zoom < BUILDINGS_ZOOM) return;
  const garrisoned = garrisonedTiles(scene);
  for (const city of citiesInView(frame, scene)) {
    const { x, y } = frame.centre(city.tile);
    const aside = garrisoned.has(city.tile) ? GARRISON_ROOM * frame.zoom : 0;
    frame.drawSprite(townSprite(frame, city), { x: x - aside, y });
  }
}

/** Returns the solid part of a plate's sprite, with its seal. */
export function plateFace({ box }: Sprite, scale: number): Box {
  const half = (PLATE / 2 + 1) * scale;
  return { ...box, left: box.left + PLATE_LEAD * scale, top: -half, bottom: half };
}

function sealKey(
  { owner, capital, claimed, integration, alert }: CityMark,
  viewer: number,
): string {
  return `${[owner, capital, claimed, integration, alert, viewer]}`;
}

export function sealSprite(
  frame: FrameContext,
  city: CityMark,
  viewer: number,
  scale: number,
): Sprite {
  return frame.sizedSprite(`seal ${sealKey(city, viewer)}`, scale, () => ({
    box: square(25 * scale),
    draw(ctx) {
      ctx.scale(scale, scale);
      drawSeal(ctx, city, viewer);
      if (city.alert) drawAlert(ctx, -13, -9);
    },
  }));
}

/**
 * Draws the owner's emblem, with a ring for Integration or for a claim, and a star for a capital.
 */
function drawSeal(ctx: Context2D, city: CityMark, viewer: number): void {
  const { owner, integration } = city;
  const ring = SEAL + 2.4;
  const ringed = integration !== null || city.claimed;
  if (integration !== null) {
    fillOutlined(ctx, circle(0, 0, ring + 1.6), "#5c5148", PIECE.dark, 0.9);
    const arc = new Path2D();
    arc.arc(0, 0, ring, -Math.PI / 2, (integration / 50 - 0.5) * Math.PI);
    ctx.lineCap = "butt";
    stroke(ctx, arc, PIECE.gold, 3);
  } else if (city.claimed) {
    fillOutlined(ctx, circle(0, 0, ring + 1.6), PIECE.light, PIECE.dark, 0.9);
    ctx.lineCap = "butt";
    const dash = (Math.PI * ring) / 8;
    stroke(ctx, circle(0, 0, ring), seatColour(viewer), 3, [dash * 1.2, dash * 0.8]);
  } else {
    fillOutlined(ctx, circle(0, 0, SEAL + 1.3), PIECE.light, PIECE.dark, 1);
  }
  ctx.lineCap = "round";
  fillOutlined(ctx, circle(0, 0, SEAL), seatColour(owner), PIECE.dark, ringed ? 0.9 : 0.01);
  glyph(ctx, { path: seatEmblem(owner), size: 24 }, { x: 0, y: 0 }, 10, seatInk(owner));
  if (city.capital)
    fillOutlined(ctx, star(0, ringed ? -15.5 : -13, 7, 3, 5), PIECE.gold, PIECE.dark, 1);
}

function drawAlert(ctx: Context2D, x: number, y: number): void {
  fillOutlined(ctx, polygon(x, y - 8, x + 8, y + 6, x - 8, y + 6), PIECE.amber, PIECE.dark, 1.1);
  stroke(ctx, line(x, y - 3, x, y + 0.8), PIECE.dark, 1.9);
  fill(ctx, circle(x, y + 3.8, 1.1), PIECE.dark);
}

export function plateSprite(
  frame: FrameContext,
  city: CityMark,
  viewer: number,
  scale: number,
): Sprite {
  const { name, size, building } = city;
  const key = `plate ${[name, size, building?.icon, building?.wait]} ${sealKey(city, viewer)}`;
  return scaledSprite(frame, key, scale, () => {
    const font = `${14.5 + SIZE_RANK[size] * 0.75}px ${fontOf(city)}`;
    const sealed = city.owner !== NEUTRAL || city.claimed || city.capital;
    const lead = sealed ? 16 : 7;
    const text = frame.measure(name, font);
    const works = building ? 24 + frame.measure(building.wait ?? NO_WAIT, WAIT_FONT) : 0;
    const width = lead + text + 7 + works;
    const left = (sealed ? 5 : 0) - width / 2;
    return {
      box: { left: left - 23, top: -25, right: left + width + 4, bottom: 15 },
      draw(ctx) {
        ctx.translate(left, 0);
        drawPlate(ctx, frame.palette, city, width);
        const at = { x: lead + text / 2, y: 4.6 };
        drawText(ctx, name, at, font, frame.palette.ink, { colour: frame.palette.ink, width: 0.3 });
        if (building) drawProduction(ctx, city.owner, building, width - works, works);
        if (sealed) drawSeal(ctx, city, viewer);
        if (city.alert) drawAlert(ctx, -13, -8);
      },
    };
  });
}

/** Returns a picture of what a city is building, for a city that has no plate. */
export function productionSprite(frame: FrameContext, owner: number, icon: string): Sprite {
  return scaledSprite(frame, `production ${[owner, icon]}`, frame.textScale, () => ({
    box: { left: 0, top: -8, right: 18, bottom: 8 },
    draw(ctx) {
      fillOutlined(
        ctx,
        roundedRect(1, -6.5, 16, 13, 6.5),
        frame.palette.plate,
        seatColour(owner),
        1,
      );
      glyph(ctx, silhouette(icon), { x: 9, y: 0 }, 12, frame.palette.ink);
    },
  }));
}

function drawPlate(ctx: Context2D, palette: Palette, { owner }: CityMark, width: number): void {
  const plate = roundedRect(0, -PLATE / 2, width, PLATE, 3);
  fill(
    ctx,
    roundedRect(0, 2 - PLATE / 2, width + 1.5, PLATE + 0.5, 4),
    withOpacity(PIECE.dark, 0.25),
  );
  const edge = owner === NEUTRAL ? palette.faintInk : mixed(seatColour(owner), palette.ink, 0.3);
  fillOutlined(ctx, plate, palette.plate, edge, owner === NEUTRAL ? 0.8 : 1.3);
}

function drawProduction(
  ctx: Context2D,
  owner: number,
  building: NonNullable<CityMark["building"]>,
  left: number,
  width: number,
): void {
  withSavedState(ctx, () => {
    ctx.clip(roundedRect(left, -PLATE, width + 2, 2 * PLATE));
    fill(ctx, roundedRect(0, -PLATE / 2, left + width, PLATE, 3), seatColour(owner));
  });
  glyph(ctx, silhouette(building.icon), { x: left + 11, y: 0 }, 15.5, seatInk(owner));
  const at = { x: left + 9 + width / 2, y: 4 };
  drawText(ctx, building.wait ?? NO_WAIT, at, WAIT_FONT, seatInk(owner));
}
