"""Opens an SQLite or PostgreSQL database, migrates it, and provides transactions."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from queue import Empty, Full, LifoQueue
from threading import Lock
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    create_engine,
    delete,
    event,
    insert,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.orm import Session

from everylastcity.host.cli_helpers import CommandError
from everylastcity.host.server.storage.file_permissions import create_private, make_private
from everylastcity.host.server.storage.tables import SettingRow
from everylastcity.protocol.versions import RELEASE
from everylastcity.upgrades.releases import release_number

_MIGRATIONS = Path(__file__).parents[1] / "migrations"
#: The size of the connection pool: one for each thread that may need a connection.
_CONNECTIONS = {"sqlite": 50, "postgresql": 20}
#: How many of them stay out of the pool between single statements.
_READY_CONNECTIONS = 4
_PRAGMAS = "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"
#: The write-ahead log is truncated to this size, since a large save makes it grow.
_LOG_BYTES = 16 << 20
_MIGRATION_LOCK = 0xE1C
#: The setting that names the last release to have opened the database for writing.
_RELEASE_KEY = "release"
#: PostgreSQL's SQLSTATE prefixes for a lost connection, a read-only server, a full disk, a shutdown
#: and an I/O error.
_STORAGE_FAULTS = "08", "25006", "53", "57P", "58"


def url_of(location: str) -> URL:
    """Return the SQLAlchemy URL for a URL or a file path. Raises `CommandError`."""
    if "://" not in location:
        return URL.create("sqlite", database=location)
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise CommandError("the database's URL cannot be read") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise CommandError(f"the database must be sqlite or postgresql, not {url.drivername}")
    return url


def cause_of(error: Exception) -> str:
    """Return the first line of a database error, without the statement or its parameters."""
    said = str(error.orig if isinstance(error, DBAPIError) else error)
    return said.strip().partition("\n")[0]


def revision_of(connection: Connection) -> str | None:
    """Return a database's Alembic revision, or None if it has no server tables."""
    return MigrationContext.configure(connection).get_current_revision()


def newest_revision() -> str | None:
    """Return the Alembic revision that this release's tables have."""
    return ScriptDirectory.from_config(_alembic_config()).get_current_head()


