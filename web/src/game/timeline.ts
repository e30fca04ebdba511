/** Lays a turn's events out in time. Those that share no unit and no hex play side by side. */

import type { Tile } from "../map/scene.ts";
import type { GameEvent } from "../protocol.ts";

export interface Beat {
  event: GameEvent;
  start: number;
  end: number;
}

/** However much happened, the turn is shown in this many milliseconds. */
export const LONGEST = 3200;
const STEP = 170;
const LENGTHS = { sighted: 160, fought: 750, lost: 350, captured: 650, built: 300 };

interface Claim {
  length: number;
  units: readonly number[];
  tiles: readonly Tile[];
}

function claimOf(event: GameEvent): Claim | null {
  switch (event.kind) {
    case "moved": {
      const { unit, path } = event;
      return { length: STEP * (path.length - 1), units: [unit], tiles: path.slice(1) };
    }
    case "sighted":
      return { length: LENGTHS.sighted, units: [event.contact.id], tiles: [] };
    case "fought": {
      const both = [event.attacker, event.defender];
      const [units, tiles] = [both.map((party) => party.id), both.map((party) => party.tile)];
      return { length: LENGTHS.fought, units, tiles };
    }
    case "lost":
    case "built":
      return { length: LENGTHS[event.kind], units: [event.unit.id], tiles: [event.unit.tile] };
    case "captured":
      return { length: LENGTHS.captured, units: [], tiles: [event.city] };
    case "discovered":
    case "halted":
    case "integrated":
    case "razed":
    case "strained":
    case "upgraded":
    case "seat_out":
      return null;
  }
}

/** The beats, in the order of their events. */
export function beatsOf(events: readonly GameEvent[]): Beat[] {
  const unitFree = new Map<number, number>();
  /** When each hex is clear of everything, and of everything but marchers, who may overlap. */
  const [tileFree, tileCalm] = [new Map<Tile, number>(), new Map<Tile, number>()];
  const beats: Beat[] = [];
  for (const event of events) {
    const claim = claimOf(event);
    if (!claim) continue;
    const marching = event.kind === "moved" && event.pace === "march";
    const last = beats.at(-1);
    // A sighting follows the move that made it, and a stack is sighted all at once.
    const cause = last?.event.kind === "sighted" ? last.start : (last?.end ?? 0);
    const start = Math.max(
      event.kind === "sighted" ? cause : 0,
      ...claim.units.map((unit) => unitFree.get(unit) ?? 0),
      ...claim.tiles.map((tile) => (marching ? tileCalm : tileFree).get(tile) ?? 0),
    );
    const end = start + claim.length;
    for (const unit of claim.units) unitFree.set(unit, end);
    for (const tile of claim.tiles) {
      tileFree.set(tile, Math.max(end, tileFree.get(tile) ?? 0));
      if (!marching) tileCalm.set(tile, end);
    }
    beats.push({ event, start, end });
  }
  const scale = Math.min(1, LONGEST / lengthOf(beats));
  return beats.map(({ event, start, end }) => ({ event, start: start * scale, end: end * scale }));
}

export const lengthOf = (beats: readonly Beat[]) =>
  beats.reduce((longest, beat) => Math.max(longest, beat.end), 0);
