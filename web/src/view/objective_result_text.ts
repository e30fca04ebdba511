/** Says which objective decided a game. */

import type { SeatObjective, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { seatName } from "./names_and_descriptions.ts";
import { isKept, OBJECTIVES, objectivesOf } from "./objectives.ts";

const { ending: say } = words.objectives;

const withoutStop = (name: string) => name.replace(/\.$/, "");

/**
 * Returns the sentence, or null if objectives did not end the game for the View's seat. With
 * `named`, it names that seat, for a screen that is not only that player's.
 */
export function decidingObjectiveText(view: View, named = false): string | null {
  const { outcome, seat, seats, turn } = view;
  // The end of a game fails whatever is still open, so prefer one that failed by itself.
  const main = objectivesOf(view, "main");
  const failed = main.filter(({ status }) => status === "failed");
  const [cause = failed[0]] = [
    ...failed.filter((each) => isKept(each) && isBroken(each)),
    ...failed.filter((each) => !isKept(each) && each.last_turn < turn),
    ...failed.filter((each) => each.do === "escort" || each.do === "evacuate"),
  ];
  if (seats[seat]?.conceded || (outcome && outcome.track !== OBJECTIVES)) return null;
  if (cause && seats[seat]?.out) {
    const [name, when] = [withoutStop(cause.name), cause.since - 1];
    return named ? say.failedBy(seatName(view, seat), name, when) : say.failed(name, when);
  }
  if (!outcome) return null;
  if (outcome.winner === null) return say.drawn(turn - 1);
  if (outcome.winner !== seat) return say.rivalFirst(seatName(view, outcome.winner), turn - 1);
  const last = main.filter(({ status, since }) => status === "done" && since === turn);
  const [deciding = last[0]] = last.filter((each) => !isKept(each));
  const outlasted = seats.every((each, number) => each.out || number === seat);
  if (!deciding || (outlasted && isKept(deciding) && deciding.last_turn >= turn))
    return say.rivalFailed(turn - 1);
  return say.done(withoutStop(deciding.name), turn - 1);
}

const isBroken = ({ do: task, have, need }: SeatObjective) =>
  task === "protect" ? have > need : have < need;
