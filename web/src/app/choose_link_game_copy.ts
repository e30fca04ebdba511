/**
 * A browser keeps one copy of each game by link. This file chooses that copy, and stores turn links
 * whose game is not in this browser.
 */

import { readStored, writeStored } from "../storage/preferences.ts";
import type { LinkGameSummary, SaveSummary } from "../storage/saves_db.ts";

/** How far a copy of a game by link has been played. */
interface LinkGameProgress {
  turn: number;
  post?: LinkGameSummary;
}

interface UnclaimedTurn {
  game: string;
  text: string;
}

const UNCLAIMED = "unclaimed turns";
const MAX_UNCLAIMED = 24;

const saidIn = ({ post }: LinkGameProgress) => post?.said ?? 0;

/**
 * Returns a positive number if `a` has more progress than `b`. A rollback counts as progress. Within
 * a turn, what the seat has said comes first, since a rival's link can be opened again.
 */
export const compareProgress = (a: LinkGameProgress, b: LinkGameProgress) =>
  (a.post?.attempt ?? 0) - (b.post?.attempt ?? 0) ||
  a.turn - b.turn ||
  saidIn(a) - saidIn(b) ||
  (a.post?.heard ?? 0) - (b.post?.heard ?? 0);

/** Returns the copy of a game that has the most progress. In a tie, returns the first. */
export const furthestCopy = (games: readonly SaveSummary[], game: string | null) =>
  games.filter(({ post }) => post?.game === game).sort((a, b) => compareProgress(b, a))[0];

const unclaimed = () => readStored<UnclaimedTurn[]>("localStorage", UNCLAIMED) ?? [];

/**
 * Stores a turn link until its game is opened in this browser. Returns whether the browser stored
 * it.
 */
export function keepUnclaimed(game: string, text: string): boolean {
  const others = unclaimed().filter((each) => each.text !== text);
  writeStored("localStorage", UNCLAIMED, [...others, { game, text }].slice(-MAX_UNCLAIMED));
  return unclaimed().at(-1)?.text === text;
}

/** Removes and returns the turn links that were stored for a game. */
export function claimTurns(game: string): string[] {
  const all = unclaimed();
  const rest = all.filter((each) => each.game !== game);
  writeStored("localStorage", UNCLAIMED, rest.length > 0 ? rest : null);
  return all.flatMap((each) => (each.game === game ? each.text : []));
}
