"""Puts the parts of the site together and writes them to a folder."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.build_cache import fingerprint, locked, write_atomically
from tools.paths_and_subprocesses import PACKAGE, WEB
from tools.site.bot_editor_page import bot_editor_page
from tools.site.bot_sandbox_page import bot_sandbox
from tools.site.esbuild_bundle import bundle
from tools.site.index_page import index_page, integrity
from tools.site.licences import licence_notices
from tools.site.package_pyodide_runtime import python_runtime
from tools.site.release_archives import release_archives
from tools.site.reproducible_zip import Files
from tools.site.scenario_library import scenario_library
from tools.site.workshop_examples import PLUGIN_PACKAGES, examples

_WORKERS = WEB / "src" / "runtime" / "workers"
_PAGE, _SERVICE_WORKER = "index.html", "sw.js"


def build_site(
    folder: Path,
    *,
    entry: Path = WEB / "src" / "main.tsx",
    package: Path = PACKAGE,
    stock: bool = False,
) -> None:
    """Build the site into `folder`, and delete any other files there.

    Tests pass their own `entry` or `package`. With `stock`, the site has Pyodide unmodified and the
    game as source, as a baseline for benchmarks.
    """
    # With nothing cached, these two take most of the time.
    with ThreadPoolExecutor(1) as pool:
        compiling = pool.submit(examples)
        python = python_runtime(package, stock=stock)
    example_files = {f"examples/{name}": data for name, data in compiling.result().items()}
    worker = bundle(_WORKERS / "interpreter.ts", {})
    plugin, (editor_page, editor) = bundle(_WORKERS / "plugin.ts", {}), bot_editor_page()
    paths = {"worker": worker.script, "pluginWorker": plugin.script, "editor": editor_page}
    sandbox, sandbox_files = bot_sandbox()
    archive_worker = bundle(_WORKERS / "archive.ts", {})
    archives, archive_files = release_archives(package)
    parts = {"sandbox": sandbox, "archiveWorker": archive_worker.script, "archives": archives}
    parts["scenarios"], scenario_files = scenario_library(package)
    constants = {"MANIFEST": python.manifest | paths | parts}
    page, benchmark = bundle(entry, constants), bundle(WEB / "src" / "benchmark_page.ts", constants)
    files = python.files | worker.files | page.files | benchmark.files | plugin.files
    files |= index_page(page) | sandbox_files | editor | example_files
    files |= archive_worker.files | archive_files | scenario_files
    files["stopwatch.html"] = index_page(benchmark)[_PAGE]
    files["licences.txt"] = licence_notices([*page.packages, *PLUGIN_PACKAGES])
    files[_SERVICE_WORKER] = _service_worker(files)
    with locked("site"):
        _publish(files, folder)


def _service_worker(files: Files) -> bytes:
    hashes = {path: integrity(files[path]) for path in sorted(files)}
    pages = {path: files[path].decode() for path in hashes if path.endswith(".html")}
    release = {"name": fingerprint(*hashes, *hashes.values()), "files": hashes, "pages": pages}
    built = bundle(_WORKERS / "service_worker.ts", {"RELEASE": release}, script_format="iife")
    return built.files[built.script]


def _publish(files: Files, folder: Path) -> None:
    """Write the page and the service worker last, so the folder can be served meanwhile."""
    for name in sorted(files, key=lambda name: (name == _SERVICE_WORKER, name == _PAGE)):
        path = folder / name
        if not path.exists() or path.read_bytes() != files[name]:
            write_atomically(path, files[name])
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.is_dir():
            if not any(path.iterdir()):
                path.rmdir()
        elif path.relative_to(folder).as_posix() not in files:
            path.unlink()
