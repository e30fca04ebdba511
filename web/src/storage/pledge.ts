/**
 * A note that the player has ended a turn. The save follows only once the turn is played, so a game
 * that is opened with the note still there has lost that turn, and plays it again to the same end.
 */

import type { View } from "../protocol.ts";
import { recall, remember } from "./preferences.ts";

const keyOf = (game: string) => `ended ${game}`;
const termsOf = ({ turn, seat, staged }: View) => [turn, seat, staged.length].join();

export function pledge(game: string, view: View): void {
  remember("localStorage", keyOf(game), termsOf(view));
}

/** Whether this is the turn that was ended, with all the orders that it had. */
export const isPledged = (game: string, view: View) =>
  !view.committed && recall("localStorage", keyOf(game)) === termsOf(view);

/** Drops the note of `view`'s turn, or with none, any note. */
export function redeem(game: string, view?: View): void {
  if (!view || isPledged(game, view)) remember("localStorage", keyOf(game), null);
}
