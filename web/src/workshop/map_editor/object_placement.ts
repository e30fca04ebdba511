/** What the map editor does to the cities, Landmarks, units and seats of an EditableMap. */

import { DIRECTIONS } from "../../map/geometry.ts";
import { AIRFIELD, FORT, PLAINS, ROAD, WATCHTOWER } from "../../map/ground/terrain_bit_flags.ts";
import type { Tile } from "../../map/scene_types.ts";
import type {
  DrawnCity,
  DrawnUnit,
  EditableMap,
  MapFeatures,
  Ruleset,
  ScenarioSide,
} from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import {
  coordinatesOf,
  isLand,
  paintTerrain,
  setInstallations,
  setRivers,
  tileOf,
  withFixtures,
  withRegions,
} from "./brushes.ts";

export const INSTALLATIONS = { road: ROAD, fort: FORT, watchtower: WATCHTOWER, airfield: AIRFIELD };

/** The largest number of each thing that a map file may have. */
export const MAP_LIMITS = {
  cities: 400,
  landmarks: 60,
  regions: 60,
  units: 2000,
  count: 8,
  clashes: 10_000,
  seats: 12,
};

/** Returns the seat that owns a city at the start, or null. */
export const holderOf = ({ seat, capital, homeland }: DrawnCity) =>
  seat ?? (capital ? homeland : null);

type PlacedKind = "cities" | "landmarks" | "regions" | "units";

export function objectsAt<Part extends PlacedKind>(editable: EditableMap, part: Part, tile: Tile) {
  const things = editable.fixtures[part] as readonly MapFeatures[Part][number][];
  return things.filter((thing) => tileOf(editable, thing.at) === tile);
}

/** Applies `changes` to one object on the map, or removes it if `changes` is null. */
export function changeObject<Part extends PlacedKind>(
  editable: EditableMap,
  part: Part,
  thing: MapFeatures[Part][number],
  changes: Partial<MapFeatures[Part][number]> | null,
): EditableMap {
  const things = (editable.fixtures[part] as readonly (typeof thing)[]).flatMap((each) =>
    each !== thing ? [each] : changes ? [{ ...each, ...changes }] : [],
  );
  return part === "regions"
    ? withRegions(editable, things as MapFeatures["regions"])
    : withFixtures(editable, { [part]: things });
}

/**
 * Returns a random name from the ruleset's syllables, if possible one that the map does not already
 * have.
 */
export function freshName(editable: EditableMap, rules: Ruleset, kind: "city" | "region"): string {
  const { cities, landmarks, regions } = editable.fixtures;
  const taken = new Set([...cities, ...landmarks, ...regions].map(({ name }) => name));
  const any = (list: string) => {
    const syllables = list.trim().split(/\s+/);
    return syllables[Math.floor(Math.random() * syllables.length)] ?? "";
  };
  const { names } = rules.maps;
  const tries = Array.from({ length: 20 }, () => any(names.heads) + any(names[`${kind}_endings`]));
  return [...(tries.find((name) => !taken.has(name)) ?? tries[0] ?? "")].slice(0, 30).join("");
}

const withLandAt = (editable: EditableMap, tile: Tile) =>
  isLand(editable, tile) ? editable : paintTerrain(editable, [tile], PLAINS);

/** Adds a city. It becomes the capital of the first seat that has none. */
export function withCity(editable: EditableMap, rules: Ruleset, tile: Tile): EditableMap {
  const { cities } = editable.fixtures;
  if (objectsAt(editable, "cities", tile).length > 0 || cities.length >= MAP_LIMITS.cities)
    return editable;
  const lacking = editable.scenario.sides.findIndex(
    (_, seat) => !cities.some(({ capital, homeland }) => capital && homeland === seat),
  );
  const capital = lacking >= 0;
  const city: DrawnCity = {
    at: coordinatesOf(editable, tile),
    name: freshName(editable, rules, "city"),
    size: capital ? "metropolis" : "town",
    traits: [],
    homeland: capital ? lacking : null,
    capital,
    seat: null,
    integration: 100,
    unrest: 0,
    builds: null,
    industry: 1,
  };
  return withFixtures(withLandAt(editable, tile), { cities: [...cities, city] });
}

