"""The positions that a search is tested on, and what right searches do there."""

from __future__ import annotations

import math
import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...ai.score import Bound, final_score, win_in
from ...ai.search import Node
from ...rules import Game, State

Path = tuple[str, ...]
_NODES_A_DEPTH = 6_000  # for each game: many small trees, and fewer large ones
_LARGEST, _DEEPEST, _POSITIONS = 1_500, 5, 40
_TELLING_DEPTH, _LARGEST_TELLING = 3, 40_000  # any shallower, and some right searches never prune


class Case(NamedTuple):
    tree: Node  # the whole tree to `depth`, with true values
    depth: int


def evaluate(state: State, side: str) -> float:
    """A made-up value from -0.9 to 0.9, so that any score for a win outranks it.

    It knows nothing of lines, so it cannot cover for a search that misses the end of a game.
    """
    game = state.game
    position = [*map(state.pieces, game.sides), state.turn]
    tenths = zlib.crc32(repr(position).encode()) % 19 - 9
    return (tenths if game.side(side) == game.sides[0] else -tenths) / 10


def cases(games: Sequence[Game]) -> list[Case]:
    """Positions from random games, at each depth that keeps the tree small. The smallest first."""
    found = []
    for game in games:
        positions = list(_positions(game))
        for depth in range(1, _DEEPEST + 1):
            spent = 0
            for state in positions:
                if len(state.legal_moves()) ** depth <= _LARGEST and spent < _NODES_A_DEPTH:
                    found.append(Case(_whole_tree(None, state, state.turn, 0, depth), depth))
                    spent += found[-1].tree.nodes
    if all(case.depth < _TELLING_DEPTH for case in found):
        found += _telling_cases(games[0])
    return sorted(found, key=lambda case: (case.tree.nodes, case.depth))


def _telling_cases(game: Game) -> list[Case]:
    """A few deep cases of a wide game, from its narrowest positions."""
    narrow = sorted(
        (state for state in _positions(game) if not _wins_at_once(state)),
        key=lambda state: len(state.legal_moves()),
    )[:3]
    if not narrow or len(narrow[-1].legal_moves()) ** _TELLING_DEPTH > _LARGEST_TELLING:
        raise ValueError(
            f"{game!r} has no positions in which a search can be tested {_TELLING_DEPTH} plies "
            "deep in good time. Leave out game=, or choose a smaller board."
        )
    depth = _TELLING_DEPTH
    return [Case(_whole_tree(None, state, state.turn, 0, depth), depth) for state in narrow]


def worth(node: Node) -> float:
    """A node's value with every win alike, since a search need not prefer the nearer one."""
    score = node.score or 0
    return math.copysign(1, score) if win_in(score) else score


@dataclass(frozen=True)
class Style:
    """One of the ways in which a right search may be written."""

    prunes: bool = True
    on_equality: bool = True
    from_root: bool = True  # whether the root hands its α down to later moves
    stops_at_a_win: bool = False  # nothing beats a win, so the other moves can be left
    clamped: bool = False  # fail-hard: a value outside the window comes back as its edge

    def search(self, tree: Node, order: Callable[[Path, Node], float]) -> Node:
        """The part of `tree` that this style explores, taking the moves by their `order`."""
        side = tree.state.turn

        def visit(whole: Node, path: Path, alpha: float, beta: float) -> tuple[Node, float]:
            node = Node(whole.move, whole.state, whole.score)
            if not whole.children:
                return node, worth(whole)
            window, sign = (alpha, beta), 1 if whole.state.turn == side else -1
            best, children = -sign * math.inf, []
            for each in sorted(
                whole.children, key=lambda each: order((*path, str(each.move)), each)
            ):
                child, value = visit(each, (*path, str(each.move)), alpha, beta)
                children.append(child)
                if sign * value > sign * best:
                    best, node.best, node.score = value, child, child.score
                if self.prunes and (path or self.from_root):
                    alpha, beta = (max(alpha, best), beta) if sign > 0 else (alpha, min(beta, best))
                closed = alpha >= beta if self.on_equality else alpha > beta
                if closed or (self.stops_at_a_win and sign * best == 1):
                    break
            node.children, node.bound = children, _bound(best, *window)
            node.nodes += sum(child.nodes for child in children)
            return node, min(max(best, window[0]), window[1]) if self.clamped else best

        edge = 1 if self.stops_at_a_win and self.prunes else math.inf
        return visit(tree, (), -edge, edge)[0]


def paths(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every node with the moves that lead to it, in the order of the search."""
    yield path, node
    for child in node.children:
        yield from paths(child, (*path, str(child.move)))


def _bound(value: float, alpha: float, beta: float) -> Bound:
    if abs(value) == 1 or alpha < value < beta:
        return "exact"
    return "upper" if value <= alpha else "lower"


def _positions(game: Game) -> Iterator[State]:
    """Late positions, where games end within the tree. Most offer no win at once."""
    rng, seen = random.Random(1), set[State]()
    for number in range(_POSITIONS * 2):
        states = [game.start()]
        while not states[-1].outcome and len(states) < 40:
            states.append(states[-1].play(rng.choice(states[-1].legal_moves())))
        late = [state for state in states[-6:] if len(state.legal_moves()) > 1]
        late = [state for state in late if number % 4 == 0 or not _wins_at_once(state)]
        # In a game that fills its board, the very last positions leave nothing to prune.
        state = late[0 if number % 3 == 1 else -1] if late else None
        if state and state not in seen and len(seen) < _POSITIONS:
            seen.add(state)
            yield state


def _wins_at_once(state: State) -> bool:
    endings = (state.play(move).outcome for move in state.legal_moves())
    return any(ending and ending.winner == state.turn for ending in endings)


def _whole_tree(move: str | None, state: State, side: str, ply: int, depth: int) -> Node:
    if state.outcome:
        return Node(move, state, final_score(state.outcome, side, ply))
    if ply == depth:
        return Node(move, state, evaluate(state, side))
    moves = state.legal_moves()
    children = [_whole_tree(each, state.play(each), side, ply + 1, depth) for each in moves]
    best = (max if state.turn == side else min)(children, key=lambda child: child.score or 0)
    nodes = 1 + sum(child.nodes for child in children)
    return Node(move, state, best.score, children=children, best=best, nodes=nodes)
