"""Makes a release's archive from its commit. Run with a release's name, it makes that one again."""

import hashlib
import io
import json
import subprocess
import sys
import tarfile
from argparse import ArgumentParser
from dataclasses import replace
from modulefinder import ModuleFinder
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.upgrades.releases import Release, releases
from tools.paths_and_subprocesses import PACKAGE, ROOT, BuildError
from tools.site.reproducible_zip import Files, pack

RELEASED = PACKAGE / "upgrades" / "released"

_ENTRY_FOLDER = "tools/release/archive/"
_ENTRY_FILES = "__main__.py", "known_fields.py", "archive_entry.py"


def git(*arguments: str) -> bytes:
    """Return the output of a git command in the checkout. Raises `BuildError`."""
    try:
        done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=False)
    except OSError as error:
        raise BuildError(f"git cannot be run: {error.strerror}") from None
    if done.returncode:
        raise BuildError(f"git failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def archive_files(commit: str) -> Files:
    """Return what goes in a commit's archive: its entry, and the part of its core that that uses.

    Each file is as the commit has it, except that the package's own `__init__.py` is empty.
    """
    tree = _files_at(commit, "core", "tools")
    core = {name.removeprefix("core/"): tree[name] for name in tree if name.startswith("core/")}
    files = core | {"everylastcity/__init__.py": b""} | _entry_files(tree)
    modules = _imported_by_entry(files)
    return {name: files[name] for name in files if name in modules or _is_data_of(modules, name)}


def describe(archive: bytes) -> Plain:
    """Return what an archive says of itself: its release, versions and hash masks."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "archive.zip")).write_bytes(archive)
        command, line = [sys.executable, "-I", "-S", str(path)], json.dumps(["describe", "{}"])
        done = subprocess.run(command, input=line, text=True, check=False, capture_output=True)
    answer, error = json.loads(done.stdout) if done.stdout else ("", done.stderr)
    if not answer:
        raise BuildError(f"the archive does not run: {error}")
    return json.loads(answer)


def write_row(release: Release) -> None:
    """Write a release's row in the table of releases."""
    text = json.dumps(to_plain(release), indent=1, sort_keys=True) + "\n"
    (RELEASED / f"{release.release}.json").write_text(text, encoding="utf-8", newline="\n")


def _files_at(commit: str, *folders: str) -> Files:
    data = git("-c", "core.autocrlf=false", "archive", commit, *folders)
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        opened = {member.name: tar.extractfile(member) for member in tar}
        return {name: file.read() for name, file in opened.items() if file}


def _entry_files(tree: Files) -> Files:
    if f"{_ENTRY_FOLDER}archive_entry.py" in tree:
        return {name: tree[_ENTRY_FOLDER + name] for name in _ENTRY_FILES}
    # The first release has no entry of its own.
    sources = zip(_ENTRY_FILES, (*_ENTRY_FILES[:-1], "archive_entry_0_1_0.py"), strict=True)
    return {name: (ROOT / _ENTRY_FOLDER / source).read_bytes() for name, source in sources}


def _imported_by_entry(files: Files) -> set[str]:
    """Return the files that `__main__.py` can import, directly or not, even inside a function."""
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        finder = ModuleFinder([folder])
        finder.run_script(str(Path(folder, "__main__.py")))
    paths = (vars(module)["__file__"] for module in finder.modules.values())
    return {Path(path).relative_to(folder).as_posix() for path in paths if path}


def _is_data_of(modules: set[str], name: str) -> bool:
    """Return whether a file is data in a layer that is imported. Older archives are not."""
    path = PurePosixPath(name)
    layer = "/".join(path.parts[:2])
    return f"{layer}/__init__.py" in modules and path.suffix not in (".py", ".zip")


def _main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("archive", choices=sorted({each.archive for each in releases()}))
    name = parser.parse_args().archive
    rows = [each for each in releases() if each.archive == name]
    archive = pack(archive_files(rows[0].commit))
    describe(archive)
    (RELEASED / f"{name}.zip").write_bytes(archive)
    for row in rows:
        write_row(replace(row, sha256=hashlib.sha256(archive).hexdigest()))
    print(f"The archive of {name} has {len(archive):,} bytes")


if __name__ == "__main__":
    try:
        _main()
    except BuildError as error:
        sys.exit(f"error: {error}")
