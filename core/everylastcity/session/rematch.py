"""The terms of a rematch: the same settings and people, on a new map."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from everylastcity.content.scenarios import Scenario
from everylastcity.protocol.game_setup import Player, Seat, SeatSetup, Setup
from everylastcity.protocol.versions import GENERATOR_VERSION
from everylastcity.session.saved_mode_and_challenge import REPLACEMENT_AI


@dataclass(frozen=True, slots=True)
class Rematch:
    """The next game's Setup, and for each seat of the last game, its player's seat in the next."""

    setup: Setup
    seats: tuple[Seat, ...]


def rematch_of(setup: Setup, players: Sequence[Player], seed: int) -> Rematch:
    """Return the rematch of a game that ended with these `players`.

    A scenario or a drawn map cannot change, so if two people played it they change sides.
    """
    seats = [_played_by(seat, player) for seat, player in zip(setup.seats, players, strict=True)]
    order = list(range(len(seats)))
    people = [number for number in order if players[number] == "human"]
    if setup.scenario and len(people) == 2:
        first, second = people
        order[first], order[second] = second, first
        seats[first], seats[second] = (
            _moved(setup.scenario, seats, second, first),
            _moved(setup.scenario, seats, first, second),
        )
    again = replace(setup, seed=seed, seats=tuple(seats), generator_version=GENERATOR_VERSION)
    return Rematch(again, tuple(order))


def _played_by(seat: SeatSetup, player: Player) -> SeatSetup:
    """Return a seat with its last player. No other device or server would have a program."""
    player = REPLACEMENT_AI if player == "program" else player
    if player == seat.player:
        return seat
    return replace(seat, player=player, personality=None, program=None)


def _moved(scenario: Scenario, seats: Sequence[SeatSetup], old: Seat, new: Seat) -> SeatSetup:
    """Return a person's seat on another side. What belongs to a side stays with that side."""
    person = seats[old]
    nations_are_chosen = scenario.muster and not any(side.nation for side in scenario.sides)
    is_named_after_side = person.name == scenario.sides[old].name
    return replace(
        person,
        name=scenario.sides[new].name if is_named_after_side else person.name,
        nation=person.nation if nations_are_chosen else seats[new].nation,
    )
