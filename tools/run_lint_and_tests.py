"""The checks that `build.py` runs for `lint`, `test` and `soak`, quickest first."""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from tools.paths_and_subprocesses import (
    PYTHON,
    WEB,
    BuildError,
    installed_program,
    node_program,
    run,
)
from tools.read_test_suites import read_suites
from tools.site.esbuild_bundle import esbuild

Check: TypeAlias = tuple[str, Callable[[], None]]

#: A check that takes this many seconds is stuck. These are not speed requirements.
_CHECK_TIMEOUT, _SOAK_PART_TIMEOUT, _SOAK_TEST_TIMEOUT = 30 * 60, 60 * 60, 30 * 60


def run_all(checks: Sequence[Check]) -> None:
    """Run every check, even after one fails. Then raise `BuildError` if any did."""
    outcomes = []
    for name, check in checks:
        print(f"\n== {name}", flush=True)
        began = time.monotonic()
        try:
            check()
            outcomes.append((name, True, time.monotonic() - began))
        except BuildError as error:
            print(error, flush=True)
            outcomes.append((name, False, time.monotonic() - began))
    print()
    for name, passed, seconds in outcomes:
        print(f"{'ok' if passed else 'FAILED':8}{seconds:6.1f} s  {name}", flush=True)
    if failed := [name for name, passed, _ in outcomes if not passed]:
        raise BuildError(f"these checks failed: {', '.join(failed)}")


def _run_pytest(*arguments: str, full_counts: bool = False) -> None:
    """Run pytest on every core, with one more process, since browsers and servers often wait."""
    spread = f"--numprocesses={min(4, (os.cpu_count() or 1) + 1)}", "--dist=worksteal"
    run(
        PYTHON,
        *("-m", "pytest", "-q", *spread, *arguments),
        # The tests start many processes. Without cached bytecode, each compiles the core again.
        env={"ELC_SOAK": "1" if full_counts else "", "PYTHONDONTWRITEBYTECODE": ""},
        timeout=_SOAK_PART_TIMEOUT if full_counts else _CHECK_TIMEOUT,
    )


def _program(name: str, *arguments: str) -> None:
    run(installed_program(name), *arguments, timeout=_CHECK_TIMEOUT)


def _module(name: str, *arguments: str | Path) -> None:
    run(PYTHON, "-m", name, *arguments, timeout=_CHECK_TIMEOUT)


def run_node_tests(tests: Path) -> None:
    """Bundle and run each `*.test.ts` in `tests`. Raise `BuildError` unless all run and pass."""
    sources = sorted(tests.rglob("*.test.ts"))
    if not sources:
        raise BuildError(f"there are no tests in {tests}")
    with TemporaryDirectory() as folder:
        esbuild(
            entryPoints=sources,
            outdir=folder,
            outExtension={".js": ".mjs"},
            platform="node",
            sourcemap="inline",
        )
        results = Path(folder, "results.tap")
        run(
            *(node_program("node"), "--enable-source-maps", "--test"),
            *("--test-reporter=spec", "--test-reporter-destination=stdout"),
            *("--test-reporter=tap", f"--test-reporter-destination={results}"),
            *sorted(Path(folder).rglob("*.mjs")),
            timeout=_CHECK_TIMEOUT,
        )
        if "# skipped 0\n# todo 0\n" not in results.read_text("utf-8"):
            raise BuildError("a skipped test fails the run")


def soak(options: Sequence[str]) -> list[Check]:
    """Return the soak parts that `options` begin with, or every part if there are no options.

    The options from the first dash onward go to each named part's program.
    """
    names = list(takewhile(lambda word: not word.startswith("-"), options))
    extra = options[len(names) :]
    # Self-play is timed, so it goes first, before any test can have left a process running.
    parts = {
        name: partial(run, PYTHON, "-m", module, timeout=_SOAK_PART_TIMEOUT)
        for name, module in (
            ("self-play", "tools.selfplay_quality_check"),
            ("wheels", "tools.check_dependencies_have_wheels"),
        )
    }
    for name in read_suites().soak:
        arguments = f"--suite={name}", f"--timeout={_SOAK_TEST_TIMEOUT}"
        parts[name] = partial(_run_pytest, *arguments, full_counts=True)
    listing = f"The parts are: {', '.join(parts)}"
    if unknown := [name for name in names if name not in parts]:
        raise BuildError(f"the soak has no part called {unknown[0]!r}. {listing}")
    if extra and not names:
        raise BuildError(f"name a part before {extra[0]}. {listing}")
    return [(name, partial(parts[name], *extra)) for name in names or parts]


def _rule_tests() -> None:
    folders = [f"tests/{name}" for name in read_suites().coverage]
    with TemporaryDirectory() as folder:
        report = Path(folder, "coverage.json")
        reports = "--cov-report=term", f"--cov-report=json:{report}"
        _run_pytest(*folders, "--suite=test", "-m", "traced", "--cov", *reports)
        _module("tools.gates.branch_coverage", report)


LINTS: list[Check] = [
    ("ruff check", partial(_program, "ruff", "check", "--quiet")),
    ("ruff format", partial(_program, "ruff", "format", "--check", "--quiet")),
    ("biome", partial(_program, "biome", "check", "--error-on-warnings")),
    ("determinism", partial(_module, "tools.gates.determinism_lint")),
    ("rule trace", partial(_module, "tools.gates.every_rule_has_test")),
    ("layers", partial(_program, "lint-imports", "--no-logo")),
    ("client layers", partial(_program, "depcruise", "web/src")),
    ("protocol.ts", partial(_module, "tools.write_typescript_types", "--check")),
    ("types.py", partial(_module, "tools.write_python_types", "--check")),
    ("JSON Schemas", partial(_module, "tools.write_json_schemas", "--check")),
    ("api.md", partial(_module, "tools.write_posture_docs_table", "--check")),
    ("released versions", partial(_module, "tools.gates.released_versions")),
    ("tsc, page", partial(_program, "tsc")),
    ("tsc, workers", partial(_program, "tsc", "--project", "web/src/runtime/workers")),
    ("mypy", partial(_program, "mypy")),
]

TESTS: list[Check] = [
    ("TypeScript tests", partial(run_node_tests, WEB / "tests")),
    ("rule tests and coverage", _rule_tests),
    ("other Python and browser tests", partial(_run_pytest, "--suite=test", "-m", "not traced")),
]
