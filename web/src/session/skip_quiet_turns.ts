/** The "Play on" button: ends turns automatically until something needs the player's attention. */

import { computed, effect, signal } from "@preact/signals";
import type { Advice, DispatchItem, View } from "../protocol.ts";
import { hasScriptNews } from "../view/dispatch/objective_news.ts";
import type { GameSession } from "./game_session.ts";

/** It always stops after this many turns, so that a whole game is never played unwatched. */
export const MAX_AUTO_TURNS = 20;
/** How long a turn with no news stays on the screen. */
const QUIET_TURN_MS = 250;

/** These topics do not stop it. It still stops if they leave a unit without orders. */
const ROUTINE_TOPICS: readonly DispatchItem["topic"][] = [
  "built",
  "boarded",
  "finished",
  "installed",
  "upgraded",
  "made_room",
];

/**
 * Returns a key for everything that needs the player's attention. The keys stay the same from turn
 * to turn.
 */
const pendingItemsOf = ({ units, alerts, order_board }: Advice) => [
  ...Object.keys(units).filter((id) => units[Number(id)]?.needs_orders),
  ...alerts.map(({ about, tile }) => `${about} ${tile}`),
  ...order_board.map(({ problem, unit, tile }) => `${problem} ${unit ?? tile}`),
];

/** Returns whether a turn brought news, or something new that needs the player's attention. */
export function isEventful(before: Advice, after: Advice): boolean {
  const known = new Set(pendingItemsOf(before));
  return (
    after.dispatch.some(({ topic }) => !ROUTINE_TOPICS.includes(topic)) ||
    pendingItemsOf(after).some((want) => !known.has(want))
  );
}

export class QuietTurnSkipper {
  readonly running = computed(() => this.#run.value !== null);
  /** The turn on which it last stopped because it reached `MAX_AUTO_TURNS`. */
  readonly limitReachedOn = signal(0);
  /** While true, only news in the Dispatch stops it. */
  stopsOnlyForNews = false;
  readonly dispose: () => void;

  readonly #session: GameSession;
  /**
   * While running: the turn that it last ended, the View and the advice at that time, and how many turns it has
   * ended.
   */
  readonly #run = signal<{ turn: number; view: View; advice: Advice; count: number } | null>(null);

  constructor(session: GameSession) {
    this.#session = session;
    this.dispose = effect(() => {
      const [run, turn] = [this.#run.value, session.adviceTracker.turn.value];
      const advice = session.advice.peek();
      // The next turn would cut a moment short.
      if (
        run &&
        session.playback.value?.turn.before.turn === run.turn &&
        session.playback.value.hasMoments.value
      )
        return this.stop();
      if (!run || !advice || turn === run.turn) return;
      if (session.over.peek() || isEventful(this.stopsOnlyForNews ? advice : run.advice, advice))
        return this.stop();
      if (hasScriptNews(run.view, session.view.peek())) return this.stop();
      if (run.count >= MAX_AUTO_TURNS) {
        this.limitReachedOn.value = turn;
        return this.stop();
      }
      const timer = setTimeout(() => this.#endTurn(run.count), QUIET_TURN_MS);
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
    const session = this.#session;
    const advice = session.advice.value;
    if (!advice || session.over.value) return;
    this.#run.value = {
      turn: session.adviceTracker.turn.value,
      view: session.view.value,
      advice,
      count: played + 1,
    };
    session.endTurn();
  }
}
