/** This device's account on the server, and the rooms of the account's games. */

import { batch, effect, signal, untracked } from "@preact/signals";
import {
  type DeviceToken,
  type Profile,
  type Room,
  type RoomList,
  RULES_VERSION,
  type ServerHealth,
} from "../protocol.ts";
import { readStored, writeStored } from "../storage/preferences.ts";
import { askToPersist } from "../storage/request_persistence.ts";
import { words } from "../words/all_ui_text.ts";
import { callServer, type HttpMethod, ServerError } from "./http_client.ts";
import { OrderOutbox } from "./order_outbox.ts";
import { announceDepartures } from "./player_left_alerts.ts";
import { StoredAlerts } from "./stored_alerts.ts";
import { listen } from "./websocket.ts";

/** A Room, with its deadline (`due`) as a time on this device's clock. */
export type RoomWithDeadline = Room & { due: number | null };

/** Several servers may share an origin, each in its own folder. */
const FOLDER = location.pathname.replace(/[^/]*$/, "");
const TOKEN_KEY = `token ${FOLDER}`;

export class ServerAccount {
  readonly token = signal(readStored<string>("localStorage", TOKEN_KEY));
  readonly profile = signal<Profile | null>(null);
  readonly rooms = signal<ReadonlyMap<string, RoomWithDeadline>>(new Map());
  /**
   * By room id, the latest revision of orders that the server has accepted from any of the
   * account's devices.
   */
  readonly revisions = signal<RoomList["revisions"]>({});
  readonly connected = signal(false);
  /** Which of the two has earlier rules, and must be updated before this page can play online. */
  readonly outdated = signal<"page" | "server" | null>(null);
  /** Why the player's last request to the server failed. */
  readonly error = signal<string | null>(null);
  readonly busy = signal(false);
  /** The id of the room that the player is looking at. */
  readonly openRoomId = signal(readStored<string>("sessionStorage", "open room"));
  /** An invitation to accept as soon as this device has an account. */
  readonly invitation = signal<string | null>(null);
  readonly folder = FOLDER;
  readonly alerts = new StoredAlerts(`alerts ${FOLDER}`);
  readonly outbox: OrderOutbox = new OrderOutbox(this);

  /** The token that this page has asked the server to store in the cookie. */
  #inCookie: string | null = null;

  constructor() {
    announceDepartures(this, `held seats ${FOLDER}`);
    effect(() => {
      const token = this.token.value;
      if (!token) return;
      return listen(token, {
        onRooms: (rooms) => this.#onRooms(rooms),
        onLost: () => {
          this.connected.value = false;
        },
        onSignedOut: () => this.#onSignedOut(),
      });
    });
    effect(() => {
      const invitation = this.invitation.value;
      if (invitation && this.token.value) untracked(() => this.joinRoom(invitation));
    });
    this.openRoomId.subscribe((room) => writeStored("sessionStorage", "open room", room));
    addEventListener("storage", ({ key }) => {
      if (key !== null && !key.endsWith(TOKEN_KEY)) return;
      const token = readStored<string>("localStorage", TOKEN_KEY);
      if (token !== this.token.value) this.#setToken(token);
    });
  }

  /** Calls the server with this device's token. Rejects with a `ServerError`. */
  async call<T>(
    method: HttpMethod,
    path: string,
    body?: object,
    rulesVersion?: number,
  ): Promise<T> {
    const token = this.token.peek();
    try {
      return await callServer<T>(token, method, path, body, rulesVersion);
    } catch (error) {
      const unknown = (error as ServerError).kind === "unknown_device";
      if (unknown && token === this.token.peek()) this.#onSignedOut();
      throw error;
    }
  }

