"""Whether a search takes the cut-offs that are due to it, in its own order of moves.

Only its leaves at full depth count, so shallower passes and any sorting of moves drop out. A
cut-off is due once the true values of the moves that it has finished cross α and β strictly.
Any window that a right search uses is at least as narrow, so it has cut off by then.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from .attempt import Attempt
from .reference import part_of, right_tree
from .tree import WON, ExamNode, Line

# A right search with a cache can seem to miss a few cut-offs, so a fault must miss a good share.
_FEWEST_MISSED, _SHARE_MISSED = 4, 0.3
Example = tuple[Attempt, Line]


class CutoffKind(NamedTuple):
    """Cut-offs that the same code would make."""

    ply: int
    turn: str
    last: bool  # it would skip leaves
    deep: bool  # it needs a bound from further up than the parent


@dataclass
class CutoffCount:
    taken: list[Example] = field(default_factory=list)  # each first line skipped
    missed: list[Example] = field(default_factory=list)


class PruningVerdict(NamedTuple):
    missed: Example | None  # the first example of a fault
    share_taken: float
    advice: str = ""


def stop_rule(prune_equal: bool | None) -> str:
    return "α > β" if prune_equal is False else "α ≥ β"


def judge_pruning(attempts: Sequence[Attempt], stop: str) -> PruningVerdict:
    """Whether it prunes as much as either convention does. `stop` is the rule to advise."""
    counts = _tally(attempts)
    from_root = _tally(attempts, from_root=True)
    at_root = {kind: count for kind, count in from_root.items() if kind.ply == 1}
    faults = _faults(counts)
    if any(map(_searches_again, attempts)):  # a wide "null" window drops the ancestors' bounds
        faults = {kind: count for kind, count in faults.items() if not kind.deep}
    if any(map(_evaluates_to_sort, attempts)):  # then it has seen every leaf before it can prune
        sorts_leaves = any(kind.last and not kind.deep for kind in faults)
        sorted_ = {kind for kind in faults if kind.last and sorts_leaves}
        faults = {kind: count for kind, count in faults.items() if kind not in sorted_}
        at_root = {kind: count for kind, count in at_root.items() if not kind.last}
        if sorted_ and all(kind.last for kind in counts):
            faults |= _faults(at_root)  # the only cut-offs left to judge it by
    taken = sum(len(count.taken) for count in counts.values())
    share = taken / max(taken + sum(len(count.missed) for count in counts.values()), 1)
    if not faults:
        fresh = "It could prune more by passing α from each move at the root on to the next."
        return PruningVerdict(None, share, fresh if _faults(at_root) else "")
    # Fail-hard with a strict test is right, yet above the last ply it prunes only after a win.
    hard = (_tally(attempts, from_root=each, hard=True) for each in (False, True))
    if any(map(_prunes_above_leaves, attempts)) and not all(map(_faults, hard)):
        advice = f"It could prune more above the last ply: stop once {stop}."
        return PruningVerdict(None, share, advice)
    return PruningVerdict(_first([count.missed for count in faults.values()], attempts), share)


def tie_fault(attempts: Sequence[Attempt], prune_equal: bool) -> Example | None:
    """The first place where it did the opposite of `prune_equal` at α = β, if it often does."""
    # A search may not know the root's α, so that never makes a cut-off due. It can explain one.
    counts = _tally(attempts, from_root=not prune_equal, ties=True)
    again, sorts = any(map(_searches_again, attempts)), any(map(_evaluates_to_sort, attempts))
    by_side: defaultdict[int, CutoffCount] = defaultdict(CutoffCount)  # ties are few, so pooled
    for kind, count in counts.items():
        if not ((again and kind.deep) or (sorts and kind.last)):
            by_side[kind.ply % 2].taken += count.taken
            by_side[kind.ply % 2].missed += count.missed
    # Finished games set bounds that no leaf shows, so a right search must confirm each example.
    right_of = cache(partial(right_tree, prunes=True, on_equality=prune_equal))
    faults = []
    for count in by_side.values():
        wrong, right = (count.missed, count.taken) if prune_equal else (count.taken, count.missed)
        wrong = [
            (attempt, line)
            for attempt, line in wrong
            if part_of(line, right_of(attempt)) == (line[:-1] if prune_equal else line)
        ]
        if _often(wrong, right):
            faults.append(wrong)
    return _first(faults, attempts)


def _first(examples: list[list[Example]], attempts: Sequence[Attempt]) -> Example | None:
    order = {attempt: index for index, attempt in enumerate(attempts)}
    return min(chain(*examples), key=lambda example: order[example[0]], default=None)


def _often(wrong: list[Example], right: list[Example]) -> bool:
    return len(wrong) >= max(_FEWEST_MISSED, _SHARE_MISSED * (len(wrong) + len(right)))


def _faults(counts: dict[CutoffKind, CutoffCount]) -> dict[CutoffKind, CutoffCount]:
    return {kind: count for kind, count in counts.items() if _often(count.missed, count.taken)}


def _searches_again(attempt: Attempt) -> bool:
    """Whether it searched some move to full depth twice."""
    visits: dict[Line, object] = {}
    for route in attempt.routes:
        line: Line = ()
        for move, visit in route[:-1]:
            if visits.setdefault(line := (*line, move), visit) is not visit:
                return True
    lines = [tuple(move for move, _ in route) for route in attempt.routes]
    return attempt.untraced_leaves > 0 and len(set(lines)) < len(lines)


def _prunes_above_leaves(attempt: Attempt) -> bool:
    """Whether it may have left a move unsearched with two plies or more to go."""
    return attempt.untraced_leaves > 0 or any(
        len(node.children) < len(node.state.legal_moves())
        or not all(child.children or child.state.outcome for child in node.children)
        for ply, node in attempt.trace.root.walk()
        if ply < attempt.tree.depth - 1 and node.children
    )


def _evaluates_to_sort(attempt: Attempt) -> bool:
    return attempt.evaluations > len(attempt.routes) + attempt.untraced_leaves


@dataclass
class _Visit:
    """A position on the search's current path."""

    position: ExamNode
    token: object
    given: tuple[float, float]  # α and β on the way in
    parent_best: float  # the bound that the parent's own moves have set
    moves: list[str] = field(default_factory=list)  # the last is under way
    best: float = -math.inf  # of the finished moves, for the side to move here
    missed: bool = False