/** Changes a city. If it becomes a seat's capital, that seat's old capital stops being one. */
export function changeCity(
  editable: EditableMap,
  city: DrawnCity,
  changes: Partial<DrawnCity>,
): EditableMap {
  const next = { ...city, ...changes };
  next.capital &&= next.homeland !== null;
  const cities = editable.fixtures.cities.map((each) => {
    const deposed = next.capital && each.homeland === next.homeland;
    return each === city ? next : deposed ? { ...each, capital: false } : each;
  });
  return withFixtures(editable, { cities });
}

export function withRegion(editable: EditableMap, rules: Ruleset, tile: Tile): EditableMap {
  const { regions } = editable.fixtures;
  const region = { at: coordinatesOf(editable, tile), name: freshName(editable, rules, "region") };
  return regions.length < MAP_LIMITS.regions
    ? withRegions(editable, [...regions, region])
    : editable;
}

export function withLandmark(
  editable: EditableMap,
  rules: Ruleset,
  tile: Tile,
  type: MapFeatures["landmarks"][number]["type"],
): EditableMap {
  const { landmarks } = editable.fixtures;
  if (objectsAt(editable, "landmarks", tile).length > 0 || landmarks.length >= MAP_LIMITS.landmarks)
    return editable;
  const name = words.mapEditor.landmarkNames[type](freshName(editable, rules, "city"));
  const landmark = { at: coordinatesOf(editable, tile), name, type };
  return withFixtures(withLandAt(editable, tile), { landmarks: [...landmarks, landmark] });
}

export function withUnit(
  editable: EditableMap,
  tile: Tile,
  type: string,
  seat: number | null,
  group: string | null = null,
): EditableMap {
  const { units } = editable.fixtures;
  const like = objectsAt(editable, "units", tile).find(
    (unit) => unit.type === type && unit.seat === seat && unit.group === group,
  );
  if (like)
    return changeObject(editable, "units", like, {
      count: Math.min(MAP_LIMITS.count, like.count + 1),
    });
  const unit: DrawnUnit = {
    at: coordinatesOf(editable, tile),
    type,
    seat,
    count: 1,
    dug_in: false,
    strength: 100,
    clashes: 0,
    group,
  };
  return units.length < MAP_LIMITS.units
    ? withFixtures(editable, { units: [...units, unit] })
    : editable;
}

/** Removes everything except the terrain from `tiles`. */
export function erased(editable: EditableMap, tiles: readonly Tile[]): EditableMap {
  const [drawing, gone] = [editable.fixtures, new Set(tiles)];
  const rest = <T extends { at: readonly number[] }>(things: readonly T[]) =>
    things.filter((thing) => !gone.has(tileOf(editable, thing.at)));
  const edges = tiles.flatMap((tile) => DIRECTIONS.map((side) => [tile, side] as const));
  const everything = Object.values(INSTALLATIONS).reduce((bits, bit) => bits | bit);
  const bare = setInstallations(setRivers(editable, edges, false), tiles, everything, false);
  const regions = rest(drawing.regions);
  return withFixtures(regions.length < drawing.regions.length ? withRegions(bare, regions) : bare, {
    cities: rest(drawing.cities),
    landmarks: rest(drawing.landmarks),
    units: rest(drawing.units),
  });
}

export const sideFor = (seat: number): ScenarioSide => ({
  name: words.seatNames[seat] ?? "",
  holdings: [],
  manpower: 0,
  units: {},
  bought: 0,
  nation: null,
  reflexes: true,
  militia: true,
});

/** Sets the number of seats. A removed seat's cities become neutral, and its units are deleted. */
export function withSeats(editable: EditableMap, count: number): EditableMap {
  const { cities, units } = editable.fixtures;
  const sides = Array.from({ length: count }, (_, n) => editable.scenario.sides[n] ?? sideFor(n));
  const kept = (seat: number | null) => (seat !== null && seat < count ? seat : null);
  return withFixtures(
    { ...editable, scenario: { ...editable.scenario, sides } },
    {
      cities: cities.map((city) => ({
        ...city,
        seat: kept(city.seat),
        homeland: kept(city.homeland),
        capital: city.capital && kept(city.homeland) !== null,
      })),
      units: units.filter(({ seat }) => seat === kept(seat)),
    },
  );
}
