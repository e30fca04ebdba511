/**
 * Copies this device's own games to its account, so that its other devices can go on from them.
 * A game that has been played on in two places becomes two games: neither is ever lost.
 */

import { computed, signal } from "@preact/signals";
import { newId } from "../game/draft.ts";
import type { StoredSave, StoredSaves } from "../protocol.ts";
import { packed } from "../storage/files.ts";
import { recall, remember } from "../storage/preferences.ts";
import { listGames, nameOf, readGame, type Summary, writeGame } from "../storage/shelf.ts";
import { words } from "../words/words.ts";
import { query, ServerError } from "./api.ts";
import type { Hall } from "./hall.ts";

/** When a game's two copies last agreed: the server's time for it, and this device's. */
type Agreement = { there: number; here: number };

const agreed = (id: string) => recall<Agreement>("localStorage", `mirrored ${id}`);
const agree = (id: string, when: Agreement | null) =>
  remember("localStorage", `mirrored ${id}`, when);

export class Mirror {
  /** A guest on one device has no use for it, and sends nothing. */
  readonly active = computed(() => {
    const profile = this.#hall.profile.value;
    return profile !== null && (profile.passphrase || profile.devices > 1);
  });
  /** The games that another device has saved since this one last did. */
  readonly elsewhere = signal<readonly StoredSave[]>([]);
  /** Why a game could not be copied. */
  readonly trouble = signal<string | null>(null);

  readonly #hall: Hall;
  #queue = Promise.resolve();

  constructor(hall: Hall) {
    this.#hall = hall;
    this.active.subscribe(() => this.sync());
  }

  sync(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#sync()).catch((error) => this.#note(error));
    return this.#queue;
  }

  /** A save from another device, which is to take the place of this one's. */
  async fetch({ id, saved_at }: StoredSave): Promise<Blob> {
    const save = await this.#hall.call<Blob>("GET", `saves/${id}`);
    const [own, data] = [(await listGames()).find((game) => game.id === id), await readGame(id)];
    if (own && data && isNews(own)) {
      await writeGame({ ...own, id: newId(), name: words.online.kept(nameOf(own)) }, data, 0);
    }
    agree(id, { there: saved_at, here: 0 });
    return save;
  }

  /** Drops the account's copy of a game: the one `elsewhere`, or else the one that is this device's. */
  async drop(id: string, elsewhere = false): Promise<void> {
    const theirs = this.elsewhere.peek().some((save) => save.id === id);
    if (this.active.peek() && (elsewhere || (agreed(id) && !theirs))) {
      await this.#hall.call("DELETE", `saves/${id}`).catch((error) => this.#note(error));
    }
    agree(id, null);
    await this.sync();
  }

  async #sync(): Promise<void> {
    if (!this.active.peek()) {
      this.elsewhere.value = [];
      return;
    }
    const { saves } = await this.#hall.call<StoredSaves>("GET", "saves");
    this.trouble.value = null;
    const theirs = saves.filter(({ id, saved_at }) => agreed(id)?.there !== saved_at);
    this.elsewhere.value = theirs;
    for (const game of await listGames()) {
      // A game by link holds its player's key.
      if (game.post || theirs.some(({ id }) => id === game.id) || !isNews(game)) continue;
      await this.#send(game).catch((error) => this.#note(error));
    }
  }

  async #send(game: Summary): Promise<void> {
    const data = await readGame(game.id);
    if (!data) return;
    // Another device's clock may be ahead of this one's.
    const there = Math.max(game.savedAt, (agreed(game.id)?.there ?? 0) + 1);
    const label = query({ name: nameOf(game).slice(0, 80), turn: game.turn, saved_at: there });
    await this.#hall.call("PUT", `saves/${game.id}?${label}`, await packed(data));
    agree(game.id, { there, here: game.savedAt });
  }

  #note(error: unknown): void {
    const cause = error instanceof ServerError ? error.message : words.notices.unreadable;
    this.trouble.value = words.online.unmirrored(cause);
  }
}

const isNews = ({ id, savedAt }: Summary) => agreed(id)?.here !== savedAt;
