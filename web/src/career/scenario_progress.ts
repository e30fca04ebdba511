/** What a career's results show about scenarios and campaigns. */

import { type CareerResult, type Named, RANKS, type Rank, type ScenarioResult } from "./results.ts";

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

export interface ScenarioMedals extends ScenarioProgress {
  readonly scenario: Named;
  readonly offered: number;
}

/** The scenarios of a campaign that have been played, or with no `campaign` the standalone ones. */
export interface MedalGroup {
  readonly campaign: Named | null;
  readonly scenarios: readonly ScenarioMedals[];
}

/** Returns the medals of everything that has been played, under its latest name. */
export function medalGroups(results: readonly CareerResult[]): MedalGroup[] {
  const attempts = results.filter((result) => result.kind === "scenario");
  const groups = groupedBy(attempts, ({ campaign }) => campaign?.key).map(([last, all]) => ({
    campaign: last.campaign,
    scenarios: groupedBy(all, ({ scenario }) => scenario.key).map(([latest, own]) => {
      const progress = progressOf(own);
      const offered = Math.max(latest.medalsOffered, progress.medals.length);
      return { scenario: latest.scenario, offered, ...progress };
    }),
  }));
  return groups.sort((a, b) => Number(a.campaign === null) - Number(b.campaign === null));
}

/** Returns the last and all of the items that share each key, in order of the keys' first use. */
function groupedBy<T>(items: readonly T[], keyOf: (item: T) => unknown): [last: T, all: T[]][] {
  const groups = new Map<unknown, [T, T[]]>();
  for (const item of items) {
    const all = groups.get(keyOf(item))?.[1] ?? [];
    all.push(item);
    groups.set(keyOf(item), [item, all]);
  }
  return [...groups.values()];
}
