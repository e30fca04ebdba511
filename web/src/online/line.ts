/**
 * A seat in a game that a server holds. The worker has only the seat's View: it takes each order at
 * once, and the line carries the turn's orders to the server, again and again if need be.
 */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Ask, Workers } from "../core/workers.ts";
import type { Campaign } from "../game/campaign.ts";
import type { Load } from "../game/openings.ts";
import type { Recalled, Room, Staged, Update, View } from "../protocol.ts";
import type { Keeper } from "../storage/autosave.ts";
import { base64Of } from "../storage/files.ts";
import { recall, remember } from "../storage/preferences.ts";
import { words } from "../words/words.ts";
import { ServerError } from "./api.ts";
import { berthIn, type Hall } from "./hall.ts";

const RETRY_MS = 1500;
const PREFIX = "online-";

/** The id under which the page plays a room's game, and the room of such an id. */
export const gameIn = (room: string) => PREFIX + room;
export const roomOf = (game: string) => game.startsWith(PREFIX) && game.slice(PREFIX.length);

interface Sheet {
  orders: readonly Staged[];
  committed: boolean;
  revision: number;
}

type Desk = Sheet & { view: View };

/** Opens the player's seat in a room, with any orders that had yet to reach the server. */
export function attending(hall: Hall, id: string): Load {
  return async (workers) => {
    try {
      const room = hall.note(await hall.call<Room>("GET", `games/${id}`));
      if (room.seat === null) return words.online.seatless;
      const desk = await hall.call<Desk>("GET", `games/${id}/seats/${room.seat}`);
      const kept = recall<Sheet & { turn: number }>("localStorage", `unsent ${id}`);
      const unsent = kept?.turn === desk.view.turn && kept.revision === desk.revision && kept;
      const { orders, committed } = unsent || desk;
      const briefing = { view: desk.view, orders, committed, open: room.phase === "over" };
      const opened = await workers.game("attend", briefing);
      return {
        opened,
        name: room.name,
        line: new Line(hall, workers, room, desk, Boolean(unsent)),
      };
    } catch (error) {
      if (error instanceof ServerError) return error.message;
      throw error;
    }
  };
}

export class Line implements Keeper {
  /** "failed" while the server cannot be reached. */
  readonly status = signal<"saving" | "saved" | "failed">("saved");
  readonly latest = null;
  readonly idle = Promise.resolve();
  /** What the player is told of orders that were not taken. */
  readonly remark = signal<string | null>(null);
  readonly room = computed(() => this.hall.rooms.value.get(this.id));
  readonly hall: Hall;
  readonly id: string;

  readonly #worker: Ask;
  readonly #seat: number;
  #campaign: Campaign | null = null;
  /** What the server is known to hold, and what it was sent without an answer coming back. */
  #held: Desk;
  #unanswered: Sheet | null = null;
  /** The Staff's orders are not sent alone, or an empty chair would pass for a present player. */
  #touched: boolean;
  #following = false;
  /** Whether this turn has been ended, on any device. */
  #hadEnded = false;
  #sending = Promise.resolve();
  #checking = Promise.resolve();
  /** Set once the game is over and the worker has been given all of it. */
  #whole: Promise<unknown> | null = null;
  #stopWatching = () => {};

  constructor(hall: Hall, workers: Workers, room: Room, desk: Desk, touched: boolean) {
    this.hall = hall;
    this.id = room.id;
    this.#worker = workers.game;
    this.#seat = desk.view.seat;
    this.#held = desk;
    this.#touched = touched;
  }

