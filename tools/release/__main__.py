"""`python build.py release`: writes the archive, the row and the kept files of today's code."""

import hashlib
import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.protocol.versions import RELEASE
from everylastcity.session.scripted_determinism_game import GameScript, play_script
from everylastcity.upgrades.releases import Release, releases
from tools.gates import released_versions
from tools.paths_and_subprocesses import PACKAGE, ROOT, BuildError, run
from tools.release.make_archive import RELEASED, archive_files, describe, git, write_row
from tools.site.reproducible_zip import pack

_TESTS = ROOT / "tests"
_KEPT = _TESTS / "session" / "kept" / RELEASE


def release() -> None:
    """Release the commit that is checked out. If it raises `BuildError`, nothing is written."""
    _check_ready()
    commit = git("rev-parse", "HEAD").decode().strip()
    archive = pack(archive_files(commit))
    row = describe(archive) | {"commit": commit, "corpus": released_versions.corpus_digests()}
    same_rules = (each for each in releases() if each.rules_version == row["rules_version"])
    if earlier := next(same_rules, None):
        row |= {"archive": earlier.archive, "sha256": earlier.sha256}
    else:
        row |= {"archive": RELEASE, "sha256": hashlib.sha256(archive).hexdigest()}
    with TemporaryDirectory() as scratch:
        _write_kept_files(Path(scratch, RELEASE))
        shutil.copytree(Path(scratch, RELEASE), _KEPT)
    if not earlier:
        (RELEASED / f"{RELEASE}.zip").write_bytes(archive)
    write_row(from_plain(Release, row))
    print(f"Release {RELEASE} is commit {commit[:7]}, and uses the archive of {row['archive']}.")
    print(f"Run `python build.py test`, and commit these:\n{_changes()}")


def _changes() -> str:
    return git("status", "--porcelain", "--untracked-files=normal").decode().rstrip()


def _check_ready() -> None:
    if _KEPT.exists() or any(each.release == RELEASE for each in releases()):
        raise BuildError(f"{RELEASE} is already released: raise RELEASE in protocol/versions.py")
    if changes := _changes():
        raise BuildError(f"a release is made from a commit, and these are not in it:\n{changes}")
    if released_versions.main():
        raise BuildError("the check of released versions fails")
    # That check reads the hashes that the games should give. These must also be what they do give.
    for name, game in released_versions.corpus_games().items():
        if not _gives_its_hashes(json.loads(game.read_bytes())):
            advice = "run `python -m tools.write_determinism_corpus`"
            raise BuildError(f"the reference game {name} no longer gives its hashes: {advice}")


def _gives_its_hashes(game: dict[str, object]) -> bool:
    try:
        played = play_script(from_plain(GameScript, game["request"]))
    except ValueError:  # Its Setup or one of its logged orders is no longer legal.
        return False
    return bool(to_plain(played) == game["expected"])


def _write_kept_files(folder: Path) -> None:
    path = os.pathsep.join(map(str, (PACKAGE.parent, ROOT, _TESTS / "support")))
    writer = _TESTS / "releases" / "write_kept_files.py"
    run(sys.executable, writer, folder, env={"PYTHONPATH": path})


if __name__ == "__main__":
    try:
        release()
    except BuildError as error:
        sys.exit(f"error: {error}")
