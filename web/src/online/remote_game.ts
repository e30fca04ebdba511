/**
 * Keeps one seat of a server's game in step with the server.
 *
 * The worker has only the seat's View, and accepts each order at once. This class sends the turn's
 * orders to the server, retries until the server answers, and fetches each new View.
 */

import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import {
  type RecallResult,
  type Room,
  RULES_VERSION,
  type Seating,
  type View,
  type ViewUpdate,
} from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import type { AskWorker } from "../worker_client/game_and_ai_workers.ts";
import type { ServerError } from "./http_client.ts";
import {
  fetchSeat,
  mayYetBeTaken,
  type SeatOnServer,
  sameOrders,
  type TurnOrders,
  type UnsentOrders,
  whyStale,
} from "./order_outbox.ts";
import { ownSeatIn, type ServerAccount } from "./server_account.ts";

const RETRY_MS = 1500;

/**
 * Why the server's state is checked: the socket reported a change, the page regained focus, or the
 * server refused the orders.
 */
type CheckReason = "socket" | "focus" | "refused";

/** The parts of `GameSession` that are needed here. */
interface FollowingSession {
  readonly view: ReadonlySignal<View>;
  readonly seating: ReadonlySignal<Seating>;
  applyUpdate(call: (ask: AskWorker) => Promise<ViewUpdate>): Promise<unknown>;
}

export class RemoteGame {
  /**
   * It is "failed" while the server lacks the orders on the screen and an attempt to send them has
   * failed.
   */
  readonly status = signal<"saving" | "saved" | "failed">("saved");
  /** Why the orders cannot be sent, unless the reason is only a lost connection. */
  readonly sendError = signal<string | null>(null);
  /** A message for the player about a missed deadline or a change of pace. */
  readonly message = signal<string | null>(null);
  readonly room = computed(() => this.account.rooms.value.get(this.id));
  /** True if this device has lost the seat, because it is signed out or has left the game. */
  readonly seatLost = computed(
    () => this.account.token.value === null || (this.account.connected.value && !this.room.value),
  );
  readonly account: ServerAccount;
  readonly id: string;

  readonly #latestOrders = computed(() => this.account.revisions.value[this.id]);
  readonly #seat: number;
  readonly #name: string;
  #session: FollowingSession | null = null;
  /** What the server is known to hold. `#unanswered` is what was sent to it without an answer. */
  #onServer: SeatOnServer;
  #unanswered: TurnOrders | null = null;
  /**
   * The versions of the orders that were stored since the last answer. Another tab's outbox may
   * have sent any of them.
   */
  #kept: TurnOrders[] = [];
  /**
   * The server's refusal. It is kept until the server's orders have replaced those on the screen.
   */
  #refusal: ServerError | null = null;
  #retry: ReturnType<typeof setTimeout> | undefined;
  /** A check of the server that must wait for the next retry. */
  #postponed: CheckReason | null = null;
  /**
   * Whether the player has given an order. The Staff's orders alone are not sent, or an absent
   * player would seem to be present.
   */
  #playerHasOrdered: boolean;
  #following = false;
  /** Whether this turn has been ended, on any device. */
  #hadEnded = false;
  #sending = Promise.resolve();
  #checking = Promise.resolve();
  #stoppedFollowing = false;
  #stopWatching = () => {};

  constructor(
    account: ServerAccount,
    room: Room,
    onServer: SeatOnServer,
    unsent: UnsentOrders | null,
  ) {
    this.account = account;
    this.id = room.id;
    this.#seat = onServer.view.seat;
    this.#onServer = onServer;
    this.#name = room.name;
    this.#playerHasOrdered = unsent !== null;
    if (unsent) this.#kept = unsent.unanswered ? [unsent.unanswered, unsent] : [unsent];
  }

  /** Records that the player has given an order, so that the turn's orders are worth sending. */
  notePlayerOrder(): void {
    this.#playerHasOrdered = true;
    this.message.value = null;
  }

