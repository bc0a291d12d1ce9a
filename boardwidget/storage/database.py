"""What every database promises: one writer at a time, and news of the others."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple

import sqlalchemy as sa

from ..online.errors import OnlineError
from .errors import StorageError

_about = sa.Table(
    "boardwidget",
    sa.MetaData(),
    sa.Column("format", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("identity", sa.Text, nullable=False),
)

Migrations = Mapping[int, Callable[[sa.Connection], None]]  # from each version to the next


class _Schema(NamedTuple):
    tables: sa.MetaData
    format: str
    version: int
    migrations: Migrations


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
        schema = _Schema(tables, format, version, migrations or {})
        try:
            with self.transaction(write=False) as connection:
                self._require_fit(connection)
                found, identity = self._about(connection, schema)
            if writable or found != version:
                with self.transaction(write=True) as connection:
                    identity = self._create_or_migrate(connection, schema)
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

    def _about(self, connection: sa.Connection, schema: _Schema) -> tuple[int, str]:
        """The version and the identity, or 0 and "" if the tables are yet to be made."""
        query = _about.select().filter_by(format=schema.format)
        about = sa.inspect(connection).has_table(_about.name) and connection.execute(query).first()
        if not about:
            return 0, ""
        if about.version != schema.version and about.version not in schema.migrations:
            raise OnlineError(
                f"{self.name} has schema version {about.version}, and this boardwidget reads "
                f"version {schema.version}. Upgrade boardwidget.",
                "schema",
            )
        return about.version, about.identity

    def _create_or_migrate(self, connection: sa.Connection, schema: _Schema) -> str:
        found, identity = self._about(connection, schema)  # another process may have come first
        if found:
            for version in range(found, schema.version):
                schema.migrations[version](connection)
            for table in schema.tables.sorted_tables:
                connection.execute(table.select().limit(0))
            connection.execute(_about.delete().filter_by(format=schema.format))
        else:
            identity = secrets.token_hex(16)
            _about.create(connection, checkfirst=True)
            schema.tables.create_all(connection, checkfirst=False)
        connection.execute(_about.insert().values((schema.format, schema.version, identity)))
        return identity

    def _require_fit(self, connection: sa.Connection) -> None:  # noqa: B027 (most have no check)
        """Raise an OnlineError if this database cannot hold every text."""

    @abstractmethod
    def _begin(self, connection: sa.Connection, write: bool) -> None: ...

    @abstractmethod
    def _diagnose(self, error: BaseException | None) -> tuple[str, str]:
        """A StorageError's code, and its cause with the way out."""
