"""Runs the compiled search pass by pass, and turns what it finds into a `Search`."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from random import Random
from typing import Any

import numpy as np

from ...rules import grid
from ...rules.oustwit import OustwitState
from ..budget import Budget
from ..score import Bound, rough_chance, win_score
from ..search import Iteration, Node, Search
from . import POLL, network
from .alphabeta import search
from .bitboard import BITS, DOUBLE_WINS
from .workspace import EXACT, MAX_PLY, PLY, PROVEN, UNSEARCHED, WIN, allocate, empty_table

MAX_DEPTH = MAX_PLY - 4
BOTTOMLESS = 4 * MAX_PLY * PLY  # a depth that is never used up: the window ends each line
NODES_A_SECOND = 5_000_000  # roughly; it only sizes the table
BRIEF = 30_000  # a search of so few nodes is over before anyone could want to stop it
CONFIDENCE = 1.0  # turns the search's log-odds into observed ones; see benchmarks/calibration.py
BOUNDS: tuple[Bound, ...] = ("exact", "lower", "upper")
COVERAGE = (
    "The last finished pass is kept: each first move, with its score or bound and its best line. "
    "The rest was counted, not kept."
)


@dataclass(frozen=True)
class Pass:
    """What one finished pass found."""

    depth: int
    root: np.ndarray  # a ROOT_MOVE for each square
    move: int
    nodes: int  # in every pass so far
    seconds: float

    @property
    def score(self) -> int:
        return int(self.root["score"][self.move])


class Analysis:
    """The engine at work on one position, which it sees turned by one of the eight symmetries."""

    def __init__(self, state: OustwitState, budget: Budget, symmetry: int = 0) -> None:
        self.state, self.budget = state, budget
        self.squares = list(grid.symmetries(6)[symmetry].values())
        self.own, self.other = (
            sum(int(BITS[self.squares.index(square)]) for square in state.pieces(side))
            for side in (state.turn, state.game.opponent(state.turn))
        )
        self.table = empty_table(min(budget.nodes, budget.seconds * NODES_A_SECOND) / 2)
        self.work = allocate(network.shipped())
        self.work["double_win"] = DOUBLE_WINS.index(state.game.double_win)
        self.work["node_limit"] = BRIEF

    def run(self, depth: int, *, selective: bool = True, lines: int = 1) -> Pass | None:
        """One pass, with exact scores for the best `lines` moves; None if it was stopped."""
        self.work["selective"] = selective
        return self._pass(depth, depth * PLY, -WIN, WIN, lines)

    def deepen(self, lines: int) -> Iterator[Pass]:
        """Ever deeper passes, until one proves the result. Then a shorter proof, if there is one."""
        for depth in range(1, MAX_DEPTH):
            if not (found := self.run(depth, lines=lines)):
                return
            yield found
            if abs(found.score) > PROVEN:
                tries = range(1 if found.score > 0 else 2, WIN - abs(found.score), 2)
                yield from filter(_is_proof, self.prove(tries, found.depth))
                return

    def prove(self, distances: range, depth: int = 0) -> Iterator[Pass]:
        """Try every move for a win in each odd distance and a loss in each even one, until found."""
        self.work["selective"] = False
        for plies in distances:
            window = (WIN - plies - 1, WIN) if plies % 2 else (-WIN, -WIN + plies + 1)
            if not (found := self._pass(max(depth, plies), BOTTOMLESS, *window, 1)):
                return
            yield found
            if _is_proof(found):
                return

    def _pass(self, label: int, depth: int, alpha: int, beta: int, lines: int) -> Pass | None:
        work, moves = self.work, []
        work["root"]["bound"], work["excluded"] = UNSEARCHED, 0
        for _ in range(min(lines, len(self.state.legal_moves()))):
            search(work, self.table, self.own, self.other, depth, alpha, beta, 0)
            if work["nodes"] > work["node_limit"]:
                return None
            moves.append(int(work["lines"][0]["moves"][0]))
            work["excluded"] |= BITS[moves[-1]]
        root = work["root"].copy()
        best = max(moves, key=lambda move: root["score"][move])
        return Pass(label, root, best, int(work["nodes"]), self.budget.elapsed)

    def within_budget(self, passes: Iterator[Pass]) -> Iterator[Pass]:
        """The first pass, and as many more as the budget allows.

        Compiled code sees no clock and no interrupt, so a thread runs it while this one watches.
        """
        yield next(passes)
        self.work["node_limit"] = min(self.budget.nodes, 1 << 62)
        if self.budget.nodes <= BRIEF:
            yield from passes
            return
        finished: SimpleQueue[Pass | None] = SimpleQueue()
        with ThreadPoolExecutor(1, "boardwidget-engine") as pool:
            try:
                running = pool.submit(lambda: [finished.put(each) for each in passes])
                running.add_done_callback(lambda _: finished.put(None))
                while left := self.budget.time_left():
                    with suppress(Empty):
                        if not (found := finished.get(timeout=min(left, POLL))):
                            running.result()
                            return
                        yield found
            finally:
                self.work["node_limit"] = 0
        yield from iter(finished.get, None)

    def line(self, entry: Any) -> tuple[str, ...]:
        line = entry["line"]
        return tuple(self.squares[move] for move in line["moves"][: line["length"]].tolist())

    def tree(self, found: Pass) -> Node:
        """The root and its moves, best first."""
        children = []
        for entry in found.root[found.root["bound"] != UNSEARCHED]:
            move, *rest = self.line(entry)
            after = self.state.play(move)
            bound = "exact" if after.outcome else BOUNDS[entry["bound"]]
            child = Node(move, after, _score(int(entry["score"])), bound, nodes=int(entry["nodes"]))
            child.cut = child.nodes > 1
            child.add_line(rest)
            children.append(child)
        children.sort(
            key=lambda child: (child.move != self.squares[found.move], -(child.score or 0))
        )
        best, nodes = children[0], 1 + sum(child.nodes for child in children)
        return Node(None, self.state, best.score, children=children, best=best, nodes=nodes)


def _is_proof(found: Pass) -> bool:
    """Whether a pass of `prove` found what it looked for, inside its window."""
    exact = found.root["bound"][found.move] == EXACT
    return bool(exact and abs(found.score) > PROVEN)


def _plies(score: int) -> int:
    return WIN - score if score > 0 else -WIN - score


def _score(score: int) -> float:
    """The engine's score on the common scale, where an evaluation is ten times the log-odds."""
    if abs(score) > PROVEN:
        return win_score(_plies(score))
    return round(10 * CONFIDENCE * score / network.UNIT, 1)


def think(state: OustwitState, budget: Budget, chance: Random, lines: int) -> Iterator[Search]:
    """The search after each pass. The network is not quite symmetric, so a turn varies its play."""
    analysis = Analysis(state, budget, chance.randrange(8))
    iterations: tuple[Iteration, ...] = ()
    for found in analysis.within_budget(analysis.deepen(lines)):
        root, score = analysis.tree(found), _score(found.score)
        iterations += (Iteration(found.depth, score, found.nodes, root.line, found.seconds),)
        yield Search(
            root=root,
            move=root.line[0],
            depth=found.depth,
            nodes=found.nodes,
            win_chance=rough_chance(score),
            iterations=iterations,
            coverage=COVERAGE,
        )


def prove(state: OustwitState, budget: Budget, depth: int) -> tuple[int, tuple[str, ...], int]:
    """The exact distance (negative for a loss, 0 if none was found), its line, and the depth."""
    analysis = Analysis(state, budget)
    *_, found = analysis.within_budget(analysis.prove(range(1, min(depth, MAX_DEPTH) + 1)))
    if not _is_proof(found):
        return 0, (), found.depth
    return _plies(found.score), analysis.line(found.root[found.move]), found.depth
