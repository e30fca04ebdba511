/** One game in play: its View, the orders given, and the turn going round. It holds no rules. */

import { batch, computed, signal } from "@preact/signals";
import { patched } from "../core/delta.ts";
import type { Workers } from "../core/workers.ts";
import { thumbnailOf } from "../map/minimap.ts";
import type { Advice, Order, Refusal, Staged, View } from "../protocol.ts";
import { Autosave } from "../storage/autosave.ts";
import type { SaveData, Summary } from "../storage/shelf.ts";
import type { Cascade } from "./frames.ts";
import { stillOf } from "./pieces.ts";
import { Playback } from "./playback.ts";

export interface Opening {
  id: string;
  view: View;
  /** The save that the browser holds under `id`, if any. */
  stored: SaveData | null;
  /** What to call the game, unless the browser has a name for it. */
  name?: string;
}

export class Campaign {
  readonly id: string;
  readonly view;
  /** It lags the View for a moment after each change. */
  readonly advice = signal<Advice | null>(null);
  /** The turn that the advice is about, and whether it is about the View as it is now. */
  readonly advised = computed(() => this.#advisedOn.value?.turn ?? 0);
  readonly settled = computed(() => this.#advisedOn.value === this.view.value);
  readonly playback = signal<Playback | null>(null);
  /** True from End turn until the turn has resolved. */
  readonly resolving = signal(false);
  /** How many of the AI seats have planned this turn, of all that must. Null once they all have. */
  readonly planned = signal<{ done: number; all: number } | null>(null);
  /** Why the last order was not taken. */
  readonly refusal = signal<Refusal | null>(null);
  readonly undone = signal<readonly (readonly Staged[])[]>([]);
  readonly autosave: Autosave;
  readonly workers: Workers;

  /** Whether the player's part is over, though the AI's may not be. */
  readonly over = computed(() => {
    const { outcome, seats, seat } = this.view.value;
    return outcome !== null || seats[seat]?.out === true;
  });
  readonly takesOrders = computed(
    () => !this.over.value && !this.resolving.value && !this.playback.value,
  );

  /** Reports a failure, unless this game has been left since. */
  readonly fail: (error: Error) => void;

  /** How many orders each of this turn's actions staged, so that undo takes back a whole action. */
  #actions: number[] = [];
  readonly #advisedOn = signal<View | null>(null);
  readonly #name: string | undefined;
  #thumbnail: { turn: number; image: ImageData } | null = null;
  #lastTurn: Cascade | null = null;
  #planning: Promise<void>;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  /** `fail` is told of any failure of a worker. Nothing here rejects. */
  constructor(workers: Workers, opening: Opening, fail: (error: Error) => void) {
    this.id = opening.id;
    this.#name = opening.name;
    this.workers = workers;
    this.view = signal(opening.view);
    this.autosave = new Autosave(workers.game, opening.stored);
    this.fail = (error) => this.#closed || fail(error);
    this.#inTurn(() => this.#begin());
    this.#planning = this.#plan().catch(this.fail);
  }

  /** Stages one action's orders, and says whether they were taken. */
  async give(orders: readonly Staged[]): Promise<boolean> {
    const taken = await this.#inTurn(async () => {
      if (!this.takesOrders.value || !(await this.#stage(orders))) return false;
      this.undone.value = [];
      return true;
    });
    return taken === true;
  }

  /** Has the Staff look at its Theatres again. */
  delegate(): void {
    this.#inTurn(() => this.#begin(true));
  }

  undo(): void {
    this.#inTurn(async () => {
      const { staged } = this.view.value;
      if (!this.takesOrders.value || staged.length === 0) return;
      const count = this.#actions.pop() ?? 1;
      this.undone.value = [...this.undone.value, staged.slice(-count)];
      await this.#send([{ kind: "retract", count }]);
      await this.#settle();
    });
  }

