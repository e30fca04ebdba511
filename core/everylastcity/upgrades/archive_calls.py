"""Calls the archive of an old release. `docs/releases.md` lists the calls that it answers."""

import json

from everylastcity.kernel.canonical_json import Plain
from everylastcity.protocol.platform_requests import ArchiveCall, ask
from everylastcity.upgrades.releases import Release


async def ask_archive(release: Release, call: str, request: Plain) -> Plain:
    """Return the answer of a release's archive. Raises `PlatformError` if it cannot be run."""
    return json.loads(await ask(ArchiveCall(release.archive, call, json.dumps(request))))
