"""One pass over the moves from a position, and the same as a `Search`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, cast

from ....examples.bitboards import BitboardState
from ....search.engine import EngineSearch
from ....search.node import Node
from ....search.result import Iteration
from ....search.score import Bound, rough_chance, win_score
from ....search.search import Search
from .bitboard import PROVEN, SQUARES, WIN
from .evaluation import UNIT
from .prober import Position, Prober, next_beta, plies_to_end, square

COVERAGE = (
    "The last pass is kept: each first move, with its score and best line, or with a bound and "
    "the reply that showed it. The rest was counted, not kept."
)


@dataclass(slots=True)
class Candidate:
    """A move, with bounds on its score for the side that makes it."""

    move: str
    state: BitboardState  # after it
    after: Position
    line: tuple[str, ...] = ()  # once it is settled

    @classmethod
    def of(cls, state: BitboardState, move: str, horizon: int) -> Self:
        after = cast(BitboardState, state.play(move))
        return cls(move, after, Position.of(after, horizon))

    @property
    def lower(self) -> int:
        return -self.after.upper

    @property
    def upper(self) -> int:
        return -self.after.lower

    def settle(self, prober: Prober, guess: int) -> None:
        prober.settle(self.after, 1 - guess)
        self.line = prober.line(self.after)


def bounds(candidates: Sequence[Candidate]) -> tuple[int, int]:
    """On the score of the best of them."""
    return max(each.lower for each in candidates), max(each.upper for each in candidates)


def rank(prober: Prober, candidates: Sequence[Candidate], lines: int, guess: int) -> None:
    """Settle the best `lines` candidates, and show that the rest are no better."""
    rest = list(candidates)
    for _ in range(min(lines, len(rest))):
        lower, upper = bounds(rest)
        while lower < upper:
            beta = next_beta(lower, upper, guess)
            rest.sort(key=lambda each: -each.lower)
            any(not prober.reaches(each.after, 1 - beta) for each in rest)  # until one is enough
            lower, upper = bounds(rest)
        rest.sort(key=lambda each: -each.lower)
        rest.pop(0).settle(prober, guess)


def best_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    """By the score that each shows. Of equal ones, those that are sure of it come first."""
    return sorted(candidates, key=lambda each: (-_shown(each.lower, each.upper)[0], -each.lower))


def iteration(prober: Prober, candidates: Sequence[Candidate], depth: int) -> Iteration:
    """The record of a pass, whose candidates are in order."""
    best = candidates[0]
    line = (best.move, *_reply(best))
    return Iteration(depth, _score(best)[0], prober.nodes, line, prober.budget.elapsed)


def as_search(
    state: BitboardState, candidates: Sequence[Candidate], iterations: tuple[Iteration, ...]
) -> Search:
    """Every pass's result, and the tree of the last."""
    last = iterations[-1]
    children = [_node(each) for each in candidates if (each.lower, each.upper) != (-WIN, WIN)]
    nodes, bound = 1 + sum(child.nodes for child in children), _shown(*bounds(candidates))[1]
    return EngineSearch(
        root=Node(None, state, last.score, bound, children, nodes=nodes),
        move=last.line[0],
        depth=last.depth,
        nodes=last.nodes,
        win_chance=rough_chance(last.score),
        iterations=iterations,
        solved=all(each.after.horizon == SQUARES for each in candidates),
        coverage=COVERAGE,
    )


def _shown(lower: int, upper: int) -> tuple[int, Bound]:
    """The more telling of two bounds."""
    if lower == upper:
        return lower, "exact"
    return (lower, "lower") if lower >= PROVEN or upper == WIN else (upper, "upper")


def _score(candidate: Candidate) -> tuple[float, Bound]:
    """On the common scale, where an evaluation is ten times the log-odds."""
    score, bound = _shown(candidate.lower, candidate.upper)
    plies = plies_to_end(score, candidate.after.pieces - 1)
    return win_score(plies) if plies else 10 * score / UNIT, bound


def _reply(candidate: Candidate) -> tuple[str, ...]:
    after = candidate.after
    refutes = after.move and after.pieces < after.horizon
    return candidate.line or ((square(after.move),) if refutes else ())


def _node(candidate: Candidate) -> Node:
    nodes = max(candidate.after.nodes, 1)
    node = Node(candidate.move, candidate.state, *_score(candidate), cut=nodes > 1, nodes=nodes)
    node.add_line(_reply(candidate))
    return node
