/** What the map editor does to the cities, Landmarks, units and seats of an Easel. */

import { DIRECTIONS } from "../map/geometry.ts";
import { AIRFIELD, FORT, PLAINS, ROAD, WATCHTOWER } from "../map/ground/codes.ts";
import type { Tile } from "../map/scene.ts";
import type { DrawnCity, DrawnUnit, Easel, Fixtures, Ruleset, Side } from "../protocol.ts";
import { words } from "../words/words.ts";
import * as brushes from "./brushes.ts";

const { placeOf, redrawn, tileOf } = brushes;

export const INSTALLATIONS = { road: ROAD, fort: FORT, watchtower: WATCHTOWER, airfield: AIRFIELD };

/** The most of each that a file may have. */
export const MOST = { cities: 400, landmarks: 60, regions: 60, units: 2000, count: 8, seats: 12 };

/** The seat that opens with a city, if one does. */
export const holderOf = ({ seat, capital, homeland }: DrawnCity) =>
  seat ?? (capital ? homeland : null);

type Placed = "cities" | "landmarks" | "regions" | "units";

export function at<Part extends Placed>(easel: Easel, part: Part, tile: Tile) {
  const things = easel.fixtures[part] as readonly Fixtures[Part][number][];
  return things.filter((thing) => tileOf(easel, thing.at) === tile);
}

/** With one thing changed, or with null gone. */
export function amended<Part extends Placed>(
  easel: Easel,
  part: Part,
  thing: Fixtures[Part][number],
  changes: Partial<Fixtures[Part][number]> | null,
): Easel {
  const things = (easel.fixtures[part] as readonly (typeof thing)[]).flatMap((each) =>
    each !== thing ? [each] : changes ? [{ ...each, ...changes }] : [],
  );
  return part === "regions"
    ? brushes.withRegions(easel, things as Fixtures["regions"])
    : redrawn(easel, { [part]: things });
}

/** A name from the ruleset's syllables, which the map does not have yet if one can be found. */
export function freshName(easel: Easel, rules: Ruleset, kind: "city" | "region"): string {
  const { cities, landmarks, regions } = easel.fixtures;
  const taken = new Set([...cities, ...landmarks, ...regions].map(({ name }) => name));
  const any = (list: string) => {
    const syllables = list.trim().split(/\s+/);
    return syllables[Math.floor(Math.random() * syllables.length)] ?? "";
  };
  const { names } = rules.maps;
  const tries = Array.from({ length: 20 }, () => any(names.heads) + any(names[`${kind}_endings`]));
  return [...(tries.find((name) => !taken.has(name)) ?? tries[0] ?? "")].slice(0, 30).join("");
}

const ashore = (easel: Easel, tile: Tile) =>
  brushes.isLand(easel, tile) ? easel : brushes.painted(easel, [tile], PLAINS);

/** A new city is the capital of the first seat that lacks one, if any does. */
export function withCity(easel: Easel, rules: Ruleset, tile: Tile): Easel {
  const { cities } = easel.fixtures;
  if (at(easel, "cities", tile).length > 0 || cities.length >= MOST.cities) return easel;
  const lacking = easel.scenario.sides.findIndex(
    (_, seat) => !cities.some(({ capital, homeland }) => capital && homeland === seat),
  );
  const capital = lacking >= 0;
  const city: DrawnCity = {
    at: placeOf(easel, tile),
    name: freshName(easel, rules, "city"),
    size: capital ? "metropolis" : "town",
    traits: [],
    homeland: capital ? lacking : null,
    capital,
    seat: null,
    integration: 100,
    unrest: 0,
    builds: null,
  };
  return redrawn(ashore(easel, tile), { cities: [...cities, city] });
}

/** Making a city a seat's capital takes that from whichever had it. */
export function amendedCity(easel: Easel, city: DrawnCity, changes: Partial<DrawnCity>): Easel {
  const next = { ...city, ...changes };
  next.capital &&= next.homeland !== null;
  const cities = easel.fixtures.cities.map((each) => {
    const deposed = next.capital && each.homeland === next.homeland;
    return each === city ? next : deposed ? { ...each, capital: false } : each;
  });
  return redrawn(easel, { cities });
}

export function withRegion(easel: Easel, rules: Ruleset, tile: Tile): Easel {
  const { regions } = easel.fixtures;
  const region = { at: placeOf(easel, tile), name: freshName(easel, rules, "region") };
  return regions.length < MOST.regions ? brushes.withRegions(easel, [...regions, region]) : easel;
}

export function withLandmark(
  easel: Easel,
  rules: Ruleset,
  tile: Tile,
  type: Fixtures["landmarks"][number]["type"],
): Easel {
  const { landmarks } = easel.fixtures;
  if (at(easel, "landmarks", tile).length > 0 || landmarks.length >= MOST.landmarks) return easel;
  const name = words.editor.landmarkNames[type](freshName(easel, rules, "city"));
  const landmark = { at: placeOf(easel, tile), name, type };
  return redrawn(ashore(easel, tile), { landmarks: [...landmarks, landmark] });
}

export function withUnit(easel: Easel, tile: Tile, type: string, seat: number | null): Easel {
  const { units } = easel.fixtures;
  const like = at(easel, "units", tile).find((unit) => unit.type === type && unit.seat === seat);
  if (like) return amended(easel, "units", like, { count: Math.min(MOST.count, like.count + 1) });
  const unit: DrawnUnit = { at: placeOf(easel, tile), type, seat, count: 1, dug_in: false };
  return units.length < MOST.units ? redrawn(easel, { units: [...units, unit] }) : easel;
}

/** With only the terrain left on some hexes. */
export function erased(easel: Easel, tiles: readonly Tile[]): Easel {
  const [drawing, gone] = [easel.fixtures, new Set(tiles)];
  const rest = <T extends { at: readonly number[] }>(things: readonly T[]) =>
    things.filter((thing) => !gone.has(tileOf(easel, thing.at)));
  const edges = tiles.flatMap((tile) => DIRECTIONS.map((side) => [tile, side] as const));
  const everything = Object.values(INSTALLATIONS).reduce((bits, bit) => bits | bit);
  const bare = brushes.installed(brushes.watered(easel, edges, false), tiles, everything, false);
  const regions = rest(drawing.regions);
  return redrawn(
    regions.length < drawing.regions.length ? brushes.withRegions(bare, regions) : bare,
    {
      cities: rest(drawing.cities),
      landmarks: rest(drawing.landmarks),
      units: rest(drawing.units),
    },
  );
}

export const sideFor = (seat: number): Side => ({
  name: words.seatNames[seat] ?? "",
  holdings: [],
  manpower: 0,
  units: {},
  bought: 0,
});

/** With so many seats. Those that go leave their cities neutral, and take their units. */
export function withSeats(easel: Easel, count: number): Easel {
  const { cities, units } = easel.fixtures;
  const sides = Array.from({ length: count }, (_, n) => easel.scenario.sides[n] ?? sideFor(n));
  const kept = (seat: number | null) => (seat !== null && seat < count ? seat : null);
  return redrawn(
    { ...easel, scenario: { ...easel.scenario, sides } },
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
