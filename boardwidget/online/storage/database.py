"""SQLite and PostgreSQL behind one promise: one writer at a time, and news of the others."""

import secrets
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Event

import sqlalchemy as sa
from filelock import FileLock

from ..errors import OnlineError

POLL = 0.02  # seconds between looks at a SQLite file, which cannot call back

_about = sa.Table(
    "boardwidget",
    sa.MetaData(),
    sa.Column("format", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("identity", sa.Text, nullable=False),
)


class StorageError(OnlineError):
    """With the code "disk-full", nothing was written. With "unavailable", nobody knows."""


class Database(ABC):
    def __init__(self, engine: sa.Engine, name: str) -> None:
        self._engine, self.name = engine, name

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[sa.Connection]:
        """Commits at the end. Writers take turns, so ids grow in the order of their commits."""
        try:
            with self._engine.begin() as connection:
                self._begin(connection, write)
                yield connection
        except sa.exc.DBAPIError as error:
            if self._is_full(error.orig):
                raise StorageError(
                    "The disk is full or cannot be written to, so that was not saved. Nothing is "
                    "lost: try again once there is space.",
                    "disk-full",
                ) from error
            text = "The database is not answering. Try again in a moment."
            raise StorageError(text, "unavailable") from error

    def prepare(self, tables: sa.MetaData, format: str, version: int) -> str:
        """Create the tables or check their version. Returns the database's random identity."""
        try:
            with self.transaction(write=True) as connection:
                _about.create(connection, checkfirst=True)
                about = connection.execute(_about.select().filter_by(format=format)).first()
                if about is None:
                    tables.create_all(connection, checkfirst=False)
                    identity = secrets.token_hex(16)
                    connection.execute(_about.insert().values((format, version, identity)))
                    return identity
        except StorageError as error:
            self.close()
            reason = str(getattr(error.__cause__, "orig", error)).strip()
            code = "disk-full" if error.code == "disk-full" else "unreachable"
            raise OnlineError(f"Cannot open {self.name}: {reason}", code) from None
        if about.version != version:
            self.close()
            raise OnlineError(
                f"{self.name} has schema version {about.version}, and this boardwidget reads "
                f"version {version}. Upgrade boardwidget.",
                "schema",
            )
        return str(about.identity)

    def close(self) -> None:
        self._engine.dispose()

    @abstractmethod
    def watch(self, wake: Callable[[], None], stop: Event) -> None:
        """Until `stop`, call `wake` when someone else may have written."""

    @abstractmethod
    def _begin(self, connection: sa.Connection, write: bool) -> None: ...

    @abstractmethod
    def _is_full(self, error: BaseException | None) -> bool: ...


class Sqlite(Database):
    """Unless it is `durable`, a power cut may take the last commits, though a crash cannot."""

    def __init__(self, path: Path, *, durable: bool = True) -> None:
        if not path.parent.is_dir():
            raise OnlineError(f"There is no folder {path.parent} for the database.")
        self._path, self._durable = path, durable
        url = sa.URL.create("sqlite", database=str(path))
        super().__init__(sa.create_engine(url, creator=self._connect), str(path))

    def prepare(self, tables: sa.MetaData, format: str, version: int) -> str:
        with FileLock(f"{self._path}.lock"):  # SQLite does not wait its turn to switch to WAL
            return super().prepare(tables, format, version)

    def watch(self, wake: Callable[[], None], stop: Event) -> None:
        seen = None
        while not stop.wait(POLL):
            with suppress(sqlite3.Error), closing(self._connect()) as connection:
                while not stop.is_set():
                    if (version := connection.execute("PRAGMA data_version").fetchone()) != seen:
                        seen = version
                        wake()
                    time.sleep(POLL)  # half the cost of waiting on the event

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            connection.execute(f"PRAGMA synchronous={'FULL' if self._durable else 'NORMAL'}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _begin(self, connection: sa.Connection, write: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    def _is_full(self, error: BaseException | None) -> bool:
        unwritable = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_READONLY")
        return getattr(error, "sqlite_errorname", None) in unwritable


class Postgres(Database):
    def __init__(self, url: sa.URL) -> None:
        if not find_spec("psycopg"):
            raise OnlineError(
                "PostgreSQL needs the postgres extra. Install it with: "
                'python -m pip install "psycopg[binary]>=3.2.3"'
            )
        self._sender = secrets.token_hex(8)
        patience = {"connect_timeout": "3", "keepalives_idle": "10", "tcp_user_timeout": "15000"}
        url = url.set(drivername="postgresql+psycopg", query=patience | dict(url.query))
        engine = sa.create_engine(url, hide_parameters=True)
        super().__init__(engine, url.set(drivername="postgresql", query={}).render_as_string())

    def watch(self, wake: Callable[[], None], stop: Event) -> None:
        import psycopg

        _, parameters = self._engine.dialect.create_connect_args(self._engine.url)
        while not stop.is_set():
            with suppress(psycopg.Error), psycopg.connect(**parameters, autocommit=True) as line:
                line.execute("LISTEN boardwidget")
                wake()  # for what was written while nobody listened
                while not stop.is_set():
                    for notice in line.notifies(timeout=0.25):
                        if notice.payload != self._sender:
                            wake()
            stop.wait(0.25)

    def _begin(self, connection: sa.Connection, write: bool) -> None:
        if write:  # the time-out keeps a frozen relay from holding up the others
            connection.exec_driver_sql(
                "SELECT set_config('idle_in_transaction_session_timeout', '10s', true),"
                " pg_advisory_xact_lock(hashtext('boardwidget')), pg_notify('boardwidget', %s)",
                (self._sender,),
            )

    def _is_full(self, error: BaseException | None) -> bool:
        return getattr(error, "sqlstate", None) in ("53100", "25006")  # or read-only


def connect(target: str | Path) -> Database:
    """The database at a URL, or in a SQLite file."""
    if isinstance(target, str) and "://" in target:
        try:
            url = sa.make_url(target.strip())
        except (sa.exc.ArgumentError, ValueError):
            url = sa.URL.create("unreadable")
        kind = url.get_backend_name().lower()
        if kind in ("postgresql", "postgres"):
            return Postgres(url)
        if kind != "sqlite" or not url.database:
            raise OnlineError("The database is a SQLite file, or postgresql://USER@HOST/NAME.")
        target = url.database
    return Sqlite(Path(target).expanduser().resolve())
