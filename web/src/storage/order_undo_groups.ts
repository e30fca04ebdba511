/**
 * Records which of a turn's orders were given as one action, so that Undo takes back the whole
 * action.
 */

import type { View } from "../protocol.ts";
import { readStored, writeStored } from "./preferences.ts";

/** Each action is stored as the range of the View's `staged` orders that it added. */
interface StoredGroups {
  turn: number;
  seat: number;
  ranges: readonly (readonly [start: number, end: number])[];
}

/**
 * The groups are kept in local storage, to survive a reload. They stay correct even if the save
 * lacks the last order.
 */
export class OrderUndoGroups {
  readonly #key: string;
  #actions: StoredGroups | null;

  constructor(game: string) {
    this.#key = `actions ${game}`;
    this.#actions = readStored("localStorage", this.#key);
  }

  /** Records that one action has added `count` orders to those of `view`. */
  add(view: View, count: number): void {
    const { turn, seat, staged } = view;
    const earlier = this.#rangesOf(view).filter(([, end]) => end <= staged.length);
    this.#actions = { turn, seat, ranges: [...earlier, [staged.length, staged.length + count]] };
    writeStored("localStorage", this.#key, this.#actions);
  }

  /** Forgets every group. Call it when orders have been dropped, so that the rest have moved. */
  clear(): void {
    this.#actions = null;
    writeStored("localStorage", this.#key, null);
  }

  /**
   * Returns how many orders the last action in `view` gave. An order from another device counts as
   * an action of its own.
   */
  lastSize(view: View): number {
    const { length } = view.staged;
    const [start = length - 1] = this.#rangesOf(view).find(([, end]) => end === length) ?? [];
    return length - start;
  }

  #rangesOf({ turn, seat }: View): StoredGroups["ranges"] {
    return this.#actions?.turn === turn && this.#actions.seat === seat ? this.#actions.ranges : [];
  }
}
