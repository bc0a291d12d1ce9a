"""Tic-tac-toe's compiled step, under every option.

A side's word lists its marks, four bits to a mark and the newest lowest. A mark is the number of
its square, counted from 1.
"""

from collections.abc import Sequence
from typing import Any

from ...rules import grid
from ...rules.steps import Steps
from ...solver.compiled.compiler import inlined
from ...solver.compiled.steps import DRAWN, UNFINISHED, WON, CompiledSteps, compile_kernels
from .rules import TicTacToe

SQUARES = grid.squares(3)
LINES = tuple(sum(1 << SQUARES.index(square) for square in line) for line in grid.lines(3))
FULL = (1 << len(SQUARES)) - 1
THREE_MARKS = 0xFFF
VANISHES, CLEARS = range(2)  # the options


@inlined
def _held(marks: int) -> int:
    """A bit for the square of each mark."""
    held = 0
    for age in range(5):
        held |= 1 << (marks >> 4 * age & 15)
    return held >> 1


@inlined
def _has_line(marks: int) -> bool:
    held, found = _held(marks), False
    for line in LINES:
        found |= held & line == line
    return found


@inlined
def _move(mine: int, theirs: int, square: int, options: Any) -> tuple[int, int, int]:
    mine = mine << 4 | square + 1
    if options[VANISHES]:
        mine &= THREE_MARKS
    if _has_line(mine):
        return mine, theirs, WON
    if _held(mine) | _held(theirs) != FULL:
        return mine, theirs, UNFINISHED
    return (0, 0, UNFINISHED) if options[CLEARS] else (mine, theirs, DRAWN)


@inlined
def _draw(marks: int, side: int, vanishes: int, planes: Any, mask: Any) -> None:
    age = 1
    while marks:
        square = (marks & 15) - 1
        planes[square, side], planes[square, 2 + side], mask[square] = 1, age * vanishes, False
        marks, age = marks >> 4, age + 1


@inlined
def _look(mine: int, theirs: int, options: Any, planes: Any, mask: Any) -> None:
    _draw(mine, 0, options[VANISHES], planes, mask)
    _draw(theirs, 1, options[VANISHES], planes, mask)
    oldest = mine >> 8  # of three marks
    if options[VANISHES] and oldest and not _has_line(theirs):
        planes[oldest - 1, 4] = 1


_KERNELS = compile_kernels(_move, _look)


class TicTacToeSteps(CompiledSteps):
    def to_word(self, squares: Sequence[str]) -> int:
        return sum(SQUARES.index(each) + 1 << 4 * age for age, each in enumerate(reversed(squares)))

    def to_squares(self, word: int) -> Sequence[str]:
        return [SQUARES[mark - 1] for age in (4, 3, 2, 1, 0) if (mark := word >> 4 * age & 15)]


def steps(game: TicTacToe) -> Steps:
    return TicTacToeSteps(game, _KERNELS, (game.marks_vanish, game.on_full == "clear"))
