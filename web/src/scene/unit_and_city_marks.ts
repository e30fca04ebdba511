/** Converts a View into the counters and city marks that the map draws. */

import { boundsOf, tilesIn } from "../map/geometry.ts";
import { TERRAIN, TERRAIN_NAMES } from "../map/ground/terrain_bit_flags.ts";
import { landBounds } from "../map/land_bounds.ts";
import type { CityMark, Counter, FormationMark, Scene, Tile } from "../map/scene_types.ts";
import { territoryOf } from "../map/territory/trace_fronts.ts";
import type {
  Advice,
  Contact,
  KnownCity,
  Ruleset,
  Unit,
  UnitType,
  View,
  World,
} from "../protocol.ts";
import { isTooLate } from "../view/objectives.ts";
import { domainOf } from "../view/unit_queries.ts";
import { victoryMarksOf } from "../view/victory_progress.ts";
import { words } from "../words/all_ui_text.ts";
import { countdownOf } from "./city_countdown.ts";
import { newsOf } from "./dangers_and_news.ts";
import { counterObjective, objectiveMarksOf } from "./objective_marks.ts";
import { territoryOfView } from "./territory.ts";

export const NO_MARKS = {
  counters: [],
  arrows: [],
  effects: [],
  reach: [],
  targets: [],
  focus: null,
  cursor: null,
} as const;

