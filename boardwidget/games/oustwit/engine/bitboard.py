"""Oustwit's rules on bitboards.

The 6x6 board sits inside an 8x8 grid of bits, so a piece pushed off the edge lands on the
rim, and no shift of one or two squares wraps onto the board. `own` is the side to move.
"""

from functools import reduce
from itertools import product
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from ....rules import State
from ....solver.compiled.bits import count
from ....solver.compiled.compiler import inlined, intrinsic
from .simd import I32, I64

SQUARES, PIECES = 36, 8
BITS = np.array([1 << (8 * rank + file) for rank in range(1, 7) for file in range(1, 7)])
BOARD = int(BITS.sum())
DOUBLE_WINS = ("mover", "opponent", "draw")
MOVER, OPPONENT, DRAW = range(3)


def bitboards(state: State) -> tuple[int, int]:
    """The pieces of the side to move, and those of the other."""
    own, other = (
        sum(int(BITS[state.game.squares.index(square)]) for square in state.pieces(side))
        for side in (state.turn, state.game.opponent(state.turn))
    )
    return own, other


@inlined
def _push(piece: int, pieces: int, step: int, ahead: int, behind: int) -> int:
    """The bits of `pieces` that change along one axis, given which could move each way."""
    forward = piece << step & pieces & ahead
    back = piece >> step & pieces & behind
    return forward | forward << step | back | back >> step


@inlined
def _pushed(piece: int, pieces: int, free: int) -> int:
    changes = (
        _push(piece, pieces, 1, free >> 1, free << 1)
        | _push(piece, pieces, 7, free >> 7, free << 7)
        | _push(piece, pieces, 8, free >> 8, free << 8)
        | _push(piece, pieces, 9, free >> 9, free << 9)
    )
    return (pieces ^ changes) & BOARD


@inlined
def play(own: int, other: int, piece: int) -> tuple[int, int]:
    """Both sides' pieces once the mover has placed on the bit `piece`."""
    free = ~(own | other)
    return _pushed(piece, own, free) | piece, _pushed(piece, other, free)


@inlined
def _middles(pieces: int, step: int) -> int:
    return pieces << step & pieces >> step


@inlined
def has_line(pieces: int) -> bool:
    flanked = _middles(pieces, 1) | _middles(pieces, 7) | _middles(pieces, 8) | _middles(pieces, 9)
    return pieces & flanked != 0


@inlined
def has_won(pieces: int) -> bool:
    placed: int = count(pieces)
    return has_line(pieces) | (placed == PIECES)


def _new_lines() -> list[tuple[tuple[int, int], ...]]:
    """Every line that a move can complete, as offsets from the square played.

    A new line holds the placed piece or a pushed one, and those stand at even offsets.
    """
    return sorted(
        {
            tuple((x + k * dx, y + k * dy) for k in range(first, first + 3))
            for x, y in product((-2, 0, 2), repeat=2)
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
            for first in (-2, -1, 0)
        }
    )


@intrinsic
def _line_makers(_: Any, own: Any, other: Any) -> Any:
    """For each side, the squares where a piece of its own would give it a line.

    This judges all 36 moves of both sides at once, without playing any. The loops run at
    compile time, and leave a few hundred instructions with no branch.
    """
    pair = ir.VectorType(I64, 2)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def both(first: Any, second: Any) -> Any:
            return builder.insert_element(
                builder.insert_element(pair(None), first, I32(0)), second, I32(1)
            )

        def seen(bits: Any, x: int, y: int) -> Any:
            """The squares that have one of `bits` at this offset."""
            step = x + 8 * y
            return (builder.lshr if step > 0 else builder.shl)(bits, pair([abs(step)] * 2))

        pieces = both(*args)
        taken = builder.or_(pieces, both(*reversed(args)))
        empty = builder.xor(taken, pair([BOARD] * 2))

        def held(x: int, y: int) -> Any:
            """The moves after which the mover has a piece at this offset."""
            if x == y == 0:
                return empty
            there = seen(pieces, x, y)
            if {x, y} <= {-1, 0, 1}:  # a neighbour stays only when it is blocked
                return builder.and_(there, seen(taken, 2 * x, 2 * y))
            if {x, y} <= {-2, 0, 2}:  # or else it lands here
                return builder.or_(
                    there, builder.and_(seen(pieces, x // 2, y // 2), seen(empty, x, y))
                )
            return there

        lines = [reduce(builder.and_, (held(*cell) for cell in line)) for line in _new_lines()]
        moves = builder.and_(reduce(builder.or_, lines), empty)
        sides = [builder.extract_element(moves, I32(side)) for side in (0, 1)]
        return context.make_tuple(builder, signature.return_type, sides)

    return types.UniTuple(types.int64, 2)(types.int64, types.int64), emit


@inlined
def _last_piece(pieces: int, empty: int) -> int:
    """The squares where a side could place its last piece and push off none of its own."""
    if count(pieces) != PIECES - 1:
        return 0
    for step in (1, 7, 8, 9):
        empty &= ~((pieces & ~BOARD >> step) >> step | (pieces & ~(BOARD << step)) << step)
    return empty


@inlined
def winning_squares(own: int, other: int) -> tuple[int, int]:
    """Where each side would meet a win condition, were it to move."""
    wins, threats = _line_makers(own, other)
    empty = BOARD ^ own ^ other
    return wins | _last_piece(own, empty), threats | _last_piece(other, empty)


@inlined
def winning_move(own: int, other: int, wins: int, double_win: int) -> int:
    """One of the `wins` that the ruling on double wins leaves a win, as a bit; or else 0."""
    while wins and double_win != MOVER and has_line(play(own, other, wins & -wins)[1]):
        wins &= wins - 1
    return wins & -wins


@inlined
def square_of(bit_index: int) -> int:
    """The number, 0 to 35, of the square at this bit."""
    return bit_index - 2 * (bit_index >> 3) - 7
