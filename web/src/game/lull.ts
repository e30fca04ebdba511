/** "Play on": ends turn after turn, until one of them has something for the player. */

import { computed, effect, signal } from "@preact/signals";
import type { Advice, DispatchItem } from "../protocol.ts";
import type { Campaign } from "./campaign.ts";

/** It stops after this many turns in any case, so that a game is never played out unwatched. */
export const LONGEST_LULL = 20;
/** A quiet turn is shown for this long. */
const GLIMPSE_MS = 250;

/** These are no news in themselves. A unit that they leave with nothing to do is. */
const ROUTINE: readonly DispatchItem["topic"][] = [
  "built",
  "boarded",
  "finished",
  "installed",
  "upgraded",
];

/** All that is waiting for the player, each by a name that lasts from turn to turn. */
const wantsOf = ({ units, alerts, board }: Advice) => [
  ...Object.keys(units).filter((id) => units[Number(id)]?.needs_orders),
  ...alerts.map(({ about, tile }) => `${about} ${tile}`),
  ...board.map(({ matter, unit, tile }) => `${matter} ${unit ?? tile}`),
];

/** Whether a turn has brought news, or left something waiting that was not before. */
export function isEventful(before: Advice, after: Advice): boolean {
  const known = new Set(wantsOf(before));
  return (
    after.dispatch.some(({ topic }) => !ROUTINE.includes(topic)) ||
    wantsOf(after).some((want) => !known.has(want))
  );
}

export class Lull {
  readonly running = computed(() => this.#run.value !== null);
  /** The turn on which it last gave up for want of anything happening. */
  readonly spent = signal(0);
  /** While set, it stops only for news. */
  patient = false;
  readonly dispose: () => void;

  readonly #campaign: Campaign;
  /** The turn that was last ended, what was known then, and how many have been. */
  readonly #run = signal<{ turn: number; advice: Advice; count: number } | null>(null);

  constructor(campaign: Campaign) {
    this.#campaign = campaign;
    this.dispose = effect(() => {
      const [run, turn] = [this.#run.value, campaign.advised.value];
      const advice = campaign.advice.peek();
      if (!run || !advice || turn === run.turn) return;
      if (campaign.over.peek() || isEventful(this.patient ? advice : run.advice, advice))
        return this.stop();
      if (run.count >= LONGEST_LULL) {
        this.spent.value = turn;
        return this.stop();
      }
      const timer = setTimeout(() => this.#endTurn(run.count), GLIMPSE_MS);
      return () => clearTimeout(timer);
    });
  }

  toggle(): void {
    if (this.running.value) this.stop();
    else this.#endTurn(0);
  }

  stop(): void {
    this.#run.value = null;
  }

  #endTurn(played: number): void {
    const campaign = this.#campaign;
    const advice = campaign.advice.value;
    if (!advice || campaign.over.value) return;
    this.#run.value = { turn: campaign.advised.value, advice, count: played + 1 };
    campaign.endTurn();
  }
}
