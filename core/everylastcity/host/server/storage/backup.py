"""Backup and restore. A backup is always an SQLite file, even for a PostgreSQL server."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import JSON, Connection, MetaData, func, insert, select, table
from sqlalchemy.exc import DBAPIError

from everylastcity.host.cli_helpers import CommandError, check_writable
from everylastcity.host.server.storage.database import Database, cause_of, revision_of, url_of
from everylastcity.host.server.storage.file_permissions import SIDE_FILE_SUFFIXES, side_file

_ROWS_AT_ONCE = 50
#: Rows of this table can be very large, so they are copied one at a time.
_LARGE_ROWS = "saves"
_VERSION_TABLE = "alembic_version"


def back_up(location: str, file: Path) -> int:
    """Copy a consistent snapshot of a database to `file`, and return its number of games.

    The database may be in use. It is not migrated, since an older release may still be serving it.
    """
    check_new_file(file)
    url = url_of(location)
    with (
        as_command_error(f"cannot back up {url.database} to {file}"),
        closing(open_unchanged(location)) as source,
        source.reading() as old,
        TemporaryDirectory(dir=file.parent) as folder,
    ):
        if not (revision := revision_of(old.connection())):
            raise CommandError(f"{url.database} is not a server's database")
        partial = Path(folder, "backup")
        target = Database(str(partial), name=str(file), revision=revision, single_file=True)
        with closing(target), target.writing() as new:
            games = _copy(old.connection(), new.connection())
        partial.replace(file)
    return games


def restore(file: Path, location: str) -> int:
    """Restore into a database that has no accounts, and return the number of games.

    `file` is a backup, or the SQLite database of a server that is running or has crashed.
    """
    failure = f"cannot restore {file} to {url_of(location).database}"
    with as_command_error(failure), TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        with as_command_error(f"cannot read {file}"):
            _take_snapshot(file, copy)
            _check_snapshot(copy, file)
        with (
            closing(Database(str(copy), name=str(file))) as source,
            closing(Database(location)) as target,
            source.reading() as old,
            target.writing() as new,
        ):
            if _count(new.connection(), "accounts"):
                raise CommandError("that database is in use; restore into a new one")
            return _copy(old.connection(), new.connection())


def check_new_file(file: Path) -> None:
    """Raise `CommandError` unless a backup can be written to `file` without replacing anything."""
    check_writable(file)
    for each in (file, *(side_file(file, ending) for ending in SIDE_FILE_SUFFIXES)):
        if each.exists():
            raise CommandError(f"{each} exists; a backup never replaces a file")


def open_unchanged(location: str) -> Database:
    """Open a database without creating or migrating it. Raises `CommandError`."""
    url = url_of(location)
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise CommandError(f"there is no database at {url.database}")
    return Database(location, revision=None)


@contextmanager
def as_command_error(failure: str) -> Iterator[None]:
    """Turn an error of a file or a database into a `CommandError` that starts with `failure`."""
    try:
        yield
    except OSError as error:
        raise CommandError(f"{failure}: {error.strerror or error}") from None
    except (DBAPIError, sqlite3.Error) as error:
        raise CommandError(f"{failure}: {cause_of(error)}") from None
    except (ValueError, TypeError):
        raise CommandError(f"{failure}: one of its rows is damaged") from None


def _take_snapshot(file: Path, copy: Path) -> None:
    """Copy a database with its write-ahead log, which has the latest transactions."""
    if side_file(file, "-shm").exists():
        # A server may have the file open, and then only SQLite can read a consistent snapshot.
        source = sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)
        with closing(source), closing(sqlite3.connect(copy)) as target:
            source.backup(target)
        return
    shutil.copyfile(file, copy)
    for ending in SIDE_FILE_SUFFIXES:
        if side_file(file, ending).exists():
            shutil.copyfile(side_file(file, ending), side_file(copy, ending))


def _check_snapshot(copy: Path, file: Path) -> None:
    with closing(sqlite3.connect(copy)) as connection:
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise CommandError(f"cannot read {file}: it is damaged")
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not tables >= {_VERSION_TABLE, "accounts", "games"}:
        raise CommandError(f"{file} is not a backup of a server")


def _copy(old: Connection, new: Connection) -> int:
    """Copy every row between two databases of one revision, and return the number of games."""
    schema = MetaData()
    schema.reflect(new, only=lambda name, _: name != _VERSION_TABLE)
    for each in schema.sorted_tables:
        for field in each.columns:
            if isinstance(field.type, JSON):
                field.type = JSON(none_as_null=True)
        new.execute(each.delete())
        at_once = 1 if each.name == _LARGE_ROWS else _ROWS_AT_ONCE
        rows = old.execute(select(each), execution_options={"yield_per": at_once})
        for some in rows.mappings().partitions():
            new.execute(insert(each), [dict(row) for row in some])
    return _count(new, "games")


def _count(connection: Connection, name: str) -> int:
    return connection.scalar(select(func.count()).select_from(table(name))) or 0
