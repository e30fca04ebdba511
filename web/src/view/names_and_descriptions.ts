/** Names and short descriptions of the things in a View, in the wording of `words`. */

import { distance } from "../map/geometry.ts";
import { TERRAIN, TERRAIN_NAMES } from "../map/ground/terrain_bit_flags.ts";
import { NEUTRAL, type Tile } from "../map/scene_types.ts";
import type {
  DepotPlan,
  MilitiaArrival,
  ObservedUnit,
  Posture,
  Refusal,
  Unit,
  UnitType,
  View,
} from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { reworded } from "../words/apply_pack_word_replacements.ts";
import { listed } from "../words/number_format.ts";
import type { TargetNames } from "./posture_definition_type.ts";
import { definitionOf } from "./posture_definitions.ts";
import { berthsOf } from "./unit_queries.ts";

/** The unit id in an order to follow a unit, when the player pointed at none. */
const NO_UNIT_ID = 0;
/** A hex is described by a city or Landmark that is within this many hexes. */
const NEAR_DISTANCE = 4;
/** If a realm's name is longer than this, its units are called "enemy" instead. */
const MAX_OWNER_NAME_LENGTH = 24;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Matches right-to-left scripts, and the control characters that change the direction of text. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc]/;

/**
 * Wraps a name that a player typed in Unicode isolates, so that it cannot reorder the sentence
 * around it.
 */
export const isolateBidi = (name: string) =>
  RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;

export const typeName = (view: View, type: string) =>
  view.rules.units[type]?.name ?? words.city.industryItem;

/** Returns each distinct name once, with its count if it occurs more than once. */
export const countNames = (names: readonly string[]) =>
  [...new Set(names)].map((name) =>
    words.unitNames.several(name, names.filter((each) => each === name).length),
  );

/** Returns a list of unit types, such as "Infantry ×3 and Artillery". */
export const unitListText = (view: View, units: readonly Pick<ObservedUnit, "type">[]) =>
  listed(countNames(units.map(({ type }) => typeName(view, type ?? ""))));

/** Returns the Formation's name, or else the list of the units' types. */
export const selectionName = (view: View, units: readonly Unit[], formation: number | null) =>
  isolateBidi(view.forces.formations[formation ?? -1]?.name ?? unitListText(view, units));

/** Returns the statistics that are relevant to a unit type, each with its label. */
export function unitStatsOf(kind: UnitType, move = kind.move): (readonly [string, number])[] {
  const { unit: say } = words;
  const figures = [
    [say.attack, kind.attack, kind.attack > 0 || kind.air_attack === 0],
    [say.airAttack, kind.air_attack, kind.air_attack > 0],
    [say.defence, kind.defence, true],
    [say.move, move, kind.gait !== "air"],
    [say.radius, kind.radius, kind.radius > 0],
    [say.range, kind.range, kind.range > 1],
    [say.berths, berthsOf(kind), berthsOf(kind) > 0],
    [say.sight, kind.sight, kind.range === 1],
  ] as const;
  return figures.flatMap(([name, value, matters]) => (matters ? [[name, value] as const] : []));
}

export const unitStatsText = (kind: UnitType) =>
  unitStatsOf(kind)
    .map((figure) => figure.join(" "))
    .join(" · ");

export const cityName = (view: View, tile: Tile) =>
  isolateBidi(view.knowledge.cities[tile]?.name ?? view.knowledge.ruins[tile] ?? "");

export const seatName = (view: View, seat: number) =>
  isolateBidi(view.seats[seat]?.name ?? words.city.neutral);

/** Returns the rules for a hex's terrain, or null if the hex is unexplored. */
export function terrainAt(view: View, tile: Tile) {
  const ground = view.knowledge.ground[tile];
  const name = ground === undefined ? undefined : TERRAIN_NAMES[ground & TERRAIN];
  return name ? view.rules.land.terrain[name] : null;
}

export function regionAt({ atlas }: View, tile: Tile): string {
  let end = 0;
  for (let run = 0; run < atlas.region_runs.length; run += 2) {
    end += atlas.region_runs[run + 1] ?? 0;
    if (tile < end) return atlas.regions[atlas.region_runs[run] ?? -1]?.name ?? "";
  }
  return "";
}

