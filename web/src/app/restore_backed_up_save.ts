/** Stores one saved game of a backup, without losing or repeating any game in this browser. */

import type { BackedUpSave } from "../career/backup_file.ts";
import { roomIdOfGame } from "../online/order_outbox.ts";
import { saveDetailsOf } from "../session/backends/create_backends.ts";
import { SaveSummaryBuilder } from "../session/save_summary.ts";
import { blobOf } from "../storage/file_import_export.ts";
import {
  listGames,
  readGame,
  type SaveData,
  type SaveSummary,
  summaryOf,
  writeGame,
} from "../storage/saves_db.ts";
import { lockGame } from "../storage/tab_lock.ts";
import { words } from "../words/all_ui_text.ts";
import type { Workers } from "../worker_client/game_and_ai_workers.ts";
import { openSave } from "../worker_client/send_save_in_chunks.ts";
import { compareProgress, furthestCopy } from "./choose_link_game_copy.ts";

const { faults } = words.backup;

/** It was "added", or the browser already "held" it or a later copy, or it failed. */
export type RestoreOutcome = "added" | "held" | { cause: string };

/** Leaves the game in the worker. Rejects only if the worker fails. */
export async function restoreSave(
  { game }: Workers,
  backedUp: BackedUpSave,
): Promise<RestoreOutcome> {
  const file = fileIn(backedUp);
  if (!file) return { cause: faults.notBase64 };
  const { view, seating, error } = await openSave(game, file, false);
  if (!view || !seating) return { cause: error ?? "" };
  const parts = await game("save_parts", { records: 0, hash: null, upgrade: null });
  const save = { ...parts, head: parts.head ?? {}, state: parts.state ?? {} };
  const builder = new SaveSummaryBuilder(backedUp.id, backedUp.name);
  const summary = builder.build(view, seating, saveDetailsOf(view, seating));
  return store(summary, save).catch(() => ({ cause: faults.notStored }));
}

function fileIn({ id, base64 }: BackedUpSave): Blob | null {
  try {
    return roomIdOfGame(id) ? null : blobOf(base64);
  } catch {
    return null;
  }
}

async function store(summary: SaveSummary, save: SaveData): Promise<RestoreOutcome> {
  const place = await placeFor(summary, save);
  if (!place) return "held";
  const release = await lockGame(place.id);
  if (!release) return { cause: faults.openElsewhere };
  const savedAt = (await summaryOf(place.id).catch(() => undefined))?.savedAt ?? null;
  await writeGame(place, save, { records: 0, savedAt }).finally(release);
  return "added";
}

/**
 * Returns the entry under which to store a save, or null if the browser has it or a later copy. It
 * replaces an earlier copy. A game that went another way in this browser becomes two games.
 */
async function placeFor(summary: SaveSummary, save: SaveData): Promise<SaveSummary | null> {
  const sameByLink = summary.post && furthestCopy(await listGames(), summary.post.game);
  if (sameByLink) {
    const isLater = compareProgress(summary, sameByLink) > 0;
    const isSameSeat = summary.post?.seat === sameByLink.post?.seat;
    return isLater && isSameSeat ? { ...summary, id: sameByLink.id } : null;
  }
  const held = await readGame(summary.id);
  if (!held) return summary;
  if (leadsTo(save, held)) return null;
  if (leadsTo(held, save)) return summary;
  // This id follows from the save, so that adding the same backup again finds the copy.
  const id = `${summary.id.slice(0, 40)}-${save.history.at(-1)?.hash}`;
  const copy = { ...summary, id, name: words.saves.copyOf(summary.name ?? "") };
  return (await summaryOf(id)) ? null : copy;
}

/** Returns whether `later` has every turn of `earlier`. */
const leadsTo = (earlier: SaveData, later: SaveData) =>
  earlier.history.at(-1)?.hash === later.history[earlier.history.length - 1]?.hash;
