"""Expectimax: minimax against an opponent that moves at random."""

import reprlib

from ...rules import State
from ..evaluate import Evaluate
from ..gametree import GameTree
from ..node import Node, score_of
from ..player import KEEP, moves_of
from ..search import Search
from .depth_first import DepthFirstSearch
from .minimax import Minimax
from .recorder import Recorder


class ExpectimaxSearch(DepthFirstSearch):
    legend = ("expected",)
    value_source = "averages over random replies"

    @staticmethod
    def chances(state: State, side: str) -> dict[str, float] | None:
        if state.turn == side or state.outcome:
            return None
        moves = moves_of(state)
        return Search.chances(state, side) or dict.fromkeys(moves, 1 / len(moves))

    def ending(self, node: Node) -> str:
        if isinstance(node.state, GameTree):
            return super().ending(node)
        return f"{super().ending(node)} That counts as {self.words(score_of(node))}."


class Expectimax(Minimax):
    """Tries every move, and takes the average where the opponent is to move.

    Args:
        depth: How many plies to look ahead: 3 by default, or all of a `GameTree`.
        evaluate: As for `Minimax`. Its values must lie within `win`, either way.
        win: What a won game counts for in an average. A loss is its negative, and a draw is 0.
        seconds: As for `Minimax`.
        keep: The most nodes that its tree holds.

    >>> bw.Expectimax().search(bw.GameTree([[3, 12, 9], [2, 4, 6], [15, 6, 0]])).score
    8
    """

    _result, _title = ExpectimaxSearch, "Expectimax"

    def __init__(
        self,
        depth: int | None = None,
        evaluate: Evaluate | None = None,
        *,
        win: float = 1000,
        seconds: float | None = None,
        keep: int = KEEP,
    ):
        super().__init__(depth, evaluate, seconds=seconds, keep=keep)
        if not isinstance(win, int | float) or not 0 < win <= 10**14:
            raise ValueError(f"win takes a number above 0, up to 1e14, not {reprlib.repr(win)}.")
        self.win = win

    def _visit(self, node: Node, ply: int, tree: Recorder) -> float:
        outcome = node.state.outcome
        if outcome and outcome.winner:
            node.score = self.win if outcome.winner == tree.side else -self.win
            return node.score
        score = super()._visit(node, ply, tree)
        if abs(score) > self.win and not isinstance(node.state, GameTree):
            raise ValueError(
                f"evaluate gave {score:g}, more than a win ({self.win:g}). Pass a larger win=."
            )
        if node.best and score == self.win:  # the quickest, or it could put off winning for ever
            node.best = min((c for c in node.children if c.score == score), key=_longest_line)
        return score


def _longest_line(node: Node) -> int:
    return max(ply for ply, _ in node.walk())
