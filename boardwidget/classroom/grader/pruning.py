"""Whether a search takes the cut-offs that are due to it, in its own order of moves.

Only its leaves at full depth count, so shallower passes and any sorting of moves drop out. A
cut-off is due once the true values of the moves that it has finished cross α and β strictly.
Any window that a right search uses is at least as narrow, so it has cut off by then.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .attempt import Attempt
from .tree import ExamNode, Line

# A right search with a cache can seem to miss a few cut-offs, so a fault must miss a good share.
_FEWEST_MISSED, _SHARE_MISSED = 4, 0.3


class CutoffKind(NamedTuple):
    """Cut-offs that the same code would make."""

    ply: int
    turn: str
    last: bool  # it would skip leaves
    deep: bool  # it needs a bound from further up than the parent


@dataclass
class CutoffCount:
    taken: int = 0
    missed: list[tuple[Attempt, Line]] = field(default_factory=list)


class PruningVerdict(NamedTuple):
    missed: tuple[Attempt, Line] | None  # the first example of a fault
    share_taken: float
    advice: str = ""


def judge_pruning(attempts: Sequence[Attempt]) -> PruningVerdict:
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
    taken = sum(count.taken for count in counts.values())
    share = taken / max(taken + sum(len(count.missed) for count in counts.values()), 1)
    if not faults:
        fresh = "It could prune more by passing α from each move at the root on to the next."
        return PruningVerdict(None, share, fresh if _faults(at_root) else "")
    # Fail-hard with a strict test is right, yet above the last ply it prunes only after a win.
    hard = (_tally(attempts, from_root=each, hard=True) for each in (False, True))
    if any(map(_prunes_above_leaves, attempts)) and not all(map(_faults, hard)):
        advice = "It could prune more above the last ply: stop once α ≥ β."
        return PruningVerdict(None, share, advice)
    examples = [count.missed[0] for count in faults.values()]
    return PruningVerdict(min(examples, key=lambda example: attempts.index(example[0])), share)


def _faults(counts: dict[CutoffKind, CutoffCount]) -> dict[CutoffKind, CutoffCount]:
    return {
        kind: count
        for kind, count in counts.items()
        if len(count.missed)
        >= max(_FEWEST_MISSED, _SHARE_MISSED * (len(count.missed) + count.taken))
    }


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
    attempts: Sequence[Attempt], *, from_root: bool = False, hard: bool = False
) -> dict[CutoffKind, CutoffCount]:
    """`from_root` hands the root's α down. `hard` clamps each value to its window (fail-hard)."""
    counts: defaultdict[CutoffKind, CutoffCount] = defaultdict(CutoffCount)
    for attempt in attempts:
        _follow(attempt, counts, from_root, hard)
    return counts


def _follow(
    attempt: Attempt, counts: dict[CutoffKind, CutoffCount], from_root: bool, hard: bool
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
        if visit.best <= beta or visit.missed:
            return None
        deep = visit.best <= -visit.parent_best
        # A clamp depends on bounds that no leaf shows, so it is judged over more cut-offs.
        ply = position.ply % 2 if hard else position.ply
        return CutoffKind(ply, position.state.turn, position.ply == tree.depth - 1, deep)

    def leave(visit: _Visit) -> None:
        children = visit.position.children.items()
        kind = finish_move(visit)
        if kind and any(child.open and move not in visit.moves for move, child in children):
            counts[kind].taken += 1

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
                if visit.missed:  # what lies below a missed cut-off is judged afresh
                    stack.append(_Visit(child, token, (-math.inf, math.inf), -math.inf))
                elif child.state.turn == visit.position.state.turn:
                    stack.append(_Visit(child, token, (alpha, beta), visit.parent_best))
                else:
                    stack.append(_Visit(child, token, (-beta, -alpha), visit.best))
    for visit in reversed(stack[1:]):
        leave(visit)
