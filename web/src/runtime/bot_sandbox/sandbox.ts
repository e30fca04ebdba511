// Runs bots isolated from the site. Each turn runs in a new worker, inside an iframe that has an
// opaque origin and no network access. Nothing that it sends back is trusted.

import type { ProgramReply, ProgramRequest, WorkshopFile } from "../../protocol.ts";
import { NO_REPLY } from "../call_plugin.ts";
import { download, downloadFile } from "../python_download.ts";
import type { Manifest } from "../worker_messages.ts";
import type { BotTurn, SandboxFiles, StartResult, ToFrame } from "./messages.ts";

declare const MANIFEST: Manifest;

/**
 * The time limit for starting a worker. A browser that runs out of memory can kill the iframe
 * without telling the page.
 */
const START_SECONDS = 120;
/**
 * A worker interrupts a bot that is out of time, and reports its line and its output. The worker is
 * terminated if it has not done so after this long.
 */
const SECONDS_TO_STOP = 1;
/** The most characters that are kept of a bot's printed output, and of its exception message. */
const MAX_OUTPUT_CHARACTERS = 10_000;
const TIMED_OUT = Symbol("late");

export type BotRequest = Pick<ProgramRequest, "request" | "seconds" | "most_bytes">;

export class BotSandbox {
  readonly #page = document.createElement("iframe");
  readonly #closing = new AbortController();
  readonly #frame = this.#open();
  /** The port of the worker for the next turn, which is started in advance. */
  #next = this.#startWorker();
  #queue: Promise<unknown> = Promise.resolve();

  get closed(): boolean {
    return this.#closing.signal.aborted;
  }

  /**
   * Resolves to the bot's reply, or to a reply that says what went wrong. It never rejects. Turns
   * run one at a time. With `keepWorker` the next turn reuses this worker, so it must be for the
   * same bot and seat.
   */
  run(file: WorkshopFile, botRequest: BotRequest, keepWorker = false): Promise<ProgramReply> {
    const reply = this.#queue.then(() => this.#play(file, botRequest, keepWorker));
    this.#queue = reply;
    return reply;
  }

  /** Removes the frame, which ends its worker even in the middle of a turn. */
  close(): void {
    this.#closing.abort();
    this.#page.remove();
  }

  async #play(
    { base64 }: WorkshopFile,
    botRequest: BotRequest,
    keepWorker: boolean,
  ): Promise<ProgramReply> {
    const { request, seconds, most_bytes } = botRequest;
    const port = await this.#next;
    if (port instanceof Error) {
      this.close();
      return { ...NO_REPLY, mishap: "unstarted", detail: port.message };
    }
    const again = keepWorker ? new MessageChannel() : null;
    port.postMessage({ base64, request, seconds } satisfies BotTurn, again ? [again.port2] : []);
    const answer = await this.#nextMessage(port, seconds + SECONDS_TO_STOP);
    port.close();
    if (answer === TIMED_OUT) {
      // The bot may have crashed the whole iframe, so the iframe is not reused.
      this.close();
      return { ...NO_REPLY, mishap: "time" };
    }
    const reply = sanitisedReply(answer, most_bytes);
    const usable = again && reply.mishap !== "trapped" && reply.mishap !== "time";
    this.#next = usable ? Promise.resolve(again.port1) : this.#startWorker();
    return reply;
  }

  async #open(): Promise<Window> {
    const { scripts, sandbox, lockInfo } = MANIFEST;
    const [{ wasm, stdlib, wheel }, worker, loader, emscripten] = await Promise.all([
      download(MANIFEST, () => {}),
      downloadFile(sandbox.worker),
      downloadFile(scripts.loader),
      downloadFile(scripts.emscripten),
    ]);
    this.#closing.signal.throwIfAborted();
    await new Promise((onload) => {
      this.#closing.signal.addEventListener("abort", onload);
      document.body.append(Object.assign(this.#page, { src: sandbox.page, hidden: true, onload }));
    });
    const frame = this.#page.contentDocument?.querySelector("iframe")?.contentWindow;
    if (!frame) throw new Error(`${sandbox.page} could not be loaded`);
    const files: SandboxFiles = { worker, loader, emscripten, wasm, stdlib, wheel, lockInfo };
    frame.postMessage({ kind: "files", files } satisfies ToFrame, "*");
    return frame;
  }

  /** Terminates the last turn's worker, with anything that it left running, and starts another. */
  async #startWorker(): Promise<MessagePort | Error> {
    try {
      const { port1, port2 } = new MessageChannel();
      (await this.#frame).postMessage({ kind: "start" } satisfies ToFrame, "*", [port2]);
      const started = await this.#nextMessage(port1, START_SECONDS);
      const error = started === TIMED_OUT ? "it did not answer" : (started as StartResult).error;
      return error === null ? port1 : new Error(error);
    } catch (error) {
      return error as Error;
    }
  }

  /**
   * Resolves to the next message, or to `TIMED_OUT` if none comes within `seconds` or the sandbox
   * is closed.
   */
  #nextMessage(port: MessagePort, seconds: number): Promise<unknown> {
    const { signal } = this.#closing;
    return new Promise((resolve) => {
      const finish = (message: unknown) => {
        clearTimeout(timer);
        signal.removeEventListener("abort", giveUp);
        port.onmessage = null;
        resolve(message);
      };
      const giveUp = () => finish(TIMED_OUT);
      const timer = setTimeout(giveUp, this.closed ? 0 : 1000 * seconds);
      signal.addEventListener("abort", giveUp);
      port.onmessage = ({ data }) => finish(data);
    });
  }
}

/**
 * A bot can post any message from its worker, so only strings are accepted, and they are truncated.
 */
function sanitisedReply(answer: unknown, mostBytes: number): ProgramReply {
  const { text, mishap, detail, printed } = Object(answer);
  if (![text, detail, printed].every((each) => typeof each === "string")) {
    return { ...NO_REPLY, mishap: "trapped" };
  }
  return {
    // One character over the limit is enough for the core to refuse the reply.
    text: text.slice(0, mostBytes + 1),
    mishap: mishap === "time" ? "time" : mishap ? "raised" : null,
    detail: detail.slice(0, MAX_OUTPUT_CHARACTERS),
    printed: printed.slice(0, MAX_OUTPUT_CHARACTERS),
  };
}
