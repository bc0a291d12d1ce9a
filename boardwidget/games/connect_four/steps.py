"""Connect Four's compiled step. An action is a column."""

from typing import Any

from ...rules.steps import Steps
from ...solver.compiled.compiler import inlined
from ...solver.compiled.steps import (
    DRAWN,
    UNFINISHED,
    WON,
    CompiledSteps,
    compile_kernels,
    draw_lowest,
)
from .rules import BOARD, BOTTOM, SHIFTS, SIZE, ConnectFour

FILES, RANKS = SIZE
COLUMN = (1 << RANKS) - 1


@inlined
def _has_four(pieces: int) -> bool:
    ends = 0
    for step in SHIFTS:
        pairs = pieces & pieces >> step
        ends |= pairs & pairs >> 2 * step
    return ends != 0


@inlined
def _landing(taken: int, column: int) -> int:
    """The bit on which a piece lands, or 0 if the column is full."""
    return (taken + BOTTOM) & COLUMN << column * (RANKS + 1)


@inlined
def _move(mine: int, theirs: int, column: int, options: Any) -> tuple[int, int, int]:
    mine |= _landing(mine | theirs, column)
    return mine, theirs, WON if _has_four(mine) else DRAWN if mine | theirs == BOARD else UNFINISHED


@inlined
def _look(mine: int, theirs: int, options: Any, planes: Any, mask: Any) -> None:
    left = mine | theirs
    while left:
        draw_lowest(left, theirs, RANKS, planes)
        left &= left - 1
    for column in range(FILES):
        mask[column] = _landing(mine | theirs, column) != 0


_KERNELS = compile_kernels(_move, _look)


def steps(game: ConnectFour) -> Steps:
    return CompiledSteps(game, _KERNELS)
