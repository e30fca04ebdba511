/** The figures that a career's games give: its record, its daily streak and the Rank to try next. */

import { type CareerResult, type GameResult, type Named, RANKS, type Rank } from "./results.ts";

/** The Rank that is suggested to a player who has beaten none. */
const FIRST_RANK: Rank = "lieutenant";
/** After this many defeats in a row, the Rank below is suggested. */
export const DEFEATS_TO_STEP_DOWN = 3;
const DAY_MS = 24 * 60 * 60 * 1000;

/** Returns the number of today's challenge: the days since 1970, in UTC. */
export const today = () => Math.floor(Date.now() / DAY_MS);

/** Returns the games that count, earliest first: each game's first ending. */
export function countedGames(results: readonly CareerResult[]): GameResult[] {
  const seen = new Set<string>();
  return results.filter(
    (result): result is GameResult =>
      result.kind === "game" && !seen.has(result.game) && Boolean(seen.add(result.game)),
  );
}

export interface Tally {
  readonly played: number;
  readonly won: number;
  readonly lost: number;
  readonly drawn: number;
  /** The turns of the quickest win. */
  readonly quickest: number | null;
}

export function tallyOf(games: readonly GameResult[]): Tally {
  const ending = (outcome: GameResult["outcome"]) => games.filter((g) => g.outcome === outcome);
  const wins = ending("won");
  return {
    played: games.length,
    won: wins.length,
    lost: ending("lost").length,
    drawn: ending("drawn").length,
    quickest: wins.length > 0 ? Math.min(...wins.map(({ turns }) => turns)) : null,
  };
}

export const tallyAgainst = (games: readonly GameResult[], against: GameResult["against"]) =>
  tallyOf(games.filter((game) => game.against === against));

export const bestRankBeaten = (games: readonly GameResult[]) =>
  RANKS.findLast((rank) => tallyAgainst(games, rank).won > 0) ?? null;

export interface NationRecord extends Tally {
  /** Null for the plain start. */
  readonly nation: Named | null;
  readonly bestRank: Rank | null;
}

/** Returns the record with each nation that has been played, most played first. */
export function nationRecords(games: readonly GameResult[]): NationRecord[] {
  const nations = new Map(games.map(({ nation }) => [nation?.key, nation]));
  return [...nations]
    .map(([key, nation]) => {
      const own = games.filter((game) => game.nation?.key === key);
      return { nation, bestRank: bestRankBeaten(own), ...tallyOf(own) };
    })
    .sort((a, b) => b.played - a.played);
}

export interface NextRank {
  readonly rank: Rank;
  /**
   * It is the "first" that is suggested, or "above" the best that was beaten, or "below" one that
   * keeps winning, or the "top" one, already beaten.
   */
  readonly why: "first" | "above" | "below" | "top";
}

export function nextRank(games: readonly GameResult[]): NextRank {
  const best = bestRankBeaten(games);
  const above = best ? RANKS[RANKS.indexOf(best) + 1] : FIRST_RANK;
  const level = RANKS.indexOf(above ?? best ?? FIRST_RANK);
  const below = RANKS[level - 1];
  // Games at the Rank below count too, so that one win there returns to the usual suggestion.
  const near = games.filter(({ against }) => against === RANKS[level] || against === below);
  const latest = near.slice(-DEFEATS_TO_STEP_DOWN).filter(({ outcome }) => outcome === "lost");
  if (below && latest.length === DEFEATS_TO_STEP_DOWN) return { rank: below, why: "below" };
  return { rank: RANKS[level] ?? FIRST_RANK, why: !best ? "first" : above ? "above" : "top" };
}

export interface Streak {
  /** The days in a row up to today, or up to yesterday if today's challenge is still to play. */
  readonly current: number;
  readonly longest: number;
  /** For each day whose challenge was finished, whether any attempt won it. */
  readonly days: ReadonlyMap<number, boolean>;
}

export function dailyStreak(games: readonly GameResult[], upTo: number): Streak {
  const days = new Map<number, boolean>();
  for (const { day, outcome } of games) {
    if (day !== null) days.set(day, days.get(day) === true || outcome === "won");
  }
  const runs = new Map<number, number>();
  for (const day of [...days.keys()].sort((a, b) => a - b)) {
    runs.set(day, (runs.get(day - 1) ?? 0) + 1);
  }
  const current = runs.get(upTo) ?? runs.get(upTo - 1) ?? 0;
  return { current, longest: Math.max(0, ...runs.values()), days };
}
