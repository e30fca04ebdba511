/** The list of the games that this browser has saved, and renaming, exporting and deleting them. */

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { GameSession } from "../session/game_session.ts";
import { exportSavedGame } from "../session/stores/browser_store.ts";
import { clearPendingCommit } from "../storage/end_turn_recovery.ts";
import { download } from "../storage/file_import_export.ts";
import { writeStored } from "../storage/preferences.ts";
import {
  deleteGame,
  listGames,
  nameOf,
  renameGame,
  type SaveSummary,
  summaryOf,
} from "../storage/saves_db.ts";
import { lockGame } from "../storage/tab_lock.ts";
import { words } from "../words/all_ui_text.ts";
import type { SaveBackupReminder } from "./save_backup_reminder.ts";
import type { SaveSync } from "./save_sync.ts";

/** The prefixes of the local storage keys that belong to one game. */
const PER_GAME_KEYS = ["actions", "cameras", "lesson", "reminded", "seen", "unsaved"];

/** The parts of `AppState` that are needed here. */
interface SavingApp {
  readonly session: ReadonlySignal<GameSession | null>;
  readonly failure: ReadonlySignal<Error | null>;
  readonly notice: Signal<string | null>;
  readonly saveSync: SaveSync;
  readonly exportReminder: SaveBackupReminder;
}

export class SavedGames {
  /** The most recent game is first. */
  readonly list = signal<readonly SaveSummary[]>([]);

  readonly #app: SavingApp;

  constructor(app: SavingApp) {
    this.#app = app;
  }

  async refresh(): Promise<void> {
    this.list.value = await listGames().catch(() => []);
  }

  async rename(id: string, name: string): Promise<void> {
    await renameGame(id, name).catch(() => {
      this.#app.notice.value = words.notices.renameFailed;
    });
    this.#app.saveSync.sync();
    await this.refresh();
  }

  /** Downloads a saved game. The default is the open game, or else the most recent one. */
  async export(id?: string): Promise<void> {
    const { failure, notice, exportReminder } = this.#app;
    const session = id ? null : this.#app.session.value;
    const wanted = id ?? session?.id ?? this.list.value[0]?.id ?? "";
    // A worker that has failed cannot save.
    const flush = async () => (failure.value ? undefined : session?.flush());
    const file = await (session?.store.exportFile(flush) ?? exportSavedGame(wanted));
    const stored = await summaryIfSaved(wanted);
    const summary = stored ?? session?.summary();
    if (typeof file === "string" || !summary) {
      notice.value = typeof file === "string" ? file : words.notices.missing;
      return;
    }
    download(file, nameOf(summary), "save");
    if (stored || session?.store.wouldBeLost) exportReminder.markHandled(summary);
    if (summary.post) notice.value = words.byLink.exported;
  }

  /** Deletes a saved game, unless a tab has it open. */
  async remove(id: string): Promise<void> {
    const release = await lockGame(id);
    if (release) {
      await deleteGame(id).finally(release);
      for (const prefix of PER_GAME_KEYS) writeStored("localStorage", `${prefix} ${id}`, null);
      clearPendingCommit(id);
      this.#app.saveSync.deleteFromAccount(id);
    } else this.#app.notice.value = words.notices.elsewhere;
    await this.refresh();
  }
}

/** Returns a game's summary, or undefined if it is not saved or the storage cannot be read. */
export const summaryIfSaved = (id: string) => summaryOf(id).catch(() => undefined);
