/** Turns what a View holds into the counters and city marks that the map draws. */

import type { CityMark, Counter, Scene, Tile } from "../map/scene.ts";
import type {
  Advice,
  CityReport,
  Contact,
  KnownCity,
  Ruleset,
  Unit,
  View,
  World,
} from "../protocol.ts";

/** A danger further off than this many turns is left to the city's panel. */
const LONGEST_WARNING = 8;

export const NO_MARKS = {
  counters: [],
  arrows: [],
  effects: [],
  reach: [],
  targets: [],
  area: [],
  focus: null,
  cursor: null,
} as const;

/** A counter at full strength with no marks on it. */
export const plainCounter: Omit<Counter, "id" | "tile" | "owner" | "icon"> = {
  strength: 100,
  exact: true,
  disorder: 0,
  grade: 0,
  stance: null,
  dugIn: false,
  routed: false,
  detachment: false,
  age: 0,
  idle: false,
  selected: false,
};

export const iconOf = (rules: Ruleset, type: string) => rules.units[type]?.icon ?? type;

export function unitCounter(view: View, unit: Unit, advice: Advice | null): Counter {
  const report = advice?.units[unit.id];
  return {
    ...plainCounter,
    id: unit.id,
    tile: unit.tile,
    owner: unit.owner,
    icon: iconOf(view.rules, unit.type),
    strength: unit.strength,
    disorder: unit.disorder,
    grade: report?.grade ?? 0,
    stance: unit.stance,
    supply: unit.supply,
    emplaced: unit.emplaced,
    dugIn: unit.dug_in,
    routed: unit.routed,
    detachment: unit.detachment,
  };
}

/** How many turns ago a Contact was lost: 0 while it is observed. */
export const ageOf = (view: View, contact: Contact) =>
  contact.live ? 0 : Math.max(1, view.turn - contact.seen);

export function contactCounter(view: View, contact: Contact): Counter {
  const { detail, thirds, type } = contact;
  return {
    id: contact.id,
    tile: contact.tile,
    owner: contact.owner,
    icon: type && iconOf(view.rules, type),
    strength: detail?.strength ?? (thirds && Math.round((100 * thirds) / 3)),
    exact: detail !== null,
    disorder: detail?.disorder ?? null,
    grade: detail?.grade ?? 0,
    stance: detail?.stance ?? null,
    supply: detail?.supply ?? null,
    dugIn: detail?.dug_in ?? false,
    routed: detail?.routed ?? false,
    detachment: detail?.detachment ?? false,
    age: ageOf(view, contact),
    idle: false,
    selected: false,
  };
}

/** Every counter of a View. A ghost gives way to whatever is known to be on its hex now. */
export function countersOf(view: View, advice: Advice | null): Counter[] {
  const all = [
    ...Object.values(view.knowledge.contacts).map((contact) => contactCounter(view, contact)),
    ...Object.values(view.forces.units).map((unit) => unitCounter(view, unit, advice)),
  ];
  const held = new Set(all.filter((counter) => counter.age === 0).map((counter) => counter.tile));
  return all.filter((counter) => counter.age === 0 || !held.has(counter.tile));
}

const plainMark = (tile: Tile, city: KnownCity): CityMark => ({
  ...city,
  tile,
  capital: false,
  claimed: false,
  integration: null,
  building: null,
  countdown: null,
  alert: false,
});

/** The most pressing of a city's countdowns. Integration counts down only under a Cadre. */
function countdownOf({ forecast, cadre }: CityReport): CityMark["countdown"] {
  const soon = (turns: number | null) => turns !== null && turns <= LONGEST_WARNING;
  if (soon(forecast.revolt)) return { to: "revolt", turns: forecast.revolt ?? 0 };
  if (soon(forecast.partisan)) return { to: "partisan", turns: forecast.partisan ?? 0 };
  return cadre && forecast.integrated ? { to: "integrated", turns: forecast.integrated } : null;
}

export function cityMarksOf(view: View, advice: Advice | null): CityMark[] {
  const { forces, knowledge, rules } = view;
  return Object.entries(knowledge.cities).map(([key, known]) => {
    const tile = Number(key);
    const own = forces.cities[tile];
    const report = advice?.cities[tile];
    const drafted = own?.drafts.length ? rules.economy.neutral_garrison : undefined;
    const item = own?.hulls[0]?.type ?? drafted ?? own?.queue[0];
    const next = report?.forecast.drafts[0] ?? report?.forecast.schedule[0];
    const turns = own?.hulls.length ? null : (next ?? null);
    return {
      ...plainMark(tile, known),
      capital: tile === forces.homeland[0],
      claimed: !own && forces.claims.includes(tile),
      integration: own?.integration ?? null,
      building: item ? { icon: iconOf(rules, item), turns } : null,
      countdown: report ? countdownOf(report) : null,
      alert: own !== undefined && (advice?.alerts.some((alert) => alert.tile === tile) ?? false),
    };
  });
}

/** A whole map with no fog: a preview of a new one, or a finished game laid open. */
export function sceneOfWorld(world: World, cities: Readonly<Record<Tile, KnownCity>>): Scene {
  const byte = (hex: string, tile: Tile) => Number.parseInt(hex.slice(2 * tile, 2 * tile + 2), 16);
  const sight = Array.from({ length: world.atlas.width * world.atlas.height }, (_, tile) => tile);
  const ground = sight.map((tile) => byte(world.surface, tile) | (byte(world.rivers, tile) << 8));
  const marks = Object.entries(cities).map(([key, city]) => ({
    ...plainMark(Number(key), city),
    capital: world.homelands.some((homeland) => homeland.capital === Number(key)),
  }));
  return {
    ...NO_MARKS,
    atlas: world.atlas,
    viewer: 0,
    ground: { ...ground },
    sight,
    cities: marks,
  };
}
