/** The workshop's files in IndexedDB. */

import { type DBSchema, openDB } from "idb";
import type { Work, WorkFile } from "../protocol.ts";

/** A file in the workshop, with what the core last made of it. */
export interface Item {
  id: string;
  file: WorkFile;
  work: Work;
  addedAt: number;
  /** When it was enabled, or null if it is not. Packs are laid in this order. */
  enabledAt: number | null;
  /** Whether the player wrote this Python, or has agreed to run it. */
  trusted: boolean;
  /** What an index said of it. */
  listed?: string;
}

interface Schema extends DBSchema {
  items: { key: string; value: Item };
}

async function using<T>(work: (database: Awaited<ReturnType<typeof open>>) => Promise<T>) {
  const database = await open();
  return work(database).finally(() => database.close());
}

const open = () =>
  openDB<Schema>("everylastcity workshop", 1, {
    upgrade: (database) => void database.createObjectStore("items", { keyPath: "id" }),
  });

/** Every item, oldest first. */
export const listItems = async () =>
  (await using((database) => database.getAll("items"))).sort((a, b) => a.addedAt - b.addedAt);

export const putItem = (item: Item) => using((database) => database.put("items", item));

export const deleteItem = (id: string) => using((database) => database.delete("items", id));
