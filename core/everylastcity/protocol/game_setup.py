"""The choices that are made before a game begins."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from everylastcity.content.campaigns import MissionStart
from everylastcity.content.map_generation_schema import MAX_SEATS, Generator
from everylastcity.content.pack_layering import Hash, Packs
from everylastcity.content.scenarios import Scenario
from everylastcity.content.unit_schema import Name, Positive
from everylastcity.content.victory_schema import TrackKeys
from everylastcity.kernel.canonical_json import MAX_SAFE_INT
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hash_masks import Wording
from everylastcity.protocol.versions import GENERATOR_VERSION

#: A seat's index in `Setup.seats`, or `NEUTRAL`.
Seat: TypeAlias = int
#: The owner of any unit or city that belongs to no seat.
NEUTRAL = -1

#: The AI's levels, from the weakest to the strongest.
Rank: TypeAlias = Literal["cadet", "lieutenant", "captain", "colonel", "general", "marshal"]
#: Players for measuring the Ranks against: a simple AI, and AIs that use one trick each. "sentry"
#: gives no orders at all.
SparringPlayer: TypeAlias = Literal[
    "baseline", "rush", "turtle", "blitz", "guns", "raider", "razer", "lander", "sentry"
]
Player: TypeAlias = Literal["human", "program", Rank, SparringPlayer]
Personality: TypeAlias = Literal["lancer", "steward", "admiral"]
Seed: TypeAlias = Annotated[int, Bounds(0, MAX_SAFE_INT - 1)]


@dataclass(frozen=True, slots=True)
class Handicap:
    """A seat's `works` and `levy` as percentages, and whether it cheats by seeing everything."""

    works: Annotated[int, Bounds(25, 400)] = 100
    levy: Annotated[int, Bounds(25, 400)] = 100
    full_vision: bool = False


NO_HANDICAP = Handicap()


@dataclass(frozen=True, slots=True)
class ProgramName:
    """The name and hash of a bot or a plug-in. A game never contains its code."""

    name: Wording[Name]
    hash: Hash


@dataclass(frozen=True, slots=True)
class SeatSetup:
    """Who plays a seat: a human, a `program`, or a Rank, which may have a `personality`.

    `nation` is a key of the ruleset's nations. Without one, the seat has the plain start.
    """

    name: Wording[Name]
    player: Player
    handicap: Handicap = NO_HANDICAP
    personality: Personality | None = None
    program: ProgramName | None = None
    nation: Name | None = None


@dataclass(frozen=True, slots=True)
class Setup:
    """The settings of a new game. `seed` decides only the map.

    With no `last_turn` the tier's is used, and with no `tracks` the ruleset's usual ones. A
    `scenario` brings its own map, so `tier`, `generator`, `generator_version`, `seed` and
    `mirrored` do not shape it. The `packs` are applied on top of the standard ruleset, in order.
    `mission` says which scenario it is, for medals and for a campaign.
    """

    tier: Name
    generator: Generator
    seed: Seed
    seats: Annotated[tuple[SeatSetup, ...], Bounds(2, MAX_SEATS)]
    mirrored: bool = False
    last_turn: Positive | None = None
    ruleset: Literal["standard", "simplified"] = "standard"
    scenario: Scenario | None = None
    tracks: TrackKeys | None = None
    packs: Packs = ()
    generator_version: Positive = GENERATOR_VERSION
    mission: MissionStart | None = None

    @property
    def nations(self) -> tuple[str | None, ...]:
        """Each seat's nation: that of its side of the scenario, or else its own."""
        sides = self.scenario.sides if self.scenario else ()
        given = dict(enumerate(side.nation for side in sides))
        return tuple(given.get(number) or seat.nation for number, seat in enumerate(self.seats))
