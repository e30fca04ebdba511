"""Runs the project's import contracts against small packages that break them."""

import os
import subprocess

import pytest

from tools.gates.determinism_lint import LAYERS
from tools.paths_and_subprocesses import ROOT, installed_program

UPPER_LAYERS = (
    *("safe_json", "upgrades", "programs", "session", "formats", "modes", "workshop"),
    *("python_api", "worker", "host"),
)


def lint(folder, modules):
    for layer in ("", "types", *LAYERS, *UPPER_LAYERS):
        (folder / "everylastcity" / layer).mkdir(exist_ok=True)
        (folder / "everylastcity" / layer / "__init__.py").touch()
    for name, source in modules.items():
        (folder / "everylastcity" / f"{name}.py").write_text(source)
    return subprocess.run(
        [installed_program("lint-imports"), "--no-cache", "--config", ROOT / "pyproject.toml"],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(ROOT), "COLUMNS": "200"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def test_imports_that_go_down_pass(tmp_path):
    modules = {
        "staff/plan": "import json, everylastcity.advisor, everylastcity.command",
        "session/game": "import everylastcity.engine, everylastcity.staff",
        "host/cli": "import tqdm, everylastcity.session",
    }
    assert lint(tmp_path, modules).returncode == 0


@pytest.mark.parametrize(
    ("module", "imported", "complaint"),
    [
        ("rules/clash", "everylastcity.command", "below it BROKEN"),
        ("engine/turn", "everylastcity.advisor", "below it BROKEN"),
        ("session/replay", "everylastcity.formats", "below it BROKEN"),
        ("formats/save", "everylastcity.modes", "below it BROKEN"),
        ("modes/local", "everylastcity.worker", "below it BROKEN"),
        ("workshop/check", "everylastcity.modes", "below it BROKEN"),
        ("stray", "json", "below it BROKEN"),
        ("advisor/hints", "everylastcity.engine", "hidden state BROKEN"),
        ("staff/plan", "everylastcity.engine", "hidden state BROKEN"),
        ("session/save", "tqdm", "imports tqdm"),
        ("session/save", "sqlite3", "imports sqlite3"),
        ("__init__", "everylastcity.host", "imports everylastcity.host"),
    ],
)
def test_an_import_out_of_bounds_fails(tmp_path, module, imported, complaint):
    result = lint(tmp_path, {module: f"import {imported}"})
    assert result.returncode == 1
    assert complaint in result.stdout
