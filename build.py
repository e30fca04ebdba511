"""Sets up, builds, checks and runs Every Last City. It needs only Python 3.11+ and Node 20+."""

import argparse
import os
import sys
from functools import partial

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("error: Every Last City needs Python 3.11 or later")

from tools import install_test_browsers, run_lint_and_tests
from tools.install_dependencies import set_up_node, set_up_python
from tools.paths_and_subprocesses import (
    PYTHON,
    ROOT,
    BuildError,
    installed_program,
    run,
    run_together,
)


def setup() -> None:
    """Install the development tools and the browsers, and do nothing else."""


def site() -> None:
    """Write the static site to dist/site."""
    run(PYTHON, "-m", "tools.site")


def play(*options: str) -> None:
    """Build the site, serve it and open the game. Takes --port N and --no-browser."""
    site()
    run(installed_program("everylastcity"), "play", *options)


def lint() -> None:
    """Run the checks that only read the code."""
    run_lint_and_tests.run_all(run_lint_and_tests.LINTS)


def test() -> None:
    """Run the lints and the main tests."""
    run_lint_and_tests.run_all(run_lint_and_tests.LINTS + run_lint_and_tests.TESTS)


def soak(*options: str) -> None:
    """Run the long tests: all their parts, or those that are named."""
    run_lint_and_tests.run_all(run_lint_and_tests.soak(options))


def types() -> None:
    """Write protocol.ts, types.py, docs/schemas and a table in api.md from the core's types."""
    run(PYTHON, "-m", "tools.write_python_types")
    run(PYTHON, "-m", "tools.write_typescript_types")
    run(PYTHON, "-m", "tools.write_json_schemas")
    run(PYTHON, "-m", "tools.write_posture_docs_table")


def bench(*options: str) -> None:
    """Measure the game's speed in Chromium, and a server's."""
    helpers = os.pathsep.join(
        str(ROOT / "tests" / folder) for folder in ("browser/support", "support")
    )
    run(PYTHON, "-m", "benchmarks", *options, env={"PYTHONPATH": helpers})


def release() -> None:
    """Write the archive, the row in the table of releases and the kept files of this commit."""
    run(PYTHON, "-m", "tools.release")


def _install(*, development: bool, with_browsers: bool) -> None:
    jobs = [partial(each, development=development) for each in (set_up_python, set_up_node)]
    run_together(*jobs, *([install_test_browsers.install_debian_browsers] if with_browsers else []))
    if with_browsers:
        install_test_browsers.install_playwright_browsers()


def main() -> int:
    """Run the command named on the command line, and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="command")
    for command in (setup, play, test, site, soak, lint, types, bench, release):
        commands.add_parser(command.__name__, help=command.__doc__).set_defaults(run=command)
    arguments, options = parser.parse_known_args()
    if options and arguments.run not in (play, soak, bench):
        parser.error(f"unrecognized arguments: {' '.join(options)}")
    try:
        _install(
            development=arguments.run not in (play, site),
            with_browsers=arguments.run in (setup, test, soak, bench),
        )
        arguments.run(*options)
    except BuildError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
