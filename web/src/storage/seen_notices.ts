/** Remembers which of a game's one-time notices the player has seen, so a reload repeats none. */

import { readStored, writeStored } from "./preferences.ts";

const keyOf = (game: string) => `seen ${game}`;
const seenIn = (game: string) => readStored<string[]>("localStorage", keyOf(game)) ?? [];

export const hasSeenNotice = (game: string, notice: string) => seenIn(game).includes(notice);

export function markNoticeSeen(game: string, notice: string): void {
  writeStored("localStorage", keyOf(game), [...new Set([...seenIn(game), notice])]);
}
