/**
 * Finds pockets: places where several units surrendered with enemies on all sides. A pocket is a
 * way of showing a turn, and is in no rule.
 */

import { bearing, centreOf, DIRECTIONS, distance, neighbour } from "../../map/geometry.ts";
import { EXPLORED, isWater } from "../../map/ground/terrain_bit_flags.ts";
import { NEUTRAL, type Tile } from "../../map/scene_types.ts";
import type { View } from "../../protocol.ts";
import { AnimationFrames, type ResolvedTurn } from "../animation_frames.ts";
import type { TimedEvent } from "../timed_event.ts";
import { groupByPlace } from "./group_by_place.ts";
import { type Moment, sideOf } from "./moment_types.ts";

/** Fewer prisoners than this are an ordinary loss. Militia, which never retreat, do not count. */
const MIN_PRISONERS = 2;
/** Surrenders, and the units that surround them, are within this many hexes of each other. */
const POCKET_HEXES = 2;
/** Only the largest groups of prisoners are examined, because each costs as much as a frame. */
const MAX_GROUPS = 8;
/** A pocket has no gap this wide, in radians, between the enemies and the water around it. */
const OPEN_ANGLE = Math.PI + 0.01;

/** Returns the pockets that the viewer closed or was caught in, the largest first. */
export function findPockets(turn: ResolvedTurn, timedEvents: readonly TimedEvent[]): Moment[] {
  const { atlas, rules, seat, events } = turn.after;
  const out = events.flatMap((event) => (event.kind === "seat_out" ? event.seat : []));
  const prisoners = timedEvents.flatMap(({ event, start }) => {
    if (event.kind !== "lost" || !["surrendered", "starved"].includes(event.fate)) return [];
    const { tile, owner, type } = event.unit;
    if (owner === null || owner === NEUTRAL || type === null) return [];
    if (out.includes(owner) && !event.credited) return [];
    return rules.units[type]?.abilities.includes("garrison") ? [] : { tile, owner, event, start };
  });
  const groups = groupByPlace(atlas, prisoners, POCKET_HEXES)
    .filter((group) => group.length >= MIN_PRISONERS)
    .slice(0, MAX_GROUPS);
  if (groups.length === 0) return [];
  const frames = new AnimationFrames(turn, timedEvents);
  return groups.flatMap((group) => {
    const last = group.reduce((a, b) => (b.start >= a.start ? b : a));
    const tiles = [...new Set(group.map(({ tile }) => tile))];
    const around = frames
      .at(last.start)
      .counters.filter(
        ({ owner, domain, tile, age }) =>
          age === 0 &&
          domain === "land" &&
          owner !== last.owner &&
          tiles.some((each) => distance(atlas, each, tile) <= POCKET_HEXES),
      );
    const captors = around.flatMap(({ owner }) => (owner === null || owner < 0 ? [] : owner));
    const owner = captors.includes(seat) ? seat : captors[0];
    if (owner === undefined || (owner !== seat && last.owner !== seat)) return [];
    const blocked = around.map(({ tile }) => tile);
    const enclosed = group.filter(({ tile }) => isEnclosed(turn.after, tile, blocked));
    if (enclosed.length < MIN_PRISONERS) return [];
    const mark = {
      kind: "pocket",
      side: sideOf(seat, owner, last.owner),
      at: last.tile,
      owner,
      previous: last.owner,
      prisoners: group.map(({ tile }) => tile),
    } as const;
    return { mark, time: last.start, event: last.event, tiles };
  });
}

function isEnclosed({ atlas, knowledge }: View, tile: Tile, enemies: readonly Tile[]): boolean {
  const water = DIRECTIONS.flatMap((direction) => neighbour(atlas, tile, direction) ?? []).filter(
    (each) => each in knowledge.ground && isWater((knowledge.ground[each] ?? 0) | EXPLORED),
  );
  const near = enemies.filter((e) => e !== tile && distance(atlas, e, tile) <= POCKET_HEXES);
  const angles = [...near, ...water]
    .map((each) => bearing(centreOf(atlas, tile), centreOf(atlas, each)))
    .sort((a, b) => a - b);
  const gaps = angles.map(
    (angle, at) => (angles[at + 1] ?? (angles[0] ?? 0) + 2 * Math.PI) - angle,
  );
  return near.length > 1 && Math.max(...gaps) < OPEN_ANGLE;
}
