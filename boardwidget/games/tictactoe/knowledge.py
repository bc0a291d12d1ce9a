"""Tic-tac-toe is solved backwards from its endings, under every option, on first use."""

from collections.abc import Hashable
from functools import cache, cached_property

from ...rules import grid
from ...search.anytime.deepening import ABOUT_TO_WIN, Heuristic
from ...search.budget import Budget
from ...solver.ladder import HARD, PERFECT, Effort, Ladder, Rung
from ...solver.retrograde import Distance, distance_by, preference, solve_all
from ...solver.solved import SolvedKnowledge
from .rules import Marks, TicTacToeState

LADDER: Ladder = {
    "easy": Rung(Effort(1)),
    1: Rung(Effort(1)),
    2: Rung(Effort(1), Effort(2), 0.6),
    3: Rung(Effort(2), Effort(3), 0.6),
    4: Rung(Effort(3), Effort(4), 0.6),
    "medium": Rung(Effort(4)),
    5: Rung(Effort(4), Effort(6), 0.9),
    6: Rung(Effort(6), Effort(8), 0.8),
    7: Rung(Effort(8), Effort(10), 0.5),
    "hard": Rung(HARD),
    8: Rung(PERFECT),
    "perfect": Rung(PERFECT),
}


class TicTacToeKnowledge(SolvedKnowledge):
    ladder, is_symmetric = LADDER, True

    def rule_of_thumb(self) -> Heuristic:
        return _two_in_a_line

    def distance(self, state: TicTacToeState) -> Distance:
        if (known := self._table.get(_pattern(state))) is not None:
            return known
        # A position that was set up by hand may be one that no game reaches. Its successors are.
        ways = (distance_by(state, state.play(move), self.distance) for move in state.legal_moves())
        return max(ways, key=preference)

    @cached_property
    def _table(self) -> dict[Hashable, Distance]:
        return solve_all(self.game.start(), _pattern, Budget()) or {}


knowledge = TicTacToeKnowledge


def _pattern(state: TicTacToeState) -> Hashable:
    """What a position shares with its turns, reflections and colour swap."""
    own, other = (state.x, state.o) if state.turn == "x" else (state.o, state.x)
    aged = state.game.marks_vanish
    return min(zip(_images(own, aged), _images(other, aged), strict=True))


@cache
def _images(marks: Marks, aged: bool) -> tuple[str, ...]:
    images = [[symmetry[mark] for mark in marks] for symmetry in grid.symmetries(3)]
    return tuple("".join(image if aged else sorted(image)) for image in images)


def _two_in_a_line(state: TicTacToeState) -> float:
    """Looks for two in a line, and forgets that marks vanish."""
    own, other = (state.x, state.o) if state.turn == "x" else (state.o, state.x)
    if _line_ends(own).difference(other):
        return ABOUT_TO_WIN
    return -3 * len(_line_ends(other).difference(own)) + ("b2" in own) - ("b2" in other)


@cache
def _line_ends(marks: Marks) -> frozenset[str]:
    missing = [set(line).difference(marks) for line in grid.lines(3)]
    return frozenset(squares.pop() for squares in missing if len(squares) == 1)
