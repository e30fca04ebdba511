"""A copy of the checkout that a test may change, and run in processes of its own."""

import json
import os
import re
import shutil
import subprocess
import sys

from tools.paths_and_subprocesses import ROOT, VENV

CORE = "core/everylastcity/"
KEPT_TESTS = "tests/releases/test_kept_files.py"

_FOLDERS = "core", "examples", "tools"
_TEST_FOLDERS = "corpus", "releases", "session/kept", "support"
_FILES = ".gitignore", "build.py", "pyproject.toml", "tests/conftest.py", "tests/suites.toml"
#: The copy shares the checkout's tools, so `build.py` must not install it over them.
_BUILD_WITHOUT_INSTALLING = """
import build, sys
build._install = lambda **_: None
sys.exit(build.main())
"""


class CodeCopy:
    def __init__(self, root):
        self.root = root
        for folder in (*_FOLDERS, *(f"tests/{name}" for name in _TEST_FOLDERS)):
            shutil.copytree(ROOT / folder, root / folder)
        for file in _FILES:
            shutil.copy(ROOT / file, root / file)

    def edit(self, files, pattern, replacement):
        """Replace a regular expression in the files that a glob matches. One must change."""
        changed = False
        for path in self.root.glob(files):
            text = path.read_text("utf-8")
            if (new := re.sub(pattern, replacement, text, flags=re.MULTILINE)) != text:
                path.write_text(new, "utf-8", newline="\n")
                # Cached bytecode is judged by size and by whole seconds, so it could pass as new.
                shutil.rmtree(path.with_name("__pycache__"), ignore_errors=True)
                changed = True
        assert changed, f"{pattern!r} is no longer in {files}"

    def set_version(self, name, value):
        self.edit(f"{CORE}protocol/versions.py", f"^{name} = .*", f"{name} = {json.dumps(value)}")

    def python(self, *arguments):
        """Run Python on the copy, and return its exit status and all that it printed."""
        folders = "core", "", "tests/support", "tests/releases"
        path = os.pathsep.join(str(self.root / folder) for folder in folders)
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        return done.returncode, done.stdout

    def ok(self, *arguments):
        status, output = self.python(*arguments)
        assert status == 0, output
        return output

    def call(self, function, *arguments):
        """Call the copy's version of a function in this folder. It takes and returns JSON data."""
        name = function.__name__
        call = (
            f"from {function.__module__} import {name}; print(json.dumps({name}(*{arguments!r})))"
        )
        return json.loads(self.ok("-c", f"import json; {call}").splitlines()[-1])

    def run_kept_tests(self, *options):
        """Run the tests of the kept files on the copy. There must be some, and all must pass."""
        scratch = self.root / "build" / "pytest"
        scratch.parent.mkdir(exist_ok=True)
        return self.ok("-m", "pytest", "-v", f"--basetemp={scratch}", KEPT_TESTS, *options)

    def gate(self):
        return self.python("-m", "tools.gates.released_versions")

    def build(self, command):
        if not (self.root / ".venv").exists():
            (self.root / ".venv").symlink_to(VENV, target_is_directory=True)
        return self.python("-c", _BUILD_WITHOUT_INSTALLING, command)

    def git(self, *arguments):
        settings = "user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"
        command = ["git", *(word for each in settings for word in ("-c", each)), *arguments]
        return subprocess.check_output(command, cwd=self.root, text=True)

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "--quiet", "--initial-branch=main")
            (self.root / ".gitignore").write_text("__pycache__/\n.*\nbuild/\n")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message=A change")
