/** Reads saves and links from files, and downloads them as files. */

import type { SaveData } from "./saves_db.ts";

/** The core's limits on a file, as `docs/saves.md` gives them. */
export const MAX_GIBIBYTES = 2;
const FREE_INFLATION = 64 * 2 ** 20;
const MAX_INFLATION_RATIO = 25;

/** This is more than the longest text that the core accepts, in any encoding. */
export const MAX_TEXT_BYTES = 4 * 2 ** 20;
const GZIP = 0x1f8b;
const ENCODINGS: Partial<Record<number, string>> = { 65534: "utf-16le", 65279: "utf-16be" };
const KINDS = {
  save: { type: "application/gzip", ending: "json.gz" },
  plainSave: { type: "application/json", ending: "json" },
  link: { type: "text/plain", ending: "txt" },
};

/** Returns a save as JSON. It is built in parts, because browsers limit the length of a string. */
export function saveAsJson({ head, history, ...rest }: SaveData): Blob {
  const fields = JSON.stringify({ ...head, ...rest }).slice(0, -1);
  const records = history.map((record, n) => `${n > 0 ? "," : ""}${JSON.stringify(record)}`);
  return new Blob([fields, ',"history":[', ...records, "]}"]);
}

/**
 * Returns a save as gzip, or as plain JSON if the core would refuse the gzip for inflating too
 * much.
 */
export async function compressSave(save: SaveData): Promise<Blob> {
  const json = saveAsJson(save);
  const gzip = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  if (json.size <= Math.max(FREE_INFLATION, MAX_INFLATION_RATIO * gzip.size)) return gzip;
  return new Blob([json], { type: KINDS.plainSave.type });
}

export function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  // `Uint8Array.from` would first make an array of every character, which a large save fills.
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, n) => text.charCodeAt(n));
}

export const blobOf = (base64: string) => new Blob([bytesOf(base64)]);

/** Returns whether a file is for the workshop, judged by its name or else by its contents. */
export async function isWorkshopFile(file: File): Promise<boolean> {
  if (/\.(toml|py|wasm)$/i.test(file.name)) return true;
  const text = (await textIn(file)) ?? "";
  return text.startsWith("\0asm") || /^\s*format\s*=\s*["']everylastcity-/m.test(text);
}

/**
 * Returns the game's name from a file name that `download` made. A browser may have added a suffix.
 */
export const gameNameIn = ({ name }: File) => /^(.{1,80}) - Every Last City\b/.exec(name)?.[1];

/**
 * Returns the text of a file that may contain a link, or null if it is a save or cannot be read.
 */
export async function linkIn(file: File): Promise<string | null> {
  const text = await textIn(file);
  return text && /^\s*[^\s{]/.test(text) && /#[a-z]+=/.test(text) ? text : null;
}

const textIn = (file: File) => textOf(file.slice(0, MAX_TEXT_BYTES));

/** Returns the text in UTF-8 or UTF-16, or null if it is gzip or cannot be read. */
export async function textOf(content: Blob): Promise<string | null> {
  const bytes = await content.arrayBuffer().catch(() => null);
  if (!bytes || bytes.byteLength < 2) return null;
  const mark = new DataView(bytes).getUint16(0);
  return mark === GZIP ? null : new TextDecoder(ENCODINGS[mark] ?? "utf-8").decode(bytes);
}

/** Downloads a save or a link as a file that is named after the game. */
export function download(content: Blob, name: string, kind: keyof typeof KINDS): void {
  const { type, ending } = content.type === KINDS.plainSave.type ? KINDS.plainSave : KINDS[kind];
  downloadFile(new File([content], `${name} - Every Last City.${ending}`, { type }));
}

/** Downloads a file under its own name. */
export function downloadFile(file: File): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
