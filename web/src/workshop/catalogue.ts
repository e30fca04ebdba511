/** A static index, and the files that it lists, from wherever the player points. */

import type { Ask } from "../core/workers.ts";
import type { Index, Listing, WorkFile } from "../protocol.ts";
import { words } from "../words/words.ts";
import { addressOf, webAddress } from "./address.ts";
import { fileOf, MOST_WORK_BYTES } from "./library.ts";

export const EXAMPLES = "examples/index.json";

const WAIT_MS = 20_000;
const { browsing: say } = words;

export interface Catalogue {
  address: URL;
  index: Index;
}

/** The index at an address, or why there is none. */
export async function browse(ask: Ask, typed: string): Promise<Catalogue | string> {
  const address = addressOf(typed, document.baseURI);
  const file = address ? await fetched(address) : say.notAnAddress;
  if (typeof file === "string") return file;
  const { index, error } = await ask("browse", file);
  return index && address ? { address, index } : say.notAnIndex(error ?? "");
}

/** One of its files, or why it cannot be had. */
export async function fetchListed(from: Catalogue, { file }: Listing): Promise<WorkFile | string> {
  const address = webAddress(file, from.address);
  return address ? fetched(address) : say.notAnAddress;
}

/** No more is read than the core needs to see that a file is over its limit. */
async function fetched(address: URL): Promise<WorkFile | string> {
  try {
    const response = await fetch(address, {
      credentials: address.origin === location.origin ? "same-origin" : "omit",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(WAIT_MS),
    });
    if (!response.ok || !response.body) return say.refused(address.href, response.status);
    const [reader, chunks] = [response.body.getReader(), [] as Uint8Array<ArrayBuffer>[]];
    for (let size = 0; size <= MOST_WORK_BYTES; ) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      size += value.length;
    }
    await reader.cancel();
    return await fileOf(nameIn(address), new Blob(chunks).slice(0, MOST_WORK_BYTES + 1));
  } catch {
    return say.unreachable(address.href);
  }
}

function nameIn({ pathname }: URL): string {
  const last = pathname.split("/").at(-1) ?? "";
  try {
    return decodeURIComponent(last);
  } catch {
    return last;
  }
}
