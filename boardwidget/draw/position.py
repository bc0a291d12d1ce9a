"""What there is to draw of a position. As in chess, a1 is bottom left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from .looks import Looks

Size = int | tuple[int, int]  # squares a side, or files and ranks


@dataclass(frozen=True, slots=True)
class Drawing:
    """A ring round `square`, with an optional `label`, or an arrow from it `to` another."""

    square: str
    to: str | None = None
    color: str = "green"
    label: str = ""


@dataclass(frozen=True, slots=True)
class Position:
    """A side is its index in `sides`."""

    size: tuple[int, int]
    sides: Sequence[str]
    looks: Looks
    pieces: Mapping[str, int]
    hands: Sequence[int | None]
    blinking: str | None
    winning: Sequence[str]
    status: str
    last: Sequence[str]  # the squares of the last move
    drawings: Sequence[Drawing]


def dimensions(size: Size) -> tuple[int, int]:
    """How many files and ranks a board has."""
    return size if isinstance(size, tuple) else (size, size)


def name(file: int, rank: int) -> str:
    return f"{ascii_lowercase[file]}{rank + 1}"


def coordinates(square: str) -> tuple[int, int]:
    """The file and rank of a square, counted from zero."""
    return ascii_lowercase.index(square[0]), int(square[1:]) - 1
