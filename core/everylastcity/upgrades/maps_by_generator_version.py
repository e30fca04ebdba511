"""Makes a Setup's map with the version of the generators that it names."""

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.game import make_world
from everylastcity.engine.mapgen.pipeline import MapError, Progress
from everylastcity.engine.world_map import World
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.protocol.game_setup import Setup
from everylastcity.protocol.platform_requests import PlatformError
from everylastcity.protocol.versions import GENERATOR_VERSION
from everylastcity.upgrades.archive_calls import ask_archive
from everylastcity.upgrades.migrations import migrate
from everylastcity.upgrades.releases import releases


def generator_version_of(setup: Setup) -> int:
    """Return the version of the generators that a Setup needs. A drawn map needs no old one."""
    if setup.scenario and setup.scenario.drawing:
        return GENERATOR_VERSION
    return (setup.scenario or setup).generator_version


async def map_for(rules: Ruleset, setup: Setup, progress: Progress | None = None) -> World:
    """Return a Setup's map, from an archive if it names old generators. Raises `MapError`."""
    version = generator_version_of(setup)
    if version == GENERATOR_VERSION:
        return make_world(rules, setup, progress)
    release = next((each for each in releases()[::-1] if each.generator_version == version), None)
    if release is None:
        raise MapError(f"its map needs a newer release: its generator_version is {version}")
    try:
        answer = await ask_archive(release, "make_map", {"setup": to_plain(setup)})
    except PlatformError as error:
        raise MapError(f"its map is made by release {release.release}, and {error}") from None
    if "error" in answer:
        raise MapError(answer["error"])
    return from_plain(World, migrate("world", answer["world"], release.rules_version))
