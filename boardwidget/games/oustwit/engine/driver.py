"""Runs the compiled search pass by pass, within a budget."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from queue import Empty, SimpleQueue
from typing import TypeVar, cast

from ....search.budget import Budget
from ....search.search import Search
from ....solver.compiled.threads import INLINE_NODES, POLL, in_background
from ....solver.knowledge import MoveRequest
from ....solver.solution import Solution
from ..rules import OustwitState
from . import network
from .alphabeta import search
from .bitboard import BITS, DOUBLE_WINS, bitboards
from .results import Pass, Trap, as_search
from .traps import TrapSearch
from .workspace import MAX_PLY, PLY, UNSEARCHED, WIN, allocate, empty_table

MAX_DEPTH = MAX_PLY - 4
UNLIMITED_DEPTH = 4 * MAX_PLY * PLY  # never used up: the window ends each line
NODES_A_SECOND = 5_000_000  # roughly; it only sizes the table
BEHIND, LOST = -400, -WIN + 10  # between these scores, a trap is worth more than the best move
TRUSTED_DEPTH, TRUSTED_SHARE = 8, 0.12  # what it takes, of the budget, to trust such a score

Result = TypeVar("Result")


class Engine:
    """The engine at work on one position."""

    def __init__(self, state: OustwitState, budget: Budget, salt: int = 0) -> None:
        self.state, self.budget = state, budget
        self.own, self.other = bitboards(state)
        self.table = empty_table(min(budget.nodes, budget.seconds * NODES_A_SECOND) / 2)
        self.work = allocate(network.shipped())
        self.work["double_win"] = DOUBLE_WINS.index(state.game.double_win)
        self.work["salt"], self.work["node_limit"] = salt, INLINE_NODES

    def run(self, depth: int, *, selective: bool = True, lines: int = 1) -> Pass | None:
        """One pass, with exact scores for the best `lines` moves; None if it was stopped."""
        self.work["selective"] = selective
        return self._pass(depth, depth * PLY, -WIN, WIN, lines)

    def deepen(self, lines: int, traps: bool) -> Iterator[Pass | Trap]:
        """Ever deeper passes, until one proves the result or shows that it is time for a trap."""
        for depth in range(1, MAX_DEPTH):
            if not (found := self.run(depth, lines=lines)):
                return
            yield found
            score = int(found.root["score"][found.move])
            spent = max(found.nodes / self.budget.nodes, found.seconds / self.budget.seconds)
            behind = traps and LOST < score < BEHIND
            if found.plies or (behind and depth >= TRUSTED_DEPTH and spent > TRUSTED_SHARE):
                yield from self._conclude(found, score, behind)
                return

    def _conclude(self, found: Pass, score: int, behind: bool) -> Iterator[Pass | Trap]:
        if plies := found.plies:  # a selective proof may not be the shortest
            shorter = range(1 if plies > 0 else 2, WIN + LOST + 1 if behind else abs(plies), 2)
            for exact in self.prove(shorter, found.depth + 1):
                if exact.plies:
                    yield exact
                    return
        if behind:
            move = TrapSearch(self.work, self.table).best_trap(self.own, self.other, score)
            if move is not None:
                yield Trap(move, int(min(self.work["nodes"], self.budget.nodes)))

    def prove(self, distances: range, depth: int = 0) -> Iterator[Pass]:
        """Try every move for a win at each odd distance, or a loss at each even one."""
        self.work["selective"] = False
        for plies in distances:
            window = (WIN - plies - 1, WIN) if plies % 2 else (-WIN, -WIN + plies + 1)
            if not (found := self._pass(max(depth, plies), UNLIMITED_DEPTH, *window, 1)):
                return
            yield found
            if found.plies:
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

    def within_budget(self, passes: Iterator[Result]) -> Iterator[Result]:
        """The first pass, and as many more as the budget allows.

        Compiled code sees no clock and no interrupt, so a thread runs it while this one watches.
        """
        yield next(passes)
        self.work["node_limit"] = min(self.budget.nodes, 1 << 62)
        if self.budget.nodes <= INLINE_NODES:
            yield from passes
            return
        finished: SimpleQueue[Result | None] = SimpleQueue()
        running = in_background("engine", lambda: list(map(finished.put, passes)))
        running.add_done_callback(lambda _: finished.put(None))
        try:
            while left := self.budget.time_left():
                with suppress(Empty):
                    if not (found := finished.get(timeout=min(left, POLL))):
                        running.result()
                        return
                    yield found
        finally:
            self.work["node_limit"] = 0
        while found := finished.get():  # whatever finished as the time ran out
            yield found


def think(request: MoveRequest) -> Iterator[Search]:
    """The search after every pass, or only after the last."""
    state, every_pass = cast(OustwitState, request.state), request.every_pass
    engine = Engine(state, request.budget, request.chance.getrandbits(63))
    passes, trap = [], None
    for found in engine.within_budget(engine.deepen(request.lines, request.effort.traps)):
        if isinstance(found, Trap):
            trap = found
        else:
            passes.append(found)
        if every_pass:
            yield as_search(state, passes, trap)
    if not every_pass:
        yield as_search(state, passes, trap)


def move_values(state: OustwitState, budget: Budget, depth: int) -> Iterator[Search]:
    """The search after every pass, with an exact score for each move."""
    engine, passes = Engine(state, budget), []
    depths = range(1, min(depth, MAX_DEPTH) + 1)
    runs = (engine.run(each, lines=len(state.legal_moves())) for each in depths)
    for found in engine.within_budget(filter(None, takewhile(bool, runs))):
        passes.append(found)
        yield as_search(state, passes, None)


def solve(state: OustwitState, budget: Budget, depth: int) -> Solution:
    """The exact distance to the end, or else how deep there is known to be no forced win."""
    engine = Engine(state, budget)
    *_, last = engine.within_budget(engine.prove(range(1, min(depth, MAX_DEPTH) + 1)))
    if last.plies:
        return Solution.forced(last.plies, last.iteration.line)
    return Solution(None, depth=last.depth)
