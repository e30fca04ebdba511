"""Reads a server's games for the command line. The database may be in use, and is not changed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select
from sqlalchemy.orm import Session

from everylastcity.host.cli_helpers import CommandError
from everylastcity.host.server.storage import stored_game_archive
from everylastcity.host.server.storage.backup import (
    as_command_error,
    check_new_file,
    open_unchanged,
)
from everylastcity.host.server.storage.database import newest_revision, revision_of, url_of
from everylastcity.host.server.storage.file_permissions import create_private
from everylastcity.host.server.storage.tables import GameRow


def halted_game_lines(location: str) -> list[str]:
    """Return a line for each halted game, with its id and the cause. Raises `CommandError`."""
    with _reading(location, f"cannot read {url_of(location).database}") as db:
        games = db.scalars(select(GameRow).where(GameRow.halted.is_not(None)).order_by(GameRow.id))
        return [
            f'{game.id}  "{game.name}", turn {game.turn}, {game.halted}: {game.halt_cause}'
            for game in games
        ]


def export_game(location: str, game_id: str, file: Path) -> None:
    """Write one game's rows to a new ZIP file that only its owner can read."""
    check_new_file(file)
    with (
        _reading(location, f"cannot export {game_id} to {file}") as db,
        TemporaryDirectory(dir=file.parent) as folder,
    ):
        if (game := db.get(GameRow, game_id)) is None:
            raise CommandError(f"{url_of(location).database} has no game with the id {game_id}")
        partial = Path(folder, "game")
        create_private(partial)
        with partial.open("wb") as output:
            stored_game_archive.write_whole_game(db, game, output)
        partial.replace(file)


@contextmanager
def _reading(location: str, failure: str) -> Iterator[Session]:
    with (
        as_command_error(failure),
        closing(open_unchanged(location)) as source,
        source.reading() as db,
    ):
        if revision_of(db.connection()) != newest_revision():
            name = url_of(location).database
            raise CommandError(f"this release's server has not yet been started on {name}")
        yield db
