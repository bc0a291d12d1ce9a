"""Show that no player is ever left with only moves that push the opponent into a line.

So best play ends on a move of the winner's, and the distance to a win is odd for the side to
move. The proof search counts on that when it calls a distance exact.

For every way to place up to seven of the opponent's pieces, this counts the squares on which a
move might line them up, whichever of the pushes are blocked. There are always more empty squares.
"""

import sys

import numpy as np

from boardwidget.rules import grid

SIZE, MOST = 6, 7
BIT = grid.bits(SIZE)


def has_line(pieces):
    return sum(pieces & pieces >> step & pieces << step for step in grid.shifts(SIZE)) != 0


def might_line_up(pieces, square):
    """Generously: each pushed piece counts both where it was and where it lands."""
    reached = pieces.copy()
    for direction in grid.DIRECTIONS:
        if behind := grid.step(square, direction, SIZE, 2):
            reached |= (pieces & BIT[grid.step(square, direction, SIZE)] != 0) * BIT[behind]
    return has_line(reached) & (pieces & BIT[square] == 0)


def main():
    placings = np.zeros(1, np.int64)
    for count in range(1, MOST + 1):
        placings = np.concatenate([placings[placings < bit] | bit for bit in BIT.values()])
        placings = placings[~has_line(placings)]
        parts = np.array_split(placings, 1 + len(placings) // 20_000)
        losing = max(sum(might_line_up(part, square) for square in BIT).max() for part in parts)
        empty = SIZE**2 - count - MOST
        print(f"{len(placings):,} ways to place {count}: at most {losing} of {empty} moves lose")
        if losing >= empty:
            sys.exit("That does not show it.")


if __name__ == "__main__":
    main()
