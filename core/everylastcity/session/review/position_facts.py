"""The few true figures of a position from which the review estimates each seat's chance."""

from dataclasses import dataclass

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.protocol.game_setup import Setup
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.protocol.victory_progress import Outcome, PublicSeat
from everylastcity.rules.works_and_manpower_income import total_works
from everylastcity.sim.state import State
from everylastcity.staff.unit_fighting_value import might, type_might


@dataclass(frozen=True, slots=True)
class SeatFacts:
    """A seat's `public` scores, the might of its `army`, and the `works` of its cities.

    The army includes the finished part of each unit that is being built. Otherwise the chance would
    jump whenever several units happened to be raised in one turn.
    """

    public: PublicSeat
    army: int
    works: int


@dataclass(frozen=True, slots=True)
class PositionFacts:
    """Every seat's figures in one position, and the `outcome` if the game ended there."""

    seats: tuple[SeatFacts, ...]
    outcome: Outcome | None


def facts_of(rules: Ruleset, setup: Setup, state: State) -> PositionFacts:
    """Return the figures of a true state."""
    seats = tuple(
        SeatFacts(
            public,
            sum(might(rules, unit) for unit in side.forces.units.values())
            + sum(_might_in_progress(rules, city) for city in side.forces.cities.values()),
            total_works(rules, side.forces),
        )
        for public, side in zip(state.public_seats(setup), state.seats, strict=True)
    )
    return PositionFacts(seats, state.outcome)


def _might_in_progress(rules: Ruleset, city: City) -> int:
    waiting = sum(type_might(rules.units[hull.type]) for hull in city.hulls)
    item = rules.economy.neutral_garrison if city.drafts else next(iter(city.queue), "")
    if (kind := rules.units.get(item)) is None:
        return waiting
    return waiting + type_might(kind) * min(city.yard, kind.works) // max(1, kind.works)
