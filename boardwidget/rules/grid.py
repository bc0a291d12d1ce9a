"""Square names and geometry. As in chess, a1 is bottom left."""

from collections.abc import Iterable
from functools import cache, lru_cache
from string import ascii_lowercase

from ..draw.position import Size as Size
from ..draw.position import coordinates as coordinates
from ..draw.position import dimensions as dimensions
from ..draw.position import name as name

DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


@cache
def squares(size: Size) -> tuple[str, ...]:
    """Every square, file by file: a1, a2, ..., b1, ..."""
    files, ranks = dimensions(size)
    return tuple(name(file, rank) for file in range(files) for rank in range(ranks))


def step(square: str, direction: tuple[int, int], size: Size, times: int = 1) -> str | None:
    """The square that lies `times` steps away, or None off the board."""
    (file, rank), (files, ranks) = coordinates(square), dimensions(size)
    file, rank = file + direction[0] * times, rank + direction[1] * times
    return name(file, rank) if 0 <= file < files and 0 <= rank < ranks else None


@cache
def lines(size: Size) -> tuple[tuple[str, str, str], ...]:
    """Every run of three adjacent squares."""
    return tuple(
        (first, second, third)
        for first in squares(size)
        for direction in DIRECTIONS[:4]
        if (second := step(first, direction, size)) and (third := step(first, direction, size, 2))
    )


@cache
def symmetries(size: Size) -> tuple[dict[str, str], ...]:
    """Where each square goes under the board's turns and reflections, the identity first.

    A square board has eight and an oblong one four. A game's rules may respect fewer.
    """
    files, ranks = dimensions(size)

    def images(file: int, rank: int) -> list[str]:
        flips = [(x, y) for x in (file, files - 1 - file) for y in (rank, ranks - 1 - rank)]
        return [name(x, y) for x, y in flips] + [name(y, x) for x, y in flips if files == ranks]

    moved = {square: images(*coordinates(square)) for square in squares(size)}
    return tuple({each: moved[each][index] for each in moved} for index in range(len(moved["a1"])))


# A bitboard is a set of squares as an integer. A spare bit after each file keeps a shifted line
# from wrapping round the edge.


def shifts(size: Size) -> tuple[int, int, int, int]:
    """The left shifts that move a bitboard up, right, down and right, and up and right."""
    file = dimensions(size)[1] + 1
    return 1, file, file - 1, file + 1


@cache
def bits(size: Size) -> dict[str, int]:
    """The bitboard of each square."""
    places = {square: coordinates(square) for square in squares(size)}
    return {square: 1 << (file * shifts(size)[1] + rank) for square, (file, rank) in places.items()}


def mask(size: Size, files: str = ascii_lowercase, ranks: Iterable[int] = range(1, 27)) -> int:
    """The bitboard of the squares that lie on those files and ranks: by default, of them all."""
    return sum(bits(size).get(f"{file}{rank}", 0) for rank in ranks for file in files)


@lru_cache(maxsize=4096)
def names(bitboard: int, size: Size) -> tuple[str, ...]:
    """The squares of a bitboard, file by file."""
    square, found = _squares_by_bit(size), []
    while bitboard:
        lowest = bitboard & -bitboard
        found.append(square[lowest])
        bitboard ^= lowest
    return tuple(found)


@cache
def _squares_by_bit(size: Size) -> dict[int, str]:
    return {bit: square for square, bit in bits(size).items()}
