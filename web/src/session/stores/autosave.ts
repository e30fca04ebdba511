/** Keeps a game's save up to date, in memory and in the browser's storage. */

import { signal } from "@preact/signals";
import { newId } from "../../storage/random_ids.ts";
import {
  ChangedElsewhereError,
  nameOf,
  type SaveData,
  type SaveSummary,
  type StoredVersion,
  writeGame,
} from "../../storage/saves_db.ts";
import { words } from "../../words/all_ui_text.ts";
import type { AskWorker } from "../../worker_client/game_and_ai_workers.ts";

export interface AutosaveStart {
  /** The save that the browser already holds, if the game was opened from it. */
  stored?: SaveData;
  /** The `savedAt` of the save that the browser holds under the game's id. */
  replaces?: number | null;
  /**
   * Called if another tab has changed the save. From then on this game is saved under the id
   * `copy`.
   */
  onCopied(copy: string): void;
}

export class Autosave {
  /**
   * It is "failed" while the browser refuses to store the save. The last stored save is not
   * damaged.
   */
  readonly status = signal<"saving" | "saved" | "failed">("saving");
  /** The whole save, which can be exported even if storage or the worker has failed. */
  latest: SaveData | null;

  readonly #ask: AskWorker;
  readonly #onCopied: (copy: string) => void;
  #held: StoredVersion;
  #copy: string | null = null;
  #queue: Promise<void> = Promise.resolve();
  #pending = 0;

  constructor(ask: AskWorker, { stored, replaces = null, onCopied }: AutosaveStart) {
    this.#ask = ask;
    this.#onCopied = onCopied;
    this.latest = stored ?? null;
    this.#held = { records: stored?.history.length ?? 0, savedAt: replaces };
  }

  /** The `savedAt` of the last write, which the next write must replace. */
  get savedAt(): number | null {
    return this.#held.savedAt;
  }

  /** Resolves when every requested save has finished. It rejects in the same cases as `sync`. */
  get idle(): Promise<void> {
    return this.#queue;
  }

  /** Saves the game after earlier calls have finished. Rejects only if the worker fails. */
  sync(summary: () => SaveSummary): Promise<void> {
    this.#pending++;
    if (this.status.value === "saved") this.status.value = "saving";
    this.#queue = this.#queue.then(() => this.#save(summary));
    return this.#queue;
  }

  async #save(summary: () => SaveSummary): Promise<void> {
    const before = this.latest;
    const held = before?.history ?? [];
    const hash = held.at(-1)?.hash ?? null;
    const { upgrades = [] }: { upgrades?: { hash: string }[] } = before?.head ?? {};
    const upgrade = upgrades.at(-1)?.hash ?? null;
    const parts = await this.#ask("save_parts", { records: held.length, hash, upgrade });
    if (parts.head) this.#held = { ...this.#held, records: 0 };
    const save: SaveData = {
      head: parts.head ?? before?.head ?? {},
      history: [...(parts.head ? [] : held), ...parts.history],
      state: parts.state ?? before?.state ?? {},
      desks: parts.desks,
      company: parts.company,
    };
    this.latest = save;
    const written = await this.#write(summary(), save).then(
      () => true,
      () => false,
    );
    const more = --this.#pending > 0;
    this.status.value = written ? (more ? "saving" : "saved") : "failed";
  }

  async #write(summary: SaveSummary, save: SaveData): Promise<void> {
    const copy = this.#copy && { id: this.#copy, name: words.saves.copyOf(nameOf(summary)) };
    try {
      this.#held = await writeGame({ ...summary, ...copy }, save, this.#held);
    } catch (error) {
      if (!(error instanceof ChangedElsewhereError)) throw error;
      this.#copy = newId();
      this.#held = { records: 0, savedAt: null };
      await this.#write(summary, save);
      this.#onCopied(this.#copy);
    }
  }
}
