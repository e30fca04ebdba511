/**
 * Orders that the server has not acknowledged yet. They are kept in local storage, and are removed
 * only when the server has them or the player has been told that it refused them.
 *
 * An open game's `RemoteGame` sends its own orders. The outbox sends all others, on every screen.
 */

import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { type RemoteTurn, type Room, RULES_VERSION, type Staged } from "../protocol.ts";
import { readStored, writeStored } from "../storage/preferences.ts";
import { lockGame } from "../storage/tab_lock.ts";
import { words } from "../words/all_ui_text.ts";
import { type HttpMethod, ServerError } from "./http_client.ts";
import type { StoredAlerts } from "./stored_alerts.ts";

const RETRY_MS = 3000;
const GAME_PREFIX = "online-";
const KEY_PREFIX = "unsent ";
/** The fields that orders stored by release 0.1.0 lack. */
const FIRST_FORMAT = { rulesVersion: 1 };

/** Convert between a room's id and the id under which the page opens its game. */
export const gameIdOfRoom = (room: string) => GAME_PREFIX + room;
export const roomIdOfGame = (game: string) =>
  game.startsWith(GAME_PREFIX) && game.slice(GAME_PREFIX.length);

/** All of a seat's orders for a turn. */
export interface TurnOrders {
  orders: readonly Staged[];
  committed: boolean;
  revision: number;
}

/** What the server holds for a seat. */
export type SeatOnServer = TurnOrders & Omit<RemoteTurn, "open">;

/** The orders on the screen. Their `revision` is the last one that the server acknowledged. */
export interface UnsentOrders extends TurnOrders {
  turn: number;
  /** The rules under which the orders were given. The server migrates orders from earlier ones. */
  rulesVersion: number;
  /** Orders that were sent with no answer, so the server may or may not have them. */
  unanswered?: TurnOrders | null;
  /** The game's name, and the page's folder, which distinguishes several servers on one origin. */
  name?: string;
  folder?: string;
}

/** The parts of `ServerAccount` that the outbox needs. */
interface OutboxAccount {
  readonly token: ReadonlySignal<string | null>;
  readonly connected: ReadonlySignal<boolean>;
  readonly rooms: ReadonlySignal<ReadonlyMap<string, Room>>;
  readonly folder: string;
  readonly alerts: StoredAlerts;
  call<T>(method: HttpMethod, path: string, body?: object, rulesVersion?: number): Promise<T>;
}

/** Fetches what the server holds for a seat. Rejects if this page could not read its View. */
export async function fetchSeat(
  account: Pick<OutboxAccount, "call">,
  room: string,
  seat: number,
): Promise<SeatOnServer> {
  type Answer = SeatOnServer & { rules_version?: number };
  const answer = await account.call<Answer>("GET", `games/${room}/seats/${seat}`);
  if (answer.rules_version === RULES_VERSION) return answer;
  // A server that compares versions has refused the request, so this one is too old to do that.
  throw new ServerError({ error: "other_release", detail: words.online.serverIsOlder }, false);
}

export class OrderOutbox {
  /**
   * The names of the games that are not open and whose orders could not be sent at the last
   * attempt.
   */
  readonly waiting = signal<readonly string[]>([]);

