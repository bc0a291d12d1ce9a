"""Iterative deepening in plain Python, for any game.

Nothing is reduced or extended, so each pass gives the true minimax value at its depth, and
the distance of any win that it finds is exact.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..rules import State
from .budget import Budget
from .heuristics import Heuristic
from .recorder import moves_of
from .score import Bound, final_score, rough_chance, win_in
from .search import Iteration, Node, Search

MAX_DEPTH = 60
KEPT_PLIES = 3
REMEMBERED = 30_000  # positions in the table, which starts afresh when it is full
COVERAGE = f"The last finished pass is kept: its first {KEPT_PLIES} plies, then only best lines."


class _OutOfBudget(Exception):
    pass


class Deepening:
    """One search of `state`. Of equally good moves, it chooses the earliest in `moves`."""

    def __init__(
        self, state: State, moves: Sequence[str], judge: Heuristic, budget: Budget, lines: int = 1
    ) -> None:
        self.state, self.moves, self.judge = state, list(moves), judge
        self.budget, self.lines = budget, lines
        self.nodes = self.depth = 0
        self.guessed = False  # whether this pass has stopped short of the end of a game
        self.table: dict[tuple[State, int], Node] = {}  # by position and ply, for this pass
        self.hints: dict[State, str | None] = {}  # the best move that was found before
        self.cutoffs = [defaultdict[str, int](int) for _ in range(MAX_DEPTH)]  # by ply and move

    def passes(self, depth: int = MAX_DEPTH) -> Iterator[Search]:
        """The search after each pass. The first always finishes, whatever the budget."""
        with suppress(_OutOfBudget):
            yield from self._passes(depth)

    def _passes(self, depth: int) -> Iterator[Search]:
        iterations: tuple[Iteration, ...] = ()
        while self.depth < min(depth, MAX_DEPTH):
            self.depth, self.guessed, self.table = self.depth + 1, False, {}
            root = self._root()
            score, line = root.score or 0, root.line
            iterations += (Iteration(self.depth, score, self.nodes, line, self.budget.elapsed),)
            proven = win_in(score) is not None
            yield Search(
                root=root,
                move=line[0],
                depth=self.depth,
                nodes=self.nodes,
                win_chance=rough_chance(score),
                iterations=iterations,
                solved=not self.guessed,
                coverage=COVERAGE,
            )
            if proven or not self.guessed:
                return

    def _root(self) -> Node:
        before, children = self.nodes, []
        self.nodes += 1
        top = [-math.inf] * self.lines  # a move needs an exact score only if it beats one of these
        for move in self.moves:
            children.append(self._visit(move, self.state.play(move), 1, min(top), math.inf))
            top = sorted([*top, children[-1].score or 0])[1:]
        best = max(children, key=lambda child: child.score or 0)
        self.moves.sort(key=lambda move: move != best.move)
        return Node(
            None, self.state, best.score, "exact", children, best, False, self.nodes - before
        )

    def _visit(self, move: str, state: State, ply: int, alpha: float, beta: float) -> Node:
        """The node that `move` led to. Scores and the window are for the root's side."""
        if self.depth > 1 and (self.nodes >= self.budget.nodes or not self.budget.time_left()):
            raise _OutOfBudget
        self.nodes += 1
        node = Node(move, state, alpha=alpha, beta=beta)
        if state.outcome:
            node.score = final_score(state.outcome, self.state.turn, ply)
        elif ply == self.depth:
            self.guessed = True
            node.score = self.judge(state) * (1 if state.turn == self.state.turn else -1)
        elif (twin := self.table.get((state, ply))) and _answers(twin, alpha, beta):
            return replace(_best_line(twin), move=move, alpha=alpha, beta=beta)
        else:
            self._expand(node, ply)
        return node

    def _expand(self, node: Node, ply: int) -> None:
        state, alpha, beta, before = node.state, node.alpha, node.beta, self.nodes
        maximising, cutoffs = state.turn == self.state.turn, self.cutoffs[ply]
        moves = sorted(moves_of(state), key=cutoffs.__getitem__, reverse=True)
        if (hint := self.hints.get(state)) in moves:
            moves.insert(0, moves.pop(moves.index(hint)))

        children, best = [], -math.inf if maximising else math.inf
        for move in moves:
            children.append(child := self._visit(move, state.play(move), ply + 1, alpha, beta))
            score = child.score or 0
            if score > best if maximising else score < best:
                best, node.best = score, child
                alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
                if alpha >= beta:
                    cutoffs[move] += 1
                    break

        bound: Bound = "upper" if best <= node.alpha else "lower" if best >= node.beta else "exact"
        node.score, node.bound, node.children = best, bound, children
        node.nodes += self.nodes - before
        if ply >= KEPT_PLIES and node.best:
            node.children, node.cut = (node.best,), True
        if max(len(self.table), len(self.hints)) >= REMEMBERED:
            self.table, self.hints = {}, {}
        self.table[state, ply], self.hints[state] = node, node.best.move if node.best else None


def _answers(node: Node, alpha: float, beta: float) -> bool:
    score = node.score or 0
    return node.bound == "exact" or (score >= beta if node.bound == "lower" else score <= alpha)


def _best_line(node: Node) -> Node:
    """A copy of a node with only its best line, since a tree holds no node twice."""
    best = node.best and _best_line(node.best)
    return replace(node, best=best, children=(best,) if best else (), cut=best is not None, nodes=1)
