"""Standing, the Tracks, and who has won."""

from collections.abc import Iterable, Sequence

from everylastcity.content.ruleset import Ruleset
from everylastcity.protocol.forces import City, Forces
from everylastcity.protocol.view import Outcome, PublicSeat, Track


def standing(rules: Ruleset, cities: Iterable[City]) -> int:
    """What cities count for. One that is not yet settled counts half."""
    economy = rules.economy
    return sum(
        economy.cities[city.size].standing // (1 if city.integration >= economy.settled_at else 2)
        for city in cities
    )


def tenure_gained(rules: Ruleset, forces: Forces) -> int:
    """What a turn adds to a seat's Tenure: its Standing outside its starting Homeland."""
    abroad = (city for city in forces.cities.values() if city.tile not in forces.homeland)
    return standing(rules, abroad)


def tracks(rivals_out: int, rivals: int, played: int, last_turn: int) -> tuple[Track, ...]:
    """One seat's Tracks."""
    return Track("conquest", rivals_out, rivals), Track("verdict", played, last_turn)


def outcome(seats: Sequence[PublicSeat]) -> Outcome | None:
    """The result, once a Track is complete. Ties go to Standing, then Tenure, then a draw."""
    for index, track in enumerate(seats[0].tracks):
        complete = {
            number: (seat.standing, seat.tenure)
            for number, seat in enumerate(seats)
            if not seat.out and seat.tracks[index].have >= seat.tracks[index].need
        }
        if complete:
            best = max(complete.values())
            leaders = [number for number, score in complete.items() if score == best]
            return Outcome(leaders[0] if len(leaders) == 1 else None, track.name)
    return None
