/** Keeps track of which of a scenario's cards the player has yet to read. */

import { computed, signal } from "@preact/signals";
import { hasSeenNotice, markNoticeSeen } from "../storage/seen_notices.ts";
import { cardsOf, type ScriptCard } from "../view/script_cards.ts";
import type { GameSession } from "./game_session.ts";

/** A game with this notice is a second try, so its first turn has no cards. */
const BRIEFED = "briefed";

export const skipBriefing = (game: string) => markNoticeSeen(game, BRIEFED);

export class ScriptCardReader {
  /** The cards to show now, the first on top. There are none until the playback has finished. */
  readonly unread = computed(() => {
    const { id, view, takesOrders } = this.#session;
    if (!takesOrders.value) return [];
    const recalled = this.#recalled.value;
    if (recalled?.turn === view.value.turn) return [recalled.card];
    if (view.value.turn === 1 && hasSeenNotice(id, BRIEFED)) return [];
    const read = this.#read.value;
    return cardsOf(view.value).filter(({ key }) => !read.includes(key) && !hasSeenNotice(id, key));
  });

  readonly #session: Pick<GameSession, "id" | "view" | "takesOrders">;
  /** The browser may refuse to store what has been read. */
  readonly #read = signal<readonly string[]>([]);
  readonly #recalled = signal<{ turn: number; card: ScriptCard } | null>(null);

  constructor(session: Pick<GameSession, "id" | "view" | "takesOrders">) {
    this.#session = session;
  }

  /** Dismisses the top card, or the first `count`. */
  dismiss(count = 1): void {
    const keys = this.unread.value.slice(0, count).map(({ key }) => key);
    for (const key of keys) markNoticeSeen(this.#session.id, key);
    this.#read.value = [...this.#read.value, ...keys];
    this.#recalled.value = null;
  }

  /** Shows a card again, in front of any others. */
  recall(card: ScriptCard): void {
    this.#recalled.value = { turn: this.#session.view.value.turn, card };
  }
}
