/**
 * Finds the part of the map in which two scenes differ. Pointing and selecting change little, and
 * without a GPU most of a frame's cost is in the pixels that it fills.
 */

import { type Box, boxAround, centreOf, grown, pointDistance } from "./geometry.ts";
import type { Arrow, Counter, JobMark, Scene, Tile } from "./scene_types.ts";

/** Groups of hexes. A change is within the box around each group, give or take a margin. */
type Places = (readonly Tile[])[];

const isSame = (a: unknown, b: unknown) => a === b || JSON.stringify(a) === JSON.stringify(b);

const keyed = <T>(marks: readonly T[]) =>
  new Map(marks.map((each) => [JSON.stringify(each), each]));

const hexOf = (tile: Tile | null): Places => (tile === null ? [] : [[tile]]);

const placesOf = ({ path, strike, flight }: Arrow): Places => [
  path,
  ...[strike, flight].flatMap((end) => (end === null ? [] : [[...path.slice(-1), end]])),
];

/** How an emphasised arrow is drawn depends on how many there are, so all of them count. */
function changedArrows(before: readonly Arrow[], after: readonly Arrow[]): Places {
  const [old, now] = [keyed(before), keyed(after)];
  return [...old, ...now]
    .filter(([key, { style }]) => style !== "standing" || old.has(key) !== now.has(key))
    .flatMap(([, arrow]) => placesOf(arrow));
}

function changedJobs(before: readonly JobMark[], after: readonly JobMark[]): Places {
  const [old, now] = [keyed(before), keyed(after)];
  return [...old, ...now]
    .filter(([key]) => old.has(key) !== now.has(key))
    .map(([, job]) => [
      ...job.tiles,
      ...("centre" in job ? [job.centre] : []),
      ...("start" in job ? [job.start, job.end] : []),
    ]);
}

/** Labels avoid counters, so only counters that keep their places make a local change. */
function changedCounters(before: readonly Counter[], after: readonly Counter[]): Places | null {
  if (before.length !== after.length) return null;
  const places: Places = [];
  for (const [index, now] of after.entries()) {
    const old = before[index] as Counter;
    if (old.tile !== now.tile || old.motion || now.motion || old.aloft || now.aloft) return null;
    // A ring is drawn around a selected counter only if it is the only one.
    if (old.selected || now.selected || !isSame(old, now)) places.push([now.tile]);
  }
  return places;
}

/** Returns where one part of a scene has changed, or null if that may be anywhere. */
function changedPlaces(part: keyof Scene, before: Scene, after: Scene): Places | null {
  switch (part) {
    case "cursor":
    case "focus":
      return [...hexOf(before[part]), ...hexOf(after[part])];
    case "reach":
    case "targets":
      return [before[part], after[part]];
    case "arrows":
    case "strain":
      return changedArrows(before.arrows, after.arrows);
    case "counters":
      return changedCounters(before.counters, after.counters);
    case "jobs":
      return changedJobs(before.jobs ?? [], after.jobs ?? []);
    case "threats":
      return [...(before.threats ?? []), ...(after.threats ?? [])].map(({ from, to }) => [
        from,
        to,
      ]);
    case "range":
    case "bases":
    case "underFlak":
    case "depotPlans":
    case "effects":
    case "sketch":
    case "suspected":
    case "formations":
      return isSame(before[part] ?? [], after[part] ?? []) ? [] : null;
    default:
      return null;
  }
}

/**
 * Returns boxes in map units that hold every difference between two scenes at one `zoom`, or null if
 * the whole map must be drawn.
 */
export function changedAreas(before: Scene, after: Scene, zoom: number): Box[] | null {
  const parts = Object.keys({ ...before, ...after }) as (keyof Scene)[];
  const places: Places = [];
  for (const part of parts.filter((each) => before[each] !== after[each])) {
    const changed = changedPlaces(part, before, after);
    if (!changed) return null;
    places.push(...changed);
  }
  // A counter reaches beyond its hex, and marks have a least size in pixels.
  const margin = 2 + 40 / zoom;
  return places
    .filter((tiles) => tiles.length > 0)
    .map((tiles) => {
      const box = boxAround(tiles.map((tile) => centreOf(after.atlas, tile)));
      const length = pointDistance({ x: box.left, y: box.top }, { x: box.right, y: box.bottom });
      // Two hexes may be the ends of a shell's arc, which bows out by a quarter of its length.
      return grown(box, margin + (tiles.length === 2 ? length / 4 : 0));
    });
}
