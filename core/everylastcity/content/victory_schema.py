"""The schema of a pack's `victory.toml`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from everylastcity.content.unit_schema import Amount, Name, Positive
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.spelling_suggestions import suggestion

#: What is counted to give a seat's progress on a Track.
Measure: TypeAlias = Literal[
    "rivals_out",
    "standing",
    "capitals",
    "regions",
    "landmarks",
    "crown",
    "works",
    "integrated",
    "muster",
    "ports",
    "attrition",
    "tenure",
    "liberation",
    "turns",
]
#: The total of which a Track's need is a fraction. It is counted once, on the whole map at the
#: start.
Basis: TypeAlias = Literal[
    "rivals",
    "standing",
    "capitals",
    "regions",
    "landmarks",
    "crown",
    "works",
    "cities_abroad",
    "levy",
    "ports",
    "homeland_and_capital",
    "last_turn",
]
TrackKeys: TypeAlias = Annotated[tuple[Name, ...], Bounds(1, 30)]

#: The last seat left in a game wins on this Track, even if the game does not use it.
CONQUEST = "conquest"
#: A game has a last turn only if it uses this Track.
VERDICT = "verdict"
#: The key under which an Ultimatum is shown and won.
ULTIMATUM = "ultimatum"
#: The key under which a game is won by a scenario's objectives.
OBJECTIVES = "objectives"


@dataclass(frozen=True, slots=True)
class TrackRules:
    """One way to win.

    Its need is `times / per` of its basis. With `more`, the need is the next whole number above
    that. With `settled`, a capital or the Crown counts only once it is settled.
    """

    key: Name
    name: Wording[Name]
    about: Wording[Annotated[str, Bounds(0, 200)]]
    measure: Measure
    basis: Basis
    vigil: Amount
    times: Positive = 1
    per: Positive = 1
    more: bool = False
    ebbs: bool = True
    settled: bool = True


@dataclass(frozen=True, slots=True)
class EbbRules:
    """The rules of the Ebb.

    After `start` percent of the turns, needs fall by `step` percent once in `every` turns.
    """

    start: Annotated[int, Bounds(0, 100)]
    every: Positive
    step: Annotated[int, Bounds(0, 100)]


@dataclass(frozen=True, slots=True)
class UltimatumRules:
    """The rules of the Ultimatum.

    It is a Vigil on having `ratio` times the Standing of all other seats together.
    """

    name: Wording[Name]
    about: Wording[Annotated[str, Bounds(0, 200)]]
    ratio: Positive
    vigil: Amount


@dataclass(frozen=True, slots=True)
class VictoryRules:
    """The Tracks, in order of precedence. A game uses the `usual` ones unless it chooses others."""

    tracks: Annotated[tuple[TrackRules, ...], Bounds(1, 30)]
    usual: TrackKeys
    ebb: EbbRules
    ultimatum: UltimatumRules
    exile: Amount

    def track(self, key: str) -> TrackRules:
        """Return the Track that has a key. The key must exist."""
        return next(each for each in self.tracks if each.key == key)

    def name_of(self, key: str) -> str:
        """Return the display name of a Track or of the Ultimatum."""
        return self.ultimatum.name if key == ULTIMATUM else self.track(key).name

    def errors(self) -> Iterator[str]:
        """Yield each error in the Tracks' keys."""
        keys = [each.key for each in self.tracks]
        for key in keys:
            if keys.count(key) > 1 or key == ULTIMATUM:
                yield f"the key {key!r} is taken"
        for key in (CONQUEST, *self.usual):
            if key not in keys:
                yield f"{key!r} is missing{suggestion(key, keys)}"
