/** Stages the orders of the current turn in the core, with Undo and Redo. */

import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { DroppedOrder, Order, Refusal, Seating, Staged, View } from "../protocol.ts";
import { PythonError } from "../runtime/python_worker_client.ts";
import { OrderUndoGroups } from "../storage/order_undo_groups.ts";
import { applyDelta } from "../worker_client/apply_view_delta.ts";
import type { Backend } from "./backends/backend_interface.ts";
import type { TaskQueue } from "./task_queue.ts";

/**
 * The orders of one action, or a function that makes them. The function may call the worker, but
 * must not wait for another task of the GameSession.
 */
export type OrderAction =
  readonly Staged[] | ((view: View) => readonly Staged[] | Promise<readonly Staged[]>);

/** The parts of `GameSession` that staging needs. */
interface StagingGame {
  readonly id: string;
  readonly view: Signal<View>;
  readonly seating: ReadonlySignal<Seating>;
  readonly backend: ReadonlySignal<Backend>;
  readonly takesOrders: ReadonlySignal<boolean>;
}

export class OrderStaging {
  /** Why the last order was refused. */
  readonly refusal = signal<Refusal | null>(null);
  /** The actions that Redo can give again, with the most recently undone last. */
  readonly undone = signal<readonly (readonly Staged[])[]>([]);
  /** True while the core has not yet accepted or refused an action. */
  readonly pending = computed(() => this.#unanswered.value > 0);
  /** The orders of this turn and seat that were stored, but that today's rules do not allow. */
  readonly dropped = computed(() => {
    const { turn, seat } = this.#game.view.value;
    const recovered = this.#droppedFromBackup.value;
    // A backup has all of the turn's orders, including any that the save lost.
    const isCurrent = recovered[0]?.turn === turn && recovered[0].seat === seat;
    return isCurrent ? recovered : this.#game.seating.value.dropped;
  });

  readonly #droppedFromBackup = signal<readonly DroppedOrder[]>([]);
  readonly #unanswered = signal(0);
  readonly #game: StagingGame;
  readonly #queue: TaskQueue;
  readonly #groups: OrderUndoGroups;
  readonly #onChange: () => Promise<void>;

  /** `onChange` is awaited after each action, Undo and Redo that changes the orders. */
  constructor(game: StagingGame, queue: TaskQueue, onChange: () => Promise<void>) {
    this.#game = game;
    this.#queue = queue;
    this.#groups = new OrderUndoGroups(game.id);
    this.#onChange = onChange;
    if (game.seating.peek().dropped.length > 0) this.#groups.clear();
  }

  /** Stages the orders of one action, and returns whether the core accepted them. */
  async give(action: OrderAction): Promise<boolean> {
    const { view, takesOrders } = this.#game;
    this.#unanswered.value = this.#unanswered.peek() + 1;
    const accepted = await this.#queue.run(async () => {
      if (!takesOrders.value) return false;
      const orders = typeof action === "function" ? await action(view.value) : action;
      if (orders.length === 0 || !(await this.#stageAction(orders))) return false;
      this.undone.value = [];
      return true;
    });
    this.#unanswered.value--;
    return accepted === true;
  }

  undo(): void {
    const { view, takesOrders } = this.#game;
    this.#queue.run(async () => {
      const { staged } = view.value;
      if (!takesOrders.value || staged.length === 0) return;
      const count = this.#groups.lastSize(view.value);
      this.undone.value = [...this.undone.value, staged.slice(-count)];
      await this.#send([{ kind: "retract", count }]);
      await this.#onChange();
    });
  }

  redo(): void {
    this.#queue.run(async () => {
      const orders = this.undone.value.at(-1);
      if (!this.#game.takesOrders.value || !orders) return;
      this.undone.value = this.undone.value.slice(0, -1);
      await this.#stageAction(orders);
    });
  }

  /**
   * Stages the orders that come first in a turn: any that a closed page had not saved, and then the
   * Staff's. With `again`, the Staff gives orders even if it has already done so in this turn.
   * Call it only from a task of the queue.
   */
  async stageOpeningOrders(again: boolean): Promise<void> {
    await this.#recoverUnsaved();
    const before = this.#game.view.value;
    if (!Object.values(before.forces.theatres).some(({ staffed }) => staffed)) return;
    const { delta } = await this.#game.backend.peek().ask("delegate", { again });
    const after = applyDelta(before, delta);
    const given = after.staged.length - before.staged.length;
    if (given > 0) this.#groups.add(before, given);
    this.#show(after);
  }

  async #recoverUnsaved(): Promise<void> {
    const view = this.#game.view.value;
    const orders = this.#game.backend.peek().store.recoverOrders(view);
    if (!orders) return;
    const count = view.staged.length;
    if (count > 0) await this.#stageStored([{ kind: "retract", count }]);
    if (orders.length === 0 || !(await this.#stageStored(orders))) return;
    const dropped: DroppedOrder[] = [];
    for (const order of orders) {
      const failure = await this.#stageStored([order]);
      if (failure) dropped.push({ turn: view.turn, seat: view.seat, ...failure });
    }
    this.#droppedFromBackup.value = dropped;
    this.#groups.clear();
  }

  /**
   * Stages orders that an earlier release may have stored. Returns null, or else why none of them was
   * staged: a refusal, or no refusal if the core cannot read them.
   */
  async #stageStored(orders: readonly Order[]): Promise<Pick<DroppedOrder, "refusal"> | null> {
    try {
      const { delta, refusal } = await this.#game.backend.peek().order(orders);
      if (refusal) return { refusal };
      // The backup is not replaced yet, since it still has the orders that come after these.
      this.#game.view.value = applyDelta(this.#game.view.value, delta);
      return null;
    } catch (error) {
      if (error instanceof PythonError && error.name === "SchemaError") return { refusal: null };
      throw error;
    }
  }

  async #stageAction(orders: readonly Staged[]): Promise<boolean> {
    const before = this.#game.view.value;
    if (!(await this.#send(orders))) return false;
    this.#groups.add(before, orders.length);
    await this.#onChange();
    return true;
  }

  async #send(orders: readonly Order[]): Promise<boolean> {
    const { delta, refusal } = await this.#game.backend.peek().order(orders);
    batch(() => {
      if (!refusal) this.#show(applyDelta(this.#game.view.value, delta));
      this.refusal.value = refusal;
    });
    return refusal === null;
  }

  #show(view: View): void {
    this.#game.backend.peek().store.keepOrders(view);
    this.#game.view.value = view;
  }
}
