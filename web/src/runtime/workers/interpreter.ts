// The Python worker: starts Pyodide, installs the game's wheel and answers calls in order.

import type { PyodideAPI } from "pyodide";
import type { Downloads, FromWorker, Manifest, ToWorker } from "../worker_messages.ts";
import { SnapshotStore } from "./memory_snapshots.ts";
import { loaderForSite, type PyodideLoader, unpack } from "./pyodide_loader.ts";

interface Interpreter {
  answer(name: string, request: string): Promise<FromWorker>;
  install(archive: ArrayBuffer): void;
  fromSnapshot: boolean;
}

type StartMessage = Extract<ToWorker, { kind: "start" }>;

const DISPATCH_MODULE = "everylastcity.worker.dispatch";

let deliver: (downloads: Downloads) => void;
const delivered = new Promise<Downloads>((resolve) => {
  deliver = resolve;
});
/** Resolves when the worker has started and has finished every job that it was given. */
let idle: Promise<Interpreter>;
let deliverReply: (reply: string) => void;
let snapshotStored = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  switch (data.kind) {
    case "start":
      idle = start(data);
      idle.then(({ fromSnapshot }) => send({ kind: "ready", fromSnapshot }), crash);
      break;
    case "downloads":
      deliver(data.downloads);
      break;
    case "install":
      enqueue(({ install }) => install(data.archive));
      break;
    case "call":
      enqueue(async ({ answer }) => send(await answer(data.name, data.request)));
      break;
    case "platform_reply":
      deliverReply(data.reply);
      break;
    case "retire":
      enqueue(() => snapshotStored.then(() => send({ kind: "retired" })));
      break;
    default:
      data satisfies never;
  }
};
self.onunhandledrejection = (event) => crash(event.reason);

/** Runs a job after all earlier ones. After a crash, no later job runs. */
function enqueue(job: (interpreter: Interpreter) => unknown): void {
  idle = idle.then(async (interpreter) => {
    await job(interpreter);
    return interpreter;
  });
  idle.catch(crash);
}

function askPage(request: string): Promise<string> {
  send({ kind: "platform_request", request });
  return new Promise((resolve) => {
    deliverReply = resolve;
  });
}

function send(message: FromWorker): void {
  self.postMessage(message);
}

function crash(error: unknown): void {
  send({ kind: "crashed", message: (error as Error | undefined)?.message ?? String(error) });
}

async function start({ site, manifest, snapshots }: StartMessage): Promise<Interpreter> {
  const load = await loaderForSite(site, manifest, delivered, crash);
  const store = manifest.snapshots ? new SnapshotStore(site, manifest) : null;
  const resumed = store && (await restored(load, store));
  const pyodide =
    resumed ??
    (store && snapshots && (await store.haveRoom())
      ? await snapshotted(load, store)
      : await installed(load, manifest));
  for (const file of Object.values(await delivered)) free(file);

  const dispatch = pyodide.pyimport(DISPATCH_MODULE);
  const { call, set_listeners: setListeners } = dispatch;
  setListeners(
    (percent: number) => send({ kind: "working", percent }),
    (text: string) => send({ kind: "partial_result", text }),
  );
  // A turn makes many short-lived objects and few cycles, so collecting often only slows it.
  pyodide.runPython("import gc; gc.freeze(); gc.set_threshold(400_000)");
  const { PythonError } = pyodide.ffi;
  const answer = async (name: string, request: string): Promise<FromWorker> => {
    try {
      let response: string | undefined = call(name, request);
      while (response === undefined) {
        const reply = await askPage(dispatch.platform_request());
        response = dispatch.resume(reply);
      }
      return { kind: "returned", response };
    } catch (error) {
      if (!(error instanceof PythonError)) throw error;
      const { type, message: traceback } = error;
      const message = pyodide.runPython("import sys; str(sys.last_exc)");
      return { kind: "raised", type, message, traceback };
    }
  };
  const install = (archive: ArrayBuffer) => {
    unpack(pyodide, archive);
    // Python has cached the listing of site-packages from the import that failed.
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  };
  return { answer, install, fromSnapshot: resumed !== null };
}

/** Starts Python and installs the wheel with micropip. */
async function installed(load: PyodideLoader, manifest: Manifest): Promise<PyodideAPI> {
  const [pyodide, { micropip, wheel }] = [await load(), await delivered];
  send({ kind: "installing" });
  const wheelPath = `/tmp/${manifest.downloads.wheel.path.split("/").at(-1)}`;
  unpack(pyodide, micropip);
  pyodide.FS.writeFile(wheelPath, new Uint8Array(wheel));
  await pyodide.pyimport("micropip").install.callKwargs(`emfs:${wheelPath}`, { deps: false });
  pyodide.FS.unlink(wheelPath);
  return pyodide;
}

/**
 * Starts Python, imports the game, and saves a snapshot. The wheel is just unpacked, because a
 * snapshot cannot hold micropip's objects.
 */
async function snapshotted(load: PyodideLoader, store: SnapshotStore): Promise<PyodideAPI> {
  const pyodide = await load({ _makeSnapshot: true });
  send({ kind: "installing" });
  unpack(pyodide, (await delivered).wheel);
  pyodide.runPython(`import ${DISPATCH_MODULE}; ${DISPATCH_MODULE}.warm_up()`);
  snapshotStored = store.keep(() => pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>);
  return pyodide;
}

/**
 * Starts Python from the saved snapshot, or returns null. A snapshot contains no files, so the
 * wheel is unpacked again.
 */
async function restored(load: PyodideLoader, store: SnapshotStore): Promise<PyodideAPI | null> {
  const snapshot = await store.find();
  if (!snapshot) return null;
  try {
    const pyodide = await load({ _loadSnapshot: snapshot });
    send({ kind: "installing" });
    unpack(pyodide, (await delivered).wheel);
    pyodide.runPython(`${DISPATCH_MODULE}.warm_up()`);
    return pyodide;
  } catch (error) {
    console.warn("The quick start has failed, so this is a slow one.", error);
    await store.drop();
    return null;
  } finally {
    free(snapshot.buffer);
  }
}

/** Frees a buffer that Pyodide has copied, but still refers to. Safari can do so from 17.4. */
function free(buffer: ArrayBufferLike): void {
  (buffer as { transfer?(bytes: number): unknown }).transfer?.(0);
}
