"""The move counter, which checks and times the bitboard rules."""

from typing import Any

from numba import int64, types

from .bitboard import BITS, SQUARES, has_line, has_won, play
from .compiler import kernel


@kernel(types.UniTuple(int64, 2)(int64, int64, int64))
def perft(own: int, other: int, depth: int) -> Any:
    """How many move sequences have this length, and how many of those end the game."""
    leaves = finished = 0
    if depth == 1:
        for square in range(SQUARES):  # no branches, so that it plays several moves at once
            mine, theirs = play(own, other, BITS[square])
            legal = (own | other) & BITS[square] == 0
            leaves += legal
            finished += legal & (has_won(mine) | has_line(theirs))
        return leaves, finished
    for square in range(SQUARES):
        mine, theirs = play(own, other, BITS[square])
        if not ((own | other) & BITS[square] or has_won(mine) or has_line(theirs)):
            below, ended = perft(theirs, mine, depth - 1)
            leaves, finished = leaves + below, finished + ended
    return leaves, finished
