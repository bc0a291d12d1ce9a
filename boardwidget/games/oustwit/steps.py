"""Oustwit's compiled step, on the rules' own bitboards. The engine's fit only the usual board."""

from typing import Any

from ...rules import grid
from ...rules.steps import Steps
from ...solver.compiled.bits import count
from ...solver.compiled.compiler import inlined
from ...solver.compiled.steps import (
    DRAWN,
    LOST,
    UNFINISHED,
    WON,
    CompiledSteps,
    compile_kernels,
    draw_bitboards,
)
from .rules import Oustwit

LARGEST_SIZE = 7  # whose bitboard fits a word
SIZE, BOARD, PIECES, DOUBLE_WIN = range(4)  # the options


@inlined
def _has_line(pieces: int, size: int) -> bool:
    flanked = 0
    for step in (1, size, size + 1, size + 2):
        flanked |= pieces << step & pieces >> step
    return pieces & flanked != 0


@inlined
def _pushed(piece: int, pieces: int, free: int, size: int) -> int:
    """One side's pieces after `piece` lands. Those pushed off are on bits outside the board."""
    changes = 0
    for step in (1, size, size + 1, size + 2):
        forward = piece << step & pieces & free >> step
        back = piece >> step & pieces & ~(~free << step)
        changes |= forward | forward << step | back | back >> step
    return pieces ^ changes


@inlined
def _move(mine: int, theirs: int, square: int, options: Any) -> tuple[int, int, int]:
    size, board = options[SIZE], options[BOARD]
    piece, free = 1 << (square + square // size), ~(mine | theirs)
    mine = _pushed(piece, mine, free, size) & board | piece
    theirs = _pushed(piece, theirs, free, size) & board
    won, lost = _has_line(mine, size) or count(mine) == options[PIECES], _has_line(theirs, size)
    if won:
        return mine, theirs, options[DOUBLE_WIN] if lost else WON
    return mine, theirs, LOST if lost else UNFINISHED


@inlined
def _look(mine: int, theirs: int, options: Any, planes: Any, mask: Any) -> None:
    draw_bitboards(mine, theirs, options[SIZE], options[SIZE], planes)
    for square in range(len(mask)):
        mask[square] = planes[square, 0] == planes[square, 1]


_KERNELS = compile_kernels(_move, _look)


def steps(game: Oustwit) -> Steps:
    if game.size > LARGEST_SIZE:
        return Steps(game)
    double_win = {"mover": WON, "opponent": LOST, "draw": DRAWN}[game.double_win]
    return CompiledSteps(game, _KERNELS, (game.size, grid.mask(game.size), game.pieces, double_win))
