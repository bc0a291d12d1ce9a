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
from ..gametree import GameTree
from ..node import Node, score_of
from ..player import KEEP, Report, Searcher, moves_of, unfinished
from ..result import Iteration
from ..score import Bound, expectation
from ..search import Search
from .depth_first import AlphaBetaSearch, DepthFirstSearch, StrictAlphaBetaSearch
from .recorder import Recorder, Reporter, evaluation, search_name

Order = Callable[[State], Iterable[str]]
DEEPEST = 100
LAST_PASS = "This is the deepest pass that finished in time."


class Minimax(Searcher):
    """Tries every move, `depth` plies deep, and expects the best from both sides.

    Args:
        depth: How many plies to look ahead: 3 by default, or all of a `GameTree`.
        evaluate: A function `(state, side)` that scores the unfinished positions at that depth.
            Higher is better for `side`. The default is the game's own.
        seconds: Search 1 ply deep, then 2, and so on for this long. `depth` is then only a limit.
        keep: The most nodes that its tree holds.

    >>> bw.Minimax(depth=2).search("tictactoe")
    <Search by Minimax (depth 2): b2 (+1), depth 2, 82 nodes>
    """

    _result: type[DepthFirstSearch] = DepthFirstSearch
    _title, _usual_depth = "Minimax", 3
    _options: tuple[str, ...] = ()  # for its name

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
        self._depth_given = depth is not None
        self._limit = f"depth {self.depth}" if depth or not self.seconds else ""
        self.name = search_name(self._title, self._limit, self.seconds)

    def search(
        self, state: State, *, stop: Event | None = None, report: Report | None = None
    ) -> Search:
        state, budget = unfinished(state, numeric=True), Budget(self.seconds or math.inf, stop=stop)
        if isinstance(state, GameTree):
            return self._search_tree(state)
        if self.seconds:
            return self._deepen(state, budget, report)
        return self._pass(state, self.depth, Reporter(budget, report)).search()

    @property
    def name_on_trees(self) -> str:
        """Its name with no depth, since it searches all of a `GameTree`."""
        return search_name(self._title, "", None, *self._options)

    def _search_tree(self, tree: GameTree) -> Search:
        name, depth = self.name_on_trees, tree.height
        if self._depth_given and self.depth < depth:
            if self.evaluate is default_evaluation:
                raise ValueError(
                    f"The tree is {depth} levels deep, and depth={self.depth} stops above its "
                    "leaves. Leave depth out, or pass evaluate."
                )
            name, depth = self.name, self.depth
        search = self._pass(tree, depth, Reporter(Budget(), None)).search()
        return replace(search, name=name, repeat=self.search)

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
                score = score_of(tree.root)
                iterations += (Iteration(depth, score, nodes, search.line, budget.elapsed),)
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
        if chances := tree.chances(state, tree.side):
            node.score = expectation([*map(score_of, children)], [*chances.values()])
        else:
            pick = max if state.turn == tree.side else min
            node.best = pick(children, key=score_of)
            node.score = score_of(node.best)
        tree.searched(node, ply)
        return node.score


class AlphaBeta(Minimax):
    """Minimax that skips the moves which cannot change the answer.

    Args:
        depth: How many plies to look ahead: 4 by default, or all of a `GameTree`.
        evaluate: As for `Minimax`.
        order: Which moves to try first: "best" or "worst" by `evaluate`, or a function from a
            state to its legal moves. The better the order, the more is skipped.
        prune_equal: Whether to prune when α = β, as most books do, or only when α > β.
        seconds: As for `Minimax`.
        keep: The most nodes that its tree holds.

    >>> bw.AlphaBeta(depth=2, order="best").search("tictactoe").nodes
    26
    """

    _title, _usual_depth = "Alpha-beta", 4

    def __init__(
        self,
        depth: int | None = None,
        evaluate: Evaluate | None = None,
        *,
        order: Order | str | None = None,
        prune_equal: bool = True,
        seconds: float | None = None,
        keep: int = KEEP,
    ):
        super().__init__(depth, evaluate, seconds=seconds, keep=keep)
        if order is not None and not callable(order):
            order = choice("order, unless it is a function,", order, ("best", "worst"))
        if not isinstance(prune_equal, bool):
            raise ValueError(f"prune_equal takes True or False, not {reprlib.repr(prune_equal)}.")
        self.order, self.prune_equal = order, prune_equal
        self._result = AlphaBetaSearch if prune_equal else StrictAlphaBetaSearch
        how = "own order" if callable(order) else f"{order} first" if order else ""
        self._options = how, "" if prune_equal else "no pruning on equality"
        self.name = search_name(self._title, self._limit, self.seconds, *self._options)

    def _visit(self, node: Node, ply: int, tree: Recorder) -> float:
        state = node.state
        if state.outcome or ply == tree.depth:
            node.score = tree.value(state, ply)
            return node.score

        if tree.chances(state, tree.side):  # any outcome can move the expectation: none is skipped
            return super()._visit(node, ply, tree)

        # The maximizer is already sure of alpha, and the minimizer of beta.
        alpha, beta = node.alpha, node.beta
        maximizing = state.turn == tree.side
        best = -math.inf if maximizing else math.inf
        children: list[Node] = []
        node.children = children
        for move in (moves := self._ordered(state, ply, tree)):
            child = Node(move, state.play(move))
            child.alpha, child.beta = alpha, beta
            children.append(child)
            score = self._visit(child, ply + 1, tree)
            if maximizing and score > best:
                best, node.best, alpha = score, child, max(alpha, score)
            elif not maximizing and score < best:
                best, node.best, beta = score, child, min(beta, score)
            if alpha >= beta and (self.prune_equal or alpha > beta):
                break  # the other side will not let the game come here

        node.score = best
        node.bound = self._bound(node, tried_all=len(children) == len(moves))
        tree.searched(node, ply)
        return best

    def _bound(self, node: Node, tried_all: bool) -> Bound:
        """Outside its window a node's score is only a bound, if anything below was skipped."""
        score, alpha, beta = score_of(node), node.alpha, node.beta
        if alpha < score < beta or (alpha <= score <= beta and not self.prune_equal):
            return "exact"
        if tried_all and all(child.bound == "exact" for child in node.children):
            return "exact"
        return "upper" if score <= alpha else "lower"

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
