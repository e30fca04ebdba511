"""Generates the position that `everylastcity bench` times, and writes it into the package.

Figures from two positions cannot be compared, and release 0.1.0 times the present one. So if it
fails to load because the ruleset has a new field, add that field to the file instead.
"""

from base64 import b64decode

from everylastcity.host.parse_ai_seat_names import seats_named
from everylastcity.host.speed_benchmark.game_positions import POSITION_FILE
from everylastcity.kernel.dataclass_serialization import to_terse
from everylastcity.protocol.game_setup import Setup
from everylastcity.safe_json.packed_json import pack
from everylastcity.session.session import Session, secret_from
from everylastcity.worker.benchmark_calls import BenchPosition
from tools.paths_and_subprocesses import PACKAGE

_SETUP = Setup("standard", "pangaea", 1, seats_named(["captain"] * 6), tracks=("verdict",))
_UNITS = 600


def write_position(session: Session) -> None:
    """Write a game's current position to the package's file."""
    game = session.game
    position = BenchPosition(
        game.setup, game.rules, game.world, game.state, tuple(session.memories)
    )
    (PACKAGE / "host" / "speed_benchmark" / POSITION_FILE).write_bytes(
        b64decode(pack(to_terse(position)))
    )


def main() -> None:
    """Play until the seats have enough units, then write the position."""
    session = Session.start(_SETUP, secret_from(_SETUP.seed))
    while sum(len(side.forces.units) for side in session.game.state.seats) < _UNITS:
        if session.outcome:
            raise SystemExit(f"the game ended before the seats had {_UNITS} units")
        session.play_ais()
    write_position(session)


if __name__ == "__main__":
    main()
