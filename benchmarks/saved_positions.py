"""The saves that the benchmarks open. Some take minutes to make, so they are cached in `build/`."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from everylastcity.upgrades.releases import release_with_rules
from old_server import unpack_first_release
from tools.build_cache import cached

_WRITER = Path(__file__).with_name("write_first_release_position.py")


def saved_position(name):
    """Return the save of a position in `write_first_release_position.py`."""
    return cached(f"position-{name}", release_with_rules(1).commit, lambda: _write(name))


def _write(name):
    source = saved_position("late") if name.startswith("late-") else b""
    with TemporaryDirectory() as folder:
        checkout = unpack_first_release(Path(folder))
        environment = os.environ | {"PYTHONPATH": str(checkout / "core")}
        file = checkout / "position.json.gz"
        subprocess.run(
            [sys.executable, _WRITER, name, file], input=source, env=environment, check=True
        )
        return file.read_bytes()
