"""Which database a URL or a path means."""

from pathlib import Path

import sqlalchemy as sa

from .database import Database
from .errors import StorageError
from .postgres import Postgres
from .sqlite import Sqlite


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
            raise StorageError("The database is a SQLite file, or postgresql://USER@HOST/NAME.")
        target = url.database
    return Sqlite(Path(target).expanduser().resolve())