  /** The calls of a game on this device, answered for one that is not. */
  readonly ask = (async (name, request) => {
    const worker = this.#worker as (name: string, request: object) => Promise<unknown>;
    if (name === "debrief") this.#whole ??= this.#openWhole();
    if (this.#whole) return this.#whole.then(() => worker(name, request));
    if (name === "next_brief") return { brief: null };
    if (name === "recall") return this.#recall((request as { turn: number }).turn);
    if (name === "delegate") return worker("draft_for_staff", request);
    if (name !== "order") return worker(name, request);
    this.#touched = true;
    this.remark.value = null;
    return worker("draft", request);
  }) as Ask;

  /** Keeps a Campaign up with the server, until `close`. */
  serve(campaign: Campaign): void {
    this.#campaign = campaign;
    let pace = this.room.peek()?.pace;
    const stop = effect(() => {
      const room = this.room.value;
      if (!room) return;
      if (room.pace !== pace) this.remark.value = words.room.repaced(room.pace);
      pace = room.pace;
      if (room.turn === this.#held.view.turn) this.#hadEnded = berthIn(room)?.committed ?? false;
      untracked(() => this.#check("told"));
    });
    // The socket says nothing of the orders that another device gives.
    const returned = () => this.#check("wondering");
    addEventListener("focus", returned);
    this.#stopWatching = () => {
      stop();
      removeEventListener("focus", returned);
    };
  }

  close(): void {
    this.#campaign = null;
    this.#stopWatching();
  }

  /** Takes back End turn. */
  reconsider(): void {
    this.#touched = true;
    this.#campaign?.upset((ask) => ask("reconsider", {}));
  }

  /** The whole game as a save, once the server will give it. */
  save(): Promise<Blob> {
    return this.hall.call("GET", `games/${this.id}/save`);
  }

  /** Resolves after one try at sending the orders. If that fails, more follow. */
  sync(): Promise<void> {
    if (this.status.peek() === "saved") this.status.value = "saving";
    this.#keepUnsent();
    this.#sending = this.#sending.then(() => this.#send());
    return this.#sending;
  }

  get #place(): string {
    return `games/${this.id}/seats/${this.#seat}`;
  }

  /** The orders on the screen, if the server does not hold them. */
  #news(): Sheet | null {
    const [view, held] = [this.#campaign?.view.peek(), this.#held];
    if (!view || !this.#touched || this.#following || view.turn !== held.view.turn) return null;
    const { staged: orders, committed } = view;
    const same = committed === held.committed && spelt(orders) === spelt(held.orders);
    return same ? null : { orders, committed, revision: held.revision + 1 };
  }

  #keepUnsent(): void {
    const [news, { view, revision }] = [this.#news(), this.#held];
    if (!this.#campaign) return;
    remember("localStorage", `unsent ${this.id}`, news && { ...news, turn: view.turn, revision });
  }

  async #send(): Promise<void> {
    try {
      // A sheet whose answer was lost goes again as it was, and the server knows it for a repeat.
      for (let sheet = this.#unanswered ?? this.#news(); sheet; sheet = this.#news()) {
        this.#unanswered = sheet;
        await this.hall.call("PUT", `${this.#place}/turns/${this.#held.view.turn}`, sheet);
        this.#held = { ...this.#held, ...sheet };
        this.#unanswered = null;
        this.#keepUnsent();
      }
    } catch (error) {
      if ((error as ServerError).passing) {
        this.status.value = "failed";
        setTimeout(() => this.#campaign && this.sync(), RETRY_MS);
        return;
      }
      const { kind, message } = error as ServerError;
      this.remark.value = kind === "stale" ? words.online.late : message;
      this.#unanswered = null;
      this.#touched = false;
      this.#check("refused");
    }
    this.status.value = "saved";
  }

  /** Follows the server if it has moved on, or has refused these orders. */
  #check(why: "told" | "wondering" | "refused"): void {
    this.#checking = this.#checking.then(async () => {
      await this.sync();
      const [room, campaign, held] = [this.room.peek(), this.#campaign, this.#held];
      if (!room || !campaign || this.#whole) return;
      const open = room.phase === "over";
      const ended = open && !campaign.seating.peek().open;
      const differs = room.berths[this.#seat]?.committed !== held.committed;
      if (why === "told" && !(ended || differs || room.turn > held.view.turn)) return;
      try {
        const desk = await this.hall.call<Desk>("GET", this.#place);
        const further = desk.view.turn - held.view.turn || desk.revision - this.#held.revision;
        if (why === "refused" || ended || further > 0) await this.#follow(campaign, desk, open);
      } catch (error) {
        if ((error as ServerError).passing) setTimeout(() => this.#check(why), RETRY_MS);
        else this.remark.value = (error as Error).message;
      }
    });
  }

  async #follow(campaign: Campaign, desk: Desk, open: boolean): Promise<void> {
    await campaign.upset(async (ask): Promise<Update> => {
      const { view, orders, committed } = desk;
      this.remark.value = this.#remarkOn(view);
      this.#hadEnded = committed;
      this.#following = true;
      await this.#sending;
      [this.#held, this.#unanswered, this.#touched] = [desk, null, false];
      return ask("follow", { view, orders, committed, open });
    });
    this.#following = false;
    await this.sync();
  }

  /** What the player needs telling as the server's View takes the place of the one shown. */
  #remarkOn({ turn, outcome, seats }: View): string | null {
    if (this.#news()) return words.online.late;
    const held = this.#held;
    if (turn === held.view.turn) return this.remark.peek();
    const away = this.room.peek()?.berths[this.#seat]?.away;
    if (held.committed || this.#hadEnded || away || outcome || seats[this.#seat]?.out) return null;
    return words.online.lapsed[held.revision > 0 ? "some" : "none"];
  }

  #recall(turn: number): Promise<Recalled> {
    return this.hall
      .call<Recalled>("GET", `${this.#place}/turns/${turn}`)
      .catch(({ message }: ServerError) => ({ moment: null, error: message }));
  }

  async #openWhole(): Promise<void> {
    for (;;) {
      const save = await this.save().then(base64Of, () => null);
      // The worker may hold another game by now, and whoever asked has gone.
      if (!this.#campaign) return new Promise(() => {});
      if (save) {
        const { error } = await this.#worker("open", { base64: save });
        if (error) throw new Error(error);
        await this.#worker("sit", { seat: this.#seat });
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Some data as text that does not depend on the order of its keys. */
const spelt = (data: unknown) =>
  JSON.stringify(data, (_, value) =>
    value?.constructor === Object
      ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))
      : value,
  );
