"""Opens SQLite or PostgreSQL, brings it up to date, and gives transactions on it."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from threading import Lock
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError as MigrationError
from sqlalchemy import URL, Connection, Engine, Executable, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from everylastcity.host.arguments import CommandError

_MIGRATIONS = Path(__file__).with_name("migrations")
#: As many as there can be threads that want one.
_CONNECTIONS = {"sqlite": 50, "postgresql": 20}
_PRAGMAS = "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"
_MIGRATION_LOCK = 0xE1C


def url_of(place: str) -> URL:
    """The database at a URL, or in a file. Raises `CommandError`."""
    if "://" not in place:
        return URL.create("sqlite", database=place)
    try:
        url = make_url(place)
    except (ArgumentError, ValueError):
        raise CommandError("the database's URL cannot be read") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise CommandError(f"the database must be sqlite or postgresql, not {url.drivername}")
    return url


class Database:
    """A server's database. Raises `CommandError` if it cannot be opened."""

    def __init__(self, place: str) -> None:
        url = url_of(place)
        self._sqlite = url.get_backend_name() == "sqlite"
        if self._sqlite and url.database in (None, "", ":memory:"):
            raise CommandError("an SQLite database must be a file")
        self.engine = _engine(url)
        self._writer = self.engine.execution_options(writing=True)
        steady = {} if self._sqlite else {"isolation_level": "REPEATABLE READ"}
        self._reader = self.engine.execution_options(**steady)
        alone: dict[str, Any] = (
            {"glancing": True} if self._sqlite else {"isolation_level": "AUTOCOMMIT"}
        )
        self._glancer = self.engine.execution_options(**alone)
        # SQLite has one writer, and makes the others sleep and try again. A queue is quicker.
        self._queue: AbstractContextManager[object] = Lock() if self._sqlite else nullcontext()
        try:
            self._migrate()
        except DBAPIError as error:
            cause = str(error.orig).strip().splitlines()[0]
            raise CommandError(f"cannot open {url.database}: {cause}") from None
        except MigrationError:
            raise CommandError(f"{url.database} was made by a newer release") from None

    def reading(self) -> Session:
        """A transaction that sees one moment of the database."""
        return Session(self._reader, expire_on_commit=False)

    def row(self, query: Executable, **parameters: object) -> Any:
        """The first row of a query, or None. It costs a fraction of what a transaction does."""
        with self._glancer.connect() as connection:
            return connection.execute(query, parameters).first()

    def rows(self, query: Executable, **parameters: object) -> Sequence[Any]:
        """All of them."""
        with self._glancer.connect() as connection:
            return connection.execute(query, parameters).all()

    def change(self, statement: Executable, **parameters: object) -> int:
        """Have one statement on the disk, as cheaply, and count the rows that it has changed."""
        with self._queue, self._glancer.connect() as connection:
            return connection.execute(statement, parameters).rowcount

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """A transaction that is on the disk once its block has ended."""
        with self._queue, Session(self._writer, expire_on_commit=False) as db, db.begin():
            yield db

    def close(self) -> None:
        """Drop its connections."""
        self.engine.dispose()

    def _migrate(self) -> None:
        with self._writer.begin() as connection:
            if not self._sqlite:
                connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _engine(url: URL) -> Engine:
    backend = url.get_backend_name()
    # Parameters hold players' names and orders, which have no place in a log.
    options = {"pool_size": _CONNECTIONS[backend], "max_overflow": 0, "hide_parameters": True}
    if backend != "sqlite":
        return create_engine(url, **options)
    engine = create_engine(url, connect_args={"timeout": 30, "isolation_level": None}, **options)

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        if not options.get("glancing"):
            connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writing") else "BEGIN")

    return engine
