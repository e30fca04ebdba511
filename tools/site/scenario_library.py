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
import json, sys
sys.path.insert(0, sys.argv[1])
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.worker.scenario_calls import ScenarioLibrary
from everylastcity.workshop.built_in_scenarios import built_in_campaigns, standalone_scenarios
library = ScenarioLibrary(tuple(built_in_campaigns().values()), standalone_scenarios())
with open(sys.argv[2], "w") as file:
    json.dump(to_plain(library), file, separators=(",", ":"))
"""


def scenario_library(package: Path) -> tuple[dict[str, Any], Files]:
    """Return the manifest's `scenarios` and its file. Raises `BuildError` for faulty content."""
    with TemporaryDirectory() as folder:
        written = Path(folder, "library.json")
        run(sys.executable, "-c", _WRITE, package.parent, written)
        data = written.read_bytes()
    path = f"scenarios/library-{fingerprint(data)}.json"
    return {"path": path, "bytes": len(data)}, {path: data}
