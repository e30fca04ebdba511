/**
 * Gives each of a turn's events a start and end time. Events that share no unit and no hex play at
 * the same time.
 */

import type { Tile } from "../map/scene_types.ts";
import type { GameEvent } from "../protocol.ts";
import type { Piece } from "../scene/unit_and_city_marks.ts";
import { dropsAmong, PARACHUTE_MS } from "./flight_animation.ts";
import type { TimedEvent } from "./timed_event.ts";

/** The playback is sped up to fit in this time, however many events there are. */
export const MAX_PLAYBACK_MS = 3200;
/** When the last events arrive, the rest of the playback gets at least this much time. */
const MIN_REMAINING_MS = 1200;
/** The duration of a move of one hex. `EVENT_MS` has the durations of the other events. */
const MS_PER_HEX = { march: 170, advance: 170, retreat: 380, fly: 75 };
const EVENT_MS = {
  sighted: 160,
  fought: 750,
  lost: 700,
  captured: 1000,
  built: 300,
  boarded: 200,
  installed: 600,
};

interface EventExtent {
  length: number;
  units: readonly number[];
  tiles: readonly Tile[];
}

function eventExtentOf(event: GameEvent): EventExtent | null {
  switch (event.kind) {
    case "moved": {
      const { unit, path, pace } = event;
      return {
        length: MS_PER_HEX[pace] * (path.length - 1),
        units: [unit],
        tiles: pace === "fly" ? [] : path.slice(1),
      };
    }
    case "sighted":
      return { length: EVENT_MS.sighted, units: [event.contact.id], tiles: [] };
    case "fought": {
      const both = [event.attacker, event.defender];
      const [units, tiles] = [both.map((party) => party.id), both.map((party) => party.tile)];
      return { length: EVENT_MS.fought, units, tiles };
    }
    case "boarded":
      return { length: EVENT_MS.boarded, units: [event.unit.id, event.ship], tiles: [] };
    case "installed":
      return { length: EVENT_MS.installed, units: [], tiles: [event.tile] };
    case "lost":
      // Cargo sinks with its ship, and has no animation of its own.
      if (event.fate === "drowned") return null;
      return { length: EVENT_MS.lost, units: [event.unit.id], tiles: [event.unit.tile] };
    case "built":
    case "arrived":
    case "evacuated":
      return { length: EVENT_MS.built, units: [event.unit.id], tiles: [event.unit.tile] };
    case "captured":
      return { length: EVENT_MS.captured, units: [], tiles: [event.city] };
    case "discovered":
    case "halted":
    case "integrated":
    case "razed":
    case "strained":
    case "upgraded":
    case "reacted":
    case "seat_out":
    case "exiled":
    case "vigil":
    case "ebbed":
      return null;
  }
}

/**
 * Returns the animated events with their times, in their original order. `pieces` are the units at
 * the start of the turn. `arrivalTimes` has the time at which each event arrived, so that later
 * events do not move the earlier ones.
 */
export function scheduleEvents(
  events: readonly GameEvent[],
  pieces: readonly Piece[] = [],
  arrivalTimes: readonly number[] = [],
): TimedEvent[] {
  const ships = new Map(
    pieces.flatMap(({ id, aboard }) => (typeof aboard === "number" ? [[id, aboard]] : [])),
  );
  const drops = dropsAmong(events, pieces);
  const unitFree = new Map<number, number>();
  /**
   * When each hex becomes free of all events, and of all events except marches, which may overlap.
   */
  const [tileFree, tileCalm] = [new Map<Tile, number>(), new Map<Tile, number>()];
  /** When each gun fired. A gun fires once in a turn. */
  const volleys = new Map<number | null, number>();
  const timedEvents: TimedEvent[] = [];
  for (const [at, event] of events.entries()) {
    const claim = eventExtentOf(event);
    if (!claim) continue;
    // A unit that boards, fights from or leaves a ship waits for the ship, and the ship waits for
    // it.
    const next = events[at + 1];
    if (next?.kind === "boarded") ships.set(next.unit.id, next.ship);
    const units = [...claim.units, ...claim.units.flatMap((unit) => ships.get(unit) ?? [])];
    if (event.kind === "boarded") ships.set(event.unit.id, event.ship);
    else if (event.kind === "moved" && event.pace !== "fly") ships.delete(event.unit);
    const marching = event.kind === "moved" && event.pace === "march";
    const last = timedEvents.at(-1);
    // A sighting starts after the move that caused it, and all units of a stack are sighted
    // together.
    const cause = last?.event.kind === "sighted" ? last.start : (last?.end ?? 0);
    // A barrage hits all units of a stack together.
    const gun = event.kind === "fought" && event.fire === "bombard" ? event.attacker.id : null;
    const start =
      volleys.get(gun) ??
      Math.max(
        arrivalTimes[at] ?? 0,
        event.kind === "sighted" ? cause : 0,
        ...units.map((unit) => unitFree.get(unit) ?? 0),
        ...claim.tiles.map((tile) => (marching ? tileCalm : tileFree).get(tile) ?? 0),
      );
    const drop = drops.has(event);
    const end = start + claim.length + (drop ? PARACHUTE_MS : 0);
    const echo = volleys.has(gun);
    if (gun !== null) volleys.set(gun, start);
    for (const unit of units) unitFree.set(unit, Math.max(end, unitFree.get(unit) ?? 0));
    for (const tile of claim.tiles) {
      tileFree.set(tile, Math.max(end, tileFree.get(tile) ?? 0));
      if (!marching) tileCalm.set(tile, Math.max(end, tileCalm.get(tile) ?? 0));
    }
    timedEvents.push({ event, start, end, echo, drop });
  }
  return timedEvents;
}

/**
 * Returns the clock speed that shows the time that is `left` within the limit, when the playback
 * has run for `spent`.
 */
export const speedUpFor = (left: number, spent: number) =>
  Math.max(1, left / Math.max(MAX_PLAYBACK_MS - spent, MIN_REMAINING_MS));

export const lengthOf = (timedEvents: readonly TimedEvent[]) =>
  timedEvents.reduce((longest, timed) => Math.max(longest, timed.end), 0);
