/** Converts a View into the ground that each realm holds, as far as the seat knows. */

import { NEUTRAL, type Territory, type Tile } from "../map/scene_types.ts";
import type { Holder } from "../map/territory/ground_held.ts";
import { territoryOf } from "../map/territory/trace_fronts.ts";
import type { KnownCity, ObservedUnit, View } from "../protocol.ts";

/** An enemy that is out of sight still holds its ground for this many turns. */
const REMEMBERED_TURNS = 3;

const cityHolders = (cities: Readonly<Record<Tile, KnownCity>>): Holder[] =>
  Object.entries(cities).map(([key, { owner, size }]) => ({ tile: Number(key), owner, size }));

/** Returns the units that hold ground: a realm's ground combat units, except scouts. */
function unitHolders({ rules }: View, units: readonly ObservedUnit[]): Holder[] {
  return units.flatMap(({ tile, owner, type }) => {
    const abilities = rules.units[type ?? ""]?.abilities ?? [];
    const holds = abilities.includes("combat") && !abilities.includes("recon");
    return holds && owner !== null && owner !== NEUTRAL ? [{ tile, owner }] : [];
  });
}

/** Returns the holders as they stood before the last turn's events. */
function earlierHolders(view: View, units: readonly ObservedUnit[]): Holder[] {
  const places = new Map(units.map((unit) => [unit.id, unit]));
  const cities = { ...view.knowledge.cities };
  for (const event of view.events.toReversed()) {
    if (event.kind === "lost") places.set(event.unit.id, event.unit);
    if (event.kind === "built") places.delete(event.unit.id);
    if (event.kind === "moved") {
      const unit = places.get(event.unit);
      if (unit) places.set(unit.id, { ...unit, tile: event.path[0] ?? unit.tile });
    }
    if (event.kind === "captured") {
      const city = cities[event.city];
      if (city) cities[event.city] = { ...city, owner: event.previous };
    }
  }
  return [...cityHolders(cities), ...unitHolders(view, [...places.values()])];
}

/** Orders change neither a View's knowledge nor its events, so one territory serves a whole turn. */
const cache = new WeakMap<View["knowledge"], { events: View["events"]; territory: Territory }>();

export function territoryOfView(view: View): Territory {
  const { atlas, forces, knowledge, events, turn } = view;
  const cached = cache.get(knowledge);
  if (cached?.events === events && cached.territory.turn === turn) return cached.territory;
  const units = [
    ...Object.values(forces.units).filter(({ aboard }) => aboard === null),
    ...Object.values(knowledge.contacts).filter(
      ({ live, seen }) => live || turn - seen <= REMEMBERED_TURNS,
    ),
  ];
  const holders = [...cityHolders(knowledge.cities), ...unitHolders(view, units)];
  const held = territoryOf(atlas, knowledge.ground, holders, earlierHolders(view, units));
  const territory = { ...held, turn };
  cache.set(knowledge, { events, territory });
  return territory;
}
