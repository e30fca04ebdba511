// Fetches the Python runtime once for all the workers that start together.

import type { Downloads, Manifest, SiteFile } from "./worker_messages.ts";

type ProgressListener = (fraction: number) => void;

/** A file of the site could not be fetched whole. */
export class DownloadError extends Error {}

const KEPT_MS = 10_000;

let current: { result: Promise<Downloads>; listeners: ProgressListener[] } | undefined;

/**
 * Downloads the runtime's files. `onProgress` gets the share of their bytes that has arrived. They
 * are kept for a moment after `started` resolves, since a game then starts its second worker.
 */
export function download(
  manifest: Manifest,
  onProgress: ProgressListener,
  started: Promise<void> = Promise.resolve(),
): Promise<Downloads> {
  if (!current) {
    const listeners: ProgressListener[] = [];
    const result = fetchAll(manifest, listeners);
    const forget = () => {
      if (current?.result === result) current = undefined;
    };
    Promise.all([result, started]).then(() => setTimeout(forget, KEPT_MS), forget);
    current = { result, listeners };
  }
  current.listeners.push(onProgress);
  return current.result;
}

/** Resolves when the download under way, if there is one, has finished or failed. */
export async function downloadSettled(): Promise<void> {
  await Promise.allSettled([current?.result]);
}

async function fetchAll(
  { downloads }: Manifest,
  listeners: ProgressListener[],
): Promise<Downloads> {
  const total = Object.values(downloads).reduce((sum, file) => sum + file.bytes, 0);
  let arrived = 0;
  const get = (file: SiteFile) =>
    downloadFile(file, (bytes) => {
      arrived += bytes;
      for (const listener of listeners) listener(arrived / total);
    });
  const [wasm, stdlib, micropip, wheel] = await Promise.all([
    get(downloads.wasm),
    get(downloads.stdlib),
    get(downloads.micropip),
    get(downloads.wheel),
  ]);
  return { wasm, stdlib, micropip, wheel };
}

let tomlkit: ArrayBuffer | undefined;

/** Downloads tomlkit once. It is kept, so that a restarted worker gets it without the network. */
export async function downloadTomlkit(manifest: Manifest): Promise<ArrayBuffer> {
  tomlkit ??= await downloadFile(manifest.tomlkit);
  return tomlkit;
}

/** Downloads one file of the site. `onChunk` gets the size of each part that arrives. */
export function downloadFile(
  file: SiteFile,
  onChunk = (_bytes: number) => {},
  cache: RequestCache = "default",
) {
  return fetchWhole(file, onChunk, cache).catch((cause: Error) => {
    throw new DownloadError(`${file.path} could not be loaded: ${cause.message}`, { cause });
  });
}

async function fetchWhole(
  file: SiteFile,
  onChunk: (bytes: number) => void,
  cache: RequestCache,
): Promise<ArrayBuffer> {
  const response = await fetch(file.path, { cache });
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const content = new Uint8Array(file.bytes);
  const reader = response.body.getReader();
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (size + chunk.value.length > file.bytes) throw new Error("it is longer than it should be");
    content.set(chunk.value, size);
    size += chunk.value.length;
    onChunk(chunk.value.length);
  }
  if (size < file.bytes) throw new Error("it was cut short");
  return content.buffer;
}
