"""The built-in campaigns and scenarios, as one file that a page fetches when they are wanted."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tools.build_cache import fingerprint
from tools.paths_and_subprocesses import run
from tools.site.reproducible_zip import Files

# It runs in a process of its own, because the package that is being built may not be installed.
_WRITE = """
import pathlib, sys
sys.path.insert(0, sys.argv[1])
from everylastcity.workshop.library_file import library_json
pathlib.Path(sys.argv[2]).write_text(library_json())
"""


def scenario_library(package: Path) -> tuple[dict[str, Any], Files]:
    """Return the manifest's `scenarios` and its file. Raises `BuildError` for faulty content."""
    with TemporaryDirectory() as folder:
        written = Path(folder, "library.json")
        run(sys.executable, "-B", "-c", _WRITE, package.parent, written)
        data = written.read_bytes()
    path = f"scenarios/library-{fingerprint(data)}.json"
    return {"path": path, "bytes": len(data)}, {path: data}
