"""Alpha-beta: minimax's exam, with pruning judged in place of the whole tree."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ....search.node import Node
from ..report import Failure
from .attempt import Attempt
from .hints import pruned_blindly, why_wrong
from .minimax import MinimaxAssignment
from .pruning import PruningVerdict, judge_pruning, stop_rule, tie_fault
from .reference import part_of, right_tree
from .tree import Line
from .verdict import MinimaxVerdict, mark

_CONVENTIONS = {None: "", True: " (pruning on equality)", False: " (no pruning on equality)"}
_SAME_VALUE = "The value is the same either way, but courses differ, and this one"


@dataclass(frozen=True)
class AlphaBetaAssignment(MinimaxAssignment):
    prune_equal: bool | None = None  # None takes either convention

    weights = {"legal moves": 10, "depth": 15, "endings": 15, "best move": 20, "pruning": 40}  # noqa: RUF012

    def __post_init__(self) -> None:
        if not isinstance(self.prune_equal, bool | None):
            raise ValueError(
                f"prune_equal takes True, False or None, not {reprlib.repr(self.prune_equal)}."
            )

    @property
    def title(self) -> str:
        return f"alpha-beta{_CONVENTIONS[self.prune_equal]}"

    def verdict(self, attempts: Sequence[Attempt], remembers: bool) -> MinimaxVerdict:
        return AlphaBetaVerdict(attempts, remembers, self.prune_equal)


class AlphaBetaVerdict(MinimaxVerdict):
    def __init__(
        self, attempts: Sequence[Attempt], remembers: bool, prune_equal: bool | None
    ) -> None:
        super().__init__(attempts, remembers)
        self._prune_equal, self._stop = prune_equal, stop_rule(prune_equal)

    @cached_property
    def _pruning(self) -> PruningVerdict:
        return judge_pruning(self._answered, self._stop)

    @cached_property
    def _tie(self) -> tuple[Attempt, Line] | None:
        """Where it broke the course's convention, if the course has one."""
        return None if self._prune_equal is None else tie_fault(self._answered, self._prune_equal)

    def _advice(self) -> str:
        return self._pruning.advice

    def _coverage_mark(self, full: Sequence[Attempt], deep: Sequence[Attempt]) -> float:
        if not self._pruned_anything():
            return 0
        blind = set() if self._remembers else set(pruned_blindly(self._attempts))
        faulty = bool(blind or self._pruning.missed or self._tie)
        share = mark([each for each in full if each not in blind], deep, faulty=faulty)
        return share * self._pruning.share_taken if self._pruning.missed else share

    def _pruned_anything(self) -> bool:
        return bool(self._pruning.share_taken) and any(each.skipped() for each in self._answered)

    def _coverage_failure(self) -> Failure | None:
        if self._pruning.missed:
            return self._missed_cutoff(*self._pruning.missed)
        return self._tie and self._wrong_convention(*self._tie)

    def _missed_cutoff(self, attempt: Attempt, line: Line) -> Failure:
        hint = "" if self._pruned_anything() else "It pruned nothing. "
        hint += (
            "Raise α after each of your moves, lower β after each of the opponent's, "
            f"pass both down, and stop once {self._stop}."
        )
        problem = f"It searched {' '.join(line)}, which alpha-beta prunes."
        # The right search that is shown should differ from theirs just at the fault.
        right = self._right_tree(attempt)
        if part_of(line, right) != line[:-1]:
            right = right_tree(attempt, prunes=True, on_equality=False, by_root=False)
        return self._failed(attempt, problem, hint, line, right)

    def _wrong_convention(self, attempt: Attempt, line: Line) -> Failure:
        did = "searched" if self._prune_equal else "pruned"
        rule = "prunes" if self._prune_equal else "does not prune"
        problem = f"It {did} {' '.join(line)}, where α = β."
        hint = f"{_SAME_VALUE} {rule} on equality: stop once {self._stop}."
        return self._failed(attempt, problem, hint, line)

    def _why_wrong(self, attempt: Attempt) -> tuple[str, Line]:
        return why_wrong(attempt, self._attempts, stop=self._stop)

    def _right_tree(self, attempt: Attempt) -> Node:
        return right_tree(attempt, prunes=True, on_equality=self._prune_equal is not False)
