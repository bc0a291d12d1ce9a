"""What can go wrong with a database or with the data folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..home import explain


class StorageError(ValueError):
    """With the code "disk-full" or "damaged", nothing was written. With "unavailable", it may be.

    "disk-full" stands for every reason that a disk cannot be written to.
    """

    def __init__(self, message: str, code: str = "invalid") -> None:
        super().__init__(message)
        self.code = code


@contextmanager
def using_files() -> Iterator[None]:
    """Turn an OSError into one that gives the file, the cause and the way out."""
    try:
        yield
    except OSError as error:
        raise StorageError(explain(error), "disk-full") from None
