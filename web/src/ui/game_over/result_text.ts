/** How a game ended, as a title and a sentence. */

import type { View } from "../../protocol.ts";
import { seatName } from "../../view/names_and_descriptions.ts";
import { decidingObjectiveText } from "../../view/objective_result_text.ts";
import { trackName, VERDICT } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";

const { end: say } = words;

/** Returns the title and the explanation of the result, from the player's point of view. */
export function resultForPlayer(view: View): [string, string] {
  const { outcome, seats } = view;
  const played = view.turn - 1;
  const conceded = seats[view.seat]?.conceded ? say.conceded(played) : null;
  const decided = decidingObjectiveText(view);
  if (!outcome) return [say.defeat, conceded ?? decided ?? say.out(played)];
  if (outcome.winner === null) {
    return [say.draw, decided ?? (seats.every((seat) => seat.out) ? say.allOut : say.drawn)];
  }
  if (conceded) return [say.defeat, `${conceded} ${say.won(seatName(view, outcome.winner))}`];
  const why = decided ?? winText(view, outcome.winner, outcome.track);
  return [outcome.winner === view.seat ? say.victory : say.defeat, why];
}

/**
 * Returns the title and the explanation of the result, for several players who share the screen.
 */
export function resultForHotSeat(view: View): [string, string] {
  const { winner = null, track = "" } = view.outcome ?? {};
  if (winner === null) return resultForPlayer(view);
  return [
    words.hotSeat.wins(seatName(view, winner)),
    decidingObjectiveText(view, true) ?? winText(view, winner, track),
  ];
}

/**
 * Returns the title and the explanation of the result, for somebody who is watching another
 * player's game.
 */
export function resultForSpectator(view: View): [string, string] {
  if (view.outcome && view.outcome.winner !== null) return resultForHotSeat(view);
  if (view.outcome) return resultForPlayer(view);
  const [realm, played] = [seatName(view, view.seat), view.turn - 1];
  const how = view.seats[view.seat]?.conceded ? "conceded" : "out";
  return [words.spectator.title, words.spectator[how](realm, played)];
}

function winText(view: View, winner: number, key: string): string {
  const [realm, seat, played] = [seatName(view, winner), view.seats[winner], view.turn - 1];
  const track = seat?.tracks.find(({ name }) => name === key);
  if (key === VERDICT) return say.verdict(realm, seat?.standing ?? 0);
  if (!track || view.seats.every((each) => each.out || each === seat)) {
    return say.conquest(realm, played);
  }
  return say.track(realm, trackName(view.rules, key), played, track.have, track.need);
}
