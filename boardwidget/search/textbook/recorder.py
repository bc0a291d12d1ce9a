"""Counts, caps and progress reports, kept apart so that the algorithms stay short."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Protocol

from ...rules import State
from ..budget import Budget, OutOfBudget
from ..evaluate import Evaluate, default_evaluation, evaluation_of
from ..gametree import maximizer
from ..node import Node, score_of
from ..player import Report
from ..score import below_wins, final_score, rough_chance
from ..search import Search
from .depth_first import DepthFirstSearch

STILL_RUNNING = "The search is still running. This is each move so far, with its best line."


class DepthFirstSearcher(Protocol):
    """What a recorder needs to know of minimax or alpha-beta."""

    name: str
    keep: int
    evaluate: Evaluate
    _result: type[DepthFirstSearch]


class Recorder:
    """Counts a depth-first search, and holds its tree to `keep` nodes by dropping deep ones."""

    def __init__(
        self, state: State, depth: int, searcher: DepthFirstSearcher, reporter: Reporter
    ) -> None:
        self.root = Node(None, state)
        self.side, self.depth = maximizer(state), depth
        self.evaluated = False  # whether any line stopped short of the end of its game
        self.chances = searcher._result.chances
        self._searcher, self._reporter = searcher, reporter
        self._evaluate, self._keep = searcher.evaluate, searcher.keep
        if self._evaluate is default_evaluation:  # chosen once, and not again at each leaf
            self._evaluate = evaluation_of(state.game)
        self._by_depth = [1] + [0] * depth
        self._kept = 1
        self._horizon = depth - 1  # from this ply on, only a best move keeps its children
        self._thinned = False

    def value(self, state: State, ply: int) -> float:
        """What a leaf is worth to the side at the root."""
        if state.outcome:
            return final_score(state.outcome, self.side, ply)
        self.evaluated = True
        return below_wins(self._evaluate(state, self.side))

    def searched(self, node: Node, ply: int) -> None:
        """Take note of a node that has its children, its best child and its score."""
        children = node.children
        node.nodes = 1 + sum([child.nodes for child in children])
        self._by_depth[ply + 1] += len(children)
        self._kept += len(children)
        if ply >= self._horizon and node.nodes > 1 + len(children):
            self._thin(node)
        while self._kept > self._keep and self._horizon > 0:
            self._horizon -= 1
            for depth, each in self.root.walk():
                if depth >= self._horizon and each.nodes > 1:  # else it is still being searched
                    self._thin(each)
        if not self._reporter.tick(self._so_far) and ply:
            raise OutOfBudget

    def search(self) -> Search:
        """The finished search."""
        search = self._search(self.root, self.root.nodes)
        if not self._thinned:
            return search
        coverage = (
            f"The search passed the cap of {self._keep:,} nodes. The tree keeps every searched "
            f"move to ply {self._horizon + 1}, and deeper only what follows a best move."
        )
        return replace(search, coverage=coverage)

    def _thin(self, node: Node) -> None:
        for child in node.children:
            if child.children and child is not node.best:
                self._kept -= _descendants(child)
                child.children, child.best, child.cut = (), None, True
                self._thinned = True

    def _so_far(self) -> Search | None:
        done = [child for child in self.root.children if child.score is not None]
        if not done:
            return None
        best = max(done, key=score_of)
        root = replace(
            self.root, score=best.score, bound="lower", children=done, best=best, cut=True
        )
        return self._search(root, sum(self._by_depth)).shortened(STILL_RUNNING)

    def _search(self, root: Node, nodes: int) -> Search:
        return self._searcher._result(
            root=root,
            move=root.line[0] if root.best else "",  # where chance moves first, nobody chooses
            depth=len(self._by_depth) - 1,
            nodes=nodes,
            win_chance=rough_chance(score_of(root)),
            name=self._searcher.name,
            evaluate=self._searcher.evaluate,
            by_depth=tuple(filter(None, self._by_depth)),
        )


class Reporter:
    """Stops a search when asked to, and reports on it a few times a second."""

    def __init__(self, budget: Budget, report: Report | None) -> None:
        self._budget, self._report = budget, report
        self._due = monotonic() + 0.25

    def tick(self, so_far: Callable[[], Search | None]) -> bool:
        """Whether there is time to go on."""
        if self._report and monotonic() > self._due and (search := so_far()):
            self._report(search)
            self._due = monotonic() + 0.25
        return self._budget.time_left() > 0


def search_name(title: str, limit: str, seconds: float | None, *options: str) -> str:
    """Such as "Alpha-beta (depth 4, 2 s, best first)"."""
    details = ", ".join(filter(None, [limit, f"{seconds:g} s" if seconds else "", *options]))
    return f"{title} ({details})" if details else title


def evaluation(evaluate: Evaluate) -> Evaluate:
    """The option `evaluate`, checked."""
    if not callable(evaluate):
        raise TypeError(f"evaluate takes a function (state, side), not {reprlib.repr(evaluate)}.")
    return evaluate


def _descendants(node: Node) -> int:
    return len(node.children) + sum([_descendants(each) for each in node.children if each.children])
