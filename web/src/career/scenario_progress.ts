/** What a career's results show about scenarios and campaigns. */

import { type CareerResult, RANKS, type Rank, type ScenarioResult } from "./results.ts";

export interface ScenarioProgress {
  /** How many times it has been played to an end. */
  readonly attempts: number;
  /** The keys of the medals that were earned in any win, in the order of their earning. */
  readonly medals: readonly string[];
  /** The strongest Rank that has been beaten in it. */
  readonly bestRank: Rank | null;
  /** It has the `carry` for the next mission, and when it was won. Null if it was never won. */
  readonly latestWin: ScenarioResult | null;
}

/** `results` are earliest first, as `Career` has them. */
export function scenarioProgress(
  results: readonly CareerResult[],
  scenario: string,
  campaign: string | null,
): ScenarioProgress {
  const isAttempt = (result: CareerResult): result is ScenarioResult =>
    result.kind === "scenario" &&
    result.scenario.key === scenario &&
    (result.campaign?.key ?? null) === campaign;
  return progressOf(results.filter(isAttempt));
}

function progressOf(attempts: readonly ScenarioResult[]): ScenarioProgress {
  const wins = attempts.filter(({ won }) => won);
  return {
    attempts: attempts.length,
    medals: [...new Set(wins.flatMap(({ medals }) => medals))],
    bestRank: RANKS.findLast((rank) => wins.some((win) => win.rank === rank)) ?? null,
    latestWin: wins.at(-1) ?? null,
  };
}
