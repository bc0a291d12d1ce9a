"""Perfect play, read from the distances of a solved game."""

from collections.abc import Callable, Sequence
from typing import Any

from ..rules import State
from ..search.score import rough_chance, win_score
from ..search.search import Node, Search
from .retrograde import Distance, distance_by, preference

DRAWN_PLIES = 8  # how much of a drawn line to show, since it may have no end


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
    return Search(
        root=root,
        move=root.line[0],
        depth=len(root.line),
        nodes=root.nodes,
        win_chance=rough_chance(best.score or 0),
        solved=True,
        coverage="Nothing was searched: each move's value and best line come from the solved game.",
    )


def _best_line(state: State, plies: int, distance: Callable[[Any], Distance]) -> list[str]:
    if not plies or state.outcome:
        return []
    options = {move: state.play(move) for move in state.legal_moves()}
    best = max(options, key=lambda move: preference(distance_by(state, options[move], distance)))
    return [best, *_best_line(options[best], plies - 1, distance)]
