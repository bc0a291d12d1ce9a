"""Square names and geometry. As in chess, a1 is bottom left."""

from functools import cache

from ..draw.position import coordinates as coordinates
from ..draw.position import name as name

DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


@cache
def squares(size: int) -> tuple[str, ...]:
    """Every square, file by file: a1, a2, ..., b1, ..."""
    return tuple(name(file, rank) for file in range(size) for rank in range(size))


def step(square: str, direction: tuple[int, int], size: int, times: int = 1) -> str | None:
    """The square that lies `times` steps away, or None off the board."""
    file, rank = coordinates(square)
    file, rank = file + direction[0] * times, rank + direction[1] * times
    return name(file, rank) if 0 <= file < size and 0 <= rank < size else None


@cache
def lines(size: int) -> tuple[tuple[str, str, str], ...]:
    """Every run of three adjacent squares."""
    return tuple(
        (first, second, third)
        for first in squares(size)
        for direction in DIRECTIONS[:4]
        if (second := step(first, direction, size)) and (third := step(first, direction, size, 2))
    )


@cache
def symmetries(size: int) -> tuple[dict[str, str], ...]:
    """Where each square goes under the eight turns and reflections, the identity first."""

    def images(file: int, rank: int) -> list[str]:
        flips = [(x, y) for x in (file, size - 1 - file) for y in (rank, size - 1 - rank)]
        return [name(x, y) for x, y in flips] + [name(y, x) for x, y in flips]

    moved = {square: images(*coordinates(square)) for square in squares(size)}
    return tuple({square: moved[square][index] for square in moved} for index in range(8))