  /**
   * Runs a request that the player made. If the server refuses it, sets `error` and returns
   * undefined.
   */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    this.error.value = null;
    this.busy.value = true;
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      this.error.value = error.message;
      return undefined;
    } finally {
      this.busy.value = false;
    }
  }

  /**
   * Signs in as a new guest, or as another device of an account. "me/merge" also moves a guest's
   * games to that account.
   */
  signIn(path: "guests" | "devices" | "me/merge", proof: object): Promise<unknown> {
    return this.attempt(async () => {
      this.#setToken((await this.call<DeviceToken>("POST", path, proof)).token);
      this.error.value = null;
    });
  }

  /** Signs in from the server's cookie, if the browser has cleared the token from its storage. */
  async restore(): Promise<void> {
    if (this.token.peek()) return;
    const { token } = await this.call<Partial<DeviceToken>>("POST", "devices/cookie");
    if (token && !this.token.peek()) this.#setToken(token);
  }

  /** Asks for the server's version of the rules. The socket of another release may not connect. */
  async checkRelease(): Promise<void> {
    const health = await this.call<ServerHealth>("GET", "health").catch(() => null);
    if (health) this.#noteServerRules(health.rules_version);
  }

  /** Resolves once the socket is connected, or `signal` aborts. */
  untilConnected(signal: AbortSignal): Promise<void> {
    let stop = () => {};
    return new Promise<void>((resolve) => {
      signal.addEventListener("abort", () => resolve());
      stop = this.connected.subscribe((connected) => connected && resolve());
    }).finally(() => stop());
  }

  /** Signs this device out, or deletes the whole account. */
  signOut(path: "me/device" | "me"): Promise<unknown> {
    return this.attempt(async () => {
      await this.call("DELETE", path);
      this.#setToken(null);
      // The socket may have reported the sign-out first. That is no error, because the player asked
      // for it.
      this.error.value = null;
    });
  }

  /** Makes a call that changes the account, and returns whether it succeeded. */
  async updateAccount(method: HttpMethod, path: string, body?: object): Promise<boolean> {
    const done = await this.attempt(() => this.call(method, path, body));
    await this.refresh();
    return done !== undefined;
  }

  /** Fetches the profile again. If that fails, the previous profile is kept. */
  async refresh(): Promise<void> {
    const token = this.token.peek();
    const profile = token && (await this.call<Profile>("GET", "me").catch(() => null));
    if (!profile || token !== this.token.peek()) return;
    this.profile.value = profile;
    if (this.#inCookie === token) return;
    this.#inCookie = token;
    this.call("PUT", "devices/cookie").catch(() => {
      this.#inCookie = null;
    });
  }

  /** Makes a call that returns a Room, and stores that Room. */
  roomRequest(method: HttpMethod, path: string, body?: object): Promise<Room | undefined> {
    return this.attempt(async () => this.storeRoom(await this.call<Room>(method, path, body)));
  }

  /** Changes the settings of the player's seat in a room. */
  updateSeat(room: Room, wishes: object): Promise<unknown> {
    return this.roomRequest("PATCH", `games/${room.id}/seats/${room.seat}`, wishes);
  }

  /** Accepts an invitation to a room, and takes its first free seat if there is one. */
  async joinRoom(invitation: string): Promise<void> {
    const known = [...this.rooms.peek().values()].some((room) => room.invitation === invitation);
    const room = await this.roomRequest("POST", `invitations/${invitation}`);
    const [free] = room ? freeSeatsIn(room) : [];
    if (room?.seat === null && free !== undefined && !known) {
      await this.roomRequest("PUT", `games/${room.id}/seats/${free}/holder`);
    }
    batch(() => {
      this.invitation.value = null;
      this.openRoomId.value = room?.id ?? null;
    });
  }

  leaveRoom({ id }: Room): Promise<unknown> {
    return this.attempt(async () => {
      await this.call("DELETE", `games/${id}/membership`).catch((error: ServerError) => {
        // Another device may have left it already.
        if (error.kind !== "not_found") throw error;
      });
      this.outbox.write(id, null);
      this.forgetRoom(id);
    });
  }

  /** Removes a room that the account has left from `rooms`. */
  forgetRoom(id: string): void {
    this.rooms.value = new Map([...this.rooms.peek()].filter(([each]) => each !== id));
  }

  /** Stores a Room from the server, unless a newer version is already stored. */
  storeRoom(room: Room): Room {
    if (room.version >= (this.rooms.peek().get(room.id)?.version ?? 0)) {
      const due = room.left === null ? null : Date.now() + room.left;
      this.rooms.value = new Map(this.rooms.peek()).set(room.id, { ...room, due });
    }
    return room;
  }

  #onRooms({ rooms, whole, revisions, rules_version }: RoomList): void {
    batch(() => {
      this.#noteServerRules(rules_version);
      if (whole) this.rooms.value = new Map();
      for (const room of rooms) this.storeRoom(room);
      if (Object.keys(revisions ?? {}).length > 0)
        this.revisions.value = { ...this.revisions.value, ...revisions };
      this.connected.value = true;
    });
    if (whole) this.refresh();
  }

  #noteServerRules(version: number): void {
    const older = version > RULES_VERSION ? "page" : "server";
    this.outdated.value = version === RULES_VERSION ? null : older;
  }

  /** Called when the server has stopped accepting this device's token. */
  #onSignedOut(): void {
    // Another tab may have signed in to another account a moment ago.
    const stored = readStored<string>("localStorage", TOKEN_KEY);
    this.#setToken(stored === this.token.peek() ? null : stored);
    if (!this.token.peek()) this.error.value = words.online.signedOut;
  }

  #setToken(token: string | null): void {
    if (token) askToPersist();
    writeStored("localStorage", TOKEN_KEY, token);
    batch(() => {
      this.token.value = token;
      this.profile.value = this.openRoomId.value = null;
      this.rooms.value = new Map();
      this.connected.value = false;
    });
  }
}

/** Returns the player's own seat in a room. */
export const ownSeatIn = ({ berths, seat }: Room) => (seat === null ? undefined : berths[seat]);

/** Returns the seats that the turn is waiting for. */
export const awaitedSeatsIn = ({ phase, berths, scores, halted }: Room) =>
  berths.flatMap(({ holder, committed, away }, seat) =>
    phase === "playing" && !halted && holder !== null && !committed && !away && !scores[seat]?.out
      ? seat
      : [],
  );

export const isOwnMove = (room: Room) =>
  room.seat !== null && awaitedSeatsIn(room).includes(room.seat);

/** Returns the seats of a lobby that a player could take. */
export const freeSeatsIn = ({ phase, berths, scores }: Room) =>
  berths.flatMap(({ player, holder }, seat) =>
    phase === "lobby" && player === "human" && holder === null && !scores[seat]?.out ? seat : [],
  );
