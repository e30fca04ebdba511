// Results and a storage for the career's tests.
import type { CareerStorage } from "../src/career/career.ts";
import type { CareerResult, GameResult, ScenarioResult } from "../src/career/results.ts";

/** Returns a win against a Lieutenant that finished at time `n`. */
export const gameResult = (n: number, changes: Partial<GameResult> = {}): GameResult => ({
  kind: "game",
  id: `r${n}`,
  finishedAt: n,
  game: `game${n}`,
  outcome: "won",
  turns: 50,
  against: "lieutenant",
  rivals: 1,
  nation: null,
  day: null,
  ...changes,
});

/** Returns a win of a mission that finished at time `n`. */
export const missionResult = (
  n: number,
  changes: Partial<ScenarioResult> = {},
): ScenarioResult => ({
  kind: "scenario",
  id: `r${n}`,
  finishedAt: n,
  scenario: { key: "ford", name: "The Ford" },
  campaign: { key: "war", name: "The War" },
  rank: "captain",
  won: true,
  medals: [],
  medalsOffered: 3,
  carry: null,
  ...changes,
});

export class MemoryStorage implements CareerStorage {
  readonly rows = new Map<string, unknown>();
  refuses = false;
  readonly #listeners: (() => void)[] = [];

  async readAll() {
    return [...this.rows.values()];
  }

  async add(results: readonly CareerResult[]) {
    if (this.refuses) throw new Error("full");
    for (const result of results) if (!this.rows.has(result.id)) this.rows.set(result.id, result);
  }

  onChangedElsewhere(listener: () => void) {
    this.#listeners.push(listener);
  }

  tellTabs() {
    return Promise.all(this.#listeners.map((listener) => listener()));
  }
}
