"""The error that online play raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..home import explain

# With one of these, the request may or may not have been carried out: send it again.
_TRANSIENT = ("unreachable", "unavailable", "flood")


class OnlineError(ValueError):
    """Something that online play refused or could not do. The message says what to do about it.

    Args:
        message: What went wrong, and what to do.
        code: The cause, for programs. docs/relay.md lists the codes.
        sides: The sides to choose from, when a join must name one.

    >>> try:
    ...     bw.join("four")
    ... except bw.OnlineError as error:
    ...     print(error.code)
    invalid
    """

    def __init__(self, message: str, code: str = "invalid", sides: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.sides = sides

    @property
    def transient(self) -> bool:
        return self.code in _TRANSIENT


@contextmanager
def using_storage() -> Iterator[None]:
    """Raise a failure of a file or a database as an OnlineError, with the same code."""
    try:
        yield
    except OnlineError:
        raise
    except OSError as error:
        raise OnlineError(explain(error), "disk-full") from None
    except ValueError as error:
        raise OnlineError(str(error), getattr(error, "code", "damaged")) from None
