/** Says which objective decided a game. */

import type { SeatObjective, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { failureText, metCondition, missingPlaces } from "./defeat_text.ts";
import { seatName } from "./names_and_descriptions.ts";
import { isKept, OBJECTIVES, objectivesOf } from "./objectives.ts";

const { ending: say } = words.objectives;

const withoutStop = (name: string) => name.replace(/\.$/, "");

/** Returns the main objective that put the seat out. */
function fatalObjective(view: View): SeatObjective | undefined {
  // The end of a game fails whatever is still open, so prefer one that failed by itself.
  const failed = objectivesOf(view, "main").filter(({ status }) => status === "failed");
  const [cause = failed[0]] = [
    ...failed.filter((each) => isKept(each) && isBroken(each)),
    ...failed.filter((each) => !isKept(each) && each.last_turn < view.turn),
    ...failed.filter((each) => each.do === "escort" || each.do === "evacuate"),
  ];
  return view.seats[view.seat]?.out ? cause : undefined;
}

/**
 * Returns the main objective that was done last, and otherwise one that was kept. It may be from an
 * earlier turn, since a win can wait for a medal.
 */
function winningObjective(view: View): SeatObjective | undefined {
  const main = objectivesOf(view, "main");
  const done = main.filter(({ status }) => status === "done");
  const recent = done.filter(({ since }) => since === view.turn);
  const achieved = (done.length === main.length ? done : recent).filter((each) => !isKept(each));
  const lasted = recent.find((each) => isKept(each) && each.last_turn < view.turn);
  const latest = achieved.toSorted((a, b) => b.since - a.since)[0];
  return latest?.since === view.turn ? latest : (lasted ?? latest ?? recent[0]);
}

/** Returns the hex at which objectives decided the game, if there is one. */
export function decidingPlace(view: View): number | undefined {
  if (view.outcome?.track !== OBJECTIVES) return undefined;
  if (view.outcome.winner === view.seat) return winningObjective(view)?.met[0];
  const fatal = fatalObjective(view);
  return metCondition(view)?.places[0] ?? (fatal && missingPlaces(view, fatal)[0]);
}

/**
 * Returns the sentence, or null if objectives did not end the game for the View's seat. With
 * `named`, it names that seat, for a screen that is not only that player's.
 */
export function decidingObjectiveText(view: View, named = false): string | null {
  const { outcome, seat, seats, turn } = view;
  if (seats[seat]?.conceded || (outcome && outcome.track !== OBJECTIVES)) return null;
  const cause = fatalObjective(view);
  if (cause) {
    const [name, when] = [withoutStop(cause.name), cause.since - 1];
    if (named) return say.failedBy(seatName(view, seat), name, when);
    return `${say.failed(name, when)} ${failureText(view, cause)}`.trim();
  }
  if (!outcome) return null;
  if (outcome.winner === null) return say.drawn(turn - 1);
  if (outcome.winner !== seat) return say.rivalFirst(seatName(view, outcome.winner), turn - 1);
  const deciding = winningObjective(view);
  const outlasted = seats.every((each, number) => each.out || number === seat);
  if (!deciding || (outlasted && isKept(deciding) && deciding.last_turn >= turn))
    return say.rivalFailed(turn - 1);
  return say.done(withoutStop(deciding.name), deciding.since - 1);
}

const isBroken = ({ do: task, have, need }: SeatObjective) =>
  task === "protect" ? have > need : have < need;
