"""The marks for all of a search's attempts, and the one failure that is most worth showing.

A search fails only on evidence: a case in which it erred, or work that it should have pruned.
A part earns the share of its cases in which the search showed that it does that part, and half of
that if it got the part wrong anywhere. Nothing is earned for want of a fault.
"""

import reprlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ....search.node import Node
from ....search.score import words
from ..assignment import Marks, part_mark
from ..report import Failure
from .attempt import Attempt
from .hints import why_raised, why_wrong
from .reference import part_of, right_tree, scores, student_tree
from .tree import Line

_DEPTH = "The depth counts plies from the root: at depth 1, play each move and evaluate the result."
_MEMORY = (
    "It keeps values from one call to the next, in a global, a default argument or a cache: asked "
    "the same again, it hardly called evaluate. But each call brings its own evaluate. "
    "Start each search with an empty table."
)
_UNFOLLOWED = (
    "The grader could not follow all of its tree, since it builds states anew or keeps them. "
    "It was judged by its moves and by the positions that it evaluated."
)


class MinimaxVerdict:
    """`attempts` has one for each case that was reached. Other searches override what differs."""

    why_skipping_is_wrong = "Minimax searches every move. Pruning is for alpha-beta."

    def __init__(self, attempts: Sequence[Attempt], remembers: bool) -> None:
        self._attempts, self._remembers = attempts, remembers
        self._answered = [each for each in attempts if each.move]
        self._wrong = [each for each in attempts if each.wrong]
        self._unanswered = [each for each in attempts if not each.move and not each.overshot]
        self._reached: Counter[int] = Counter()  # for each depth, the deepest that it ever went
        for each in attempts:
            self._reached[each.tree.depth] = max(self._reached[each.tree.depth], each.deepest)
        self._off_depth = [
            each for each in attempts if each.overshot or (each.wrong and self._fell_short(each))
        ]

    def marks(self, cases: int) -> Marks:
        """`cases` is how many the exam has."""
        attempts, failure = self._attempts, self._failure()
        unfollowed = _UNFOLLOWED if any(each.untraced_leaves for each in attempts) else ""
        advice = f"{unfollowed} {'' if failure else self._advice()}".strip()
        parts = [each * len(attempts) / cases for each in self._parts()] if failure else []
        return Marks(sum(each.right for each in attempts), failure, parts, advice)

    def _parts(self) -> list[float]:
        attempts = self._attempts
        # Only a search to the depth that was asked for shows anything but a legal move.
        full = [each for each in self._answered if not (each.overshot or self._fell_short(each))]
        right = [each for each in full if each.right]
        decided = [each for each in attempts if _ending_decides(each)]
        misjudged = any(each.wrong for each in set(decided) & set(full)) and not self._remembers
        deep = [each for each in attempts if each.tree.depth > 1]  # one ply shows no coverage
        covers = any(each.seen for each in set(full) & set(deep))
        return [
            mark(self._answered, self._answered + self._unanswered, faulty=bool(self._unanswered)),
            mark(full, attempts, faulty=bool(self._off_depth)),
            mark(full if self._remembers else right, decided, faulty=misjudged),
            mark(right, attempts, faulty=bool(self._wrong)),
            self._coverage_mark(full, deep) if covers else 0,
        ]

    def _fell_short(self, attempt: Attempt) -> bool:
        """Whether it never reached this depth, here or in any other case that asked for it."""
        return self._reached[attempt.tree.depth] < attempt.tree.height and not self._remembers

    def _failure(self) -> Failure | None:
        if self._unanswered:
            return self._no_answer(self._unanswered[0])
        if self._off_depth:
            return self._wrong_depth(self._off_depth[0])
        if self._wrong:
            return self._wrong_move(self._wrong[0])
        return self._coverage_failure()

    def _no_answer(self, attempt: Attempt) -> Failure:
        if attempt.error:
            return self._failed(attempt, f"It raised {attempt.error}.", why_raised(self._attempts))
        if attempt.runaway:
            problem = "It repeated itself without getting any deeper, and was stopped."
            return self._failed(attempt, problem)
        lost = all(each.case.values[each.tree.root] == -1 for each in self._unanswered)
        hint = "Every move loses here, and it must still choose one." if lost else ""
        problem = f"It returned {reprlib.repr(attempt.trace.result)}, which is not a legal move."
        return self._failed(attempt, problem, _MEMORY if self._remembers else hint)

    def _wrong_depth(self, attempt: Attempt) -> Failure:
        depth, deepest = attempt.tree.depth, attempt.deepest
        if not attempt.overshot:
            return self._failed(attempt, f"It stopped at depth {deepest}, not {depth}.", _DEPTH)
        if deepest <= depth:
            problem = f"It evaluated a position that no line of up to {depth} plies leads to."
            return self._failed(attempt, problem)
        far = "on until it was stopped" if attempt.runaway else f"{deepest} plies deep"
        line: list[str] = []
        node = attempt.trace.root
        while len(line) <= depth:
            node = max(node.children, key=lambda child: max(ply for ply, _ in child.walk()))
            line.append(str(node.move))
        return self._failed(attempt, f"It searched {far}, past depth {depth}.", _DEPTH, tuple(line))

    def _wrong_move(self, attempt: Attempt) -> Failure:
        hint, line = (_MEMORY, (attempt.move,)) if self._remembers else self._why_wrong(attempt)
        return self._failed(attempt, self._comparison(attempt), hint, line)

    def _failed(
        self,
        attempt: Attempt,
        problem: str,
        hint: str = "",
        line: Line = (),
        right: Node | None = None,
    ) -> Failure:
        failure = attempt.case.asked.saying(problem, hint)
        yours = None if attempt.untraced_leaves else student_tree(attempt)
        right = right or self._right_tree(attempt)
        return replace(failure, yours=yours, right=right, difference=line)

    # What differs from one search to another.

    @cached_property
    def _skips(self) -> dict[Attempt, Line]:
        answered = () if self._remembers else self._answered
        return {each: line for each in answered if (line := each.skipped())}

    def _coverage_mark(self, full: Sequence[Attempt], deep: Sequence[Attempt]) -> float:
        """The mark for searching what it should, given its searches to the full depth."""
        whole = [each for each in full if each not in self._skips]
        return mark(whole, deep, faulty=bool(self._skips))

    def _coverage_failure(self) -> Failure | None:
        for attempt, line in self._skips.items():
            if not attempt.untraced_leaves:
                line = line[: len(part_of(line, attempt.trace.root)) + 1]
            problem = f"It skipped {' '.join(line)}."
            return self._failed(attempt, problem, self.why_skipping_is_wrong, line)
        return None

    def _advice(self) -> str:
        """What could be better in a search that passes."""
        return ""

    def _comparison(self, attempt: Attempt) -> str:
        true, children = scores(attempt), attempt.tree.root.children
        chosen, best = (
            f"{move} ({words(true[children[move]])})"
            for move in (attempt.move, attempt.case.best[0])
        )
        return f"It chose {chosen}, but {best} is better."

    def _why_wrong(self, attempt: Attempt) -> tuple[str, Line]:
        return why_wrong(attempt, self._attempts)

    def _right_tree(self, attempt: Attempt) -> Node:
        return right_tree(attempt, prunes=False)


def _ending_decides(attempt: Attempt) -> bool:
    """Whether the best play ends the game, after its move or after the right one."""
    moves = filter(None, (attempt.move, attempt.case.best[0]))
    return any(not attempt.tree.best_play(move, attempt.case.values)[1].leaf for move in moves)


def mark(shown: Sequence[Attempt], among: Sequence[Attempt], *, faulty: bool) -> float:
    return part_mark(len(set(shown) & set(among)), len(among), faulty=faulty)
