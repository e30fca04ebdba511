// The messages between the page, the sandboxed iframe and a bot's worker.

/** The sandbox can fetch nothing, so the page hands it every file. */
export interface SandboxFiles {
  worker: ArrayBuffer;
  loader: ArrayBuffer;
  emscripten: ArrayBuffer;
  wasm: ArrayBuffer;
  stdlib: ArrayBuffer;
  wheel: ArrayBuffer;
  lockInfo: object;
}

/**
 * `start` terminates the iframe's current worker, if any, and starts another that talks on the
 * message's port.
 */
export type ToFrame = { kind: "files"; files: SandboxFiles } | { kind: "start" };

/** A worker that is given no `snapshot` makes one, posts it to the frame and runs no bot. */
export interface ToBotWorker extends Omit<SandboxFiles, "worker" | "wasm"> {
  wasm: WebAssembly.Module;
  snapshot: Uint8Array | null;
}

/** The first message on a worker's port. The second is the bot's `ProgramReply`. */
export type StartResult = { error: string | null };

/**
 * One turn for a bot. The page sends it on the port once the worker has started, and closes that
 * port at the first answer. If the worker will play another turn, a new port is transferred with
 * this message.
 */
export interface BotTurn {
  base64: string;
  request: string;
  /** The worker interrupts the bot after this long. */
  seconds: number;
}
