"""Hard's search in a game that has an evaluation: it looks less far at the unpromising moves.

No move is skipped that alpha-beta would try, so a win that it claims is a proof, though perhaps
not of the shortest.
"""

import math

from ..rules import State
from .deepening import COVERAGE, Deepening
from .packed import Packed
from .score import final_score

SORTED_DEPTH = 3  # with this much depth left, it pays to evaluate every move before choosing one
REDUCED_DEPTH = 4


class Selective(Deepening):
    """Principal-variation search with late-move reductions."""

    coverage = f"{COVERAGE} Unpromising moves were searched less deeply."

    def _root(self) -> Packed:
        root = super()._root()
        scores = {child[2]: child[0] for child in root[-1]}
        self.moves.sort(key=lambda move: -scores[move])
        return root

    def _ordered(self, state: State, ply: int, depth: int) -> list[str]:
        moves = super()._ordered(state, ply, depth)
        if depth >= SORTED_DEPTH:
            hint = self.hints.get(state)
            moves.sort(key=lambda move: -math.inf if move == hint else -self._worth(state, move))
        return moves

    def _worth(self, state: State, move: str) -> float:
        """To the side that plays it."""
        after = state.play(move)
        if after.outcome:
            return final_score(after.outcome, state.turn, 1)
        return self.judge(after) * (1 if after.turn == state.turn else -1)

    def _try(
        self, state: State, move: str, index: int, ply: int, depth: int, alpha: float, beta: float
    ) -> Packed:
        after, before = state.play(move), self.nodes
        if index > 0 and depth > 1:
            # Ask only whether it beats the best so far, and search in earnest if it does.
            maximising = state.turn == self.side
            window = (
                (alpha, math.nextafter(alpha, beta))
                if maximising
                else (math.nextafter(beta, alpha), beta)
            )
            reduction = _reduction(index, depth)
            child = self._visit(move, after, ply + 1, depth - 1 - reduction, *window)
            if child[0] <= alpha if maximising else child[0] >= beta:
                return child
            if not reduction and (child[0] >= beta if maximising else child[0] <= alpha):
                return child
        child = self._visit(move, after, ply + 1, depth - 1, alpha, beta)
        return (*child[:5], self.nodes - before, *child[6:])


def _reduction(index: int, depth: int) -> int:
    """Two plies or none, as evaluations tend to favour whoever moved last."""
    return 2 if depth >= REDUCED_DEPTH and index > 1 else 0
