/** What the list of saved games keeps about a game by link. */

import type { Seating, View } from "../../protocol.ts";
import type { LinkGameSummary } from "../../storage/saves_db.ts";
import { otherPeopleIn } from "./link_exchange.ts";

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
