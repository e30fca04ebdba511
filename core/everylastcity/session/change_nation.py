"""Changes a seat's nation before the first turn, by starting the game again on the same map."""

from collections.abc import Mapping
from dataclasses import replace

from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.protocol.game_setup import Seat
from everylastcity.session.session import Session


def is_at_start(session: Session) -> bool:
    """Return whether a game is just as its Setup begins it, and that is not in a set position."""
    scenario = session.game.setup.scenario
    if session.turn != 1 or session.upgrades or (scenario and not scenario.muster):
        return False
    try:
        return with_changed_nations(session, {}).hash == session.hash
    except SetupError:
        return False


def with_changed_nations(session: Session, nations: Mapping[Seat, str | None]) -> Session:
    """Return the game at its start, with no orders given, and with other nations in some seats.

    Raises `SetupError` if the game cannot be played with them.
    """
    game = session.game
    seats = (
        replace(each, nation=nations.get(seat, each.nation))
        for seat, each in enumerate(game.setup.seats)
    )
    changed = Session.start(replace(game.setup, seats=tuple(seats)), game.secret, world=game.world)
    changed.company = session.company
    return changed
