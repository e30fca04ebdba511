"""What a game remembers of each time that it moved to newer rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from everylastcity.content.pack_layering import Hash
from everylastcity.kernel.canonical_json import Plain
from everylastcity.protocol.game_setup import Seed
from everylastcity.protocol.versions import RULES_VERSION
from everylastcity.safe_json.packed_json import Packed, unpack


@dataclass(frozen=True, slots=True)
class RecordEnding:
    """The fields of a turn's record that a fork or a new Clash secret replaces."""

    hash: Hash
    resumed: bool
    retired: Seed | None


@dataclass(frozen=True, slots=True)
class Upgrade:
    """A game left version `rules_version` of the rules after it had `played` that many turns.

    `version`, `setup`, `secret`, `ruleset` and `world` are as its save had them, and `ending` is as
    its last record had it. `hash` is the hash of the same position under the rules that followed.
    """

    played: int
    rules_version: int
    version: int
    setup: Packed
    secret: Seed
    ruleset: Packed
    world: Packed
    ending: RecordEnding
    hash: Hash

    def old_head(self) -> Plain:
        """Return the head of the save before the upgrade. Raises `UnreadableError`."""
        return {
            "version": self.version,
            "rules_version": self.rules_version,
            "setup": unpack(self.setup),
            "secret": self.secret,
            "ruleset": unpack(self.ruleset),
            "world": self.world,
        }


def rules_version_of(upgrades: Sequence[Upgrade], record: int) -> int:
    """Return the version of the rules under which a history's record was written."""
    return next((each.rules_version for each in upgrades if record <= each.played), RULES_VERSION)


def hash_after(upgrades: Sequence[Upgrade], played: int, recorded: str) -> str:
    """Return the hash that a game's state must have, given the one in its last record."""
    if upgrades and (upgrades[-1].played, upgrades[-1].ending.hash) == (played, recorded):
        return upgrades[-1].hash
    return recorded
