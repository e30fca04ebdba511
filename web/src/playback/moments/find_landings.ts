/** Finds landings that open a new front. Troops that join others ashore are not a moment. */

import { DIRECTIONS, distance, neighbour } from "../../map/geometry.ts";
import { EXPLORED, isWater } from "../../map/ground/terrain_bit_flags.ts";
import { NEUTRAL, type Tile } from "../../map/scene_types.ts";
import type { GameEvent, View } from "../../protocol.ts";
import { piecesOf } from "../../scene/unit_and_city_marks.ts";
import type { ResolvedTurn } from "../animation_frames.ts";
import type { TimedEvent } from "../timed_event.ts";
import { groupByPlace } from "./group_by_place.ts";
import type { Moment } from "./moment_types.ts";

/** Fewer troops than this are a raid. */
const MIN_TROOPS = 2;
/** Beaches within this many hexes of each other are one landing. */
const LANDING_HEXES = 3;
/** A realm has a foothold if it has a city or troops within this many steps over land. */
const FOOTHOLD_STEPS = 5;
/** A rival's landing is a moment if it is within this many hexes of one of the viewer's cities. */
const THREAT_HEXES = 8;

/** One unit that stepped from the water at `from` to the beach at `tile`. */
interface Disembarkation {
  owner: number;
  from: Tile;
  tile: Tile;
  event: GameEvent;
  start: number;
}

const isKnownWater = ({ knowledge: { ground } }: View, tile: Tile) =>
  tile in ground && isWater((ground[tile] ?? 0) | EXPLORED);

/** Returns the viewer's landings and those that threaten the viewer, the largest first. */
export function findLandings(turn: ResolvedTurn, timedEvents: readonly TimedEvent[]): Moment[] {
  const { before, after } = turn;
  const { atlas, seat } = after;
  const troops = disembarkations(turn, timedEvents);
  return groupByPlace(atlas, troops, LANDING_HEXES).flatMap((group) => {
    const { owner, tile, event, start } = group.reduce((a, b) => (b.start < a.start ? b : a));
    if (group.length < MIN_TROOPS || hasFoothold(turn, owner, tile)) return [];
    const isNear = (city: string) => distance(atlas, Number(city), tile) <= THREAT_HEXES;
    if (owner !== seat && !Object.keys(before.forces.cities).some(isNear)) return [];
    const beaches = [
      ...new Map(group.map(({ from, tile }) => [tile, { from, at: tile }])).values(),
    ];
    const side = owner === seat ? "won" : "lost";
    return {
      mark: { kind: "landing", side, at: tile, owner, beaches, troops: group.length },
      time: start,
      event,
      tiles: beaches.flatMap(({ from, at }) => [from, at]),
    };
  });
}

/**
 * A rival's cargo is hidden, so its landing is known only from troops that are first seen beside
 * one of its transports.
 */
function disembarkations({ before, after }: ResolvedTurn, timedEvents: readonly TimedEvent[]) {
  const { atlas, rules, seat } = after;
  const known = new Map(Object.values(before.knowledge.contacts).map((c) => [c.id, c]));
  const found: Disembarkation[] = [];
  for (const { event, start } of timedEvents) {
    if (event.kind === "moved" && event.pace !== "fly") {
      const contact = known.get(event.unit);
      if (contact)
        known.set(event.unit, { ...contact, tile: event.path.at(-1) as Tile, live: true });
      const [from, tile] = event.path as readonly [Tile, Tile];
      const isOwnCargo = typeof before.forces.units[event.unit]?.aboard === "number";
      if (isOwnCargo && isKnownWater(after, from) && !isKnownWater(after, tile))
        found.push({ owner: seat, from, tile, event, start });
    } else if (event.kind === "sighted") {
      const { id, tile, owner, domain } = event.contact;
      const isNew = !known.get(id)?.live && event.first;
      known.set(id, event.contact);
      if (!isNew || domain !== "land") continue;
      const ship = [...known.values()].find(
        (each) =>
          each.live &&
          (owner === null || each.owner === owner) &&
          (rules.units[each.type ?? ""]?.carries ?? 0) > 0 &&
          distance(atlas, each.tile, tile) === 1 &&
          isKnownWater(after, each.tile),
      );
      if (ship) found.push({ owner: ship.owner ?? NEUTRAL, from: ship.tile, tile, event, start });
    }
  }
  return found;
}

function hasFoothold({ before, after }: ResolvedTurn, owner: number, beach: Tile): boolean {
  const { atlas, knowledge } = after;
  const ashore = new Set([beach]);
  for (let step = 0; step < FOOTHOLD_STEPS; step++) {
    const next = [...ashore].flatMap((t) =>
      DIRECTIONS.flatMap((d) => neighbour(atlas, t, d) ?? []),
    );
    for (const tile of next)
      if (tile in knowledge.ground && !isKnownWater(after, tile)) ashore.add(tile);
  }
  return (
    [...ashore].some((tile) => before.knowledge.cities[tile]?.owner === owner) ||
    piecesOf(before, null).some(
      (piece) =>
        piece.owner === owner &&
        piece.domain === "land" &&
        piece.age <= 1 &&
        ashore.has(piece.tile),
    )
  );
}
