// Calls the archives of old releases. Each is fetched when it is first called, runs in a worker of
// its own, and is stopped when it has been idle for a while.

import { signal } from "@preact/signals";
import type { ArchiveCall } from "../protocol.ts";
import { findArchive, keepArchive } from "./archive_cache.ts";
import { downloadFile } from "./python_download.ts";
import type { FromArchive, Manifest, ToArchive } from "./worker_messages.ts";

declare const MANIFEST: Manifest;

/** A worker holds a whole Python in memory, but takes some seconds to start again. */
const IDLE_MS = 30_000;

/** The progress at which the download is complete, and at which Python has started. */
const DOWNLOADED = 0.5;
const PYTHON_STARTED = 0.75;

/** The archive that is being loaded, and how far that has got, from 0 to 1. */
export const archiveLoading = signal<{ release: string; progress: number } | null>(null);

const archives = new Map<string, Archive>();

/** Resolves to the archive's answer. After a rejection, the next call starts the archive afresh. */
export function callArchive({ archive: release, call, request }: ArchiveCall): Promise<string> {
  const archive = archives.get(release) ?? new Archive(release);
  archives.set(release, archive);
  return archive.call(call, request);
}

class WrongHashError extends Error {}

class Archive {
  readonly #release: string;
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  /** The request of the last `read_link`, which is all the state that an archive has. */
  #link: string | undefined;

  constructor(release: string) {
    this.#release = release;
  }

  call(name: string, request: string): Promise<string> {
    const answered = this.#queue.then(() => this.#answer(name, request));
    this.#queue = answered.catch((error) => {
      console.warn(`The archive of release ${this.#release} has failed.`, error);
      this.#stop();
    });
    return answered;
  }

  async #answer(name: string, request: string): Promise<string> {
    clearTimeout(this.#idleTimer);
    if (name === "read_link") this.#link = request;
    if (!this.#worker) {
      await this.#start();
      // The player may take any time between the two calls, for example to answer a question.
      if (name === "advance_link" && this.#link) {
        await this.#ask({ kind: "call", name: "read_link", request: this.#link });
      }
    }
    const answer = await this.#ask({ kind: "call", name, request });
    this.#idleTimer = setTimeout(() => this.#stop(), IDLE_MS);
    return answer;
  }

  async #start(): Promise<void> {
    const file = MANIFEST.archives[this.#release];
    if (!file) throw new Error(`this site has no archive of release ${this.#release}`);
    try {
      const kept = await findArchive(file);
      if (kept && (await this.#startUnlessDamaged(kept, file.sha256))) return;
      let arrived = 0;
      const report = (bytes: number) => {
        arrived += bytes;
        this.#showProgress((DOWNLOADED * arrived) / file.bytes);
      };
      report(0);
      // The browser's own cache could otherwise give the same damaged copy to every retry.
      const zip = await downloadFile(file, report, "reload");
      await this.#startFrom(zip, file.sha256);
      await keepArchive(file, zip);
    } finally {
      archiveLoading.value = null;
    }
  }

  async #startUnlessDamaged(zip: ArrayBuffer, sha256: string): Promise<boolean> {
    try {
      await this.#startFrom(zip, sha256);
      return true;
    } catch (error) {
      if (!(error instanceof WrongHashError)) throw error;
      this.#stop();
      return false;
    }
  }

  async #startFrom(zip: ArrayBuffer, sha256: string): Promise<void> {
    this.#showProgress(DOWNLOADED);
    const files = MANIFEST.downloads;
    const [wasm, stdlib] = await Promise.all([
      downloadFile(files.wasm),
      downloadFile(files.stdlib),
    ]);
    this.#worker = new Worker(MANIFEST.archiveWorker, { type: "module" });
    const [site, python] = [document.baseURI, { wasm, stdlib }];
    await this.#ask({ kind: "start", site, manifest: MANIFEST, python, zip, sha256 });
  }

  #ask(message: ToArchive): Promise<string> {
    const worker = this.#worker as Worker;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<FromArchive>) => {
        if (data.kind === "importing") this.#showProgress(PYTHON_STARTED);
        else if (data.kind === "done") resolve(data.value);
        else if (data.kind === "failed") reject(new Error(data.message));
        else reject(new WrongHashError("its archive does not match its hash"));
      };
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message || `${MANIFEST.archiveWorker} could not be loaded`));
      };
      worker.postMessage(message);
    });
  }

  #showProgress(progress: number): void {
    archiveLoading.value = { release: this.#release, progress };
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
