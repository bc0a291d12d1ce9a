"""Minimax, and the exam that alpha-beta and expectimax share with it."""

from collections.abc import Sequence
from heapq import nlargest

from ...sandbox import TimeLimit
from ..assignment import Assignment, Function, Steps, borrowed
from ..report import Failure
from .attempt import Attempt
from .cases import cases_for, standard_cases
from .tree import Case
from .verdict import MinimaxVerdict

_MOST_RUNAWAYS, _MOST_REPEATED = 3, 20
_JUDGING_TIME = TimeLimit(600)  # for the grader's own work, which is not held against a student


class MinimaxAssignment(Assignment):
    arguments = "state", "depth", "evaluate"
    weights = {"legal moves": 10, "depth": 20, "endings": 20, "best move": 30, "whole tree": 20}  # noqa: RUF012

    @property
    def title(self) -> str:
        return "minimax"

    def cases(self) -> list[Case]:
        """The positions, smallest first."""
        return cases_for(self.game) if self.game else standard_cases()

    def verdict(self, attempts: Sequence[Attempt], remembers: bool) -> MinimaxVerdict:
        return MinimaxVerdict(attempts, remembers)

    def first(self) -> Failure:
        return self.cases()[0].asked

    def steps(self, function: Function) -> Steps:
        cases, attempts = self.cases(), list[Attempt]()
        # Watching for a built-in search is slow, so only the smallest case of each depth has it.
        watched = {case.tree.depth: case for case in reversed(cases)}
        for case in cases:
            yield case.asked
            attempt = Attempt(function, case, watch=case in watched.values())
            if attempt.built_in:
                yield borrowed(case.asked, attempt.built_in)
                return
            if harder := attempt.counterexample():
                attempt = Attempt(function, harder)
            attempts.append(attempt)
            if attempt.runaway and sum(each.runaway for each in attempts) == _MOST_RUNAWAYS:
                break
        yield case.asked
        remembers = _remembers(function, attempts)
        yield _JUDGING_TIME
        yield self.verdict(attempts, remembers).marks(len(cases))


def _remembers(function: Function, attempts: Sequence[Attempt]) -> bool:
    """Whether it keeps values between calls: given a case again, it evaluates far too little."""
    if all(attempt.right for attempt in attempts):
        return False
    answered = (attempt for attempt in attempts if attempt.move)
    for first in nlargest(_MOST_REPEATED, answered, key=lambda attempt: len(attempt.seen)):
        again = Attempt(function, first.case)
        if again.move and 4 * len(again.seen) < len(first.seen) and again.rival:
            return True
    return False