export const nearestTo = (view: View, tile: Tile, tiles: readonly Tile[]) =>
  tiles.toSorted((a, b) => distance(view.atlas, tile, a) - distance(view.atlas, tile, b))[0];

/** Returns the player's cities that are not yet fully integrated. */
export const unintegratedCities = (view: View) =>
  Object.values(view.forces.cities).flatMap((city) => (city.integration < 100 ? city.tile : []));

/**
 * Returns the name of the known city or Landmark nearest to a hex, or of its Region if none is
 * near.
 */
export function nearestPlace(view: View, tile: Tile): { name: string; here: boolean } {
  const cities = Object.entries(view.knowledge.cities).map(([key, { name }]) => {
    return { name, tile: Number(key) };
  });
  const away = (place: { tile: Tile }) => distance(view.atlas, tile, place.tile);
  const [place] = [...cities, ...view.atlas.landmarks].sort((a, b) => away(a) - away(b));
  const region = place && away(place) <= NEAR_DISTANCE ? "" : regionAt(view, tile);
  return { name: region || (place?.name ?? ""), here: place?.tile === tile };
}

/** Returns a location, such as "at Oxmere" or "near Oxmere". */
export function locationText(view: View, tile: Tile): string {
  const { name, here } = nearestPlace(view, tile);
  return here ? words.map.at(name) : words.map.near(name);
}

/**
 * Returns a unit's name with its owner, such as "your Infantry" or "enemy Armour". The rival is
 * named if there are several rivals.
 */
export function partyName(view: View, party: Omit<ObservedUnit, "tile"> | undefined): string {
  if (!party?.type || party.owner === null) {
    const domain = view.knowledge.contacts[party?.id ?? -1]?.domain;
    return domain ? words.unitNames.glimpsed[domain] : words.unitNames.unknown;
  }
  const type = typeName(view, party.type);
  if (party.owner === view.seat) return words.unitNames.own(type);
  if (party.owner === NEUTRAL) return words.unitNames.neutral(type);
  const realm = seatName(view, party.owner);
  if (view.seats.length === 2 || realm.length > MAX_OWNER_NAME_LENGTH)
    return words.unitNames.enemy(type);
  return words.unitNames.rival(realm, type);
}

/** Returns a destination, such as "Oxmere" or "a hex near Oxmere". */
export function destinationText(view: View, tile: Tile): string {
  const { name, here } = nearestPlace(view, tile);
  return here ? name : words.subjects.hex(words.map.near(name));
}

function targetNames(view: View): TargetNames {
  const midway = (tiles: readonly Tile[]) => locationText(view, tiles[tiles.length >> 1] ?? 0);
  return {
    destination: (tile) => destinationText(view, tile),
    location: (tile) => locationText(view, tile),
    midway,
    around: (tile) => words.map.around(nearestPlace(view, tile).name),
    city: (tile) => cityName(view, tile ?? -1),
    ownUnit: (id) => {
      const unit = view.forces.units[id];
      return unit ? partyName(view, unit) : words.subjects.noWard;
    },
    contact: (id) => partyName(view, view.knowledge.contacts[id]),
    installation: (what, sites) =>
      words.subjects.works(view.rules.land.installations[what].name, midway(sites)),
  };
}

function postureText(view: View, posture: Posture, as: "current" | "proposed"): string {
  const definition = definitionOf(posture);
  return reworded(definition[as](definition.target?.(posture, targetNames(view)) ?? ""));
}

/** Describes a job that a unit has. */
export const jobText = (view: View, posture: Posture) => postureText(view, posture, "current");

/** Describes the job that a click would give. */
export const aimText = (view: View, posture: Posture) => postureText(view, posture, "proposed");

