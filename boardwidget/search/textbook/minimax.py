"""Minimax, and alpha-beta, which gets the same answer from fewer positions."""

import math
import reprlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Event

from ...rules import State
from ...rules.options import choice, whole
from ..budget import Budget, OutOfBudget, positive_time
from ..evaluate import Evaluate, default_evaluation
from ..node import Node, score_of
from ..player import KEEP, Report, Searcher, moves_of, unfinished
from ..result import Iteration
from ..search import Search
from .depth_first import AlphaBetaSearch, DepthFirstSearch
from .recorder import Recorder, Reporter, evaluation, search_name

Order = Callable[[State], Iterable[str]]
DEEPEST = 100
LAST_PASS = "This is the deepest pass that finished in time."


class Minimax(Searcher):
    """Tries every move, `depth` plies deep, and expects the best from both sides.

    Args:
        depth: How many plies to look ahead: 3 by default.
        evaluate: A function `(state, side)` that scores the unfinished positions at that depth.
            Higher is better for `side`. The default is the game's own.
        seconds: Search 1 ply deep, then 2, and so on for this long. `depth` is then only a limit.
        keep: The most nodes that its tree holds.

    >>> bw.Minimax(depth=2).search("tictactoe")
    <Search by Minimax (depth 2): b2 (+1), depth 2, 82 nodes>
    """

    _result: Callable[..., DepthFirstSearch] = DepthFirstSearch
    _title, _usual_depth = "Minimax", 3

    def __init__(
        self,
        depth: int | None = None,
        evaluate: Evaluate | None = None,
        *,
        seconds: float | None = None,
        keep: int = KEEP,
    ):
        self.seconds = positive_time(seconds)
        usual = DEEPEST if self.seconds else self._usual_depth
        self.depth = whole("depth", usual if depth is None else depth, most=DEEPEST)
        self.evaluate: Evaluate = default_evaluation if evaluate is None else evaluation(evaluate)
        self.keep = whole("keep", keep)
        self._limit = f"depth {self.depth}" if depth or not self.seconds else ""
        self.name = search_name(self._title, self._limit, self.seconds)

    def search(
        self, state: State, *, stop: Event | None = None, report: Report | None = None
    ) -> Search:
        state, budget = unfinished(state), Budget(self.seconds or math.inf, stop=stop)
        if self.seconds:
            return self._deepen(state, budget, report)
        return self._pass(state, self.depth, Reporter(budget, report)).search()

    def _pass(self, state: State, depth: int, reporter: Reporter) -> Recorder:
        tree = Recorder(state, depth, self, reporter)
        self._visit(tree.root, 0, tree)
        return tree

    def _deepen(self, state: State, budget: Budget, report: Report | None) -> Search:
        """Iterative deepening. The first pass always finishes."""
        iterations: tuple[Iteration, ...] = ()
        nodes = 0
        with suppress(OutOfBudget):
            for depth in range(1, self.depth + 1):
                tree = self._pass(state, depth, Reporter(budget, None))
                search, nodes = tree.search(), nodes + tree.root.nodes
                iterations += (
                    Iteration(depth, score_of(tree.root), nodes, search.line, budget.elapsed),
                )
                coverage = f"{LAST_PASS} {search.coverage}"
                search = replace(search, iterations=iterations, coverage=coverage)
                if report:
                    report(search)
                if search.win_in or not tree.evaluated:
                    break  # no deeper pass could change the result
        return search

    def _visit(self, node: Node, ply: int, tree: Recorder) -> float:
        state = node.state
        if state.outcome or ply == tree.depth:
            node.score = tree.value(state, ply)
            return node.score

        node.children = children = [Node(move, state.play(move)) for move in moves_of(state)]
        for child in children:
            self._visit(child, ply + 1, tree)
        pick = max if state.turn == tree.side else min
        node.best = pick(children, key=score_of)
        node.score = score_of(node.best)
        tree.searched(node, children, ply)
        return node.score


class AlphaBeta(Minimax):
    """Minimax that skips the moves which cannot change the answer.

    Args:
        depth: How many plies to look ahead: 4 by default.
        evaluate: As for `Minimax`.
        order: Which moves to try first: "best" or "worst" by `evaluate`, or a function from a
            state to its legal moves. The better the order, the more is skipped.
        seconds: As for `Minimax`.
        keep: The most nodes that its tree holds.

    >>> bw.AlphaBeta(depth=2, order="best").search("tictactoe").nodes
    26
    """

    _result = AlphaBetaSearch
    _title, _usual_depth = "Alpha-beta", 4

    def __init__(
        self,
        depth: int | None = None,
        evaluate: Evaluate | None = None,
        *,
        order: Order | str | None = None,
        seconds: float | None = None,
        keep: int = KEEP,
    ):
        super().__init__(depth, evaluate, seconds=seconds, keep=keep)
        if order is not None and not callable(order):
            order = choice("order, unless it is a function,", order, ("best", "worst"))
        self.order = order
        how = "own order" if callable(order) else f"{order} first" if order else ""
        self.name = search_name(self._title, self._limit, self.seconds, how)

    def _visit(self, node: Node, ply: int, tree: Recorder) -> float:
        state = node.state
        if state.outcome or ply == tree.depth:
            node.score = tree.value(state, ply)
            return node.score

        # The maximizer is already sure of alpha, and the minimizer of beta.
        alpha, beta = node.alpha, node.beta
        maximizing = state.turn == tree.side
        best = -math.inf if maximizing else math.inf
        children: list[Node] = []
        node.children = children
        for move in self._ordered(state, ply, tree):
            child = Node(move, state.play(move))
            child.alpha, child.beta = alpha, beta
            children.append(child)
            score = self._visit(child, ply + 1, tree)
            if maximizing and score > best:
                best, node.best, alpha = score, child, max(alpha, score)
            elif not maximizing and score < best:
                best, node.best, beta = score, child, min(beta, score)
            if alpha >= beta:
                break  # the other side will not let the game come here

        # Outside the window, skipped moves may hide the true value: only a bound is known.
        node.bound = "upper" if best <= node.alpha else "lower" if best >= node.beta else "exact"
        node.score = best
        tree.searched(node, children, ply)
        return best

    def _ordered(self, state: State, ply: int, tree: Recorder) -> Sequence[str]:
        moves = moves_of(state)
        if self.order is None:
            return moves
        if isinstance(self.order, str):
            return sorted(
                moves,
                key=lambda move: tree.value(state.play(move), ply + 1),
                reverse=(state.turn == tree.side) == (self.order == "best"),
            )
        ordered = self.order(state)
        ordered = list(ordered) if isinstance(ordered, Iterable) else ordered
        if not isinstance(ordered, list) or sorted(map(str, ordered)) != sorted(moves):
            raise ValueError(
                f"order must return each legal move once, not {reprlib.repr(ordered)}, in\n{state}"
            )
        return ordered
