/** Finds which of the library's packs each map needs. */

import type { WorkshopItem } from "../storage/workshop_db.ts";
import { packsOf, type WorkshopLibrary } from "./installed_mod_library.ts";

/** Returns the packs that a map needs, and the keys of the unit types that it takes from them. */
async function needsOf(library: WorkshopLibrary, { work }: WorkshopItem) {
  const scenarios = (work.campaign?.missions ?? [work]).flatMap(({ scenario }) => scenario ?? []);
  if (scenarios.length === 0) return { packs: [], units: [] };
  const enabled = library.enabled("pack");
  const others = library.items.value.filter((item) => item.work.pack && !enabled.includes(item));
  const request = { scenarios, enabled: packsOf(enabled), others: packsOf(others) };
  const { packs, units } = await library.ask("map_needs", request);
  return { packs: [...enabled, ...others].filter((_, index) => packs.includes(index)), units };
}

/**
 * Returns the item to share and the packs that it needs. A map's file gets comments that name those
 * packs.
 */
export async function forSharing(library: WorkshopLibrary, item: WorkshopItem) {
  const { packs } = await needsOf(library, item);
  const names = packs.map(({ work }) => work.name);
  const file = names.length > 0 && (await library.ask("name_packs", { file: item.file, names }));
  return { item: file ? { ...item, file } : item, packs };
}

/**
 * Returns the names of the maps that need `pack`, or if `type` is given, that unit type from it.
 */
export async function mapsUsing(
  library: WorkshopLibrary,
  pack: WorkshopItem,
  type?: string,
): Promise<string[]> {
  const names = [];
  for (const item of pack.work.pack ? library.items.value : []) {
    const { packs, units } = await needsOf(library, item);
    const needsPack = packs.some(({ id }) => id === pack.id);
    if (needsPack && (!type || units.includes(type))) names.push(item.work.name);
  }
  return names;
}
