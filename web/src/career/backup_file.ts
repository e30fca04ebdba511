/** The file that holds a career and saved games. `docs/saves.md` describes it. */

import { MAX_TEXT_BYTES, textOf } from "../storage/file_import_export.ts";
import { words } from "../words/all_ui_text.ts";
import { type CareerResult, faultIn, isObject, MAX_RESULTS } from "./results.ts";

const FORMAT = "everylastcity-backup";
const VERSION = 1;
export const MAX_BACKUP_MEBIBYTES = 256;
export const MAX_BACKUP_SAVES = 1000;
const MAX_NAME_LENGTH = 200;

/** A saved game: its id in the browser, and its file. */
export interface BackedUpSave {
  readonly id: string;
  readonly name: string;
  readonly base64: string;
}

export interface Backup {
  readonly career: readonly CareerResult[];
  readonly saves: readonly BackedUpSave[];
}

/** Returns a backup as JSON. It is built in parts, because browsers limit the length of a string. */
export function backupAsJson({ career, saves }: Backup): Blob {
  const head = JSON.stringify({ format: FORMAT, version: VERSION, career }).slice(0, -1);
  const parts = saves.map((save, n) => `${n > 0 ? "," : ""}\n${JSON.stringify(save)}`);
  return new Blob([head, ',"saves":[', ...parts, "]}\n"]);
}

/** Returns whether a file names the format near its start or its end, even if it is damaged. */
export async function isBackupFile(file: Blob): Promise<boolean> {
  const tail = Math.max(2, 2 * Math.floor((file.size - MAX_TEXT_BYTES) / 2));
  // The first two bytes say how the end is encoded.
  const ends = [file.slice(0, MAX_TEXT_BYTES), new Blob([file.slice(0, 2), file.slice(tail)])];
  const texts = await Promise.all(ends.map(textOf));
  return texts.some((text) => new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text ?? ""));
}

/** Returns the whole backup, or else the cause of its first fault, in words for the player. */
export async function readBackup(file: Blob): Promise<Backup | string> {
  const { faults } = words.backup;
  if (file.size > MAX_BACKUP_MEBIBYTES * 2 ** 20) return faults.tooLarge(MAX_BACKUP_MEBIBYTES);
  const text = await textOf(file);
  if (text === null) return words.notices.unreadable;
  const found = parsed(text);
  if (!isObject(found) || found.format !== FORMAT) return faults.notJson;
  const { version, career, saves } = found;
  if (typeof version === "number" && version > VERSION) return faults.newer;
  if (version !== VERSION) return faults.lacks("version");
  if (!Array.isArray(career)) return faults.lacks("career");
  if (!Array.isArray(saves)) return faults.lacks("saves");
  if (career.length > MAX_RESULTS) return faults.tooManyResults(MAX_RESULTS);
  if (saves.length > MAX_BACKUP_SAVES) return faults.tooManySaves(MAX_BACKUP_SAVES);
  for (const [n, result] of career.entries()) {
    const field = faultIn(result);
    if (field) return faults.result(n + 1, field);
  }
  const damaged = saves.findIndex((save) => !isSave(save));
  return damaged >= 0 ? faults.save(damaged + 1) : { career, saves };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

const isSave = (value: unknown) =>
  isObject(value) &&
  typeof value.id === "string" &&
  /^[\w-]{1,64}$/.test(value.id) &&
  typeof value.name === "string" &&
  value.name.length <= MAX_NAME_LENGTH &&
  typeof value.base64 === "string";
