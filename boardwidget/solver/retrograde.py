"""Solving a small game backwards from its endings, which is exact even where play can cycle."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from ..rules import State
from ..search.budget import Budget
from ..search.engine import Lookup
from ..search.node import Node
from ..search.score import rough_chance, win_score
from ..search.search import Search

DRAWN_PLIES = 8  # how much of a drawn line to show, since it may have no end

# The plies to the end under best play: positive where the side to move wins, negative where
# it loses, and 0 for a draw.
Distance = int


def distance_by(state: State, after: State, distance: Callable[[Any], Distance]) -> Distance:
    """The distance of `state` if the move that leads to `after` is played."""
    if after.outcome:
        return {state.turn: 1, None: 0}.get(after.outcome.winner, -1)
    plies = distance(after) * (1 if after.turn == state.turn else -1)
    return plies + (plies > 0) - (plies < 0)


def preference(distance: Distance) -> float:
    """Higher is better: a quick win, a slow win, a draw, a slow loss, a quick loss."""
    return 1 / distance if distance else 0


def solve_all(
    start: State, key: Callable[[Any], Hashable], budget: Budget
) -> dict[Hashable, Distance] | None:
    """Every unfinished position that can follow `start`, or None if the budget is too small."""
    parents: defaultdict[Hashable, list[tuple[Hashable, bool]]] = defaultdict(list)
    escapes: dict[Hashable, float] = {key(start): 0}  # moves not yet known to lose
    distances: dict[Hashable, Distance] = {}
    unvisited, nodes = [(key(start), start)], 0
    while unvisited:
        here, state = unvisited.pop()
        for move in state.legal_moves():
            after, nodes = state.play(move), nodes + 1
            if not after.outcome:
                if (there := key(after)) not in escapes:
                    escapes[there] = 0
                    unvisited.append((there, after))
                parents[there].append((here, after.turn == state.turn))
                escapes[here] += 1
            elif after.outcome.winner == state.turn:
                distances[here] = 1
            elif after.outcome.winner is None:
                escapes[here] = math.inf
        if not escapes[here]:
            distances.setdefault(here, -1)
        if nodes > budget.nodes or not budget.time_left():
            return None

    # Nearest first, so a win is settled by its shortest way and a loss by its longest.
    settled = deque(distances)
    while settled:
        there = settled.popleft()
        for here, moves_again in parents[there]:
            if here not in distances:
                wins = (distances[there] > 0) == moves_again
                escapes[here] -= 1
                if wins or not escapes[here]:
                    distances[here] = (abs(distances[there]) + 1) * (1 if wins else -1)
                    settled.append(here)
    return dict.fromkeys(escapes, 0) | distances


def look_up(state: State, moves: Sequence[str], distance: Callable[[Any], Distance]) -> Search:
    """Every move's true value. Of equally good ones, it chooses the earliest in `moves`."""
    children = []
    for move in moves:
        after = state.play(move)
        plies = distance_by(state, after, distance)
        child = Node(move, after, win_score(plies) if plies else 0)
        child.add_line(_best_line(after, (abs(plies) or DRAWN_PLIES) - 1, distance))
        children.append(child)
    best = max(children, key=lambda child: child.score or 0)
    root = Node(None, state, best.score, children=children, best=best, nodes=len(moves) + 1)
    return Lookup(
        root=root,
        move=root.line[0],
        depth=len(root.line),
        nodes=root.nodes,
        win_chance=rough_chance(best.score or 0),
        solved=True,
        coverage="Nothing was searched: each move's value and best line come from the solved game.",
    )


def best_move(state: State, moves: Sequence[str], distance: Callable[[Any], Distance]) -> str:
    """The earliest of the best moves."""
    return max(moves, key=lambda move: preference(distance_by(state, state.play(move), distance)))


def _best_line(state: State, plies: int, distance: Callable[[Any], Distance]) -> list[str]:
    if not plies or state.outcome:
        return []
    best = best_move(state, state.legal_moves(), distance)
    return [best, *_best_line(state.play(best), plies - 1, distance)]
