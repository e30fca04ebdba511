"""The site's Python files: Pyodide, its standard library, the game's wheel and libraries."""

import hashlib
import json
import runpy
import sys
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tools.build_cache import cached, fingerprint
from tools.normalise_line_endings import source_bytes
from tools.paths_and_subprocesses import NODE_MODULES, PACKAGE, BuildError, node_program, run
from tools.site.code_fingerprint import code_fingerprint
from tools.site.reproducible_zip import Files, pack, pack_wheel, unpack
from tools.site.stdlib_pruning import is_shipped

MICROPIP_VERSION = "0.11.1"
_MICROPIP_SHA256 = "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3"

_HERE = Path(__file__).parent
_PYODIDE = NODE_MODULES / "pyodide"
_KEEP_EVERYTHING, _DROP_DOCSTRINGS = 0, 2
_SHIPPED_SUFFIXES = ".py", ".toml", ".json"
_LEFT_OUT = "host", "content/library"


@dataclass(frozen=True)
class PythonRuntime:
    """The files, and the `Manifest` that tells `web/src/runtime` where they are."""

    files: Files
    manifest: dict[str, Any]


def python_runtime(package: Path, *, stock: bool = False) -> PythonRuntime:
    """Return everything that a worker needs to import the package in the folder `package`."""
    info = _lock_info()
    files: Files = {}

    def add(name: str, data: bytes, folder: str = "python") -> dict[str, Any]:
        # The hash goes in the folder's name, because micropip parses a wheel's file name.
        path = f"{folder}/{fingerprint(data)}/{name}"
        files[path] = data
        return {"path": path, "bytes": len(data)}

    # They are renamed to `.js`, because some hosts serve `.mjs` with the wrong type.
    scripts = {
        "loader": add("pyodide.js", (_PYODIDE / "pyodide.mjs").read_bytes()),
        "emscripten": add("pyodide.asm.js", (_PYODIDE / "pyodide.asm.mjs").read_bytes()),
    }
    if stock:
        stdlib, micropip = (_PYODIDE / "python_stdlib.zip").read_bytes(), pack(micropip_wheel())
    else:
        stdlib = cached("stdlib", _key(), _compiled_stdlib)
        micropip = cached("micropip", _key(), _compiled_micropip)
    downloads = {
        "wasm": add("pyodide.asm.wasm", (_PYODIDE / "pyodide.asm.wasm").read_bytes()),
        "stdlib": add("stdlib.zip", stdlib),
        "micropip": add("micropip.zip", micropip),
        "wheel": add(*browser_wheel(package, compiled=not stock)),
    }
    # The service worker leaves `editor/` out of the first visit.
    tomlkit = add("tomlkit.zip", pack(tomlkit_package()), folder="editor")
    manifest = {"scripts": scripts, "downloads": downloads, "tomlkit": tomlkit}
    facts = {"lockInfo": info, "snapshots": not stock, "codeFingerprint": code_fingerprint(package)}
    return PythonRuntime(files, manifest | facts)


def browser_wheel(package: Path, *, compiled: bool = True) -> tuple[str, bytes]:
    """Return the name and content of the game's wheel for Pyodide.

    It leaves out `host`, the library of scenarios, and the archives of old releases.
    """
    # The package cannot be imported while its own wheel is being built.
    version = runpy.run_path(str(PACKAGE / "protocol" / "versions.py"))["RELEASE"]
    tag = "cp{}{}-none-any".format(*_lock_info()["python"].split("."))
    sources = {
        path.relative_to(package.parent).as_posix(): source_bytes(path)
        for path in package.rglob("*")
        if path.suffix in _SHIPPED_SUFFIXES
        if not any(path.is_relative_to(package / folder) for folder in _LEFT_OUT)
    }
    name = f"{package.name}-{version}-{tag}.whl"
    if not compiled:
        return name, pack_wheel(package.name, version, tag, sources)
    return name, cached(
        "wheel",
        _key(version, pack(sources)),
        lambda: pack_wheel(package.name, version, tag, _compile(sources, _DROP_DOCSTRINGS)),
    )


def micropip_wheel() -> Files:
    """Return the files of the pinned micropip. pip downloads it the first time."""
    return unpack(cached("micropip-download", _MICROPIP_SHA256, _download_micropip))


def tomlkit_package() -> Files:
    """Return the source and the licence of the tomlkit that is installed here.

    It is pure Python, so the browser can use the same files.
    """
    return {
        path.as_posix(): source_bytes(Path(path.locate()))
        for path in distribution("tomlkit").files or ()
        if path.suffix == ".py" or path.name == "LICENSE"
    }


def _lock_info() -> dict[str, str]:
    info: dict[str, str] = json.loads((_PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def _key(*parts: bytes | str) -> str:
    """Return a cache key that also depends on Pyodide and on the code that compiles for it."""
    recipe = [
        _HERE / name
        for name in (
            "reproducible_zip.py",
            "compile_bytecode.mjs",
            "package_pyodide_runtime.py",
            "stdlib_pruning.py",
        )
    ]
    return fingerprint(
        *parts, *(source_bytes(path) for path in [*recipe, _PYODIDE / "package.json"])
    )


def _compiled_stdlib() -> bytes:
    print("Compiling Python's standard library for the browser", flush=True)
    library = unpack((_PYODIDE / "python_stdlib.zip").read_bytes())
    kept = {name: data for name, data in library.items() if is_shipped(name)}
    # Pyodide's own modules read their docstrings at start-up.
    own = {name: kept.pop(name) for name in list(kept) if name.startswith(("pyodide", "_pyodide"))}
    return pack(_compile(kept, _DROP_DOCSTRINGS) | _compile(own, _KEEP_EVERYTHING))


def _compiled_micropip() -> bytes:
    return pack(_compile(micropip_wheel(), _KEEP_EVERYTHING))


def _download_micropip() -> bytes:
    with TemporaryDirectory() as folder:
        run(
            *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
            *("--no-deps", "--only-binary=:all:", f"--python-version={_lock_info()['python']}"),
            *("--dest", folder, f"micropip=={MICROPIP_VERSION}"),
        )
        data = next(Path(folder).glob("*.whl")).read_bytes()
    if hashlib.sha256(data).hexdigest() != _MICROPIP_SHA256:
        raise BuildError(f"the download of micropip {MICROPIP_VERSION} has the wrong hash")
    return data


def _compile(files: Files, optimize: int) -> Files:
    """Return `files` with each `.py` replaced by a `.pyc` that Pyodide compiled."""
    with TemporaryDirectory() as folder:
        sources, compiled = Path(folder, "sources.zip"), Path(folder, "compiled.zip")
        sources.write_bytes(pack(files))
        run(node_program("node"), _HERE / "compile_bytecode.mjs", sources, compiled, str(optimize))
        return unpack(compiled.read_bytes())
