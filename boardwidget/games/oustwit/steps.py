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
    draw_lowest,
)
from .rules import Oustwit

LARGEST_SIZE = 7  # whose bitboard fits a word
SIZE, BOARD, PIECES, DOUBLE_WIN = range(4)  # the options


@inlined
def _flanked(pieces: int, step: int) -> int:
    return pieces << step & pieces >> step


@inlined
def _has_line(pieces: int, size: int) -> bool:
    upright = _flanked(pieces, 1) | _flanked(pieces, size + 1)
    return pieces & (upright | _flanked(pieces, size) | _flanked(pieces, size + 2)) != 0


@inlined
def _push(piece: int, pieces: int, taken: int, step: int) -> int:
    """The bits of `pieces` that change along one axis."""
    forward = piece << step & pieces & ~(taken >> step)
    back = piece >> step & pieces & ~(taken << step)
    return forward | forward << step | back | back >> step


@inlined
def _pushed(piece: int, pieces: int, taken: int, size: int) -> int:
    """One side's pieces after `piece` lands. Those pushed off are on bits outside the board."""
    upright = _push(piece, pieces, taken, 1) | _push(piece, pieces, taken, size + 1)
    slanted = _push(piece, pieces, taken, size) | _push(piece, pieces, taken, size + 2)
    return pieces ^ (upright | slanted)


@inlined
def _move(mine: int, theirs: int, square: int, options: Any) -> tuple[int, int, int]:
    size, board = options[SIZE], options[BOARD]
    piece, taken = 1 << (square + square // size), mine | theirs
    mine = _pushed(piece, mine, taken, size) & board | piece
    theirs = _pushed(piece, theirs, taken, size) & board
    won, lost = _has_line(mine, size) | (count(mine) == options[PIECES]), _has_line(theirs, size)
    if won:
        return mine, theirs, options[DOUBLE_WIN] if lost else WON
    return mine, theirs, LOST if lost else UNFINISHED


@inlined
def _look(mine: int, theirs: int, options: Any, planes: Any, mask: Any) -> None:
    left = mine | theirs
    while left:
        mask[draw_lowest(left, theirs, options[SIZE], planes)] = False
        left &= left - 1


_KERNELS = compile_kernels(_move, _look)


def steps(game: Oustwit) -> Steps:
    if game.size > LARGEST_SIZE:
        return Steps(game)
    double_win = {"mover": WON, "opponent": LOST, "draw": DRAWN}[game.double_win]
    return CompiledSteps(game, _KERNELS, (game.size, grid.mask(game.size), game.pieces, double_win))
