/** Lays a turn's events out in time. Those that share no unit and no hex play side by side. */

import type { Tile } from "../map/scene.ts";
import type { GameEvent } from "../protocol.ts";
import type { Piece } from "./pieces.ts";
import { DESCENT, dropsAmong } from "./sorties.ts";

export interface Beat {
  event: GameEvent;
  start: number;
  end: number;
  /** It is a further victim of a barrage that another beat shows. */
  echo: boolean;
  /** It is a flight that ends in a parachute drop. */
  drop: boolean;
}

/** However much happened, the turn is shown in this many milliseconds. */
export const LONGEST = 3200;
/** What is still to be shown when the last of it is heard has at least this long. */
const LEAST_LEFT = 1200;
/** The time for one hex, and for each other kind of event. */
const PACES = { march: 170, advance: 170, retreat: 380, fly: 75 };
const LENGTHS = {
  sighted: 160,
  fought: 750,
  lost: 700,
  captured: 650,
  built: 300,
  boarded: 200,
  installed: 600,
};

interface Claim {
  length: number;
  units: readonly number[];
  tiles: readonly Tile[];
}

function claimOf(event: GameEvent): Claim | null {
  switch (event.kind) {
    case "moved": {
      const { unit, path, pace } = event;
      return {
        length: PACES[pace] * (path.length - 1),
        units: [unit],
        tiles: pace === "fly" ? [] : path.slice(1),
      };
    }
    case "sighted":
      return { length: LENGTHS.sighted, units: [event.contact.id], tiles: [] };
    case "fought": {
      const both = [event.attacker, event.defender];
      const [units, tiles] = [both.map((party) => party.id), both.map((party) => party.tile)];
      return { length: LENGTHS.fought, units, tiles };
    }
    case "boarded":
      return { length: LENGTHS.boarded, units: [event.unit.id, event.ship], tiles: [] };
    case "installed":
      return { length: LENGTHS.installed, units: [], tiles: [event.tile] };
    case "lost":
      // Cargo goes down with its ship.
      if (event.fate === "drowned") return null;
      return { length: LENGTHS.lost, units: [event.unit.id], tiles: [event.unit.tile] };
    case "built":
      return { length: LENGTHS.built, units: [event.unit.id], tiles: [event.unit.tile] };
    case "captured":
      return { length: LENGTHS.captured, units: [], tiles: [event.city] };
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
 * The beats, in the order of their events. `pieces` are as the turn began. `heard` has the time
 * at which each event became known, so that more events leave the earlier beats where they were.
 */
export function beatsOf(
  events: readonly GameEvent[],
  pieces: readonly Piece[] = [],
  heard: readonly number[] = [],
): Beat[] {
  const ships = new Map(
    pieces.flatMap(({ id, aboard }) => (typeof aboard === "number" ? [[id, aboard]] : [])),
  );
  const drops = dropsAmong(events, pieces);
  const unitFree = new Map<number, number>();
  /** When each hex is clear of everything, and of everything but marchers, who may overlap. */
  const [tileFree, tileCalm] = [new Map<Tile, number>(), new Map<Tile, number>()];
  /** When each gun fired. It does so once in a turn. */
  const volleys = new Map<number | null, number>();
  const beats: Beat[] = [];
  for (const [at, event] of events.entries()) {
    const claim = claimOf(event);
    if (!claim) continue;
    // Whatever comes aboard, fights from a deck or leaves one waits for the ship, and the ship for it.
    const next = events[at + 1];
    if (next?.kind === "boarded") ships.set(next.unit.id, next.ship);
    const units = [...claim.units, ...claim.units.flatMap((unit) => ships.get(unit) ?? [])];
    if (event.kind === "boarded") ships.set(event.unit.id, event.ship);
    else if (event.kind === "moved" && event.pace !== "fly") ships.delete(event.unit);
    const marching = event.kind === "moved" && event.pace === "march";
    const last = beats.at(-1);
    // A sighting follows the move that made it, and a stack is sighted all at once.
    const cause = last?.event.kind === "sighted" ? last.start : (last?.end ?? 0);
    // A barrage falls on a whole stack at once.
    const gun = event.kind === "fought" && event.fire === "bombard" ? event.attacker.id : null;
    const start =
      volleys.get(gun) ??
      Math.max(
        heard[at] ?? 0,
        event.kind === "sighted" ? cause : 0,
        ...units.map((unit) => unitFree.get(unit) ?? 0),
        ...claim.tiles.map((tile) => (marching ? tileCalm : tileFree).get(tile) ?? 0),
      );
    const drop = drops.has(event);
    const end = start + claim.length + (drop ? DESCENT : 0);
    const echo = volleys.has(gun);
    if (gun !== null) volleys.set(gun, start);
    for (const unit of units) unitFree.set(unit, Math.max(end, unitFree.get(unit) ?? 0));
    for (const tile of claim.tiles) {
      tileFree.set(tile, Math.max(end, tileFree.get(tile) ?? 0));
      if (!marching) tileCalm.set(tile, Math.max(end, tileCalm.get(tile) ?? 0));
    }
    beats.push({ event, start, end, echo, drop });
  }
  return beats;
}

/** How fast the clock must run to show what is `left` in time, when it has run for `spent`. */
export const hasteFor = (left: number, spent: number) =>
  Math.max(1, left / Math.max(LONGEST - spent, LEAST_LEFT));

export const lengthOf = (beats: readonly Beat[]) =>
  beats.reduce((longest, beat) => Math.max(longest, beat.end), 0);
