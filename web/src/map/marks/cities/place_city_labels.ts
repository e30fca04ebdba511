/** Finds room for each city's name plate, or for its seal and name. */

import type { FrameContext } from "../../drawing/frame_context.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import { type Box, clamp, type Point } from "../../geometry.ts";
import type { CityMark, Scene, Tile } from "../../scene_types.ts";
import { inked, type LabelLayout, moved, square } from "../labels/label_layout.ts";
import { nameSprite, type PlacedSprite } from "../place_names_and_label_layout.ts";
import { COUNTER_ZOOM } from "../units/counter_stacks.ts";
import {
  BUILDINGS_ZOOM,
  citiesInView,
  fontOf,
  garrisonedTiles,
  plateFace,
  plateSprite,
  productionSprite,
  SEAL,
  SIZE_RANK,
  sealSprite,
  TOWN_ZOOM,
} from "./name_plates.ts";
import { traitStripSprite } from "./trait_strip.ts";

/** From this zoom a plate has its strip of traits, if that covers nothing. */
const TRAIT_ZOOM = 22;
/** The least zoom at which a Town, a City and a Metropolis is named. A capital always is. */
const NAME_ZOOMS = [5, 3.5, 2.5];
/** A name moves to its next place if that uncovers this much of counters, in square map units. */
const NAME_MOVE_PENALTY = 0.08;
/** The same for a plate, in square pixels. */
const PLATE_MOVE_PENALTY = 25;
/** How far from its city a plate goes if it would hide counters, in map units. */
const PLATE_GAPS = [2.2];
/** How far a city's buildings reach from its middle, in map units. */
const TOWN_REACH = 0.8;

/** A seal beside buildings or a garrison's counter: its offset and its radius, in map units. */
const SEAL_ASIDE = { x: -0.5, y: 0.45, radius: 0.32 };
/** Such a seal shrinks no further below this zoom. */
const LEAST_SEAL_ZOOM = 13;

/** A city's plate, seal or name, and where on the screen it goes. */
export interface CityLabel extends PlacedSprite {
  tile: Tile;
  /** The screen area in which a click hits this label. */
  face: Box;
  /** False for a seal, a build or a strip of traits. */
  isName?: boolean;
  /** A label that stands away from its city has a line to this point. */
  about?: Point;
}

const importance = (city: CityMark) => SIZE_RANK[city.size] + (city.capital ? 3 : 0);

function labelOf({ tile }: CityMark, sprite: Sprite, at: Point, solid: Box): CityLabel {
  return { tile, sprite, at, face: moved(solid, at) };
}

/** Returns the places for a label that is `clear` pixels from a city's middle, the best first. Those above it are also clear of its `roofs`. */
function placesRound({ x, y }: Point, label: Box, clear: number, roofs = 0): Point[] {
  const [below, above] = [y + clear - label.top, y - clear - roofs - label.bottom];
  const aside = 0.6 * label.right;
  return [
    { x, y: below },
    { x: x - aside, y: below },
    { x: x + aside, y: below },
    { x: x + label.left, y: below },
    { x: x + label.right, y: below },
    { x, y: above },
    { x: x - aside, y: above },
    { x: x + aside, y: above },
    { x: x - 1.4 * clear - label.right, y },
    { x: x + 1.4 * clear - label.left, y },
  ];
}

/** Places every city's labels, the bottom one first. A name that finds no room is left out. */
export function placeCities(frame: FrameContext, scene: Scene, layout: LabelLayout): CityLabel[] {
  const inNews = new Set(scene.news?.flatMap(({ kind, tile }) => (kind === "battle" ? [] : tile)));
  const rank = (city: CityMark) => importance(city) + (inNews.has(city.tile) ? 6 : 0);
  const cities = citiesInView(frame, scene).sort((a, b) => rank(b) - rank(a));
  if (frame.zoom >= TOWN_ZOOM) return placePlates(frame, scene, cities, inNews, layout);
  const radiusOf = (city: CityMark) =>
    clamp(1.8 + frame.spriteZoom * 0.3, 2, 6) * (1 + 0.2 * SIZE_RANK[city.size]);
  const clearOf = (city: CityMark) => radiusOf(city) * (city.integration === null ? 1.15 : 1.45);
  const garrisoned = frame.zoom >= COUNTER_ZOOM ? garrisonedTiles(scene) : new Set<Tile>();
  const isTaken = (tile: Tile) => frame.zoom >= BUILDINGS_ZOOM || garrisoned.has(tile);
  const seals = cities.map((city) => {
    const { x, y } = frame.centre(city.tile);
    layout.reserve(square(clearOf(city)), { x, y });
    const aside = isTaken(city.tile) ? Math.max(frame.spriteZoom, LEAST_SEAL_ZOOM) : 0;
    const at = { x: x + SEAL_ASIDE.x * aside, y: y + SEAL_ASIDE.y * aside };
    const radius = aside ? SEAL_ASIDE.radius * aside : radiusOf(city);
    if (aside) layout.addCounter(square(radius), at);
    return labelOf(city, sealSprite(frame, city, scene.viewer, radius / SEAL), at, square(radius));
  });
  const nameGap = (city: CityMark) =>
    Math.max(
      clearOf(city) + 0.5,
      isTaken(city.tile) ? 0.85 * Math.max(frame.zoom, LEAST_SEAL_ZOOM) : 0,
    );
  const names = cities
    .filter((city) => frame.zoom >= (NAME_ZOOMS[rank(city)] ?? 0))
    .flatMap((city) => placeName(frame, city, nameGap(city), layout));
  const builds = frame.zoom >= BUILDINGS_ZOOM ? placeBuilds(frame, cities, names, layout) : [];
  return [...builds, ...names, ...seals.reverse()];
}

