/** The backend class for each way of playing, and the creation of a session's backends. */

import type { RemoteGame } from "../../online/remote_game.ts";
import type { Seating, View } from "../../protocol.ts";
import type { AskWorker } from "../../worker_client/game_and_ai_workers.ts";
import type { AutosaveStart } from "../stores/autosave.ts";
import { BrowserStore } from "../stores/browser_store.ts";
import type { BackendHost, Mode, SaveDetails } from "./backend_interface.ts";
import { ByLinkBackend, byLinkSaveDetails } from "./by_link.ts";
import { HotSeatBackend, hotSeatSaveDetails } from "./hot_seat.ts";
import { LOCAL_SAVE_DETAILS, LocalBackend } from "./local_single_player.ts";
import { RemoteBackend } from "./remote_server_play.ts";

/** A `Mode` that is missing here is a type error. */
export interface BackendByMode {
  local: LocalBackend;
  hot_seat: HotSeatBackend;
  by_link: ByLinkBackend;
  server: RemoteBackend;
}

export type AnyBackend = BackendByMode[Mode];

export interface BackendStart extends AutosaveStart {
  /** The connection to the server, if a server holds the game. */
  remoteGame?: RemoteGame;
}

/**
 * Returns the function that gives a session's backend for a mode. A game on this device can change
 * its mode while it is open, so its backends share one store. A server's game never changes.
 */
export function createBackends(
  host: BackendHost,
  ask: AskWorker,
  start: BackendStart,
): (mode: Mode) => AnyBackend {
  if (start.remoteGame) {
    const remote = new RemoteBackend(host, ask, start.remoteGame);
    return () => remote;
  }
  const store = new BrowserStore(host.id, ask, start);
  const onDevice: Omit<BackendByMode, "server"> = {
    local: new LocalBackend(host, ask, store),
    hot_seat: new HotSeatBackend(host, ask, store),
    by_link: new ByLinkBackend(host, ask, store),
  };
  return (mode) => {
    if (mode === "server") throw new Error("A server's game was opened without a RemoteGame.");
    return onDevice[mode];
  };
}

/** Returns what its backend would add to the entry of a game on this device that is not open. */
export function saveDetailsOf(view: View, seating: Seating): SaveDetails {
  if (seating.mode === "by_link") return byLinkSaveDetails(view, seating);
  return seating.mode === "hot_seat" ? hotSeatSaveDetails(seating) : LOCAL_SAVE_DETAILS;
}
