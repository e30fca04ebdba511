/** Saves as files. */

import type { SaveData } from "./shelf.ts";

/** The core's own limit. A larger file is refused before it is read. */
export const MOST_MEBIBYTES = 64;

/** The save container, gzipped. */
export function packed({ head, ...rest }: SaveData): Promise<Blob> {
  const json = new Blob([JSON.stringify({ ...head, ...rest })]);
  return new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

export function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** The name of the game in a file that `download` named. A browser may have added to the end. */
export const nameIn = ({ name }: File) => /^(.{1,80}) - Every Last City\b/.exec(name)?.[1];

/** Offers a save to the player as a download. The file's name carries the game's. */
export async function download(save: SaveData, name: string): Promise<void> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([await packed(save)], { type: "application/gzip" }));
  link.download = `${name} - Every Last City.json.gz`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