class Database:
    """A server's database. The constructor raises `CommandError` if it cannot be opened.

    It is migrated to `revision`, unless that is None. Error messages use `name`, if given. With
    `single_file`, an SQLite database has no write-ahead log.
    """

    def __init__(
        self,
        location: str,
        *,
        name: str | None = None,
        revision: str | None = "head",
        single_file: bool = False,
    ) -> None:
        url = url_of(location)
        self._name = name or url.database
        self._sqlite = url.get_backend_name() == "sqlite"
        if self._sqlite and url.database in (None, "", ":memory:"):
            raise CommandError("an SQLite database must be a file")
        self._file = Path(url.database or "") if self._sqlite else None
        if self._file:
            create_private(self._file)
        self.engine = _engine(url, "DELETE" if single_file else "WAL")
        #: How many statements have failed because the database was full, broken or unreachable.
        self.failures = 0
        event.listen(self.engine, "handle_error", self._note_failure)
        self._writer = self.engine.execution_options(writing=True)
        steady = {} if self._sqlite else {"isolation_level": "REPEATABLE READ"}
        self._reader = self.engine.execution_options(**steady)
        alone: dict[str, Any] = (
            {"glancing": True} if self._sqlite else {"isolation_level": "AUTOCOMMIT"}
        )
        self._autocommit = self.engine.execution_options(**alone)
        self._ready: LifoQueue[Connection] = LifoQueue(_READY_CONNECTIONS)
        # SQLite allows one writer, and makes the others sleep and retry. A lock is quicker.
        self._write_lock: AbstractContextManager[object] = Lock() if self._sqlite else nullcontext()
        try:
            self._prepare(revision)
        except CommandError:
            self.close()
            raise
        except DBAPIError as error:
            self.close()
            raise CommandError(f"cannot open {self._name}: {cause_of(error)}") from None

    def snapshot(self) -> AbstractContextManager[Connection]:
        """Return a read transaction that sees one snapshot of the database."""
        # It ends with a commit, since a rollback makes psycopg drop its prepared statements.
        return self._reader.begin()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Open a `snapshot` in which to load mapped objects."""
        with self.snapshot() as connection, Session(connection) as db:
            yield db

    def row(self, query: Executable, **parameters: object) -> Any:
        """Return the first row of a query, or None. This is much cheaper than a transaction."""
        with self._for_one_statement() as connection:
            return connection.execute(query, parameters).first()

    def rows(self, query: Executable, **parameters: object) -> Sequence[Any]:
        """Return all rows of a query, without a transaction."""
        with self._for_one_statement() as connection:
            return connection.execute(query, parameters).all()

    def change(self, statement: Executable, **parameters: object) -> int:
        """Run and commit one statement cheaply, and return the number of rows changed."""
        with self._write_lock, self._for_one_statement() as connection:
            return connection.execute(statement, parameters).rowcount

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Open a write transaction, which is on the disk once the block has ended."""
        with self._write_lock, Session(self._writer, expire_on_commit=False) as db, db.begin():
            yield db

    def close(self) -> None:
        """Close all connections."""
        self._close_ready()
        self.engine.dispose()

    def has_space(self, size: int) -> bool:
        """Return False if an SQLite file's disk has under `size` bytes free.

        For PostgreSQL the free space is unknown, and this returns True.
        """
        return not self._file or shutil.disk_usage(self._file.resolve().parent).free >= size

    @contextmanager
    def _for_one_statement(self) -> Iterator[Connection]:
        """Lend a connection that commits each statement.

        Taking one from the pool and returning it costs twice as much as a simple query.
        """
        try:
            connection = self._ready.get_nowait()
        except Empty:
            connection = self._autocommit.connect()
        try:
            yield connection
        except BaseException:
            connection.close()
            raise
        try:
            self._ready.put_nowait(connection)
        except Full:
            connection.close()

    def _close_ready(self) -> None:
        with suppress(Empty):
            while True:
                self._ready.get_nowait().invalidate()

    def _note_failure(self, context: ExceptionContext) -> None:
        if context.is_disconnect:
            # The others are probably lost too. The pool replaces those that it holds.
            self._close_ready()
        if code := getattr(context.original_exception, "sqlstate", None):
            self.failures += code.startswith(_STORAGE_FAULTS)
        else:
            self.failures += isinstance(context.sqlalchemy_exception, OperationalError)

    def _prepare(self, revision: str | None) -> None:
        config = _alembic_config()
        with self._reader.begin() as connection:
            self._refuse_if_newer(connection, config)
        if revision is None:
            return
        if self._file:
            make_private(self._file)
        with self._writer.begin() as connection:
            if not self._sqlite:
                connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
            config.attributes["connection"] = connection
            command.upgrade(config, revision)
            if revision == "head" and _release_of(connection) != RELEASE:
                connection.execute(delete(SettingRow).filter_by(key=_RELEASE_KEY))
                connection.execute(insert(SettingRow).values(key=_RELEASE_KEY, value=RELEASE))

    def _refuse_if_newer(self, connection: Connection, config: Config) -> None:
        """A newer release may have changed the games in the tables without changing the tables."""
        known = [each.revision for each in ScriptDirectory.from_config(config).walk_revisions()]
        revision = revision_of(connection)
        release = _release_of(connection) if revision else None
        is_newer = release is not None and release_number(release) > release_number(RELEASE)
        if is_newer or revision not in (None, *known):
            which = f" ({release})" if is_newer else ""
            raise CommandError(
                f"{self._name} was made by a newer release{which}, and this is {RELEASE}; "
                "install that release, or restore a backup from before it"
            )


def _alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


def _release_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table(SettingRow.__tablename__):
        return None
    return connection.scalar(select(SettingRow.value).filter_by(key=_RELEASE_KEY))


def _engine(url: URL, journal: str) -> Engine:
    backend = url.get_backend_name()
    # Parameters hold players' names and orders, which must not reach the log.
    options = {"pool_size": _CONNECTIONS[backend], "max_overflow": 0, "hide_parameters": True}
    # The connection that was used last has its statements prepared already.
    options["pool_use_lifo"] = True
    if backend != "sqlite":
        return create_engine(url, **options)
    engine = create_engine(url, connect_args={"timeout": 30, "isolation_level": None}, **options)

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        for pragma in (f"journal_mode={journal}", f"journal_size_limit={_LOG_BYTES}", *_PRAGMAS):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        if not options.get("glancing"):
            connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writing") else "BEGIN")

    return engine
