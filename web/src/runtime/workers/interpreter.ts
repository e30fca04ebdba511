// The Python worker: starts Pyodide, installs the game's wheel and answers calls in order.

import type { Lockfile, PyodideAPI } from "pyodide";
import type { Downloads, FromWorker, Manifest, ToWorker } from "../messages.ts";

type Answer = (name: string, request: string) => FromWorker;

let deliver: (downloads: Downloads) => void;
const delivered = new Promise<Downloads>((resolve) => {
  deliver = resolve;
});
let started: Promise<Answer>;

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  switch (data.kind) {
    case "start":
      started = start(data.site, data.manifest);
      started.then(() => send({ kind: "ready" }), crash);
      break;
    case "downloads":
      deliver(data.downloads);
      break;
    case "call":
      started.then((answer) => {
        // Sent any later, a crash would let the next call's answer be taken for this one's.
        try {
          send(answer(data.name, data.request));
        } catch (error) {
          crash(error);
        }
      }, crash);
      break;
    default:
      data satisfies never;
  }
};
self.onunhandledrejection = (event) => crash(event.reason);

function send(message: FromWorker): void {
  self.postMessage(message);
}

function crash(error: unknown): void {
  send({ kind: "crashed", message: (error as Error | undefined)?.message ?? String(error) });
}

async function start(site: string, manifest: Manifest): Promise<Answer> {
  const pyodide = await startPyodide(site, manifest);
  send({ kind: "installing" });

  const { micropip, wheel } = await delivered;
  const wheelPath = `/tmp/${manifest.downloads.wheel.path.split("/").at(-1)}`;
  const packages = pyodide.pyimport("site").getsitepackages()[0];
  pyodide.unpackArchive(micropip, "zip", { extractDir: packages });
  pyodide.FS.writeFile(wheelPath, new Uint8Array(wheel));
  await pyodide.pyimport("micropip").install.callKwargs(`emfs:${wheelPath}`, { deps: false });

  const { call, watch } = pyodide.pyimport("everylastcity.session.bridge");
  watch((percent: number) => send({ kind: "working", percent }));
  // A turn makes many short-lived objects and few cycles, so collecting often only slows it.
  pyodide.runPython("import gc; gc.freeze(); gc.set_threshold(400_000)");
  const { PythonError } = pyodide.ffi;
  return (name, request) => {
    try {
      return { kind: "returned", response: call(name, request) };
    } catch (error) {
      if (!(error instanceof PythonError)) throw error;
      const { type, message: traceback } = error;
      const message = pyodide.runPython("import sys; str(sys.last_exc)");
      return { kind: "raised", type, message, traceback };
    }
  };
}

async function startPyodide(site: string, manifest: Manifest): Promise<PyodideAPI> {
  const [loader, emscripten, { wasm, stdlib }] = await Promise.all([
    import(new URL(manifest.scripts.loader.path, site).href) as Promise<typeof import("pyodide")>,
    import(new URL(manifest.scripts.emscripten.path, site).href),
    delivered,
  ]);

  // Pyodide fetches its files by name. It gets the page's copies, and no way to the network.
  const indexURL = new URL("python/", site).href;
  const responses = new Map([
    [
      `${indexURL}pyodide.asm.wasm`,
      new Response(wasm, { headers: { "Content-Type": "application/wasm" } }),
    ],
    [`${indexURL}python_stdlib.zip`, new Response(stdlib)],
  ]);
  self.fetch = async (address) => responses.get(String(address)) ?? Response.error();

  // If its WebAssembly is refused, for lack of memory say, Pyodide only warns and waits for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instantiated = instantiateStreaming(source, imports);
    instantiated.catch(crash);
    return instantiated;
  };

  return loader.loadPyodide({
    indexURL,
    packageBaseUrl: indexURL,
    lockFileContents: { info: manifest.lockInfo, packages: {} } as Lockfile,
    createPyodideModule: emscripten.default,
  });
}
