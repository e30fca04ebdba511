"""Runs `everylastcity bench` in CPython, and with Chromium as its browser."""

import json
import os
import subprocess
import sys
from functools import partial

from tools.paths_and_subprocesses import ROOT
from tools.site.assemble import build_site

#: Each part is a benchmark of the command, and whether it runs in Chromium.
PARTS = {
    "turn": ("turn", False),
    "turn-chromium": ("turn", True),
    "tenfold": ("tenfold", False),
    "colossal": ("colossal", False),
    "colossal-chromium": ("colossal", True),
}


def measure_core(bench):
    # The command serves the `dist/site` beside its source.
    build_site(ROOT / "dist" / "site")
    if old := bench.first_release:
        (old.old_source / "dist").mkdir(exist_ok=True)
        (old.old_source / "dist" / "site").symlink_to(old.site)
    for part in bench.options.core or PARTS:
        print(f"-- {part}", flush=True)
        bench.compare(partial(_run_command, *PARTS[part]))


def _run_command(name, in_browser, bench):
    command = [sys.executable, "-m", "everylastcity", "bench", name, "--json"]
    command += ["--turns", str(bench.options.core_turns), *["--no-open"] * in_browser]
    environment = os.environ | {"PYTHONPATH": str((bench.old_source or ROOT) / "core")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with (
        bench.browser.new_context() as context,
        subprocess.Popen(command, env=environment, **pipes) as run,
    ):
        if in_browser:
            context.new_page().goto(run.stderr.readline().split()[-1])
        out, error = run.communicate()
    assert run.returncode == 0, error
    figures = {}
    for each in json.loads(out)["benchmarks"][name]:
        print(f"{each['what']}: {each['value']:.2f} {each['unit']}", flush=True)
        scale, unit = (1000, "ms") if each["unit"] == "s" else (1, each["unit"])
        figures[f"{each['what']}, in {unit}"] = scale * each["value"]
    return figures
