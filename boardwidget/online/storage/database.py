"""What every database promises: one writer at a time, and news of the others."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

import sqlalchemy as sa

from ..errors import OnlineError
from .errors import StorageError

_about = sa.Table(
    "boardwidget",
    sa.MetaData(),
    sa.Column("format", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("identity", sa.Text, nullable=False),
)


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
        except (sa.exc.IntegrityError, sa.exc.DataError):
            raise  # the statement is at fault, not the database
        except sa.exc.DBAPIError as error:
            code, reason = self._diagnose(error.orig)
            text = f"Cannot {'write to' if write else 'read'} {self.name}: {reason}"
            raise StorageError(text, code) from error

    def prepare(
        self, tables: sa.MetaData, format: str, version: int, *, writable: bool = False
    ) -> str:
        """Create the tables or check their version. Returns the database's random identity.

        With `writable`, a database that is read-only or lacks a table is refused now, not later.
        """
        try:
            with self.transaction(write=False) as connection:
                self._require_fit(connection)
                identity = self._identity(connection, format, version)
            if writable or not identity:
                with self.transaction(write=True) as connection:
                    identity = self._create(connection, tables, format, version)
        except OnlineError as error:
            self.close()
            if not isinstance(error.__cause__, sa.exc.DBAPIError):
                raise
            code, reason = self._diagnose(error.__cause__.orig)
            code = "unreachable" if code == "unavailable" else code
            raise StorageError(f"Cannot open {self.name}: {reason}", code) from None
        return identity

    def close(self) -> None:
        self._engine.dispose()

    @abstractmethod
    def watch(self, wake: Callable[[], None], stop: Event) -> None:
        """Until `stop`, call `wake` when someone else may have written."""

    def _identity(self, connection: sa.Connection, format: str, version: int) -> str | None:
        if not sa.inspect(connection).has_table(_about.name):
            return None
        about = connection.execute(_about.select().filter_by(format=format)).first()
        if about and about.version != version:
            raise OnlineError(
                f"{self.name} has schema version {about.version}, and this boardwidget reads "
                f"version {version}. Upgrade boardwidget.",
                "schema",
            )
        return str(about.identity) if about else None

    def _create(
        self, connection: sa.Connection, tables: sa.MetaData, format: str, version: int
    ) -> str:
        if identity := self._identity(connection, format, version):
            for table in tables.sorted_tables:
                connection.execute(table.select().limit(0))
            connection.execute(_about.delete().filter_by(format=format))  # so as to really write
        else:
            identity = secrets.token_hex(16)
            _about.create(connection, checkfirst=True)
            tables.create_all(connection, checkfirst=False)
        connection.execute(_about.insert().values((format, version, identity)))
        return identity

    def _require_fit(self, connection: sa.Connection) -> None:  # noqa: B027 (most have no check)
        """Raise an OnlineError if this database cannot hold every text."""

    @abstractmethod
    def _begin(self, connection: sa.Connection, write: bool) -> None: ...

    @abstractmethod
    def _diagnose(self, error: BaseException | None) -> tuple[str, str]:
        """A StorageError's code, and its cause with the way out."""
