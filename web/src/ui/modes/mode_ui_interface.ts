/** The parts of the screen that differ between the ways of playing. */

import type { ComponentChildren } from "preact";
import type { AppState } from "../../app/app_state.ts";
import type { View } from "../../protocol.ts";
import type { GameSession } from "../../session/game_session.ts";
import type { words } from "../../words/all_ui_text.ts";
import type { DialogName } from "../dialog_state.ts";

/** The functions that return elements are called during rendering, and may read signals. */
export interface ModeUi {
  /** The screen that is shown instead of the game while this mode has set `coveredBy`. */
  cover?(app: AppState): ComponentChildren;
  /** A dialog of this mode's own, if it is open. The end screen waits until it is closed. */
  dialog?(): ComponentChildren;
  /** Notices about saving and sending the game. */
  notices(app: AppState): ComponentChildren;
  /** Whether the reminder to export the game is shown at the foot of the map when it is due. */
  readonly remindsToExport?: boolean;

  /** The button in the End turn bar that says who is awaited. */
  statusButton?(): ComponentChildren;
  /** Further buttons in that bar, when the player has ended the turn or is out of the game. */
  waitingButtons?(): ComponentChildren;
  /** The whole contents of that bar, if the player cannot take part at present. */
  turnBarInstead?(): ComponentChildren;
  /** A button that leads to where the fog can be lifted. It calls `onLeave` when it is pressed. */
  liftFogButton?(onLeave?: () => void): ComponentChildren;

  /** Returns the action of the menu's Players button, or null if there is no such button. */
  playersAction(app: AppState): (() => void) | null;
  /** How friends play, as the Players dialog first shows it. */
  readonly friendsPlay: keyof typeof words.players.ways;
  readonly leaveLabel: string;
  readonly saveStatusText: Record<GameSession["store"]["status"]["value"], string>;

  /** Returns the end screen's title and its explanation. */
  resultText(view: View): readonly [string, string];
  /** The end screen's button for a rematch, if the game can have one. */
  rematchButton?(app: AppState): ComponentChildren;
  /** The dialog that the end screen's button for another game opens. */
  readonly playAgainDialog: DialogName;
}
