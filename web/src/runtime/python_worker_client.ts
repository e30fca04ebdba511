// The page's interface to the Python core, which runs in a worker.

import { download, downloadTomlkit } from "./python_download.ts";
import { servePlatformRequest } from "./serve_platform_request.ts";
import type { FromWorker, Manifest, ToWorker } from "./worker_messages.ts";

declare const MANIFEST: Manifest;

/**
 * "runtime" while Python is fetched and started, and "game" while the game is installed into it.
 */
export type LoadStage = "runtime" | "game";

export interface PythonWorkerOptions {
  /** Whether to save a memory snapshot for later workers to start from, if there is none. */
  snapshots?: boolean;
  /** `fraction` covers the whole load. It never falls, and is 1 only when the worker is ready. */
  onProgress?(fraction: number, stage: LoadStage): void;
  /** Gets the progress of a long call, from 0 to 1, and null whenever a call is answered. */
  onWork?(fraction: number | null): void;
  /** Called once if the load fails or the worker dies. To try again, make a new worker. */
  onCrash?(error: Error): void;
}

/** An exception raised by a call. The worker carries on. */
export class PythonError extends Error {
  readonly traceback: string;

  constructor(type: string, message: string, traceback: string) {
    super(message);
    this.name = type;
    this.traceback = traceback;
  }
}

/**
 * The progress at which the download is complete. Starting Python and the game makes up the rest.
 */
const DOWNLOADED = 0.8;
const PYTHON_STARTED = 0.9;

const lacksTomlkit = (error: unknown) =>
  error instanceof PythonError && error.message === "No module named 'tomlkit'";

interface PromiseHandlers<T> {
  resolve(value: T): void;
  reject(error: Error): void;
}

interface PendingCall extends PromiseHandlers<string> {
  onPartialResult: ((text: string) => void) | undefined;
}

export class PythonWorker {
  /** Resolves once the game is imported. Rejects if the worker stops before that. */
  readonly ready: Promise<void>;
  /** Whether it started from a memory snapshot. It is false until the worker is ready. */
  startedFromSnapshot = false;

  readonly #options: PythonWorkerOptions;
  readonly #calls: PendingCall[] = [];
  #loading: PromiseHandlers<void> | undefined;
  #worker: Worker | undefined;
  #stopped: Error | undefined;

  constructor(options: PythonWorkerOptions = {}) {
    this.#options = options;
    this.ready = new Promise((resolve, reject) => {
      this.#loading = { resolve, reject };
    });
    // A failed load also reaches `onCrash` and every call, so nobody has to await `ready`.
    this.ready.catch(() => {});
    this.#start().catch((error: Error) => this.#crash(error));
  }

  /**
   * Runs the core's `call(name, request)` after every earlier call. `onPartialResult` gets any partial
   * results that it sends before its answer. All the strings are JSON.
   *
   * The first call that needs tomlkit is repeated once that has been fetched and installed, so later
   * calls may be answered before it. If the fetch fails, it rejects with a `DownloadError`.
   */
  call(name: string, request: string, onPartialResult?: (text: string) => void): Promise<string> {
    return this.#callOnce(name, request, onPartialResult).catch(async (error) => {
      if (!lacksTomlkit(error)) throw error;
      this.#send({ kind: "install", archive: await downloadTomlkit(MANIFEST) });
      return this.#callOnce(name, request, onPartialResult);
    });
  }

  #callOnce(
    name: string,
    request: string,
    onPartialResult?: (text: string) => void,
  ): Promise<string> {
    if (this.#stopped) return Promise.reject(this.#stopped);
    return new Promise((resolve, reject) => {
      this.#calls.push({ resolve, reject, onPartialResult });
      this.#send({ kind: "call", name, request });
    });
  }

  /** Stop at once, even inside a call. Pending and later calls reject; it is not a crash. */
  terminate(): void {
    this.#stop(new Error("The Python worker was terminated."));
  }

  /** Stops once the pending calls are answered and any snapshot is stored. Make no more calls. */
  retire(): void {
    this.#send({ kind: "retire" });
  }

  async #start(): Promise<void> {
    this.#worker = new Worker(MANIFEST.worker, { type: "module" });
    this.#worker.onmessage = (event: MessageEvent<FromWorker>) => this.#receive(event.data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#crash(new Error(event.message || `${MANIFEST.worker} could not be loaded`));
    };
    const { snapshots = false } = this.#options;
    this.#send({ kind: "start", site: document.baseURI, manifest: MANIFEST, snapshots });
    const onProgress = (share: number) => this.#progress(share * DOWNLOADED, "runtime");
    const downloads = await download(MANIFEST, onProgress, this.ready);
    this.#send({ kind: "downloads", downloads });
  }

  #send(message: ToWorker): void {
    this.#worker?.postMessage(message);
  }

  #receive(message: FromWorker): void {
    switch (message.kind) {
      case "installing":
        this.#progress(PYTHON_STARTED, "game");
        break;
      case "ready":
        this.startedFromSnapshot = message.fromSnapshot;
        this.#progress(1, "game");
        this.#loading?.resolve();
        break;
      case "working":
        this.#options.onWork?.(message.percent / 100);
        break;
      case "partial_result":
        this.#calls[0]?.onPartialResult?.(message.text);
        break;
      case "platform_request":
        servePlatformRequest(JSON.parse(message.request)).then((reply) =>
          this.#send({ kind: "platform_reply", reply: JSON.stringify(reply) }),
        );
        break;
      case "returned":
        this.#options.onWork?.(null);
        this.#calls.shift()?.resolve(message.response);
        break;
      case "raised":
        this.#options.onWork?.(null);
        this.#calls
          .shift()
          ?.reject(new PythonError(message.type, message.message, message.traceback));
        break;
      case "retired":
        this.terminate();
        break;
      case "crashed":
        this.#crash(new Error(message.message));
        break;
      default:
        message satisfies never;
    }
  }

  #progress(fraction: number, stage: LoadStage): void {
    if (!this.#stopped) this.#options.onProgress?.(fraction, stage);
  }

  #crash(error: Error): void {
    if (this.#stopped) return;
    this.#stop(error);
    this.#options.onCrash?.(error);
  }

  #stop(reason: Error): void {
    this.#stopped ??= reason;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#loading?.reject(reason);
    for (const call of this.#calls.splice(0)) call.reject(reason);
  }
}
