"""Builds the site of an earlier release from its commit, with that commit's own build tool."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from everylastcity.upgrades.releases import releases
from released_source import unpack_commit
from tools.build_cache import cached
from tools.paths_and_subprocesses import NODE_MODULES
from tools.site.reproducible_zip import pack


def write_released_site(release, folder):
    """Write a release's site into `folder`. It is built once, and then cached in `build/`."""
    (commit,) = (each.commit for each in releases() if each.release == release)
    built = cached("released-site", commit, lambda: _build(commit))
    zipfile.ZipFile(io.BytesIO(built)).extractall(folder)
    return folder


def _build(commit):
    with TemporaryDirectory() as folder:
        checkout = unpack_commit(commit, Path(folder))
        (checkout / "node_modules").symlink_to(NODE_MODULES.resolve(), target_is_directory=True)
        environment = os.environ | {"PYTHONPATH": str(checkout / "core")}
        subprocess.check_call([sys.executable, "-m", "tools.site"], cwd=checkout, env=environment)
        site = checkout / "dist" / "site"
        files = (path for path in site.rglob("*") if path.is_file())
        return pack({path.relative_to(site).as_posix(): path.read_bytes() for path in files})
