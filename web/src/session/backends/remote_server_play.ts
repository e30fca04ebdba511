/**
 * A game on a server. The worker has only this seat's View until the game is over, and
 * `RemoteGame` exchanges orders and Views with the server.
 */

import type { RemoteGame } from "../../online/remote_game.ts";
import type { BattleReportData, Order, View, ViewUpdate } from "../../protocol.ts";
import type { RecallTurn } from "../../replay/replay_model.ts";
import type { AskWorker } from "../../worker_client/game_and_ai_workers.ts";
import { openSave } from "../../worker_client/send_save_in_chunks.ts";
import type { GameStore } from "../stores/game_store_interface.ts";
import { createServerStore } from "../stores/server_store.ts";
import type { Backend, BackendHost, SaveDetails } from "./backend_interface.ts";

const RETRY_MS = 1500;

export class RemoteBackend implements Backend {
  readonly mode = "server";
  readonly isSinglePlayer = false;
  readonly sharesScreen = false;
  readonly changesPlayersInCopy = false;
  readonly hasRemotePlayers = true;
  readonly recallUsesNetwork = true;
  readonly store: GameStore;
  readonly remoteGame: RemoteGame;

  readonly #host: BackendHost;
  readonly #worker: AskWorker;
  /** Set when the game is over. It resolves when the worker has been given the whole game. */
  #fullGame: Promise<void> | null = null;
  #closed = false;

  constructor(host: BackendHost, worker: AskWorker, remoteGame: RemoteGame) {
    this.#host = host;
    this.#worker = worker;
    this.remoteGame = remoteGame;
    this.store = createServerStore(remoteGame);
  }

  /** While the whole game is being loaded, calls wait for it. */
  readonly ask: AskWorker = (...call) =>
    this.#fullGame ? this.#fullGame.then(() => this.#worker(...call)) : this.#worker(...call);

  order(orders: readonly Order[]): Promise<ViewUpdate> {
    this.remoteGame.notePlayerOrder();
    return this.ask("order", { orders });
  }

  readonly recall: RecallTurn = (request) =>
    this.#fullGame ? this.ask("recall", request) : this.remoteGame.fetchTurn(request.turn);

  battleReport(): Promise<BattleReportData> {
    this.#fullGame ??= this.#loadFullGame();
    return this.ask("battle_report", {});
  }

  get hasFullGame(): boolean {
    return this.#host.seating.value.open;
  }

  /** The server resolves the turn, so a commit has no events to show. */
  mayShowTurnEarly(): boolean {
    return false;
  }

  /** The server may have resolved several turns while this device was not connected. */
  isJump({ turn }: View): boolean {
    return turn > this.#host.view.peek().turn + 1;
  }

  playerName(seat: number): string | null {
    return this.remoteGame.room.value?.berths[seat]?.holder ?? null;
  }

  saveDetails(): SaveDetails {
    return { namedAfterPeople: true };
  }

  onOpen(): void {
    this.remoteGame.attach(this.#host);
  }

  onCommitted(): void {}
  onPlayersChanged(): void {}

  onClose(): void {
    this.#closed = true;
    this.remoteGame.close();
  }

  async #loadFullGame(): Promise<void> {
    const { seat } = this.#host.view.peek();
    this.remoteGame.stopFollowing();
    for (;;) {
      const save = await this.remoteGame.fetchSave().catch(() => null);
      // The worker may hold another game by now. Never resolve, so that no waiting call reaches it.
      if (this.#closed) return new Promise(() => {});
      if (save) {
        const { error } = await openSave(this.#worker, save, false);
        if (error) throw new Error(error);
        await this.#worker("switch_seat", { seat });
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
