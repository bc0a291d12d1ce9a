"""One run of a student's search on one case, and what it was seen to do.

Calls of `evaluate` are the best evidence: they are seen even if the search builds its own states.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from ....rules import State
from ....search.tracer.spy import lineage, untraced
from ....search.tracer.trace import Halt, Tracer, note
from ..assignment import Call
from .tree import MAX_LEAF, Case, ExamNode, Line, Values

# The moves to a leaf, each with a token that tells one play of that move from the next.
Route = list[tuple[str, object]]
_SMALL = 30  # positions. In a larger tree, a search that goes too deep is stopped at once


class Attempt:
    """`watch` looks out for a call of one of boardwidget's own searches, which slows the run."""

    def __init__(self, function: Callable[..., Any], case: Case, *, watch: bool = False) -> None:
        self.case, self.tree = case, case.tree
        self.seen: set[ExamNode] = set()  # the leaves that it evaluated
        self.routes: list[Route] = []  # to each of them, in order, where that is known
        self.deepest = 0  # the greatest ply that it reached
        self.evaluations = 0
        self.untraced_leaves = 0  # those evaluated in states that the search built itself
        self.too_deep = self._stopped = False

        def evaluate(state: State, side: str) -> float:
            value = case.evaluate(untraced(state), side)
            self._evaluated(state)
            return note(state, value, side)

        evaluate.__qualname__ = "evaluate"  # for the message when it is called wrongly
        tracer = Tracer(case.state, "It", 40 * self.tree.root.size + 1_000)
        call = Call(lambda: tracer.run(function, self.tree.depth, evaluate), watch=watch)
        self.built_in, self.error = call.built_in, call.error
        self.trace = tracer.search()
        self.deepest = max(self.deepest, self.trace.depth)
        self.move = "" if self.error else self.trace.move

    def _evaluated(self, state: State) -> None:
        self.evaluations += 1
        position = self.tree.deepest.get(untraced(state))
        if position is None:
            self.too_deep = True
            if self.tree.root.size > _SMALL:
                self._stopped = True
                raise Halt
            return
        self.deepest = max(self.deepest, position.ply)
        if not position.leaf:
            return
        self.seen.add(position)
        spies = lineage(state)
        if len(spies) == self.tree.depth:
            self.routes.append([(str(spy._node.move), spy) for spy in spies])
        elif not spies:
            self.untraced_leaves += 1
            if line := self._only_lines.get(position):
                self.routes.append([(move, None) for move in line])

    @cached_property
    def _only_lines(self) -> dict[ExamNode, Line]:
        """The line to each position that has just one. Any other has an empty one."""
        lines: dict[ExamNode, Line] = {}
        for line, position in self.tree.root.lines():
            lines[position] = () if position in lines else line
        return lines

    @property
    def runaway(self) -> bool:
        """Whether it had to be stopped, at its budget or deep in recursion."""
        return not (self.trace.finished or self.error or self.built_in or self._stopped)

    @property
    def overshot(self) -> bool:
        """Whether it searched past the depth."""
        return self.too_deep or (self.runaway and self.deepest > self.tree.depth)

    @property
    def right(self) -> bool:
        return self.move in self.case.best

    @property
    def wrong(self) -> bool:
        """Whether it chose a legal move, and there is a better."""
        return bool(self.move) and not self.right

    @cached_property
    def rival(self) -> str | None:
        """A move that could be better than the chosen one, given only the leaves it evaluated."""
        children = self.tree.root.children
        worst, best = self._values_with_unseen_at(-MAX_LEAF), self._values_with_unseen_at(MAX_LEAF)
        others = (move for move in children if move != self.move)
        rival = max(others, key=lambda move: best[children[move]])
        return rival if best[children[rival]] > worst[children[self.move]] else None

    def _values_with_unseen_at(self, unseen: float) -> Values:
        return self.tree.values(lambda at: self.case.values[at] if at in self.seen else unseen)

    def counterexample(self) -> Case | None:
        """If it was right by luck: a case where its move is wrong, and all it saw is the same."""
        if not self.right or not self.rival:
            return None
        low, high = (
            {
                position: value
                for _, position in self.tree.root.children[move].lines()
                if position.leaf and position not in self.seen
            }
            for move, value in ((self.move, -MAX_LEAF), (self.rival, MAX_LEAF))
        )
        seen = {leaf: self.case.values[leaf] for leaf in self.seen}
        for changed in (low | high, high | low):  # a leaf may lie under both moves
            evaluate = self.tree.evaluation(self.case.evaluate.seed, seen | changed)
            case = Case.of(self.case.moves, self.tree, evaluate)
            if self.move not in case.best:
                return case
        return None

    def skipped(self) -> Line | None:
        """The first line that minimax must search, and this did not.

        A side that has found a win may stop looking, as may a root where all moves but one lose.
        """
        values, root = self.case.values, self.tree.root
        if sum(values[child] > -1 for child in root.children.values()) < 2:
            return None

        def below(position: ExamNode, line: Line) -> Line | None:
            if position.leaf:
                return None if position in self.seen else line
            if abs(values[position]) == 1:
                return None
            found = (below(child, (*line, move)) for move, child in position.children.items())
            return next(filter(None, found), None)

        return below(root, ())
