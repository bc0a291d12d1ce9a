"""The tree of a right search, to show beside a student's."""

from __future__ import annotations

import math

from ...search.node import Node
from ...search.score import Bound, final_score, win_in
from .attempt import Attempt
from .tree import WON, Line, Position


def scores(attempt: Attempt) -> dict[Position, float]:
    """The true values on the scale of every other search, which knows how far off a win is."""

    def ending(position: Position) -> float:
        assert position.state.outcome
        return final_score(position.state.outcome, attempt.tree.side, position.ply)

    return attempt.tree.values(attempt.case.values.__getitem__, ending)


def right_tree(attempt: Attempt, prunes: bool, *, lax: bool = False) -> Node:
    """What a textbook search explores in the attempt's order of moves.

    A `lax` one prunes as little as a right search may: not on equality, nor by the root's α.
    """
    tree, true = attempt.tree, scores(attempt)
    order: dict[Line, int] = {}
    for route in attempt.routes:
        for ply in range(len(route)):
            order.setdefault(tuple(move for move, _ in route[: ply + 1]), len(order))

    def visit(position: Position, line: Line, alpha: float, beta: float) -> Node:
        node = Node(line[-1] if line else None, position.state, true[position])
        window, sign = (alpha, beta), 1 if tree.maximises(position) else -1
        children: list[Node] = []
        for move in sorted(position.children, key=lambda move: order.get((*line, move), math.inf)):
            children.append(visit(position.children[move], (*line, move), alpha, beta))
            node.best = max(children, key=lambda child: sign * (child.score or 0))
            node.score = node.best.score
            best = _worth(node)
            node.bound = _bound(best, *window)
            if prunes and (line or not lax):
                alpha, beta = (max(alpha, best), beta) if sign > 0 else (alpha, min(beta, best))
            if alpha > beta or (alpha == beta and not lax):
                break
        node.children, node.nodes = children, 1 + sum(child.nodes for child in children)
        return node

    return visit(tree.root, (), -math.inf, math.inf)


def part_of(line: Line, node: Node) -> Line:
    """As much of `line` as the tree holds."""
    for ply, move in enumerate(line):
        child = next((child for child in node.children if child.move == move), None)
        if child is None:
            return line[:ply]
        node = child
    return line


def _worth(node: Node) -> float:
    score = node.score or 0
    return math.copysign(WON, score) if win_in(score) else score


def _bound(value: float, alpha: float, beta: float) -> Bound:
    return "exact" if alpha < value < beta else "upper" if value <= alpha else "lower"
