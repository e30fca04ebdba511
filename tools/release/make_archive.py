"""Makes a release's archive, and its row in the table of releases, from the release's commit."""

import hashlib
import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from everylastcity.kernel.canonical_json import Plain, digest
from tools.paths_and_subprocesses import ROOT
from tools.site.reproducible_zip import Files, pack

RELEASED = ROOT / "core" / "everylastcity" / "upgrades" / "released"

_ENTRY_FILES = "tools/release/archive/"
_LEFT_OUT = "everylastcity/host/", "everylastcity/__main__.py"


def files_at(commit: str, *folders: str) -> Files:
    """Return the files under some folders as a commit has them."""
    command = ["git", "-c", "core.autocrlf=false", "archive", commit, *folders]
    data = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        opened = {member.name: tar.extractfile(member) for member in tar}
        return {name: file.read() for name, file in opened.items() if file}


def archive_files(tree: Files) -> Files:
    """Return what goes in an archive: the core without `host` and older archives, and its entry."""
    core = {name.removeprefix("core/"): tree[name] for name in tree if name.startswith("core/")}
    kept = {n: core[n] for n in core if not n.startswith(_LEFT_OUT) and not n.endswith(".zip")}
    if f"{_ENTRY_FILES}archive_entry.py" in tree:
        names = "__main__.py", "known_fields.py", "archive_entry.py"
        return kept | {name: tree[_ENTRY_FILES + name] for name in names}
    # The first release has no entry of its own.
    sources = {name: name for name in ("__main__.py", "known_fields.py")}
    sources["archive_entry.py"] = "archive_entry_0_1_0.py"
    return kept | {name: (ROOT / _ENTRY_FILES / sources[name]).read_bytes() for name in sources}


def corpus_digests(tree: Files) -> dict[str, str]:
    """Return a digest of the hashes that each reference game is expected to give."""
    games = (name for name in tree if name.startswith("tests/corpus/") and name.endswith(".json"))
    return {Path(name).stem: digest(json.loads(tree[name])["expected"]) for name in sorted(games)}


def describe(archive: bytes) -> Plain:
    """Return what an archive says of itself: its release, versions and hash masks."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "archive.zip")).write_bytes(archive)
        command, line = [sys.executable, "-I", "-S", str(path)], json.dumps(["describe", "{}"])
        output = subprocess.run(command, input=line, text=True, check=True, capture_output=True)
    answer, error = json.loads(output.stdout)
    if error:
        raise RuntimeError(f"the archive does not run: {error}")
    return json.loads(answer)


def write_release(commit: str) -> str:
    """Write the archive and the row of the release at a commit, and return the release's name."""
    tree = files_at(commit, "core", "tools", "tests/corpus")
    archive = pack(archive_files(tree))
    row = describe(archive)
    name: str = row["release"]
    row |= {"commit": commit, "archive": name, "sha256": hashlib.sha256(archive).hexdigest()}
    (RELEASED / f"{name}.zip").write_bytes(archive)
    text = json.dumps(row | {"corpus": corpus_digests(tree)}, indent=1, sort_keys=True)
    (RELEASED / f"{name}.json").write_text(text + "\n", encoding="utf-8", newline="\n")
    return name
