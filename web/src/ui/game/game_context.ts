/** The Preact context through which every component of the game screen reaches the models. */

import type { ReadonlySignal, Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import type { KeyboardCursor } from "../../input/keyboard_cursor.ts";
import type { MapSelection } from "../../input/map_selection.ts";
import type { LessonRunner } from "../../learn/lesson_runner.ts";
import type { Camera, MapView } from "../../map/map_view.ts";
import type { RealmPanelState } from "../../realm/realm_panel_state.ts";
import type { GameSession } from "../../session/game_session.ts";
import type { ScriptCardReader } from "../../session/script_card_reader.ts";
import type { QuietTurnSkipper } from "../../session/skip_quiet_turns.ts";
import type { ScreenPart } from "../../view/controls_that_matter.ts";
import { isolateBidi } from "../../view/names_and_descriptions.ts";

export interface GameModels {
  app: AppState;
  session: GameSession;
  selection: MapSelection;
  realmPanel: RealmPanelState;
  keyboardCursor: KeyboardCursor;
  autoEndTurn: QuietTurnSkipper;
  cards: ScriptCardReader;
  /** Null unless the game is a lesson. */
  lessonRunner: LessonRunner | null;
  revealed: ReadonlySignal<readonly ScreenPart[]>;
  map: Signal<MapView | null>;
  /** Changes whenever the map is panned or zoomed. */
  camera: Signal<Camera | null>;
}

export const GameContext = createContext<GameModels | null>(null);

export function useGame(): GameModels {
  const play = useContext(GameContext);
  if (!play) throw new Error("A game panel was rendered outside a game.");
  return play;
}

/**
 * Returns a function that gives the name of the player in a seat. The name is null except in a game
 * on a server.
 */
export function usePlayerNames(): (seat: number) => string | null {
  const backend = useGame().session.backend.value;
  return (seat) => {
    const name = backend.playerName(seat);
    return name ? isolateBidi(name) : null;
  };
}

/** Returns whether a part of the screen is shown yet. */
export const useIsRevealed = (part: ScreenPart): boolean => useGame().revealed.value.includes(part);
