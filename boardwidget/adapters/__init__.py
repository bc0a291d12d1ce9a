"""The games inside other game-AI libraries, and their agents as players. Each is an extra."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(package: str) -> Iterator[None]:
    """Turn a failed import into the command that mends it.

    The command names the library itself, which works however boardwidget was installed.
    """
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This adapter needs {package}. Install it with: pip install {package}", name=error.name
        ) from error
