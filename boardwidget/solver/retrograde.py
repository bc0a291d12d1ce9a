"""Solving a small game backwards from its endings, which is exact even where play can cycle."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

from ..games.tictactoe.rules import TicTacToe, TicTacToeState
from ..rules import Game, State, grid
from ..search.budget import Budget

# The plies to the end under best play: positive where the side to move wins, negative where
# it loses, and 0 for a draw.
Distance = int


def is_solved(game: Game) -> bool:
    """Whether the distance of every position is known."""
    return type(game) is TicTacToe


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


@cache
def _images(marks: tuple[str, ...], aged: bool) -> tuple[str, ...]:
    images = [[symmetry[mark] for mark in marks] for symmetry in grid.symmetries(3)]
    return tuple("".join(image if aged else sorted(image)) for image in images)


def _pattern(state: TicTacToeState) -> Hashable:
    """What a position shares with its turns, reflections and colour swap."""
    own, other = (state.x, state.o) if state.turn == "x" else (state.o, state.x)
    aged = state.game.mark_limit is not None
    return min(zip(_images(own, aged), _images(other, aged), strict=True))


@cache
def _table(game: TicTacToe) -> dict[Hashable, Distance]:
    return solve_all(game.start(), _pattern, Budget()) or {}


def tictactoe_distance(state: TicTacToeState) -> Distance:
    """The solved value of an unfinished position."""
    known = _table(state.game).get(_pattern(state))
    if known is not None:
        return known
    # A position that was set up by hand may be one that no game reaches. Its successors are.
    ways = (
        distance_by(state, state.play(move), tictactoe_distance) for move in state.legal_moves()
    )
    return max(ways, key=preference)
