/**
 * Records in local storage that the player has pressed End turn.
 *
 * The game is saved only after the turn is resolved. If a game is opened while this record still
 * exists, the page was closed in between, so the turn is ended again, with the same result.
 */

import type { View } from "../protocol.ts";
import { readStored, writeStored } from "./preferences.ts";

const keyOf = (game: string) => `ended ${game}`;
const commitIdOf = ({ turn, seat, staged }: View) => [turn, seat, staged.length].join();

export function notePendingCommit(game: string, view: View): void {
  writeStored("localStorage", keyOf(game), commitIdOf(view));
}

/** Returns whether the player already ended this turn, with the same number of orders. */
export const hasPendingCommit = (game: string, view: View) =>
  !view.committed && readStored("localStorage", keyOf(game)) === commitIdOf(view);

/**
 * Deletes a record for `view`'s turn and seat that has another number of orders, because some were
 * dropped. Otherwise a reload after giving new orders could end the turn.
 */
export function clearOutdatedCommit(game: string, view: View): void {
  const noted = readStored<string>("localStorage", keyOf(game));
  if (noted?.startsWith(`${view.turn},${view.seat},`) && noted !== commitIdOf(view)) {
    clearPendingCommit(game);
  }
}

/** Deletes the record if it is for `view`'s turn. Without a `view`, deletes any record. */
export function clearPendingCommit(game: string, view?: View): void {
  if (!view || hasPendingCommit(game, view)) writeStored("localStorage", keyOf(game), null);
}
