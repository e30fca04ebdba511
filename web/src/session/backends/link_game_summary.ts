/** What the list of saved games keeps about a game by link. */

import type { Seating, View } from "../../protocol.ts";
import type { SaveSummary } from "../../storage/saves_db.ts";
import { otherPeopleIn } from "./link_exchange.ts";

export interface LinkGameSummary extends NonNullable<SaveSummary["post"]> {
  /** Whether the next step is to send a link or an invitation. */
  toSend?: boolean;
  /** How many things the seat has said about this turn: its orders, its key and each vote. */
  said?: number;
  /** How many rivals' orders for this turn have arrived. */
  heard?: number;
}

export function linkGameSummary(view: View, seating: Seating): LinkGameSummary | undefined {
  if (!seating.by_link) return undefined;
  const { game, attempt, next, link } = seating.by_link;
  return {
    game,
    attempt,
    seat: view.seat,
    waiting: next.do === "wait",
    toSend: next.do === "send" || next.do === "invite",
    said: link.filter(({ turn }) => turn === view.turn).length,
    heard: otherPeopleIn(view).filter((seat) => !seating.awaited.includes(seat)).length,
  };
}
