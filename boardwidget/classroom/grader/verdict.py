"""The marks for all of a search's attempts, and the one failure that is most worth showing.

A search fails only on evidence: a case in which it erred, or work that it should have pruned.
A part earns the share of its cases in which the search showed that it does that part, and half of
that if it got the part wrong anywhere. Nothing is earned for want of a fault.
"""

import reprlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...search.score import words
from .attempt import Attempt
from .hints import pruned_blindly, why_raised, why_wrong
from .pruning import judge_pruning
from .reference import part_of, right_tree, scores, student_tree
from .report import ALPHA_BETA, Failure, Report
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


class ExamVerdict:
    """`attempts` has one for each case that was reached, of the `cases` in the exam."""

    def __init__(
        self, attempts: Sequence[Attempt], cases: int, algorithm: str, remembers: bool
    ) -> None:
        self._attempts, self._cases, self._remembers = attempts, cases, remembers
        self._algorithm, self._prunes = algorithm, algorithm == ALPHA_BETA
        self._answered = [each for each in attempts if each.move]
        self._wrong = [each for each in attempts if each.wrong]
        self._unanswered = [each for each in attempts if not each.move and not each.overshot]
        self._reached: Counter[int] = Counter()  # for each depth, the deepest that it ever went
        for each in attempts:
            self._reached[each.tree.depth] = max(self._reached[each.tree.depth], each.deepest)
        self._off_depth = [
            each for each in attempts if each.overshot or (each.wrong and self._fell_short(each))
        ]
        self._pruning = judge_pruning(self._answered) if self._prunes else None
        skips = ((each, each.skipped()) for each in self._answered if not self._prunes)
        self._skips = [(each, line) for each, line in skips if line and not remembers]

    def report(self, name: str, weights: Mapping[str, float]) -> Report:
        failure = self._failure()
        advice = [_UNFOLLOWED] if any(each.untraced_leaves for each in self._attempts) else []
        if self._pruning and not failure:
            advice.append(self._pruning.advice)
        right = sum(each.right for each in self._attempts)
        marks = self._marks() if failure else [1.0] * len(weights)
        parts, text = dict(zip(weights, marks, strict=True)), " ".join(advice).strip()
        return Report(name, self._algorithm, right, failure, text, parts, weights)

    def _marks(self) -> list[float]:
        attempts = self._attempts
        if any(each.built_in for each in attempts):
            return [0.0] * 5
        # Only a search to the depth that was asked for shows anything but a legal move.
        full = [each for each in self._answered if not (each.overshot or self._fell_short(each))]
        right = [each for each in full if each.right]
        decided = [each for each in attempts if _ending_decides(each)]
        misjudged = any(each.wrong for each in set(decided) & set(full)) and not self._remembers
        marks = [
            mark(self._answered, self._answered + self._unanswered, faulty=bool(self._unanswered)),
            mark(full, attempts, faulty=bool(self._off_depth)),
            mark(full if self._remembers else right, decided, faulty=misjudged),
            mark(right, attempts, faulty=bool(self._wrong)),
            self._coverage_mark(full),
        ]
        return [each * len(attempts) / self._cases for each in marks]

    def _coverage_mark(self, full: Sequence[Attempt]) -> float:
        """The mark for pruning, or for searching the whole tree. One ply shows neither."""
        deep = [each for each in self._attempts if each.tree.depth > 1]
        if not any(each.seen for each in set(full) & set(deep)):
            return 0
        if not self._pruning:
            skipped = {attempt for attempt, _ in self._skips}
            return mark([each for each in full if each not in skipped], deep, faulty=bool(skipped))
        if not self._pruned_anything():
            return 0
        blind = set() if self._remembers else set(pruned_blindly(self._attempts))
        faulty = bool(blind or self._pruning.missed)
        share = mark([each for each in full if each not in blind], deep, faulty=faulty)
        return share * self._pruning.share_taken if self._pruning.missed else share

    def _pruned_anything(self) -> bool:
        return bool(self._pruning and self._pruning.share_taken) and any(
            each.skipped() for each in self._answered
        )

    def _fell_short(self, attempt: Attempt) -> bool:
        """Whether it never reached this depth, here or in any other case that asked for it."""
        return self._reached[attempt.tree.depth] < attempt.tree.height and not self._remembers

    def _failure(self) -> Failure | None:
        for attempt in self._attempts:
            if attempt.built_in:
                problem = f"It leaves the search to boardwidget's own {attempt.built_in}."
                return self._failed(attempt, problem, "Write the search yourself.")
        if self._unanswered:
            return self._no_answer(self._unanswered[0])
        if self._off_depth:
            return self._wrong_depth(self._off_depth[0])
        if self._wrong:
            return self._wrong_move(self._wrong[0])
        if self._skips:
            attempt, line = self._skips[0]
            if not attempt.untraced_leaves:
                line = line[: len(part_of(line, attempt.trace.root)) + 1]
            hint = "Minimax searches every move. Pruning is for alpha-beta."
            return self._failed(attempt, f"It skipped {' '.join(line)}.", hint, line)
        if self._pruning and self._pruning.missed:
            return self._missed_cutoff(*self._pruning.missed)
        return None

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
        true, children = scores(attempt), attempt.tree.root.children
        chosen, best = (
            f"{move} ({words(true[children[move]])})"
            for move in (attempt.move, attempt.case.best[0])
        )
        hint, line = why_wrong(attempt, self._attempts, self._prunes)
        problem = f"It chose {chosen}, but {best} is better."
        if self._remembers:
            hint, line = _MEMORY, (attempt.move,)
        return self._failed(attempt, problem, hint, line)

    def _missed_cutoff(self, attempt: Attempt, line: Line) -> Failure:
        hint = "" if self._pruned_anything() else "It pruned nothing. "
        hint += (
            "Raise α after each of your moves, lower β after each of the opponent's, "
            "pass both down, and stop once α ≥ β."
        )
        # The right search that is shown should differ from theirs just at the fault.
        lax = part_of(line, right_tree(attempt, prunes=True)) != line[:-1]
        problem = f"It searched {' '.join(line)}, which alpha-beta prunes."
        return self._failed(attempt, problem, hint, line, lax)

    def _failed(
        self, attempt: Attempt, problem: str, hint: str = "", line: Line = (), lax: bool = False
    ) -> Failure:
        failure = Failure.at(attempt.case, problem, hint)
        yours = None if attempt.untraced_leaves or attempt.built_in else student_tree(attempt)
        right = right_tree(attempt, self._prunes, lax=lax)
        return replace(failure, yours=yours, right=right, difference=line)


def _ending_decides(attempt: Attempt) -> bool:
    """Whether the best play ends the game, after its move or after the right one."""
    moves = filter(None, (attempt.move, attempt.case.best[0]))
    return any(not attempt.tree.best_play(move, attempt.case.values)[1].leaf for move in moves)


def mark(shown: Sequence[Attempt], among: Sequence[Attempt], *, faulty: bool) -> float:
    share = len(set(shown) & set(among)) / max(len(among), 1)
    return share / 2 if faulty else share
