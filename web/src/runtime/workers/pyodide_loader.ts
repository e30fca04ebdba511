// Starts Pyodide in a worker from files that the page has fetched.

import type { Lockfile, PyodideAPI } from "pyodide";
import type { Manifest, PythonFiles } from "../worker_messages.ts";

type CreateModule = NonNullable<
  NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>["createPyodideModule"]
>;

/** Starts Python. The options are Pyodide's private ones. */
export type PyodideLoader = (options?: {
  _makeSnapshot?: boolean;
  _loadSnapshot?: Uint8Array;
}) => Promise<PyodideAPI>;

export interface PyodideParts {
  loader: typeof import("pyodide");
  emscripten: { default: CreateModule };
  wasm: ArrayBuffer | WebAssembly.Module;
  stdlib: ArrayBuffer;
  lockInfo: object;
}

/** Pyodide requires a base URL for its files. No request is ever sent to it. */
const INDEX = "https://pyodide.invalid/";

/**
 * Returns a function that starts Python. `crash` is called if the browser refuses Pyodide's
 * WebAssembly, for example for lack of memory.
 */
export function loaderOf(parts: PyodideParts, crash: (error: unknown) => void): PyodideLoader {
  const { loader, emscripten, wasm, stdlib, lockInfo } = parts;
  self.fetch = async (address) =>
    String(address) === `${INDEX}python_stdlib.zip` ? new Response(stdlib) : Response.error();

  // If instantiation failed, Pyodide would only log a warning and wait for ever, so this reports
  // it.
  WebAssembly.instantiateStreaming = (_response, imports) => {
    const instantiate = async () => {
      const module = wasm instanceof ArrayBuffer ? await WebAssembly.compile(wasm) : wasm;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    };
    const instantiated = instantiate();
    instantiated.catch(crash);
    return instantiated;
  };

  return (options) =>
    loader.loadPyodide({
      ...options,
      indexURL: INDEX,
      packageBaseUrl: INDEX,
      lockFileContents: { info: lockInfo, packages: {} } as Lockfile,
      async createPyodideModule(settings) {
        const module = await emscripten.default(settings);
        // Pyodide does not grow its memory to fit a snapshot, which may be larger than the initial
        // size.
        const needed = options?._loadSnapshot?.length ?? 0;
        const memory = module as unknown as { HEAP8: Int8Array; growMemory(bytes: number): void };
        if (needed > memory.HEAP8.length) memory.growMemory(needed);
        return module;
      },
    });
}

/** Imports Pyodide's scripts from the site, and returns `loaderOf` them and the `files`. */
export async function loaderForSite(
  site: string,
  manifest: Manifest,
  files: PythonFiles | Promise<PythonFiles>,
  crash: (error: unknown) => void,
): Promise<PyodideLoader> {
  const [loader, emscripten, { wasm, stdlib }] = await Promise.all([
    import(new URL(manifest.scripts.loader.path, site).href) as Promise<typeof import("pyodide")>,
    import(new URL(manifest.scripts.emscripten.path, site).href),
    files,
  ]);
  return loaderOf({ loader, emscripten, wasm, stdlib, lockInfo: manifest.lockInfo }, crash);
}

/** Unpacks a zip into Python's site-packages. */
export function unpack(pyodide: PyodideAPI, archive: ArrayBuffer): void {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(archive, "zip", { extractDir });
}
