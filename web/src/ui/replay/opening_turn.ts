/** Opens the replay at a chosen turn. */

import { showDialog } from "../dialog_state.ts";

let openingTurn: number | null = null;

export function showReplayAt(turn: number): void {
  openingTurn = turn;
  showDialog("replay");
}

/** Returns the turn that the replay was asked to open at, or null, and forgets it. */
export function takeOpeningTurn(): number | null {
  const turn = openingTurn;
  openingTurn = null;
  return turn;
}
