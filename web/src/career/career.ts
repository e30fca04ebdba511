/** The player's career: a set of results that only grows. */

import { type ReadonlySignal, signal } from "@preact/signals";
import {
  byFinish,
  type CareerResult,
  faultIn,
  isResult,
  MAX_RESULTS,
  type ScenarioResult,
} from "./results.ts";
import { type ScenarioProgress, scenarioProgress } from "./scenario_progress.ts";

/** Where a career is kept. */
export interface CareerStorage {
  readAll(): Promise<readonly unknown[]>;
  /** Stores all of the results whose ids are new, or none. */
  add(results: readonly CareerResult[]): Promise<void>;
  /** Calls `listener` when another tab has added results. */
  onChangedElsewhere(listener: () => void): void;
}

/** More results were offered than a career has room for. None of them was added. */
export class CareerFullError extends Error {}

export class Career {
  readonly #results = signal<readonly CareerResult[]>([]);
  /** Every result, earliest first. It is empty until `ready`. */
  readonly results: ReadonlySignal<readonly CareerResult[]> = this.#results;
  /** Resolves when the stored results have been read. It never rejects. */
  readonly ready: Promise<void>;
  /** True while the browser refuses to store results, which then last only as long as the page. */
  readonly unstored = signal(false);

  readonly #storage: CareerStorage;

  constructor(storage: CareerStorage) {
    this.#storage = storage;
    this.ready = this.#load();
    storage.onChangedElsewhere(() => this.#load());
  }

  /**
   * Records how a scenario or a mission ended. `ending` is the id in the Seating's `ending`, so
   * recording the same ending again changes nothing. Rejects if a field is invalid or too long.
   */
  async recordScenario(
    ending: string,
    result: Omit<ScenarioResult, "kind" | "id" | "finishedAt">,
  ): Promise<void> {
    await this.record({ kind: "scenario", id: `s-${ending}`, finishedAt: Date.now(), ...result });
  }

  /** Returns what has been achieved in a scenario, or in a mission of a `campaign`, by their keys. */
  progressIn(scenario: string, campaign: string | null): ScenarioProgress {
    return scenarioProgress(this.results.value, scenario, campaign);
  }

  /** Records a result that has just happened, unless the career has it or is full. */
  async record(result: CareerResult): Promise<void> {
    const fault = faultIn(result);
    if (fault) throw new Error(`The result ${result.id} has an invalid ${fault}.`);
    await this.ready;
    if (this.results.peek().length < MAX_RESULTS) await this.merge([result]);
  }

  /** Adds the results that the career lacks, and returns how many. Rejects with `CareerFullError`. */
  async merge(results: readonly CareerResult[]): Promise<number> {
    await this.ready;
    const fresh = this.#lacking(results);
    if (fresh.length === 0) return 0;
    if (this.results.peek().length + fresh.length > MAX_RESULTS) throw new CareerFullError();
    this.#include(fresh);
    // After a failure, or if the browser's storage was cleared, this also restores earlier results.
    this.unstored.value = await this.#storage.add(this.results.peek()).then(
      () => false,
      () => true,
    );
    return fresh.length;
  }

  async #load(): Promise<void> {
    const stored: readonly unknown[] = await this.#storage.readAll().catch(() => []);
    this.#include(this.#lacking(stored.filter(isResult)));
  }

  #lacking(results: readonly CareerResult[]): CareerResult[] {
    const held = new Set(this.results.peek().map(({ id }) => id));
    return results.filter(({ id }) => !held.has(id) && held.add(id));
  }

  #include(fresh: readonly CareerResult[]): void {
    if (fresh.length > 0) this.#results.value = [...this.results.peek(), ...fresh].sort(byFinish);
  }
}