/** A counter at full strength with no marks on it. */
export const plainCounter: Omit<Counter, "id" | "tile" | "owner" | "icon"> = {
  domain: "land",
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

/**
 * A counter that may be cargo. If it is `aboard` a ship, it is drawn only as one of the ship's
 * berths.
 */
export type Piece = Counter & { aboard?: number | null };

/** Returns a Formation's label: the number in its name, or else the first letter after any "The". */
export function initialOf(name: string): string {
  const [letter = ""] = name.trim().replace(/^the\s+/i, "");
  return /\d{1,2}|\b[IVX]{1,4}\b/.exec(name)?.[0] ?? letter.toUpperCase();
}

function holdOf({ carries, hangar }: UnitType): Counter["hold"] {
  const berths = Array.from({ length: carries || hangar }, () => "empty" as const);
  return berths.length > 0 ? { takes: carries ? "land" : "air", berths } : undefined;
}

function isSubmerged({ rules, knowledge }: View, { type, tile, surfaced }: Unit): boolean {
  if (surfaced || !rules.units[type]?.abilities.includes("submerge")) return false;
  const terrain = TERRAIN_NAMES[(knowledge.ground[tile] ?? 0) & TERRAIN];
  return terrain !== undefined && rules.land.terrain[terrain].deep;
}

export function unitCounter(view: View, unit: Unit, advice: Advice | null): Piece {
  const [report, kind] = [advice?.units[unit.id], view.rules.units[unit.type]];
  const number = unit.formation;
  const initial = number === null ? "" : initialOf(view.forces.formations[number]?.name ?? "");
  return {
    ...plainCounter,
    id: unit.id,
    tile: unit.tile,
    owner: unit.owner,
    domain: domainOf(kind),
    icon: iconOf(view.rules, unit.type),
    aboard: unit.aboard,
    hold: kind && holdOf(kind),
    submerged: isSubmerged(view, unit),
    formation: number === null ? undefined : { number, initial },
    objective: counterObjective(view, unit.id),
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

/** Returns how many turns ago a Contact was lost, or 0 while it is observed. */
export const ageOf = (view: View, contact: Contact) =>
  contact.live ? 0 : Math.max(1, view.turn - contact.seen);

export function contactCounter(view: View, contact: Contact): Counter {
  const { detail, thirds, type } = contact;
  return {
    id: contact.id,
    tile: contact.tile,
    domain: contact.domain,
    owner: contact.owner,
    icon: type && iconOf(view.rules, type),
    strength: detail?.strength ?? (thirds && Math.round((100 * thirds) / 3)),
    exact: detail !== null,
    objective: counterObjective(view, contact.id),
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

/** Returns every piece of a View. A lost Contact is hidden if a visible unit is on its hex. */
export function piecesOf(view: View, advice: Advice | null): Piece[] {
  const all = [
    ...Object.values(view.knowledge.contacts).map((contact) => contactCounter(view, contact)),
    ...Object.values(view.forces.units).map((unit) => unitCounter(view, unit, advice)),
  ];
  const held = new Set(all.filter((counter) => counter.age === 0).map((counter) => counter.tile));
  return all.filter((counter) => counter.age === 0 || !held.has(counter.tile));
}

/**
 * Returns the counters to draw, with cargo shown in its ship's berths. A ship is marked idle if any
 * of its cargo is idle.
 */
export function stowCargo(pieces: Iterable<Piece>): Counter[] {
  const counters: Counter[] = [];
  const cargoes = new Map<number, Piece[]>();
  for (const piece of pieces) {
    if (typeof piece.aboard !== "number") counters.push(piece);
    else cargoes.set(piece.aboard, [...(cargoes.get(piece.aboard) ?? []), piece]);
  }
  return counters.map((ship) => {
    const cargo = cargoes.get(ship.id);
    if (!cargo || !ship.hold) return ship;
    const berths = ship.hold.berths.map((empty, at) =>
      cargo[at] ? (cargo[at].selected ? "selected" : "filled") : empty,
    );
    const idle = ship.idle || cargo.some((each) => each.idle);
    return { ...ship, idle, hold: { ...ship.hold, berths } };
  });
}

/** Returns a mark for each Formation that has members. It is selected if all of its members are. */
export function formationMarksOf({ forces }: View, chosen: ReadonlySet<number>): FormationMark[] {
  const units = Object.values(forces.units);
  return Object.entries(forces.formations).flatMap(([key, { name }]) => {
    const members = units.filter((unit) => unit.formation === Number(key));
    if (members.length === 0) return [];
    return {
      number: Number(key),
      name,
      tiles: members.map((unit) => unit.tile),
      strength: Math.round(members.reduce((sum, unit) => sum + unit.strength, 0) / members.length),
      selected: members.every((unit) => chosen.has(unit.id)),
    };
  });
}

export const worksitesOf = ({ forces, rules }: View): Scene["worksites"] =>
  forces.worksites.map(({ tile, what, work }) => ({
    tile,
    what,
    done: work / rules.land.installations[what].work,
  }));

export const plainCityMark = (tile: Tile, city: KnownCity): CityMark => ({
  ...city,
  tile,
  capital: false,
  claimed: false,
  integration: null,
  building: null,
  countdown: null,
  alert: false,
});

export function cityMarksOf(view: View, advice: Advice | null): CityMark[] {
  const { forces, knowledge, rules } = view;
  const endangered = new Set(advice?.dangers.map(({ tile }) => tile));
  return Object.entries(knowledge.cities).map(([key, known]) => {
    const tile = Number(key);
    const own = forces.cities[tile];
    const report = advice?.cities[tile];
    const drafted = own?.drafts.length ? rules.economy.neutral_garrison : undefined;
    const item = own?.hulls[0]?.type ?? drafted ?? own?.queue[0];
    const next = report?.forecast.drafts[0] ?? report?.forecast.schedule[0];
    const turns = own?.hulls.length ? null : (next ?? null);
    const countdown = report ? countdownOf(report) : null;
    // Danger and revolt have tags of their own.
    const tagged = endangered.has(tile) || countdown?.to === "revolt";
    return {
      ...plainCityMark(tile, known),
      capital: tile === forces.homeland[0],
      claimed: !own && forces.claims.includes(tile),
      integration: own?.integration ?? null,
      // What will never be used is not worth the room on a crowded map.
      building:
        item && advice && !isTooLate(view, turns)
          ? {
              icon: iconOf(rules, item),
              wait: turns === null ? null : words.mapNews.buildWait(turns),
            }
          : null,
      countdown,
      alert:
        own !== undefined &&
        !tagged &&
        (advice?.alerts.some((alert) => alert.tile === tile) ?? false),
    };
  });
}

/**
 * Returns the scene of a whole map without fog, for the preview of a new map or for a finished
 * game.
 */
export function sceneOfWorld(world: World, cities: Readonly<Record<Tile, KnownCity>>): Scene {
  const byte = (hex: string, tile: Tile) => Number.parseInt(hex.slice(2 * tile, 2 * tile + 2), 16);
  const sight = tilesIn(world.atlas, landBounds(world.atlas) ?? boundsOf(world.atlas));
  const ground: Record<Tile, number> = {};
  for (const t of sight) ground[t] = byte(world.surface, t) | (byte(world.rivers, t) << 8);
  const marks = Object.entries(cities).map(([key, city]) => ({
    ...plainCityMark(Number(key), city),
    capital: world.homelands.some((homeland) => homeland.capital === Number(key)),
  }));
  return {
    ...NO_MARKS,
    atlas: world.atlas,
    viewer: 0,
    ground,
    sight,
    cities: marks,
    territory: territoryOf(world.atlas, ground, marks),
  };
}

/** Returns the scene of a View, without orders or advice. */
export function staticSceneOf(view: View): Scene {
  const { atlas, seat, knowledge } = view;
  return {
    ...NO_MARKS,
    atlas,
    viewer: seat,
    ground: knowledge.ground,
    sight: knowledge.sight,
    cities: cityMarksOf(view, null),
    territory: territoryOfView(view),
    news: newsOf(view, null),
    counters: stowCargo(piecesOf(view, null)),
    formations: formationMarksOf(view, new Set()),
    worksites: worksitesOf(view),
    ruins: knowledge.ruins,
    victoryMarkers: victoryMarksOf(view, []),
    objectives: objectiveMarksOf(view),
  };
}
