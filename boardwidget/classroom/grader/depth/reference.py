"""The tree of a right search, to show beside a student's."""

import math
from dataclasses import replace

from ....search.node import Node
from ....search.score import Bound, final_score, win_in
from .attempt import Attempt
from .tree import WON, ExamNode, Line


def scores(attempt: Attempt) -> dict[ExamNode, float]:
    """The true values on the scale of every other search, which knows how far off a win is."""

    def ending(position: ExamNode) -> float:
        assert position.state.outcome
        return final_score(position.state.outcome, attempt.tree.side, position.ply)

    return attempt.tree.values(attempt.case.values.__getitem__, ending)


def student_tree(attempt: Attempt) -> Node:
    """What the attempt explored, with each node's children in the order that it searched them.

    The trace has them in the order that they were made, which differs if the search sorts them.
    """
    order = _order(attempt)

    def copy(node: Node, line: Line) -> Node:
        lines = {child: (*line, str(child.move)) for child in node.children}
        # Only a move that led to an evaluation has a known place. An unsearched one goes last.
        known = iter(sorted((c for c in lines if lines[c] in order), key=lambda c: order[lines[c]]))
        placed = [next(known) if lines[child] in order else child for child in lines]
        placed.sort(key=lambda c: not (lines[c] in order or c.children or c.state.outcome))
        shown = placed if len(line) <= attempt.tree.depth else []  # a runaway can be very deep
        copies = {child: copy(child, lines[child]) for child in shown}
        best = node.best and copies.get(node.best)
        # Over-eager pruning can look to the tracer like sampling, which has visit counts.
        return replace(node, children=list(copies.values()), best=best, visits=None)

    return copy(attempt.trace.root, ())


def right_tree(
    attempt: Attempt, prunes: bool, *, on_equality: bool = True, by_root: bool = True
) -> Node:
    """What a textbook search explores in the attempt's order of moves.

    A right search need not prune on equality, nor by the root's α.
    """
    tree, true = attempt.tree, scores(attempt)
    order = _order(attempt)

    def visit(position: ExamNode, line: Line, own: Node | None, alpha: float, beta: float) -> Node:
        node = Node(line[-1] if line else None, position.state, true[position])
        window, sign = (alpha, beta), 1 if tree.maximises(position) else -1
        children: list[Node] = []
        tried = {str(each.move): each for each in own.children} if own and not position.leaf else {}
        rest = sorted(position.children, key=lambda move: order.get((*line, move), math.inf))
        for move in rest if attempt.untraced_leaves else dict.fromkeys([*tried, *rest]):
            below = position.children[move]
            children.append(visit(below, (*line, move), tried.get(move), alpha, beta))
            node.best = max(children, key=lambda child: sign * (child.score or 0))
            node.score = node.best.score
            best = _worth(node)
            node.bound = _bound(best, *window)
            if prunes and (line or by_root):
                alpha, beta = (max(alpha, best), beta) if sign > 0 else (alpha, min(beta, best))
            if alpha > beta or (alpha == beta and on_equality):
                break
        node.children, node.nodes = children, 1 + sum(child.nodes for child in children)
        return node

    return visit(tree.root, (), student_tree(attempt), -math.inf, math.inf)


def part_of(line: Line, node: Node) -> Line:
    """As much of `line` as the tree holds."""
    for ply, move in enumerate(line):
        child = next((child for child in node.children if child.move == move), None)
        if child is None:
            return line[:ply]
        node = child
    return line


def _order(attempt: Attempt) -> dict[Line, int]:
    """The lines that led to an evaluation, numbered as they were first searched."""
    order: dict[Line, int] = {}
    for route in attempt.routes:
        for ply in range(len(route)):
            order.setdefault(tuple(move for move, _ in route[: ply + 1]), len(order))
    return order


def _worth(node: Node) -> float:
    score = node.score or 0
    return math.copysign(WON, score) if win_in(score) else score


def _bound(value: float, alpha: float, beta: float) -> Bound:
    return "exact" if alpha < value < beta else "upper" if value <= alpha else "lower"
