/** The words for the core's next step in a game by link. */

import type { ByLinkStatus, LinkItem, Seating, View } from "../../../protocol.ts";
import { seatName } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { resultForPlayer } from "../../game_over/result_text.ts";

const { steps, about } = words.byLink;

type StepText = readonly [heading: string, explanation: string];

export const namesOf = (view: View, seats: readonly number[]) =>
  seats.map((seat) => seatName(view, seat));

/** Returns who is sent the player's link. A person who is out still follows the game by it. */
export const readersOf = ({ seats, seat }: View) =>
  seats.flatMap(({ name, player }, n) => (player === "human" && n !== seat ? name : []));

export function nextStepText(view: View, { awaited }: Seating, status: ByLinkStatus): StepText {
  const { next, dispute, obstacle } = status;
  const names = namesOf(view, next.seats);
  switch (next.do) {
    case "update":
      return [steps.update, about.update(names)];
    case "retry":
      return [steps.retry, obstacle ? about.retry[obstacle] : ""];
    case "follow_back":
      return [steps.followBack(names), about.followBack(names)];
    case "restore":
      return [steps.restore(view.turn), about.restore(names)];
    case "go_back":
      return [
        steps.goBack,
        dispute ? about.goBack(names, dispute, namesOf(view, dispute.orders)) : "",
      ];
    case "invite":
      return [steps.invite(names), about.invite];
    case "send":
      return sendText(view, status.unsent);
    case "give_orders": {
      const explain = view.turn === 1 ? about.welcome : about.giveOrders;
      return [steps.giveOrders(names), explain(seatName(view, view.seat))];
    }
    case "match_builds":
      return [steps.matchBuilds(names), about.matchBuilds(names)];
    case "wait":
      if (view.seats[view.seat]?.out) return [steps.wait(names), about.waitWhileOut];
      return [
        steps.wait(names),
        awaited.length > 0 ? about.waitForOrders : about.waitForKey(view.turn),
      ];
    case "done":
      return [steps.done, about.done];
  }
}

/** Names a link after the most important new thing in it. */
function sendText(view: View, unsent: readonly LinkItem[]): StepText {
  const to = readersOf(view);
  const has = (what: LinkItem["what"]) =>
    unsent.some((item) => item.what === what && item.turn === view.turn);
  if (has("orders")) return [steps.sendOrders(view.turn), about.sendOrders(to)];
  if (has("vote")) return [steps.sendVote, about.sendVote(to)];
  if (has("key")) return [steps.sendKey, about.sendKey(to)];
  if (unsent.some(({ what }) => what === "fog")) {
    return [steps.sendAgreement, about.sendAgreement(to)];
  }
  const isOver = view.outcome !== null || view.seats[view.seat]?.out;
  const result = isOver ? ` ${resultForPlayer(view).join(". ")}` : "";
  return [steps.sendLast, about.sendLast(to) + result];
}
