"""Halts a game that the server cannot load or play, and tells its players and the host."""

from everylastcity.host.server.games import rooms
from everylastcity.host.server.processes.game_faults import GameFaultError
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.telemetry import log


def halt(database: Database, game_id: str, fault: GameFaultError) -> None:
    """Mark a game with its fault and stop its clock. Its position, history and orders stay."""
    with database.writing() as db:
        if (game := rooms.lock_game(db, game_id)) is None:
            return
        game.halted, game.halt_cause, game.lease = fault.reason, fault.cause, 0
        rooms.apply_changes(game)
    log.error(
        "game halted", game=game_id, reason=fault.reason, cause=fault.cause, exception=fault.trace
    )
