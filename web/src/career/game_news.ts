/** What one game changed in the career. */

import {
  dailyStreak,
  type NextRank,
  nationRecords,
  nextRank,
  type Tally,
  tallyAgainst,
} from "./record.ts";
import type { GameResult } from "./results.ts";

export interface GameNews {
  /** The record against the same rival, with this game. */
  readonly tally: Tally;
  readonly isFirstWin: boolean;
  /** True if it beat the time of every earlier win against the same rival. */
  readonly isQuickestWin: boolean;
  readonly isFirstWinWithNation: boolean;
  /** For a daily challenge, the days in a row that end with its day. */
  readonly streak: number | null;
  /** Null after a game against people. */
  readonly next: NextRank | null;
}

/** `games` are those that count, and `game` is one of them. */
export function newsOf(games: readonly GameResult[], game: GameResult): GameNews {
  const after = games.slice(0, games.indexOf(game) + 1);
  const [won, earlier] = [game.outcome === "won", tallyAgainst(after.slice(0, -1), game.against)];
  const nation = nationRecords(after).find((each) => each.nation?.key === game.nation?.key);
  return {
    tally: tallyAgainst(after, game.against),
    isFirstWin: won && earlier.won === 0,
    isQuickestWin: won && game.turns < (earlier.quickest ?? 0),
    isFirstWinWithNation: won && game.nation !== null && nation?.won === 1,
    streak: game.day === null ? null : dailyStreak(after, game.day).current,
    next: game.against === "people" ? null : nextRank(games),
  };
}
