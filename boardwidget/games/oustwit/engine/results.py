"""What the engine found, and the same as a `Search`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ....rules import State, grid
from ....search.engine import EngineSearch
from ....search.node import Node
from ....search.result import Iteration
from ....search.score import Bound, rough_chance, win_in, win_score
from ....search.search import Search
from .network import UNIT
from .workspace import EXACT, PROVEN, UNSEARCHED, WIN

# The search's lead in log-odds, and what games bear out. benchmarks/calibration.py fits them.
# 0 stays 0, since it is also the score of a drawn game.
RAW_LEADS = (-15, -5, -2.75, -1.5, 0, 1.5, 2.75, 5, 15)
TRUE_LEADS = (-15, -6, -2.75, -1.35, 0, 0.95, 2.4, 6, 15)
BOUNDS: tuple[Bound, ...] = ("exact", "lower", "upper")
COVERAGE = (
    "The last finished pass is kept: each first move, with its score or bound and its best line. "
    "The rest was counted, not kept."
)
TRAP = (
    "These scores assume best play, against which Hard expects to lose. So the rest of the time "
    "went to a search for traps, which is not kept, and {} was chosen as the hardest to answer."
)


@dataclass(frozen=True)
class Pass:
    """One finished pass of the search."""

    depth: int
    root: np.ndarray  # a ROOT_MOVE for each square
    move: int
    nodes: int  # in every pass so far
    seconds: float

    @cached_property
    def iteration(self) -> Iteration:
        best = self.root[self.move]
        return Iteration(self.depth, _score(best), self.nodes, _line(best), self.seconds)

    @property
    def plies(self) -> int | None:
        """The distance to a proven win, negative for a loss."""
        return win_in(self.iteration.score) if self.root["bound"][self.move] == EXACT else None


@dataclass(frozen=True)
class Trap:
    """The move that was chosen for being hard to answer, in a position that best play loses."""

    move: int
    nodes: int  # in the passes too


def _line(entry: Any) -> tuple[str, ...]:
    moves = entry["line"]["moves"][: entry["line"]["length"]]
    return tuple(grid.squares(6)[move] for move in moves.tolist())


def calibrated(log_odds: float) -> float:
    """The search's log-odds as games bear them out, in the same order."""
    return float(np.interp(log_odds, RAW_LEADS, TRUE_LEADS))


def _score(entry: Any) -> float:
    """A root move's score on the common scale, where an evaluation is ten times the log-odds."""
    score = int(entry["score"])
    if abs(score) > PROVEN:
        return win_score(WIN - score if score > 0 else -WIN - score)
    return round(10 * calibrated(score / UNIT), 1)


def _child(state: State, entry: Any) -> Node:
    (move, *rest), nodes = _line(entry), int(entry["nodes"])
    after = state.play(move)
    bound: Bound = "exact" if after.outcome else BOUNDS[entry["bound"]]
    child = Node(move, after, _score(entry), bound, cut=nodes > 1, nodes=nodes)
    child.add_line(rest)
    return child


def as_search(state: State, passes: list[Pass], trap: Trap | None) -> Search:
    """Every pass's result, and the tree of the last, with its moves from best to worst."""
    last, result = passes[-1], passes[-1].iteration
    children = [_child(state, entry) for entry in last.root[last.root["bound"] != UNSEARCHED]]
    children.sort(key=lambda child: (child.move != result.line[0], -(child.score or 0)))
    move = grid.squares(6)[trap.move] if trap else result.line[0]
    nodes = 1 + sum(child.nodes for child in children)
    return EngineSearch(
        root=Node(None, state, result.score, children=children, nodes=nodes),
        move=move,
        depth=result.depth,
        nodes=(trap or result).nodes,
        win_chance=rough_chance(result.score),
        iterations=tuple(each.iteration for each in passes),
        calibrated=True,
        why_chosen="as a trap: the hardest move to answer" if move != result.line[0] else "",
        coverage=f"{COVERAGE} {TRAP.format(move)}" if trap else COVERAGE,
    )