  /** Keeps a GameSession in step with the server, until `close` is called. */
  attach(session: FollowingSession): void {
    this.#session = session;
    let pace = this.room.peek()?.pace;
    const handBack = this.account.outbox.leaveToOpenGame(this.id);
    const stop = effect(() => {
      const room = this.room.value;
      void this.#latestOrders.value;
      if (this.seatLost.value) this.status.value = "failed";
      if (!room) return;
      if (room.pace !== pace) this.message.value = words.room.paceChanged(room.pace);
      pace = room.pace;
      if (room.turn === this.#onServer.view.turn)
        this.#hadEnded = ownSeatIn(room)?.committed ?? false;
      untracked(() => this.#check("socket"));
    });
    // The socket may have died unnoticed while the page was in the background.
    const returned = () => this.#check("focus");
    addEventListener("focus", returned);
    this.#stopWatching = () => {
      stop();
      handBack();
      clearTimeout(this.#retry);
      removeEventListener("focus", returned);
    };
  }

  close(): void {
    this.#session = null;
    this.#stopWatching();
  }

  /** Takes back End turn. */
  undoEndTurn(): void {
    this.#playerHasOrdered = true;
    this.#session?.applyUpdate((ask) => ask("withdraw_commit", {}));
  }

  /** Downloads the whole game as a save. The server allows this only when the game is over. */
  fetchSave(): Promise<Blob> {
    return this.account.call("GET", `games/${this.id}/save`);
  }

  /** Resolves after one attempt to send the orders. If that fails, more attempts follow. */
  sync(): Promise<void> {
    if (this.status.peek() === "saved") this.status.value = "saving";
    this.#keepUnsent();
    this.#sending = this.#sending.then(() => this.#send());
    return this.#sending;
  }

  /** Fetches an earlier turn, as this seat saw it. */
  fetchTurn(turn: number): Promise<RecallResult> {
    return this.account
      .call<RecallResult>("GET", `${this.#seatPath}/turns/${turn}`)
      .catch(({ message }: ServerError) => ({ moment: null, error: message }));
  }

  /** Stops loading the server's Views, because the worker is to hold the whole finished game. */
  stopFollowing(): void {
    this.#stoppedFollowing = true;
  }

  get #seatPath(): string {
    return `games/${this.id}/seats/${this.#seat}`;
  }

  /** Returns the orders on the screen if the server does not have them, or else null. */
  #ordersToSend(): TurnOrders | null {
    const [view, held] = [this.#session?.view.peek(), this.#onServer];
    if (!view || !this.#playerHasOrdered || this.#following || view.turn !== held.view.turn)
      return null;
    const request = { orders: view.staged, committed: view.committed, revision: held.revision + 1 };
    return sameOrders(request, held) ? null : request;
  }

  #keepUnsent(): void {
    if (!this.#session || this.#following) return;
    const [toSend, unanswered, { view, revision }] = [
      this.#ordersToSend(),
      this.#unanswered,
      this.#onServer,
    ];
    // If there is nothing new but a request is unanswered, its orders were undone, and the server
    // may need to be told so.
    const { orders, committed } = toSend ?? this.#onServer;
    const unsent = { orders, committed, revision, unanswered, turn: view.turn, name: this.#name };
    const last = this.#kept.at(-1);
    if (toSend && !(last && sameOrders(last, toSend))) this.#kept.push(toSend);
    const kept = toSend || unanswered ? { ...unsent, rulesVersion: RULES_VERSION } : null;
    this.account.outbox.write(this.id, kept);
  }

  async #send(): Promise<void> {
    if (this.#refusal) return;
    try {
      // An unanswered request is sent again unchanged, so that the server recognises it as a
      // repeat.
      for (
        let request = this.#unanswered ?? this.#ordersToSend();
        request;
        request = this.#ordersToSend()
      ) {
        this.#unanswered = request;
        this.#keepUnsent();
        this.#onServer = { ...this.#onServer, ...(await this.#put(request)) };
        [this.#unanswered, this.#kept] = [null, []];
        this.#keepUnsent();
      }
      this.sendError.value = null;
      this.status.value = this.seatLost.peek() ? "failed" : "saved";
    } catch (caught) {
      const error = caught as ServerError;
      if (!mayYetBeTaken(error)) {
        this.#refusal = error;
        this.#check("refused");
        return;
      }
      // The server has not seen these orders, and a smaller request may get through the proxy.
      if (error.kind === "proxy_limit") this.#unanswered = null;
      this.sendError.value = error.kind === "unreachable" ? null : error.message;
      this.status.value = "failed";
      this.#retryLater();
    }
  }

  /** Sends the turn's orders, and returns the orders that the server then holds. */
  async #put(request: TurnOrders): Promise<TurnOrders> {
    const { turn } = this.#onServer.view;
    try {
      await this.account.call("PUT", `${this.#seatPath}/turns/${turn}`, request);
      return request;
    } catch (error) {
      if ((error as ServerError).kind !== "stale") throw error;
      const { view, ...held } = await fetchSeat(this.account, this.id, this.#seat);
      const further = view.turn === turn && held.revision > this.#onServer.revision;
      if (further && this.#kept.some((own) => sameOrders(own, held))) return held;
      throw error;
    }
  }

  #retryLater(why: CheckReason | null = null): void {
    if (why && this.#postponed !== "refused") this.#postponed = why;
    clearTimeout(this.#retry);
    if (!this.#session || !this.account.token.peek()) return;
    this.#retry = setTimeout(() => {
      const postponed = this.#postponed;
      this.#postponed = null;
      if (postponed) this.#check(postponed);
      else this.sync();
    }, RETRY_MS);
  }

  /** Loads the server's state if that is newer, or if the server has refused these orders. */
  #check(why: CheckReason): void {
    this.#checking = this.#checking.then(async () => {
      await this.sync();
      const [room, session, held] = [this.room.peek(), this.#session, this.#onServer];
      if (!room || room.halted || !session || this.#stoppedFollowing) return;
      // Only the server's answer can tell whether it accepted the orders.
      if (!this.#refusal && this.#unanswered) return this.#retryLater(why);
      const open = room.phase === "over";
      const ended = open && !session.seating.peek().open;
      const differs = room.berths[this.#seat]?.committed !== held.committed;
      const latest = this.#latestOrders.peek();
      const reordered = latest?.turn === held.view.turn && latest.revision > held.revision;
      const moved = ended || differs || reordered || room.turn > held.view.turn;
      if (why !== "focus" && !moved && !this.#refusal) return;
      try {
        const onServer = await fetchSeat(this.account, this.id, this.#seat);
        // The server may hold orders that were sent in the meantime.
        await this.#sending;
        const further =
          onServer.view.turn - held.view.turn || onServer.revision - this.#onServer.revision;
        // The server drops orders without changing their revision.
        const changed = further > 0 || onServer.dropped.length > this.#onServer.dropped.length;
        if (this.#refusal || ended || changed) await this.#follow(session, onServer, open);
      } catch (caught) {
        const error = caught as ServerError;
        if (this.#refusal) this.status.value = "failed";
        if (mayYetBeTaken(error)) this.#retryLater(why);
        else if (error.kind === "not_found") this.account.forgetRoom(this.id);
        else this.message.value = error.message;
      }
    });
  }

  async #follow(session: FollowingSession, onServer: SeatOnServer, open: boolean): Promise<void> {
    await session.applyUpdate(async (ask): Promise<ViewUpdate> => {
      const { view, orders, committed, upgraded_from, dropped } = onServer;
      await this.#sending;
      const lost = this.#refusal ?? this.#unanswered ?? this.#ordersToSend();
      if (lost) this.#giveUp(onServer);
      this.message.value = lost ? null : this.#messageFor(view);
      this.#hadEnded = committed;
      this.#following = true;
      [this.#onServer, this.#unanswered, this.#refusal] = [onServer, null, null];
      [this.#playerHasOrdered, this.#kept] = [false, []];
      return ask("follow", { view, orders, committed, open, upgraded_from, dropped });
    });
    this.#following = false;
    await this.sync();
  }

  #giveUp(onServer: SeatOnServer): void {
    const [refusal, { view, revision }] = [this.#refusal, this.#onServer];
    const given = { turn: view.turn, revision, name: this.#name };
    const cause = refusal && refusal.kind !== "stale" ? refusal.message : whyStale(given, onServer);
    this.account.outbox.giveUp(this.id, given, cause);
  }

  /** Returns the message for the player when the server's View replaces the one on the screen. */
  #messageFor({ turn, outcome, seats }: View): string | null {
    const held = this.#onServer;
    if (turn === held.view.turn) return this.message.peek();
    const away = this.room.peek()?.berths[this.#seat]?.away;
    if (held.committed || this.#hadEnded || away || outcome || seats[this.#seat]?.out) return null;
    return words.online.lapsed[held.revision > 0 ? "some" : "none"];
  }
}
