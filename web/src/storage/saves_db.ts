/**
 * Saved games in IndexedDB. A game is stored in parts, so that each turn writes only what it added.
 */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { ChallengeResult, SavedSeat, TurnRecord } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { migrateSaveSummary } from "./migrate_save_summary.ts";

/** An entry in the list of saved games. A game with no `name` is named after its `place`. */
export interface SaveSummary {
  id: string;
  place: string;
  seats: number;
  turn: number;
  over: boolean;
  savedAt: number;
  name?: string;
  thumbnail?: ImageData;
  /** Present in a game by link. */
  post?: LinkGameSummary;
  /** Present in a mission or a scenario that a career knows by its key. */
  mission?: { key: string; campaign: string | null };
  /** Present in a daily challenge: its day, and the result once there is one. */
  daily?: { day: number; result: ChallengeResult | null };
}

/** A game by link's id, the player's seat, and how far its present turn has got. */
export interface LinkGameSummary {
  game: string;
  seat: number;
  attempt: number;
  /** Whether the player can only wait. */
  waiting: boolean;
  /** Whether the next step is to send a link or an invitation. */
  toSend: boolean;
  /** How many things the seat has said about this turn: its orders, its key and each vote. */
  said: number;
  /** How many rivals' orders for this turn have arrived. */
  heard: number;
}

export const nameOf = ({ name, place }: SaveSummary) => name ?? words.saves.name(place);

/**
 * A whole save as `docs/saves.md` describes it, except that the header fields are grouped in
 * `head`.
 */
export interface SaveData {
  head: object;
  history: readonly TurnRecord[];
  state: object;
  desks: readonly SavedSeat[];
  company: object;
}

interface SavesSchema extends DBSchema {
  games: { key: string; value: SaveSummary };
  parts: { key: [string, string]; value: object };
  turns: { key: [string, number]; value: TurnRecord };
}

let database: Promise<IDBPDatabase<SavesSchema>> | undefined;

async function open(): Promise<IDBPDatabase<SavesSchema>> {
  database ??= openDB<SavesSchema>("everylastcity", 1, {
    upgrade(db) {
      for (const store of ["games", "parts", "turns"] as const) db.createObjectStore(store);
    },
    terminated() {
      database = undefined;
    },
  });
  try {
    return await database;
  } catch (error) {
    database = undefined;
    throw error;
  }
}

const allOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

/** Returns the saved games, most recent first. */
export async function listGames(): Promise<SaveSummary[]> {
  const games = await (await open()).getAll("games");
  return games.map(migrateSaveSummary).sort((a, b) => b.savedAt - a.savedAt);
}

/** A write was refused, because another tab has written the game since this one read it. */
export class ChangedElsewhereError extends Error {}

/** The version of a game that a writer expects the browser to hold. */
export interface StoredVersion {
  /** How many turn records are stored. */
  records: number;
  /** The stored summary's `savedAt`, or null if nothing is stored. */
  savedAt: number | null;
}

const listeners = new Set<(summary: SaveSummary) => void>();

/** Calls `listener` after each write of a game by this tab. Returns the function that stops it. */
export function onGameSaved(listener: (summary: SaveSummary) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Returns a saved game's summary, if there is one. */
export async function summaryOf(id: string): Promise<SaveSummary | undefined> {
  const stored = await (await open()).get("games", id);
  return stored && migrateSaveSummary(stored);
}

/**
 * Updates a game's save in one transaction, and returns the version that is then stored. Rejects
 * with `ChangedElsewhereError` if the stored version is not `held`.
 */
export async function writeGame(
  summary: SaveSummary,
  save: SaveData,
  held: StoredVersion,
): Promise<StoredVersion> {
  const { id } = summary;
  const transaction = (await open()).transaction(["games", "parts", "turns"], "readwrite");
  const [parts, turns] = [transaction.objectStore("parts"), transaction.objectStore("turns")];
  const write = async () => {
    const games = transaction.objectStore("games");
    const before = await games.get(id);
    if (before && before.savedAt !== held.savedAt) throw new ChangedElsewhereError();
    // The player may have cleared the browser's storage since the last write.
    const from = (await turns.count(allOf(id))) < held.records ? 0 : held.records;
    if (from === 0)
      await Promise.all([turns.delete(allOf(id)), parts.put(save.head, [id, "head"])]);
    if (from < save.history.length) await parts.put(save.state, [id, "state"]);
    await Promise.all(save.history.slice(from).map((turn, n) => turns.put(turn, [id, from + n])));
    await parts.put(save.desks, [id, "desks"]);
    await parts.put(save.company, [id, "company"]);
    // `savedAt` identifies a write, so it must increase even if the clock has not.
    const savedAt = Math.max(summary.savedAt, (before?.savedAt ?? 0) + 1);
    const written = { ...summary, savedAt, name: before?.name ?? summary.name };
    await games.put(written, id);
    return written;
  };
  const abandon = (error: unknown) => {
    if (!transaction.error) transaction.abort();
    throw error;
  };
  const [written] = await Promise.all([write().catch(abandon), transaction.done]);
  for (const listener of listeners) listener(written);
  return { records: save.history.length, savedAt: written.savedAt };
}

/** Stores the saved game `id` again as another game, which `summary` describes. */
export async function copyGame(id: string, summary: SaveSummary): Promise<void> {
  const save = await readGame(id);
  if (save) await writeGame(summary, save, { records: 0, savedAt: null });
}

export async function renameGame(id: string, name: string): Promise<void> {
  const { store, done } = (await open()).transaction("games", "readwrite");
  const rename = async () => {
    const summary = await store.get(id);
    if (summary) await store.put({ ...summary, name }, id);
  };
  await Promise.all([rename(), done]);
}

/** Returns a game's save, or null if there is none. */
export async function readGame(id: string): Promise<SaveData | null> {
  const transaction = (await open()).transaction(["parts", "turns"]);
  const part = (name: string) => transaction.objectStore("parts").get([id, name]);
  const [head, state, desks, company = {}, history] = await Promise.all([
    part("head"),
    part("state"),
    part("desks"),
    part("company"),
    transaction.objectStore("turns").getAll(allOf(id)),
  ]);
  if (!head || !state || !desks) return null;
  return { head, history, state, desks: desks as SavedSeat[], company };
}

export async function deleteGame(id: string): Promise<void> {
  const transaction = (await open()).transaction(["games", "parts", "turns"], "readwrite");
  await Promise.all([
    transaction.objectStore("games").delete(id),
    transaction.objectStore("parts").delete(allOf(id)),
    transaction.objectStore("turns").delete(allOf(id)),
    transaction.done,
  ]);
}
