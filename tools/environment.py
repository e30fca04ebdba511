"""Sets up `.venv` and `node_modules`, doing nothing where they are current."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

from tools.cache import fingerprint, locked
from tools.project import NODE_MODULES, PYTHON, ROOT, VENV, BuildError, node_program, run

OLDEST_NODE = 20


def set_up_python() -> None:
    """Give `.venv` the package, editable, and the pinned development tools."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    # An editable install points at the checkout, so a moved checkout needs a new one.
    key = fingerprint(json.dumps(project), str(ROOT))
    stamp = VENV / ".installed"
    with locked("venv"):
        if PYTHON.exists() and _reads(stamp, key):
            return
        print("Installing Python packages into .venv", flush=True)
        if not PYTHON.exists():
            run(sys.executable, "-m", "venv", "--clear", VENV)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
        stamp.write_text(key)


def set_up_node() -> None:
    """Make `node_modules` match the lock file."""
    key = fingerprint((ROOT / "package-lock.json").read_bytes())
    stamp = NODE_MODULES / ".installed"
    with locked("node_modules"):
        if _reads(stamp, key):
            return
        version = subprocess.check_output([node_program("node"), "--version"], text=True).strip()
        if int(version.removeprefix("v").split(".")[0]) < OLDEST_NODE:
            raise BuildError(f"building the game needs Node.js {OLDEST_NODE}+, not {version}")
        print("Installing Node packages into node_modules", flush=True)
        run(node_program("npm"), "ci", "--include=dev", "--loglevel=error")
        stamp.write_text(key)


def _reads(stamp: Path, key: str) -> bool:
    return stamp.exists() and stamp.read_text() == key
