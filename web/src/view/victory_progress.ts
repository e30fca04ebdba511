/** Questions about the victory Tracks and the seats' published scores. */

import type { VictoryMarker } from "../map/scene_types.ts";
import type { PublicSeat, RivalVigil, Ruleset, TrackProgress, View } from "../protocol.ts";

export const [ULTIMATUM, VERDICT] = ["ultimatum", "verdict"];

/** Returns the rules of a Track, or of the Ultimatum. */
export const trackRules = ({ victory }: Ruleset, key: string) =>
  key === ULTIMATUM ? victory.ultimatum : victory.tracks.find((track) => track.key === key);

export const trackName = (rules: Ruleset, key: string) => trackRules(rules, key)?.name ?? key;

/** Returns whether the game is over for the View's seat. It may go on for the others. */
export const isOverFor = ({ outcome, seats, seat }: View) =>
  outcome !== null || seats[seat]?.out === true;

export const hasVerdict = ({ goals }: View) => goals.some(({ track }) => track === VERDICT);

/**
 * Returns a seat's Tracks, closest to winning first. The Verdict is left out, because the turn
 * counter shows it.
 */
export function tracksByProgress({ goals }: View, { tracks }: PublicSeat): TrackProgress[] {
  const raced = tracks.filter(
    ({ name, left }) => name !== VERDICT && (name !== ULTIMATUM || left !== null),
  );
  const wait = ({ left }: TrackProgress) => left ?? Number.MAX_SAFE_INTEGER;
  // The score that a Homeland gives at the start does not count as progress.
  const gained = ({ name, have, need }: TrackProgress) => {
    const free = (goals.find(({ track }) => track === name)?.least ?? 1) - 1;
    return Math.max(0, have - free) / Math.max(1, need - free);
  };
  // Of Tracks with equal progress, the one with the largest need shows the smallest steps.
  return raced.sort((a, b) => wait(a) - wait(b) || gained(b) - gained(a) || b.need - a.need);
}

/** Returns the player's own nearest Track with its rules, unless that is an Ultimatum. */
export function ownNearestTrack(view: View) {
  const own = view.seats[view.seat];
  const [nearest] = own && !own.out && !view.outcome ? tracksByProgress(view, own) : [];
  const rules = view.rules.victory.tracks.find(({ key }) => key === nearest?.name);
  return nearest && rules ? { ...nearest, rules } : null;
}

/**
 * Returns the victory marks for the map: the places that would break a rival's Vigil, the Crown and
 * the Keys.
 */
export function victoryMarksOf(
  { goals, rules }: Pick<View, "goals" | "rules">,
  threats: readonly RivalVigil[],
): VictoryMarker[] {
  const prizes = goals.flatMap(({ track, places }) => {
    const measure = rules.victory.tracks.find(({ key }) => key === track)?.measure;
    const kind = measure === "crown" ? "crown" : measure === "landmarks" ? "key" : null;
    return kind ? places.map((tile) => ({ tile, kind }) as const) : [];
  });
  const targets = new Set(threats.flatMap((threat) => threat.targets));
  return [...prizes, ...[...targets].map((tile) => ({ tile, kind: "target" }) as const)];
}
