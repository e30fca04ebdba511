"""The hash of a game, from plain data. Every release has used this formula, with its own masks."""

from functools import cache

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.world_map import World
from everylastcity.kernel.canonical_json import Plain, digest
from everylastcity.kernel.hash_masks import LEAVE_OUT, Mask, mask_of, masked
from everylastcity.protocol.game_setup import Setup
from everylastcity.sim.state import State


@cache
def hash_masks() -> dict[str, Mask]:
    """Return what this release leaves out of each part of a game: defaults and wording.

    The Setup's packs are left out too, since the ruleset already has all that they change.
    """
    setup = mask_of(Setup, defaults=True)
    return {
        "setup": setup | {"fields": setup["fields"] | {"packs": LEAVE_OUT}},
        "ruleset": mask_of(Ruleset, defaults=True),
        "world": mask_of(World, defaults=True),
        "state": mask_of(State),
    }


def terms_hash(
    masks: dict[str, Mask], setup: Plain, rules: Plain, world: Plain, secret: int
) -> str:
    """Return the hash of all that is fixed for a whole game."""
    parts = {"setup": setup, "ruleset": rules, "world": world}
    return digest([*(masked(masks[name], data) for name, data in parts.items()), secret])


def turn_hash(masks: dict[str, Mask], terms: str, state: Plain, *, check: bool = True) -> str:
    """Return the hash of a game, from its `terms_hash` and its terse state."""
    return digest([terms, masked(masks["state"], state)], check=check)
