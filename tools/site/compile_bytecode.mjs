// Usage: node compile_bytecode.mjs SOURCES.zip COMPILED.zip OPTIMIZE
// Bytecode belongs to one version of Python, so it is made by the Pyodide that will run it.

import { readFile, writeFile } from "node:fs/promises";
import { loadPyodide } from "pyodide";

const [sources, compiled, optimize] = process.argv.slice(2);

// Tracebacks keep their lines but not their columns, which makes the download smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("/sources.zip", await readFile(sources));
try {
  pyodide.runPython(`
import marshal, zipfile
from importlib.util import MAGIC_NUMBER, source_hash

UNCHECKED_HASH = (1).to_bytes(4, "little")

with zipfile.ZipFile("/sources.zip") as sources, zipfile.ZipFile("/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        data = sources.read(name)
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=${Number(optimize)})
            data = MAGIC_NUMBER + UNCHECKED_HASH + source_hash(data) + marshal.dumps(code)
            name += "c"
        compiled.writestr(name, data)
`);
  await writeFile(compiled, pyodide.FS.readFile("/compiled.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
