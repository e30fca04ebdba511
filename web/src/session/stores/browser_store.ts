/**
 * Keeps a game in the browser. The autosave in IndexedDB is asynchronous, so the latest orders and
 * End turn are also noted in local storage until it has them.
 */

import type { Staged, View } from "../../protocol.ts";
import {
  clearOutdatedCommit,
  clearPendingCommit,
  hasPendingCommit,
  notePendingCommit,
} from "../../storage/end_turn_recovery.ts";
import { compressSave } from "../../storage/file_import_export.ts";
import { readGame, type SaveSummary } from "../../storage/saves_db.ts";
import { UnsavedOrdersBackup } from "../../storage/unsaved_orders_backup.ts";
import { words } from "../../words/all_ui_text.ts";
import type { AskWorker } from "../../worker_client/game_and_ai_workers.ts";
import { Autosave, type AutosaveStart } from "./autosave.ts";
import type { GameStore } from "./game_store_interface.ts";

export class BrowserStore implements GameStore {
  readonly status;

  readonly #id: string;
  readonly #autosave: Autosave;
  readonly #unsaved: UnsavedOrdersBackup;

  constructor(id: string, ask: AskWorker, start: AutosaveStart) {
    this.#id = id;
    this.#autosave = new Autosave(ask, start);
    this.#unsaved = new UnsavedOrdersBackup(id);
    this.status = this.#autosave.status;
  }

  get wouldBeLost(): boolean {
    return this.status.value === "failed";
  }

  get copyInMemory(): GameStore["copyInMemory"] {
    const { latest, savedAt } = this.#autosave;
    return latest && { save: latest, replaces: savedAt };
  }

  async save(summary: () => SaveSummary): Promise<void> {
    await this.#autosave.sync(summary);
    if (this.status.value === "saved") this.#unsaved.drop();
  }

  async exportFile(flush: () => Promise<unknown>): Promise<Blob | string> {
    await flush();
    const { latest } = this.#autosave;
    return latest ? compressSave(latest) : exportSavedGame(this.#id);
  }

  keepOrders(view: View): void {
    this.#unsaved.keep(view);
  }

  recoverOrders(view: View): readonly Staged[] | null {
    return this.#unsaved.recover(view);
  }

  async beforeCommit(view: View): Promise<void> {
    // The note is useful only if the save has the orders that it refers to.
    await this.#autosave.idle;
    notePendingCommit(this.#id, view);
  }

  async afterCommit(view: View): Promise<void> {
    await this.#autosave.idle;
    if (this.status.value !== "failed") clearPendingCommit(this.#id, view);
  }

  hasInterruptedCommit(view: View): boolean {
    clearOutdatedCommit(this.#id, view);
    return hasPendingCommit(this.#id, view);
  }
}

/** Returns a game in the browser's storage as a file, or a message if it is not there. */
export async function exportSavedGame(id: string): Promise<Blob | string> {
  const save = await readGame(id).catch(() => null);
  return save ? compressSave(save) : words.notices.missing;
}