  redo(): void {
    this.#inTurn(async () => {
      const orders = this.undone.value.at(-1);
      if (!this.takesOrders.value || !orders) return;
      this.undone.value = this.undone.value.slice(0, -1);
      await this.#stage(orders);
    });
  }

  /** Commits once the AI has, and starts the playback. */
  endTurn(): void {
    const { turn } = this.view.value;
    const pressed = performance.now();
    this.#inTurn(async () => {
      if (this.over.value || turn !== this.view.value.turn) return;
      this.playback.value?.stop();
      this.resolving.value = true;
      await this.#planning;
      const before = this.view.value;
      const update = await this.workers.game("order", { orders: [{ kind: "commit", turn }] });
      const after = patched(before, update.delta);
      this.#actions = [];
      this.#lastTurn = { before, advice: this.advice.value, after };
      batch(() => {
        this.view.value = after;
        this.undone.value = [];
        this.resolving.value = false;
        this.replay();
      });
      requestAnimationFrame(() => performance.measure("end turn to playback", { start: pressed }));
      const settled = this.#begin();
      this.#planning = this.#plan().catch(this.fail);
      await settled;
    });
  }

  /** The last turn that was played since the game was opened. */
  get lastTurn(): Cascade | null {
    return this.#lastTurn;
  }

  /** Plays the last Cascade again. */
  replay(): void {
    if (!this.#lastTurn) return;
    this.playback.value?.stop();
    this.playback.value = new Playback(this.#lastTurn, () => {
      this.playback.value = null;
    });
  }

  /** Resolves once all that has been ordered is in the save. */
  async flush(): Promise<void> {
    await this.#inTurn(() => this.autosave.sync(() => this.summary()));
  }

  /** What the list of saved games shows of this one. */
  summary(): Summary {
    const view = this.view.value;
    const { turn, seats, forces, knowledge } = view;
    if (this.#thumbnail?.turn !== turn)
      this.#thumbnail = { turn, image: thumbnailOf(stillOf(view)) };
    return {
      id: this.id,
      name: this.#name,
      place: knowledge.cities[forces.homeland[0] ?? -1]?.name ?? "",
      seats: seats.length,
      turn,
      over: this.over.value,
      savedAt: Date.now(),
      thumbnail: this.#thumbnail.image,
    };
  }

  /** Stops all work, so that nothing of this game reaches the next one in the same workers. */
  close(): void {
    this.#closed = true;
    this.playback.value?.stop();
  }

  /** Runs `work` after all earlier work, so that quick clicks see each other's results. */
  #inTurn<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.#queue.then(() => (this.#closed ? undefined : work()));
    const guarded = done.catch((error) => void this.fail(error));
    this.#queue = guarded;
    return guarded;
  }

  async #stage(orders: readonly Staged[]): Promise<boolean> {
    if (!(await this.#send(orders))) return false;
    this.#actions.push(orders.length);
    await this.#settle();
    return true;
  }

  async #send(orders: readonly Order[]): Promise<boolean> {
    const { delta, refusal } = await this.workers.game("order", { orders });
    batch(() => {
      if (!refusal) this.view.value = patched(this.view.value, delta);
      this.refusal.value = refusal;
    });
    return refusal === null;
  }

  /** The Staff's orders in its Theatres come first in a turn, as one action. */
  async #begin(again = false): Promise<void> {
    const before = this.view.value;
    if (Object.values(before.forces.theatres).some(({ staffed }) => staffed)) {
      const after = patched(before, (await this.workers.game("delegate", { again })).delta);
      const given = after.staged.length - before.staged.length;
      if (given > 0) this.#actions.push(given);
      this.view.value = after;
    }
    await this.#settle();
  }

  async #settle(): Promise<void> {
    const asked = this.workers.game("advice", {});
    this.#save();
    const advice = await asked;
    batch(() => {
      this.advice.value = advice;
      this.#advisedOn.value = this.view.value;
    });
  }

  #save(): void {
    this.autosave.sync(() => this.summary()).catch(this.fail);
  }

  /** Carries each AI seat's Brief to the staff worker, and its Decision back. */
  async #plan(): Promise<void> {
    const { game, staff } = this.workers;
    const all = this.view.value.seats.filter(
      ({ player, out }) => player !== "human" && !out,
    ).length;
    for (let done = 0; !this.#closed && !this.over.value; done++) {
      const { brief } = await game("next_brief", {});
      this.planned.value = brief && { done, all };
      if (!brief) return;
      // A sentry has nothing to think about, and is not worth starting a second worker for.
      const idle = brief.view.seats[brief.view.seat]?.player === "sentry";
      const decision = await (idle ? game : staff)("plan", brief);
      if (!this.#closed) await game("submit", decision);
    }
  }
}