/** Places what each city is building after its name, if there is room. */
function placeBuilds(
  frame: FrameContext,
  cities: readonly CityMark[],
  names: readonly CityLabel[],
  layout: LabelLayout,
): CityLabel[] {
  return cities.flatMap((city) => {
    const name = city.building && names.find(({ tile }) => tile === city.tile);
    if (!city.building || !name) return [];
    const sprite = productionSprite(frame, city.owner, city.building.icon);
    const at = layout.findClear(sprite.box, [{ x: name.face.right + 0.5, y: name.at.y }]);
    return at ? [labelOf(city, sprite, at, sprite.box)] : [];
  });
}

function placeName(
  frame: FrameContext,
  city: CityMark,
  clear: number,
  layout: LabelLayout,
): CityLabel[] {
  const size = ((frame.zoom < 9 ? 11 : 12.5) + SIZE_RANK[city.size]) * frame.textScale;
  const name = nameSprite(frame, city.name, {
    face: fontOf(city),
    size,
    colour: frame.palette.ink,
  });
  const face = inked(name.box);
  const gaps = frame.zoom < COUNTER_ZOOM ? [clear] : [clear, clear + frame.zoom];
  const places = gaps.flatMap((gap) => placesRound(frame.centre(city.tile), face, gap));
  const at = layout.findOverCounters(face, places, NAME_MOVE_PENALTY * frame.zoom ** 2);
  return at ? [{ ...labelOf(city, name, at, face), isName: true }] : [];
}

function placePlates(
  frame: FrameContext,
  scene: Scene,
  cities: readonly CityMark[],
  tagged: ReadonlySet<Tile>,
  layout: LabelLayout,
): CityLabel[] {
  const { zoom, spriteZoom } = frame;
  const scale = clamp(0.52 + spriteZoom / 76, 0.8, 1.3) * frame.textScale;
  for (const { tile } of cities) layout.reserve(square(0.5 * zoom), frame.centre(tile));
  const plates = cities.map((city) => {
    const sprite = plateSprite(frame, city, scene.viewer, scale);
    const face = plateFace(sprite, scale);
    const centre = frame.centre(city.tile);
    const beside = placesRound(centre, face, 0.52 * zoom, 0.45 * zoom);
    const away = PLATE_GAPS.flatMap((gap) => placesRound(centre, face, gap * zoom));
    const at = layout.findOverCounters(face, [...beside, ...away], PLATE_MOVE_PENALTY);
    return { city, sprite, face, at, about: at && away.includes(at) ? centre : undefined };
  });
  const labels = plates.flatMap(({ city, sprite, face, at, about }) => {
    if (!at) return placeName(frame, city, 0.52 * zoom, layout);
    const plate = { ...labelOf(city, sprite, at, face), isName: true, about };
    const strip =
      zoom >= TRAIT_ZOOM && !tagged.has(city.tile) && traitStripSprite(frame, city, scale);
    if (!strip) return [plate];
    // The strip slides along the plate to find room.
    const play = Math.max(0, face.right - strip.box.right - 6 * scale);
    const showing = { ...strip.box, top: 1 };
    const under = [0, -play, play]
      .map((along) => ({ x: at.x + along, y: at.y + face.bottom }))
      .find((place) => layout.isClear(showing, place));
    if (!under) return [plate];
    layout.reserve(showing, under);
    // The strip covers the centres of other hexes, so it does not take clicks.
    return [labelOf(city, strip, under, square(0)), plate];
  });
  // Flags and tags are placed later, and keep off the buildings.
  for (const { tile } of cities) layout.addCounter(square(TOWN_REACH * zoom), frame.centre(tile));
  return labels;
}
