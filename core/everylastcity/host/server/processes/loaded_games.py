"""The games that a worker process keeps in memory after a turn, so that it need not load them.

The database is still the only truth. A kept game is used only if the database has exactly the bytes
that were written from it, so it does not matter which process or server played the last turn.
"""

from everylastcity.host.server.storage.checkpoint import Checkpoint
from everylastcity.session.session import Session


class LoadedGames:
    """Keeps the latest games whose checkpoints have up to `max_bytes` of JSON in all."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes, self._size = max_bytes, 0
        self._games: dict[str, tuple[Checkpoint, Session]] = {}

    def take(self, game_id: str, stored: Checkpoint) -> Session | None:
        """Return the game if it is kept and equals `stored`.

        It is no longer kept afterwards, so a turn that fails leaves no half-played game here.
        """
        if game_id not in self._games:
            return None
        checkpoint, session = self._remove(game_id)
        return session if checkpoint == stored else None

    def keep(self, game_id: str, checkpoint: Checkpoint, session: Session) -> None:
        """Keep a game with the checkpoint that was written from it. `take` it first."""
        if checkpoint.unpacked_size > self._max_bytes:
            return
        del session.history[:-1]
        self._games[game_id] = checkpoint, session
        self._size += checkpoint.unpacked_size
        while self._size > self._max_bytes:
            self._remove(next(iter(self._games)))

    def _remove(self, game_id: str) -> tuple[Checkpoint, Session]:
        checkpoint, session = self._games.pop(game_id)
        self._size -= checkpoint.unpacked_size
        return checkpoint, session
