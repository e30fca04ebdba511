/** Typed calls to the two Python workers: one holds the game, and the other runs the AI. */

import { type Signal, signal } from "@preact/signals";
import type { Calls, GameEvent } from "../protocol.ts";
import { PythonWorker } from "../runtime/python_worker_client.ts";

/** Receives the seat's newest events while a long turn is still being resolved. */
export type TurnEventsListener = (events: readonly GameEvent[]) => void;

/** Makes a call to a worker. Calls are answered in the order in which they were made. */
export type AskWorker = <Name extends keyof Calls>(
  name: Name,
  request: Calls[Name]["request"],
  onEvents?: TurnEventsListener,
) => Promise<Calls[Name]["answer"]>;

const createAsk =
  (worker: () => PythonWorker): AskWorker =>
  async (name, request, onEvents) => {
    const read = (json: string) => onEvents?.(JSON.parse(json));
    return JSON.parse(await worker().call(name, JSON.stringify(request), read));
  };

const writeTo = (share: Signal<number | null>) => (fraction: number | null) => {
  share.value = fraction;
};

export class Workers {
  /** How much of the game worker has loaded, from 0 to 1. */
  readonly progress = signal(0);
  /** The progress of map generation in each worker, or null while it is not generating a map. */
  readonly mapProgress = { game: signal<number | null>(null), staff: signal<number | null>(null) };
  readonly game: AskWorker;
  readonly staff: AskWorker;
  readonly ready: Promise<void>;

  readonly #game: PythonWorker;
  readonly #onCrash: (error: Error) => void;
  #staff: PythonWorker | undefined;
  #hasRetiredStaff = false;
  #stopped = false;

  constructor(onCrash: (error: Error) => void) {
    const onProgress = (share: number) => {
      this.progress.value = share;
    };
    this.#game = new PythonWorker({ onProgress, onCrash, onWork: writeTo(this.mapProgress.game) });
    this.ready = this.#game.ready;
    this.#onCrash = onCrash;
    this.game = createAsk(() => this.#game);
    this.staff = createAsk(() => this.startStaff());
  }

  /**
   * Returns the AI's worker, and starts it on first use. Starting it earlier would slow the game
   * worker's start.
   */
  startStaff(): PythonWorker {
    this.#staff ??= new PythonWorker({
      onCrash: this.#onCrash,
      onWork: writeTo(this.mapProgress.staff),
      snapshots: true,
    });
    if (this.#stopped) this.#staff.terminate();
    return this.#staff;
  }

  /**
   * Frees the memory of the AI's worker, until it is next used. Only that worker stores snapshots,
   * so it is started first if there is none.
   */
  retireStaff(): void {
    if (!this.#game.startedFromSnapshot && !this.#hasRetiredStaff) this.startStaff();
    this.#hasRetiredStaff = true;
    this.#staff?.retire();
    this.#staff = undefined;
  }

  stop(): void {
    this.#stopped = true;
    this.#game.terminate();
    this.#staff?.terminate();
  }
}
