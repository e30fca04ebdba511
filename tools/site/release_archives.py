"""The archives of old releases, which a page fetches only when it opens something old."""

import hashlib
import json
from pathlib import Path
from typing import Any

from tools.build_cache import fingerprint
from tools.paths_and_subprocesses import BuildError
from tools.site.reproducible_zip import Files


def release_archives(package: Path) -> tuple[dict[str, Any], Files]:
    """Return the manifest's `archives` and their files. Raises `BuildError` if one has changed."""
    manifest: dict[str, Any] = {}
    files: Files = {}
    for row in sorted((package / "upgrades" / "released").glob("*.json")):
        release = json.loads(row.read_bytes())
        name, sha256 = release["archive"], release["sha256"]
        data = row.with_name(f"{name}.zip").read_bytes()
        if hashlib.sha256(data).hexdigest() != sha256:
            raise BuildError(f"{name}.zip does not match the hash in {row.name}")
        path = f"archives/{fingerprint(data)}/{name}.zip"
        files[path] = data
        manifest[name] = {"path": path, "bytes": len(data), "sha256": sha256}
    return manifest, files
