"""A database that several relays share."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from threading import Event

import sqlalchemy as sa

from .database import Database
from .errors import StorageError

_TIMEOUTS = {"connect_timeout": "3", "keepalives_idle": "10", "tcp_user_timeout": "15000"}


class Postgres(Database):
    def __init__(self, url: sa.URL) -> None:
        if not find_spec("psycopg"):
            raise StorageError(
                "PostgreSQL needs the postgres extra. Install it with: "
                'python -m pip install "psycopg[binary]>=3.2.3"'
            )
        self._sender = secrets.token_hex(8)
        query = {**_TIMEOUTS, **url.query, "client_encoding": "utf8"}
        url = url.set(drivername="postgresql+psycopg", query=query)
        engine = sa.create_engine(url, hide_parameters=True)
        super().__init__(engine, url.set(drivername="postgresql", query={}).render_as_string())

    def watch(self, wake: Callable[[], None], stop: Event) -> None:
        import psycopg

        _, parameters = self._engine.dialect.create_connect_args(self._engine.url)
        while not stop.is_set():
            with suppress(psycopg.Error), psycopg.connect(**parameters, autocommit=True) as link:
                link.execute("LISTEN boardwidget")
                wake()  # for what was written while nobody listened
                while not stop.is_set():
                    for notice in link.notifies(timeout=0.25):
                        if notice.payload != self._sender:
                            wake()
            stop.wait(0.25)

    def _require_unicode(self, connection: sa.Connection) -> None:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise StorageError(
                f"Cannot open {self.name}: its encoding is {encoding}, and players' names need "
                "UTF8. Make a database with `createdb --encoding=UTF8 --template=template0`, and "
                "move any rooms there with pg_dump.",
                "schema",
            )

    def _begin(self, connection: sa.Connection, write: bool) -> None:
        if write:  # the time-out keeps a frozen relay from holding up the others
            connection.exec_driver_sql(
                "SELECT set_config('idle_in_transaction_session_timeout', '10s', true),"
                " pg_advisory_xact_lock(hashtext('boardwidget')), pg_notify('boardwidget', %s)",
                (self._sender,),
            )

    def _diagnose(self, error: BaseException | None) -> tuple[str, str]:
        reason = str(error).strip().partition("\n")[0]
        match getattr(error, "sqlstate", None):
            case "53100":
                return "disk-full", "the disk is full. Try again once there is space."
            case "25006" | "42501":
                return "disk-full", f"{reason}. Connect to the primary, as a user who may write."
            case "XX001" | "XX002":
                return "damaged", f"it is damaged ({reason}). Restore it from a backup."
        return "unavailable", reason
