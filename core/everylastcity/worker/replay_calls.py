"""The worker calls that look back over the open game, or continue it from a past turn."""

from dataclasses import dataclass

from everylastcity.engine.world_map import World
from everylastcity.kernel.hex_grid import Tile
from everylastcity.modes.whole_game_mode_base import FogError
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.session.end_of_game_statistics import build_battle_report
from everylastcity.session.replay.past_positions import HistoryError
from everylastcity.session.replay.viewer import RecallResult
from everylastcity.session.turn_history import ChartFigures
from everylastcity.sim.state import BattleTally
from everylastcity.worker.common_message_types import EmptyMessage, OpenedGame, ViewUpdate
from everylastcity.worker.worker_state import CallGroup


@dataclass(frozen=True, slots=True)
class RecallRequest:
    """Asks for a past turn as the seat `viewer` saw it, or with None for every seat at once."""

    turn: int
    viewer: Seat | None


@dataclass(frozen=True, slots=True)
class BattleReportData:
    """What the player is shown once their game is over. `figures` go by turn, then by seat.

    The game is `reviewable` once no person plays on. `setup` has the terms that it began with.
    """

    figures: tuple[tuple[ChartFigures, ...], ...]
    tallies: tuple[BattleTally, ...]
    world: World
    cities: dict[Tile, KnownCity]
    reviewable: bool
    setup: Setup


@dataclass(frozen=True, slots=True)
class ForkRequest:
    """Asks for a new game that continues from after `turn` of the open one.

    With `alone`, the player takes that seat and the computer plays all the others.
    """

    turn: int
    alone: Seat | None = None


class ReplayCalls(CallGroup):
    """These need the whole game. For a game on a server, the page asks the server instead."""

    def recall(self, request: RecallRequest) -> RecallResult:
        """Return a past turn. While the player is in the game, only their own seat is allowed."""
        try:
            return RecallResult(self._worker.whole_game.recall(request.turn, request.viewer), None)
        except (FogError, HistoryError) as error:
            return RecallResult(None, str(error))

    def battle_report(self, _: EmptyMessage) -> BattleReportData:
        """Return the Battle report. Raises `PermissionError` while the player is still in."""
        mode = self._worker.whole_game
        if not mode.hides_nothing():
            raise PermissionError("the game is not over")
        tallies, cities = build_battle_report(mode.session)
        figures = tuple(record.figures for record in mode.session.history)
        game = mode.session.game
        return BattleReportData(figures, tallies, game.world, cities, mode.may_review(), game.setup)

    async def fork(self, request: ForkRequest) -> OpenedGame:
        """Start a new game from an earlier turn of the open game."""
        try:
            session = self._worker.whole_game.fork(request.turn)
        except HistoryError as error:
            return OpenedGame(None, str(error))
        if request.alone is not None:
            if not 0 <= request.alone < len(session.memories):
                raise ValueError(f"there is no seat {request.alone}")
            session.company = session.solo_company(request.alone)
        return await self._worker.open_session(session)

    def mark_as_shared_replay(self, _: EmptyMessage) -> ViewUpdate:
        """Note that the game was opened from a friend's replay link."""
        session = self._worker.whole_game.session
        session.company.watched_at = session.turn
        return self._worker.update()
