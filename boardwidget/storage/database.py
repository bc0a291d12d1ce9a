"""What every database promises: one writer at a time, and news of the others."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event

import sqlalchemy as sa

from .errors import StorageError

_about = sa.Table(
    "boardwidget",
    sa.MetaData(),
    sa.Column("format", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("identity", sa.Text, nullable=False),
)

Migrations = Mapping[int, Callable[[sa.Connection], None]]  # from each version to the next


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
        self,
        tables: sa.MetaData,
        format: str,
        version: int,
        *,
        writable: bool = False,
        migrations: Migrations | None = None,
    ) -> str:
        """Create the tables, or bring them to `version`. Returns the database's random identity.

        With `writable`, a database that is read-only or lacks a table is refused now, not later.
        """
        migrations = migrations or {}

        def look(connection: sa.Connection) -> tuple[int, str]:
            """The version and the identity, or 0 and a new one if the tables are yet to be made."""
            query = sa.select(_about.c.version, _about.c.identity).filter_by(format=format)
            row = (
                sa.inspect(connection).has_table(_about.name) and connection.execute(query).first()
            )
            if row and row.version != version and row.version not in migrations:
                raise StorageError(
                    f"{self.name} has schema version {row.version}, and this boardwidget reads "
                    f"version {version}. Upgrade boardwidget.",
                    "schema",
                )
            return (row.version, row.identity) if row else (0, secrets.token_hex(16))

        try:
            with self.transaction(write=False) as connection:
                self._require_unicode(connection)
                found, identity = look(connection)
            if writable or found != version:
                with self.transaction(write=True) as connection:
                    found, identity = look(connection)  # another process may have come first
                    if not found:
                        _about.create(connection, checkfirst=True)
                        tables.create_all(connection, checkfirst=False)
                    for each in range(found or version, version):
                        migrations[each](connection)
                    for table in tables.sorted_tables:
                        connection.execute(table.select().limit(0))
                    connection.execute(_about.delete().filter_by(format=format))
                    connection.execute(_about.insert().values((format, version, identity)))
        except StorageError as error:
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

    def _require_unicode(self, connection: sa.Connection) -> None:  # noqa: B027 (most have no check)
        """Raise a StorageError if this database cannot hold every text."""

    @abstractmethod
    def _begin(self, connection: sa.Connection, write: bool) -> None: ...

    @abstractmethod
    def _diagnose(self, error: BaseException | None) -> tuple[str, str]:
        """A StorageError's code, and its cause with the way out."""