/** Says why a unit is in its state, with the cause of a job's end if the View shows it. */
function reasonText(view: View, { id, tile, status, type, formation }: Unit): string {
  if (status === "taken") {
    const taken = view.events.flatMap((event) =>
      event.kind === "captured" && event.owner === view.seat ? event.city : [],
    );
    const justStopped = view.events.some(
      (event) => event.kind === "halted" && event.reason === "taken" && event.unit.id === id,
    );
    if (justStopped && taken.length > 0 && !taken.includes(tile))
      return words.jobEndings.takenByAnother;
  }
  if (status === "relieved" && formation === null && tile in view.forces.cities) {
    const gait = view.rules.units[type]?.gait;
    if (gait !== "ship" && gait !== "air") return words.jobEndings.noGarrisonNeeded;
  }
  return words.reasons[status];
}

/** Describes what one of the player's units is doing. */
export function statusText(view: View, unit: Unit, idle: boolean): string {
  // A Depot that waits for supply has reached its site, so it must not be described as falling
  // back.
  const settling = unit.posture?.kind === "extend_supply" && unit.status === "resupplying";
  const reason = settling ? "" : reasonText(view, unit);
  if (unit.routed) return words.reasons.routed;
  if (unit.response) {
    const { reflex, posture } = unit.response;
    return [words.reflexes[reflex].name, posture ? jobText(view, posture) : reason].join(". ");
  }
  if (unit.posture) return [jobText(view, unit.posture), reason].filter(Boolean).join(". ");
  const ship = view.forces.units[unit.aboard ?? -1];
  if (ship && !idle) return words.unit.aboard(partyName(view, ship));
  if (view.rules.units[unit.type]?.abilities.includes("govern")) {
    const raw = nearestTo(view, unit.tile, unintegratedCities(view));
    if (raw !== undefined) {
      return (raw === unit.tile ? words.unit.governing : words.unit.wanted)(cityName(view, raw));
    }
    if (!unit.stance) return words.unit.noWork;
  }
  if (unit.emplaced) return words.reasons.emplaced;
  if (idle || unit.in_step) return reason || words.reasons.awaiting_orders;
  return unit.stance === "hold" ? words.unit.holding : words.unit.garrison;
}

/** Describes where and when a Depot will emplace, and what it will then supply. */
export function depotPlanText(view: View, depotPlan: DepotPlan): string {
  const { depotSite: say } = words;
  const { unit, toward, site, turns, gain, cities, units } = depotPlan;
  if (toward === null) return say.noNeed;
  if (site === null) return say.noSite;
  const place = view.forces.units[unit]?.tile === site ? say.here : locationText(view, site);
  const names = cities.map((tile) => cityName(view, tile));
  return [
    turns === null ? say.barred(place) : say.emplaces(place, words.orderPreview.arrives(turns)),
    gain.length > 0 ? say.supplies(gain.length, names, units) : say.addsNothing,
  ].join(" ");
}

/** Describes when a Militia will arrive in a city, or why it will not. */
export function arrivalText(
  view: View,
  city: Tile,
  { builder, turns, delay_reason }: MilitiaArrival,
): string {
  const { arrival: say } = words.city;
  const who =
    builder === null ? say.sent : builder === city ? say.local : say.from(cityName(view, builder));
  if (turns === null) return say.barred(who, say.hitches[delay_reason ?? "stalled"]);
  return (delay_reason ? say.late : say.due)(who, words.orderPreview.arrives(turns));
}

export function refusalText(view: View, refusal: Refusal): string {
  const { refusals } = words;
  const unit = (id: number) => typeName(view, view.forces.units[id]?.type ?? "");
  switch (refusal.kind) {
    case "not_now":
      return refusals.not_now[refusal.why];
    case "unknown":
      return refusal.what === "unit" && refusal.number === NO_UNIT_ID
        ? refusals.noWard
        : refusals.unknown[refusal.what];
    case "unable":
      return `${unit(refusal.unit)} ${refusals.unable[refusal.why]}`;
    case "impassable":
      return refusals.impassable(unit(refusal.unit), terrainAt(view, refusal.tile)?.name ?? "");
    case "unbuildable":
      return refusals.unbuildable(typeName(view, refusal.type));
    case "over_limit":
      return refusals.over_limit[refusal.limit](refusal.most);
    case "lacks":
      return refusals.lacks[refusal.what](refusal.have, refusal.need);
    case "forbidden":
      return refusals.forbidden[refusal.why];
  }
}
