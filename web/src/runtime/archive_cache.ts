// Keeps the archives that have been fetched. The cache belongs to no release of the site, so it
// outlasts updates. Where the browser refuses it, an archive is fetched each time that it starts.

import type { SiteFile } from "./worker_messages.ts";

const cacheName = () => `everylastcity-archives ${new URL(".", document.baseURI)}`;

/** Returns the kept copy of an archive, or null if there is none. */
export async function findArchive({ path }: SiteFile): Promise<ArrayBuffer | null> {
  try {
    return (await (await caches.match(path, { cacheName: cacheName() }))?.arrayBuffer()) ?? null;
  } catch {
    return null;
  }
}

export async function keepArchive({ path }: SiteFile, zip: ArrayBuffer): Promise<void> {
  try {
    await (await caches.open(cacheName())).put(path, new Response(zip));
  } catch (error) {
    console.warn(`${path} will not be kept offline.`, error);
  }
}
