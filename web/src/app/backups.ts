/** Exports the career and every saved game as one file, and adds such a file to this browser. */

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import {
  type BackedUpSave,
  backupAsJson,
  MAX_BACKUP_MEBIBYTES,
  MAX_BACKUP_SAVES,
  readBackup,
} from "../career/backup_file.ts";
import { type Career, CareerFullError } from "../career/career.ts";
import { MAX_RESULTS } from "../career/results.ts";
import { exportSavedGame } from "../session/stores/browser_store.ts";
import { base64Of, download } from "../storage/file_import_export.ts";
import { listGames, nameOf } from "../storage/saves_db.ts";
import { words } from "../words/all_ui_text.ts";
import type { Workers } from "../worker_client/game_and_ai_workers.ts";
import type { WorkshopLibrary } from "../workshop/installed_mod_library.ts";
import { restoreSave } from "./restore_backed_up_save.ts";
import type { SavedGames } from "./saved_games.ts";

const { backup: say } = words;

/** The parts of `AppState` that are needed here. */
interface BackedUpApp {
  readonly workers: ReadonlySignal<Workers>;
  readonly career: Career;
  readonly savedGames: SavedGames;
  readonly library: WorkshopLibrary;
  readonly notice: Signal<string | null>;
  whenOpened: Promise<void>;
  fail(error: Error): void;
  leave(): Promise<boolean>;
  cancelOpening(): void;
}

/** How far a backup has been added. It is finished once `done` is true. */
export interface RestoreReport {
  readonly results: number;
  readonly saves: number;
  readonly added: number;
  readonly held: number;
  /** A sentence for each save that could not be added. */
  readonly faults: readonly string[];
  readonly done: boolean;
}

export class Backups {
  /** Set while a backup is being added, and then until the player has read it. */
  readonly report = signal<RestoreReport | null>(null);

  readonly #app: BackedUpApp;

  constructor(app: BackedUpApp) {
    this.#app = app;
  }

  /** Downloads the backup. A notice names any games that it has no room for. */
  async export(): Promise<void> {
    const { career, notice } = this.#app;
    await career.ready;
    const [results, saves, leftOut] = [career.results.value, [] as BackedUpSave[], [] as string[]];
    let room = MAX_BACKUP_MEBIBYTES * 2 ** 20 - backupAsJson({ career: results, saves }).size;
    for (const game of await listGames().catch(() => [])) {
      const [{ id }, name, file] = [game, nameOf(game), await exportSavedGame(game.id)];
      const size = typeof file === "string" ? Infinity : sizeInBackup(file);
      if (typeof file !== "string" && size <= room && saves.length < MAX_BACKUP_SAVES) {
        saves.push({ id, name, base64: await base64Of(file) });
        room -= size;
      } else leftOut.push(name);
    }
    download(backupAsJson({ career: results, saves }), say.fileName, "plainSave");
    if (leftOut.length > 0) notice.value = say.leftOut(leftOut);
  }

  /** Adds what this browser lacks of a backup. A damaged file changes nothing. */
  async restore(file: File): Promise<void> {
    const app = this.#app;
    const backup = await readBackup(file);
    if (typeof backup === "string") {
      app.notice.value = words.notices.openFailed(backup);
      return;
    }
    // The core reads each save in the game worker, which must not hold an open game meanwhile.
    await app.whenOpened;
    if (!(await app.leave())) return;
    app.cancelOpening();
    app.notice.value = null;
    const results = await app.career.merge(backup.career).catch((error) => {
      if (!(error instanceof CareerFullError)) throw error;
      app.notice.value = words.notices.openFailed(say.faults.overfills(MAX_RESULTS));
    });
    if (results === undefined) return;
    app.whenOpened = this.#restoreSaves(backup.saves, results).catch((error) => {
      this.report.value = null;
      app.fail(error);
    });
    await app.whenOpened;
  }

  async #restoreSaves(saves: readonly BackedUpSave[], results: number): Promise<void> {
    const { workers, library, savedGames } = this.#app;
    const report = { results, saves: saves.length, added: 0, held: 0, faults: [] as string[] };
    // The oldest is stored first, so that the list of games keeps its order.
    for (const save of saves.toReversed()) {
      this.report.value = { ...report, done: false };
      await workers.value.ready;
      const outcome = await restoreSave(workers.value, save);
      if (typeof outcome === "string") report[outcome]++;
      else report.faults.push(say.saveFailed(save.name, outcome.cause));
      if (outcome === "added") await library.receiveGamePacks(workers.value.game);
    }
    await savedGames.refresh();
    this.report.value = { ...report, done: true };
  }
}

/** This allows for base64, and for the id and the name. */
const sizeInBackup = (file: Blob) => Math.ceil((4 * file.size) / 3) + 2000;
