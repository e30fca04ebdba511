/** Keeps a game's save current, in memory and in the browser. */

import { signal } from "@preact/signals";
import type { Ask } from "../core/workers.ts";
import { type SaveData, type Summary, writeGame } from "./shelf.ts";

/** Whatever keeps a game safe: the browser, or a server. */
export type Keeper = Pick<Autosave, "status" | "latest" | "idle" | "sync">;

export class Autosave {
  /** "failed" while the browser will not take the save. The last one that it took is unharmed. */
  readonly status = signal<"saving" | "saved" | "failed">("saving");
  /** The whole save, which can be exported even if storage or the worker has failed. */
  latest: SaveData | null;

  readonly #ask: Ask;
  #stored: number;
  #queue: Promise<void> = Promise.resolve();
  #pending = 0;

  /** `stored` is the save that the browser already holds, if it holds one. */
  constructor(ask: Ask, stored: SaveData | null) {
    this.#ask = ask;
    this.latest = stored;
    this.#stored = stored?.history.length ?? 0;
  }

  /** Resolves once every save that has been asked for is done with. It rejects as `sync` does. */
  get idle(): Promise<void> {
    return this.#queue;
  }

  /** Saves the game as it is once earlier calls have finished. Rejects only if the worker fails. */
  sync(summary: () => Summary): Promise<void> {
    this.#pending++;
    if (this.status.value === "saved") this.status.value = "saving";
    this.#queue = this.#queue.then(() => this.#save(summary));
    return this.#queue;
  }

  async #save(summary: () => Summary): Promise<void> {
    const before = this.latest;
    const held = before?.history ?? [];
    const hash = held.at(-1)?.hash ?? null;
    const parts = await this.#ask("save_parts", { records: held.length, hash });
    if (parts.head) this.#stored = 0;
    const save: SaveData = {
      head: parts.head ?? before?.head ?? {},
      history: [...(parts.head ? [] : held), ...parts.history],
      state: parts.state ?? before?.state ?? {},
      desks: parts.desks,
      company: parts.company,
    };
    this.latest = save;
    let written = true;
    try {
      await writeGame(summary(), save, this.#stored);
      this.#stored = save.history.length;
    } catch {
      written = false;
    }
    const more = --this.#pending > 0;
    this.status.value = written ? (more ? "saving" : "saved") : "failed";
  }
}
