/** Text that the Career page and the end screen share. */

import { DEFEATS_TO_STEP_DOWN, type NextRank } from "../../career/record.ts";
import { type GameResult, RANKS } from "../../career/results.ts";
import { words } from "../../words/all_ui_text.ts";

export const rivalText = (against: GameResult["against"], rivals = 1) =>
  words.career.rival(against === "people" ? null : words.ranks.names[against], rivals);

export function whyNextRank({ rank, why }: NextRank): string {
  const below = RANKS[RANKS.indexOf(rank) - 1] ?? rank;
  return words.career.next.why[why](words.ranks.names[below], DEFEATS_TO_STEP_DOWN);
}
