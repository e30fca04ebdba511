// The worker that runs a bot inside the sandboxed iframe: for one turn, or for all its turns of a
// trial game.

import type { BotTurn, StartResult, ToBotWorker } from "../bot_sandbox/messages.ts";
import { loaderOf, type PyodideLoader } from "./pyodide_loader.ts";

const BOTS = "everylastcity.programs.python_bots";
/**
 * A snapshot contains no files, so the wheel is written here. Importing from the zip is quicker
 * than unpacking it.
 */
const WHEEL = "/tmp/everylastcity.zip";

/**
 * The globals that are removed before a bot runs. The iframe's origin and policy already block
 * storage and the network. Without these, a bot also cannot start threads, flood the iframe with
 * messages, or store anything for a later turn (WebKit gives `caches` to an opaque origin). Pyodide
 * refuses to start in a worker that has `importScripts`.
 */
const REMOVED = ["Worker", "BroadcastChannel", "caches", "postMessage", "importScripts"];

const SIGINT = 2;

/**
 * Stands in for Pyodide's interrupt buffer, whose first element Python reads as it runs. No other
 * thread can write to a real one here, so this gives the signal itself, once, when the time is up.
 */
class TimeLimit {
  passed = false;
  #deadline = Number.POSITIVE_INFINITY;

  start(seconds: number): void {
    [this.passed, this.#deadline] = [false, performance.now() + 1000 * seconds];
  }

  get 0(): number {
    if (this.passed || performance.now() < this.#deadline) return 0;
    this.passed = true;
    return SIGINT;
  }

  /** Python clears the element after each read. */
  set 0(_signal: number) {}
}

const toFrame = self.postMessage.bind(self);
for (let scope = self; scope; scope = Object.getPrototypeOf(scope)) {
  for (const name of REMOVED) Reflect.deleteProperty(scope, name);
}

self.onmessage = async ({ data, ports: [port] }: MessageEvent<ToBotWorker>) => {
  self.onmessage = null;
  const tell = (started: StartResult) => (port ? port.postMessage(started) : toFrame(started));
  const crash = (error: unknown) => tell({ error: String(error) });
  try {
    if (self.origin !== "null") throw new Error("this browser has not sandboxed the frame");
    const [loader, emscripten] = await Promise.all([data.loader, data.emscripten].map(imported));
    const load = loaderOf({ ...data, loader, emscripten }, crash);
    if (!port || !data.snapshot) return toFrame(await snapshotOf(load, data.wheel));
    const pyodide = await load({ _loadSnapshot: data.snapshot });
    pyodide.FS.writeFile(WHEEL, new Uint8Array(data.wheel));
    // WebKit can terminate a worker only while it runs JavaScript. An interrupt buffer makes Python
    // call JavaScript regularly.
    const timeLimit = new TimeLimit();
    pyodide.setInterruptBuffer(timeLimit as unknown as Uint8Array);
    const { run_encoded: run } = pyodide.pyimport(BOTS);
    const play = ({ data: turn, target, ports: [next] }: MessageEvent<BotTurn>) => {
      const asker = target as MessagePort;
      if (next) next.onmessage = play;
      try {
        timeLimit.start(turn.seconds);
        asker.postMessage(JSON.parse(run(turn.base64, turn.request, () => timeLimit.passed)));
      } catch {
        asker.postMessage(null);
      }
    };
    port.onmessage = play;
    tell({ error: null });
  } catch (error) {
    crash(error);
  }
};

function imported(script: ArrayBuffer) {
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

async function snapshotOf(load: PyodideLoader, wheel: ArrayBuffer): Promise<Uint8Array> {
  const pyodide = await load({ _makeSnapshot: true });
  pyodide.FS.writeFile(WHEEL, new Uint8Array(wheel));
  pyodide.runPython(`import sys; sys.path.append("${WHEEL}"); import ${BOTS}`);
  return pyodide.makeMemorySnapshot();
}