def _tally(
    attempts: Sequence[Attempt], *, from_root: bool = False, hard: bool = False, ties: bool = False
) -> dict[CutoffKind, CutoffCount]:
    """`from_root` hands the root's α down. `hard` clamps each value to its window (fail-hard).

    `ties` counts the cut-offs at α = β, in place of those at α > β.
    """
    counts: defaultdict[CutoffKind, CutoffCount] = defaultdict(CutoffCount)
    for attempt in attempts:
        _follow(attempt, counts, from_root, hard, ties)
    return counts


def _follow(
    attempt: Attempt, counts: dict[CutoffKind, CutoffCount], from_root: bool, hard: bool, ties: bool
) -> None:
    """Walk the attempt's leaves, with windows as negamax has them."""
    tree, values = attempt.tree, attempt.case.values
    stack = [_Visit(tree.root, None, (-math.inf, math.inf), -math.inf)]

    def finish_move(visit: _Visit) -> CutoffKind | None:
        """Take in the value of the move under way. Returns the cut-off that is then due."""
        position, beta = visit.position, visit.given[1]
        child = position.children[visit.moves[-1]]
        value = values[child] if tree.maximises(position) else -values[child]
        if position.ply or from_root:
            visit.best = max(visit.best, min(value, beta) if hard and child.children else value)
        # A search may tell a near win from a far one, so two wins are no tie.
        due = visit.best == beta and abs(beta) < WON if ties else visit.best > beta
        if not due or visit.missed:
            return None
        deep = beta < -visit.parent_best if ties else visit.best <= -visit.parent_best
        # A clamp depends on bounds that no leaf shows, so it is judged over more cut-offs.
        ply = position.ply % 2 if hard else position.ply
        return CutoffKind(ply, position.state.turn, position.ply == tree.depth - 1, deep)

    def leave(visit: _Visit) -> None:
        """Count the cut-off, if there is one. `visit` has been taken off the stack."""
        children = visit.position.children.items()
        left = (move for move, child in children if child.open and move not in visit.moves)
        if (kind := finish_move(visit)) and (skipped := next(left, None)):
            counts[kind].taken.append((attempt, (*(each.moves[-1] for each in stack), skipped)))

    for route in attempt.routes:
        for ply, (move, token) in enumerate(route):
            visit = stack[ply]
            same = visit.moves[-1:] == [move]
            if same and (ply + 1 == len(stack) or stack[ply + 1].token is token):
                continue
            while len(stack) > ply + 1:
                leave(stack.pop())
            if not same:
                if move in visit.moves:  # a new pass, which may have forgotten the last
                    visit.moves, visit.best = [], -math.inf
                elif visit.moves and (kind := finish_move(visit)):
                    visit.missed = True
                    line = tuple(move for move, _ in route[: ply + 1])
                    counts[kind].missed.append((attempt, line))
                visit.moves.append(move)
            if ply + 1 < tree.depth:
                child = visit.position.children[move]
                alpha, beta = max(visit.given[0], visit.best), visit.given[1]
                if visit.missed and not ties:  # what lies below a missed cut-off is judged afresh
                    stack.append(_Visit(child, token, (-math.inf, math.inf), -math.inf))
                elif child.state.turn == visit.position.state.turn:
                    stack.append(_Visit(child, token, (alpha, beta), visit.parent_best))
                else:
                    stack.append(_Visit(child, token, (-beta, -alpha), visit.best))
    while len(stack) > 1:
        leave(stack.pop())
