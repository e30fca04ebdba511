"""Backups. One is an SQLite file, whichever database it is from or for."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, insert, select

from everylastcity.host.arguments import CommandError, check_writable
from everylastcity.host.server.database import Database, url_of
from everylastcity.host.server.models import Account, Base, Game, Setting

_ROWS_AT_ONCE = 50


def back_up(place: str, file: Path) -> int:
    """Copy one moment of a database, which may be in use, and return its number of games."""
    check_writable(file)
    url = url_of(place)
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise CommandError(f"there is no database at {url.database}")
    if file.exists():
        raise CommandError(f"{file} exists; a backup never replaces a file")
    try:
        with closing(Database(place)) as source, TemporaryDirectory(dir=file.parent) as folder:
            partial = Path(folder, "backup")
            with closing(Database(str(partial))) as target:
                games = _copy(source, target)
            partial.chmod(0o600)
            partial.replace(file)
    except OSError as error:
        raise CommandError(f"cannot write {file}: {error.strerror}") from None
    return games


def restore(file: Path, place: str) -> int:
    """Fill a database that has no accounts from a backup, and return its number of games."""
    with TemporaryDirectory() as folder:
        try:
            copy = Path(shutil.copyfile(file, Path(folder, file.name)))
        except OSError as error:
            raise CommandError(f"cannot read {file}: {error.strerror}") from None
        try:
            source = Database(str(copy))
        except CommandError as error:
            raise CommandError(str(error).replace(str(copy), str(file))) from None
        with closing(source):
            with source.reading() as db:
                if not db.scalar(select(func.count()).select_from(Setting)):
                    raise CommandError(f"{file} is not a backup of a server")
            with closing(Database(place)) as target:
                return _copy(source, target)


def _copy(source: Database, target: Database) -> int:
    with source.reading() as old, target.writing() as new:
        if new.scalar(select(Account.id).limit(1)):
            raise CommandError("that database is in use; restore into a new one")
        for table in Base.metadata.sorted_tables:
            new.execute(table.delete())
            rows = old.execute(select(table), execution_options={"yield_per": _ROWS_AT_ONCE})
            for some in rows.mappings().partitions():
                new.execute(insert(table), [dict(row) for row in some])
        return new.scalar(select(func.count()).select_from(Game)) or 0
