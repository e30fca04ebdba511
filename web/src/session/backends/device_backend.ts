/** The base class of the ways of playing in which this device's worker holds the whole game. */

import type { BattleReportData, Order, Seating, View, ViewUpdate } from "../../protocol.ts";
import type { RecallTurn } from "../../replay/replay_model.ts";
import type { AskWorker, TurnEventsListener } from "../../worker_client/game_and_ai_workers.ts";
import type { GameStore } from "../stores/game_store_interface.ts";
import type { Backend, BackendHost, Mode, SaveDetails } from "./backend_interface.ts";

export abstract class DeviceBackend implements Backend {
  abstract readonly mode: Mode;
  abstract readonly isSinglePlayer: boolean;
  readonly sharesScreen: boolean = false;
  readonly hasFullGame = true;
  readonly changesPlayersInCopy: boolean = false;
  readonly hasRemotePlayers: boolean = false;
  readonly recallUsesNetwork = false;

  readonly store: GameStore;
  readonly ask: AskWorker;
  protected readonly host: BackendHost;

  constructor(host: BackendHost, ask: AskWorker, store: GameStore) {
    this.host = host;
    this.ask = ask;
    this.store = store;
  }

  abstract saveDetails(): SaveDetails;

  order(orders: readonly Order[], onEvents?: TurnEventsListener): Promise<ViewUpdate> {
    return this.ask("order", { orders }, onEvents);
  }

  readonly recall: RecallTurn = (request) => this.ask("recall", request);

  battleReport(): Promise<BattleReportData> {
    return this.ask("battle_report", {});
  }

  mayShowTurnEarly(): boolean {
    return true;
  }

  isJump(_view: View, _seating: Seating): boolean {
    return false;
  }

  playerName(_seat: number): string | null {
    return null;
  }

  onOpen(_how: { fromOwnSave: boolean }): void {}
  onCommitted(_before: View, _seating: Seating): void {}
  onPlayersChanged(): void {}
  onClose(): void {}
}
