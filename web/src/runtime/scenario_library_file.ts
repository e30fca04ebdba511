// Fetches the built-in campaigns and scenarios, and keeps them for offline play. The service worker
// renews the kept copy when it stores a new release.

import type { ScenarioLibrary } from "../protocol.ts";
import { downloadFile } from "./python_download.ts";
import type { Manifest } from "./worker_messages.ts";

declare const MANIFEST: Manifest;

const cacheName = () => `everylastcity-scenarios ${new URL(".", document.baseURI)}`;

/** Returns the kept copy, or else downloads the file. Rejects if there is neither. */
export async function fetchScenarioLibrary(): Promise<ScenarioLibrary> {
  const { scenarios: file } = MANIFEST;
  const kept = await findKept(file.path).catch(() => null);
  if (kept) return kept;
  const text = new TextDecoder().decode(await downloadFile(file));
  const library: ScenarioLibrary = JSON.parse(text);
  await keep(file.path, text).catch((error) =>
    console.warn(`${file.path} will not be kept offline.`, error),
  );
  return library;
}

async function findKept(path: string): Promise<ScenarioLibrary | undefined> {
  return (await caches.match(path, { cacheName: cacheName() }))?.json();
}

async function keep(path: string, text: string): Promise<void> {
  await (await caches.open(cacheName())).put(path, new Response(text));
}
