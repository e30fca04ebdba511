// The worker that runs the archive of an old release. It needs a Python of its own, because the
// archive's package has the same name as today's.

import type { ArchiveStart, FromArchive, ToArchive } from "../worker_messages.ts";
import { loaderForSite } from "./pyodide_loader.ts";

const ZIP = "/tmp/archive.zip";

let answer: (name: string, request: string) => string;

self.onmessage = async ({ data }: MessageEvent<ToArchive>) => {
  try {
    if (data.kind === "call") send({ kind: "done", value: answer(data.name, data.request) });
    else send(await start(data));
  } catch (error) {
    fail(error);
  }
};
self.onunhandledrejection = (event) => fail(event.reason);

const send = (message: FromArchive) => self.postMessage(message);

/** The last line of a Python traceback names the exception. */
function fail(error: unknown): void {
  const text = (error as Error | undefined)?.message ?? String(error);
  send({ kind: "failed", message: text.trim().split("\n").at(-1) ?? "" });
}

async function start(message: ArchiveStart): Promise<FromArchive> {
  const { site, manifest, python, zip, sha256 } = message;
  const pyodide = await (await loaderForSite(site, manifest, python, fail))();
  pyodide.FS.writeFile(ZIP, new Uint8Array(zip));
  // Python checks the hash, because a page that came over plain HTTP has no WebCrypto.
  const hashOfZip = `import hashlib; hashlib.sha256(open("${ZIP}", "rb").read()).hexdigest()`;
  if (pyodide.runPython(hashOfZip) !== sha256) return { kind: "wrong_hash" };
  send({ kind: "importing" });
  pyodide.runPython(`import gc, sys; gc.set_threshold(400_000); sys.path.insert(0, "${ZIP}")`);
  answer = pyodide.pyimport("archive_entry").call;
  return { kind: "done", value: "" };
}