  readonly #account: OutboxAccount;
  /** The rooms whose games are open in this tab. */
  readonly #open = new Set<string>();
  /** Orders that local storage refused to store. They are lost when the page is closed. */
  readonly #unstored = new Map<string, UnsentOrders>();
  #queue = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(account: OutboxAccount) {
    this.#account = account;
    effect(() => {
      void [account.token.value, account.connected.value];
      untracked(() => this.send());
    });
  }

  read(room: string): UnsentOrders | null {
    const unsent =
      this.#unstored.get(room) ?? readStored<UnsentOrders>("localStorage", KEY_PREFIX + room);
    return unsent && Object.assign({ ...FIRST_FORMAT }, unsent);
  }

  write(room: string, unsent: UnsentOrders | null): void {
    const kept = unsent && { ...unsent, folder: this.#account.folder };
    this.#unstored.delete(room);
    writeStored("localStorage", KEY_PREFIX + room, kept);
    if (!kept || canonicalJson(this.read(room)) === canonicalJson(kept)) return;
    writeStored("localStorage", KEY_PREFIX + room, null);
    this.#unstored.set(room, kept);
  }

  /**
   * Stops sending a room's orders, which its `RemoteGame` sends instead, until the returned
   * function is called.
   */
  leaveToOpenGame(room: string): () => void {
    this.#open.add(room);
    this.send();
    return () => {
      this.#open.delete(room);
      this.send();
    };
  }

  /**
   * Tries once to send all stored orders, and schedules a retry if necessary. `opening` is a room
   * that this tab is opening, and so has locked.
   */
  send(opening?: string): Promise<void> {
    this.#queue = this.#queue.then(() => this.#sendAll(opening));
    return this.#queue;
  }

  /** Tells the player that a turn's orders were not accepted, and deletes them. */
  giveUp(room: string, { turn, name }: Pick<UnsentOrders, "turn" | "name">, cause: string): void {
    const game = this.#account.rooms.peek().get(room)?.name ?? name ?? words.online.someGame;
    this.#account.alerts.add(words.online.notTaken(game, turn, cause));
    this.write(room, null);
  }

  async #sendAll(opening?: string): Promise<void> {
    clearTimeout(this.#timer);
    const waiting: string[] = [];
    let again = false;
    for (const room of this.#rooms()) {
      const unsent = this.read(room);
      if (!unsent || this.#open.has(room) || !this.#account.token.peek()) continue;
      if ((unsent.folder ?? this.#account.folder) !== this.#account.folder) continue;
      again = true;
      if (room !== opening && (await isOpenSomewhere(room))) continue;
      if (await this.#deliver(room, unsent)) continue;
      waiting.push(unsent.name ?? words.online.someGame);
    }
    this.waiting.value = waiting;
    if (again) this.#timer = setTimeout(() => this.send(), RETRY_MS);
  }

  /** Sends one room's orders. Returns whether the server gave a final answer. */
  async #deliver(room: string, unsent: UnsentOrders): Promise<boolean> {
    // Another tab may have opened the game in the meantime. That tab is then responsible for the
    // orders.
    const unchanged = () => JSON.stringify(this.read(room)) === JSON.stringify(unsent);
    const cause = await this.#refusalOf(room, unsent, unchanged).catch((error: ServerError) => {
      if (mayYetBeTaken(error)) return undefined;
      return error.kind === "not_found" ? words.online.seatless : error.message;
    });
    if (cause === undefined) return false;
    if (!unchanged()) return true;
    if (cause === null) this.write(room, null);
    else this.giveUp(room, unsent, cause);
    return true;
  }

  /** Sends the orders. Returns null if the server has them, or else the reason that it does not. */
  async #refusalOf(
    id: string,
    unsent: UnsentOrders,
    unchanged: () => boolean,
  ): Promise<string | null> {
    const account = this.#account;
    const { seat, halted, phase } = await account.call<Room>("GET", `games/${id}`);
    if (seat === null) return words.online.seatless;
    if (halted && phase !== "playing") return words.online.late;
    const path = `games/${id}/seats/${seat}/turns/${unsent.turn}`;
    try {
      for (const request of requestsFor(unsent)) {
        if (unchanged()) await account.call("PUT", path, request, unsent.rulesVersion);
      }
      return null;
    } catch (error) {
      if ((error as ServerError).kind !== "stale") throw error;
      const onServer = await fetchSeat(account, id, seat);
      return onServer.view.turn === unsent.turn && sameOrders(onServer, unsent)
        ? null
        : whyStale(unsent, onServer);
    }
  }

  #rooms(): Set<string> {
    const prefix = `everylastcity ${KEY_PREFIX}`;
    const stored = storedKeys().flatMap((key) =>
      key.startsWith(prefix) ? key.slice(prefix.length) : [],
    );
    return new Set([...stored, ...this.#unstored.keys()]);
  }
}

/** Returns whether orders must be kept after this error, because the server has not judged them. */
export const mayYetBeTaken = ({ temporary, kind }: ServerError) =>
  temporary || ["proxy_limit", "unknown_device", "halted", "other_release"].includes(kind);

/**
 * Returns why the server, which holds `onServer`, refused orders that were based on this turn and
 * revision.
 */
export const whyStale = (
  { turn, revision }: Pick<UnsentOrders, "turn" | "revision">,
  onServer: SeatOnServer,
) =>
  words.online[
    onServer.view.turn === turn && onServer.revision !== revision ? "overridden" : "late"
  ];

/**
 * Returns whether the server still holds the revision that these orders are based on, so that they
 * can be sent.
 */
export const canFollow = ({ turn, revision, unanswered }: UnsentOrders, onServer: SeatOnServer) =>
  turn === onServer.view.turn &&
  (revision === onServer.revision ||
    (unanswered?.revision === onServer.revision && sameOrders(unanswered, onServer)));

export const sameOrders = (a: Omit<TurnOrders, "revision">, b: Omit<TurnOrders, "revision">) =>
  a.committed === b.committed && canonicalJson(a.orders) === canonicalJson(b.orders);

/**
 * Returns the requests that deliver unsent orders. An unanswered request is sent again unchanged,
 * because the server recognises only an exact repeat.
 */
function requestsFor(unsent: UnsentOrders): TurnOrders[] {
  const { orders, committed, revision, unanswered } = unsent;
  if (!unanswered) return [{ orders, committed, revision: revision + 1 }];
  if (sameOrders(unanswered, unsent)) return [unanswered];
  return [unanswered, { orders, committed, revision: unanswered.revision + 1 }];
}

async function isOpenSomewhere(room: string): Promise<boolean> {
  const release = await lockGame(gameIdOfRoom(room));
  release?.();
  return release === null;
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Returns data as text that does not depend on the order of its keys. */
const canonicalJson = (data: unknown) =>
  JSON.stringify(data, (_, value) =>
    value?.constructor === Object
      ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))
      : value,
  );
