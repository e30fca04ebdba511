/** The interface that each way of playing implements, and what a backend may ask of its session. */

import type { ReadonlySignal, Signal } from "@preact/signals";
import type { BattleReportData, Order, Seating, View, ViewUpdate } from "../../protocol.ts";
import type { RecallTurn } from "../../replay/replay_model.ts";
import type { SaveSummary } from "../../storage/saves_db.ts";
import type { AskWorker, TurnEventsListener } from "../../worker_client/game_and_ai_workers.ts";
import type { GameStore } from "../stores/game_store_interface.ts";

/** A way of playing. The core decides which one a game is in. */
export type Mode = Seating["mode"];

export interface Backend {
  readonly mode: Mode;
  /** All backends of one session have the same `store` and `ask`. */
  readonly store: GameStore;
  /** Calls the game worker. Use the three methods below for the calls that they make. */
  readonly ask: AskWorker;
  /** Gives orders, takes them back or commits them. `onEvents` receives a long turn's events. */
  order(orders: readonly Order[], onEvents?: TurnEventsListener): Promise<ViewUpdate>;
  /** Fetches an earlier turn. */
  readonly recall: RecallTurn;
  /** Fetches the whole map and the statistics, when the game is over. */
  battleReport(): Promise<BattleReportData>;

  /** Whether this device has the whole game, and so can export or share it. It may read signals. */
  readonly hasFullGame: boolean;
  /** Whether one person plays alone. Only then is there "Play on", or a result to challenge with. */
  readonly isSinglePlayer: boolean;
  /** Whether several players watch this screen, so that a result is not only one seat's. */
  readonly sharesScreen: boolean;
  /** Whether a change of players must continue in a copy, and leave this game as it is. */
  readonly changesPlayersInCopy: boolean;
  /** Whether the game's other people are at other devices. */
  readonly hasRemotePlayers: boolean;
  readonly recallUsesNetwork: boolean;
  /** Returns whether a long turn may be played back before it is fully resolved. */
  mayShowTurnEarly(): boolean;
  /** Returns whether a new View does not follow from the current one, so has no playback. */
  isJump(view: View, seating: Seating): boolean;
  /** Returns the name of the person in a seat, if that is known apart from the realm's name. */
  playerName(seat: number): string | null;
  saveDetails(): SaveDetails;

  /** Called when the session is created, on the backend that it starts with. */
  onOpen(how: { fromOwnSave: boolean }): void;
  /** Called when the core has accepted End turn, just before the new View and `seating` are shown. */
  onCommitted(before: View, seating: Seating): void;
  /** Called after a change of players, on the backend that the game then has. */
  onPlayersChanged(): void;
  onClose(): void;
}

/** What the way of playing adds to a game's entry in the list of saved games. */
export interface SaveDetails extends Pick<SaveSummary, "post"> {
  /** Whether a game without a name is named after its people, and not after the player's capital. */
  namedAfterPeople: boolean;
  hidesThumbnail?: boolean;
}

export type UpdateCall = (ask: AskWorker) => Promise<ViewUpdate>;

/** The parts of `GameSession` that a backend may use. */
export interface BackendHost {
  readonly id: string;
  readonly view: ReadonlySignal<View>;
  readonly seating: ReadonlySignal<Seating>;
  /**
   * The way of playing whose own screen covers the game, or null. While it is set, nothing of the
   * game is shown and no orders are accepted. `changeSeat` clears it.
   */
  readonly coveredBy: Signal<Mode | null>;
  /**
   * Uncovers the game for a seat. The last turn is played back, unless that seat has already given
   * orders in this one.
   */
  changeSeat(seat: number): void;
  /** Makes a call that may resolve the turn, roll it back, or change who plays. */
  applyUpdate(call: UpdateCall): Promise<ViewUpdate | undefined>;
  /** Makes a call that changes only the Seating. */
  updateSeating(call: UpdateCall): void;
}
