/** The career's results in IndexedDB, one to a row, so that no tab overwrites another's. */

import { type DBSchema, openDB } from "idb";
import { askToPersist } from "../storage/request_persistence.ts";
import type { CareerStorage } from "./career.ts";
import type { CareerResult } from "./results.ts";

interface CareerSchema extends DBSchema {
  results: { key: string; value: CareerResult };
}

const open = () =>
  openDB<CareerSchema>("everylastcity career", 1, {
    upgrade: (database) => void database.createObjectStore("results", { keyPath: "id" }),
  });

export function browserCareerStorage(): CareerStorage {
  const tabs = new BroadcastChannel("everylastcity career");
  return {
    async readAll() {
      const database = await open();
      return database.getAll("results").finally(() => database.close());
    },
    async add(results) {
      const database = await open();
      const { store, done } = database.transaction("results", "readwrite");
      const addNew = async () => {
        const held = new Set(await store.getAllKeys());
        await Promise.all(results.filter(({ id }) => !held.has(id)).map((each) => store.add(each)));
      };
      await Promise.all([addNew(), done]).finally(() => database.close());
      tabs.postMessage(null);
      askToPersist();
    },
    onChangedElsewhere(listener) {
      tabs.onmessage = listener;
    },
  };
}
