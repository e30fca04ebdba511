"""What a worker keeps between calls, and the base class for a group of calls."""

from io import BytesIO
from typing import TypeVar

from everylastcity.engine.mapgen.pipeline import Progress
from everylastcity.engine.world_map import World
from everylastcity.formats.links.game_link import GameLinkLoader
from everylastcity.formats.links.old_game_link import OldGameLinkLoader
from everylastcity.modes.by_link.opened_link_result import OpenedLinkResult
from everylastcity.modes.choose_mode import open_mode
from everylastcity.modes.mode_interface import Mode
from everylastcity.modes.turn_event_stream import EventListener
from everylastcity.modes.whole_game_mode_base import WholeGameMode
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.session.session import Session
from everylastcity.worker.common_message_types import OpenedGame, ViewUpdate
from everylastcity.worker.view_sync import ViewSync

M = TypeVar("M", bound=Mode)


class Worker:
    """The state of one worker: the open game, if any, and work that spans several calls."""

    def __init__(self) -> None:
        #: The page's callbacks, for a long call's progress and for a long turn's events.
        self.progress: Progress | None = None
        self.event_listener: EventListener | None = None
        #: The pieces of a save that have arrived so far.
        self.incoming_save = BytesIO()
        #: The link that is being replayed.
        self.link_loader: GameLinkLoader | OldGameLinkLoader | None = None
        #: The last map that was previewed, with the part of the Setup that decided it.
        self.previewed_map: tuple[object, World] | None = None
        self._game: tuple[Mode, ViewSync] | None = None

    @property
    def mode(self) -> Mode:
        """How the open game is played. Raises `RuntimeError` if no game is open."""
        return self._open_game()[0]

    @property
    def view_sync(self) -> ViewSync:
        """The View that the page was last sent. Raises `RuntimeError` if no game is open."""
        return self._open_game()[1]

    @property
    def whole_game(self) -> WholeGameMode:
        """The mode, for a call that needs the whole game to be on this device."""
        return self.mode_as(WholeGameMode)  # type: ignore[type-abstract]

    def mode_as(self, kind: type[M]) -> M:
        """Return the mode, for a call that only one `kind` has. Raises `RuntimeError` if not."""
        if not isinstance(mode := self.mode, kind):
            raise RuntimeError(f"this call needs a {kind.__name__}, not a {type(mode).__name__}")
        return mode

    def open(self, mode: Mode) -> OpenedGame:
        """Make `mode` the open game, and return its first View."""
        view = mode.view()
        self._game = mode, ViewSync(view)
        return OpenedGame(view, None, mode.seating())

    async def open_session(self, session: Session) -> OpenedGame:
        """Open a game that is on this device, in the mode that fits its players."""
        mode = open_mode(session, self.event_listener)
        await mode.catch_up()
        return self.open(mode)

    def change_mode(self, mode: Mode) -> None:
        """Play the open game in another mode. The page's next View is still a delta."""
        self._game = mode, self.view_sync

    def update(
        self, refusal: Refusal | None = None, receipt: OpenedLinkResult | None = None
    ) -> ViewUpdate:
        """Return what has changed since the page was last sent a View."""
        mode, view_sync = self._open_game()
        return ViewUpdate(view_sync.advance(mode.view()), mode.seating(), refusal, receipt)

    def _open_game(self) -> tuple[Mode, ViewSync]:
        if self._game is None:
            raise RuntimeError("no game is open")
        return self._game


class CallGroup:
    """Calls that use the worker's state. Each public method is a call: see `dispatch.py`."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
