"""Iterative deepening in plain Python, for any game.

Nothing is reduced or extended, so each pass gives the true minimax value at its depth, and
the distance of any win that it finds is exact. Scores and windows are for the root's side.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...rules import State
from ..budget import Budget, OutOfBudget
from ..recorder import moves_of
from ..result import Iteration
from ..score import Bound, final_score, rough_chance
from ..search import Search
from .heuristics import Heuristic
from .packed import Packed, best_line, pack, unpack

MAX_DEPTH = 60
KEPT_PLIES = 3
REMEMBERED = 30_000  # positions in the table, which starts afresh when it is full
COVERAGE = f"The last finished pass is kept: its first {KEPT_PLIES} plies, then only best lines."


class Deepening:
    """One search of `state`. Of equally good moves, it chooses the earliest in `moves`."""

    def __init__(
        self, state: State, moves: Sequence[str], judge: Heuristic, budget: Budget, lines: int = 1
    ) -> None:
        self.state, self.side, self.moves, self.judge = state, state.turn, list(moves), judge
        self.budget, self.lines = budget, lines
        self.nodes = self.depth = 0
        self.guessed = False  # whether this pass has stopped short of the end of a game
        self.path: list[str] = []  # from the root to the position being searched
        # By hash, since kept states would set off full collections, and those overrun the clock.
        self.table: dict[tuple[int, int], tuple[Packed, tuple[str, ...]]] = {}  # for this pass
        self.hints: dict[int, str | None] = {}  # the best move that was found before
        self.cutoffs = [defaultdict[str, int](int) for _ in range(MAX_DEPTH)]  # by ply and move

    def passes(self, depth: int = MAX_DEPTH, past_proof: bool = False) -> Iterator[Search]:
        """The search after each pass. The first always finishes, whatever the budget.

        It ends when the result is proved, unless the other moves' values are wanted `past_proof`.
        """
        with suppress(OutOfBudget):
            for search in self._passes(depth):
                yield search
                if search.solved or (search.win_in and not past_proof):
                    return

    def _passes(self, depth: int) -> Iterator[Search]:
        iterations: tuple[Iteration, ...] = ()
        while self.depth < min(depth, MAX_DEPTH):
            self.depth, self.guessed, self.table = self.depth + 1, False, {}
            root = unpack(self._root(), self.state)
            score, line = root.score or 0, root.line
            iterations += (Iteration(self.depth, score, self.nodes, line, self.budget.elapsed),)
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

    def _root(self) -> Packed:
        before, children = self.nodes, []
        self.nodes += 1
        top = [-math.inf] * self.lines  # a move needs an exact score only if it beats one of these
        for move in self.moves:
            after = self.state.play(move)
            children.append(self._visit(move, after, 1, self.depth - 1, min(top), math.inf))
            top = sorted([*top, children[-1][0]])[1:]
        best = max(children, key=lambda child: child[0])
        self.moves.sort(key=lambda move: move != best[2])
        nodes = self.nodes - before
        return best[0], "exact", None, -math.inf, math.inf, nodes, False, best[2], pack(children)

    def _visit(
        self, move: str, state: State, ply: int, depth: int, alpha: float, beta: float
    ) -> Packed:
        """The node that `move` led to, searched `depth` plies further."""
        if self.depth > 1 and (self.nodes >= self.budget.nodes or not self.budget.time_left()):
            raise OutOfBudget
        self.nodes += 1
        if outcome := state.outcome:
            score: float = final_score(outcome, self.side, ply)
        elif depth <= 0:
            self.guessed = True
            score = self.judge(state) * (1 if state.turn == self.side else -1)
        elif twin := self._twin(state, ply, alpha, beta):
            return best_line(twin, move, alpha, beta)
        else:
            return self._expand(move, state, ply, depth, alpha, beta)
        return score, "exact", move, alpha, beta, 1, False, None, b""

    def _twin(self, state: State, ply: int, alpha: float, beta: float) -> Packed | None:
        """The same position by other moves, if its score is enough for this window."""
        node, path = self.table.get((hash(state), ply), (None, ()))
        if not (node and _answers(node, alpha, beta)):
            return None
        other = self.state
        for move in path:  # two positions may share a hash
            other = other.play(move)
        return node if other == state else None

    def _expand(
        self, move: str, state: State, ply: int, depth: int, alpha: float, beta: float
    ) -> Packed:
        maximising, before = state.turn == self.side, self.nodes
        self.path[ply - 1 :] = [move]
        children: list[Packed] = []
        low, high, score = alpha, beta, -math.inf if maximising else math.inf
        for each in self._ordered(state, ply):
            children.append(
                child := self._visit(each, state.play(each), ply + 1, depth - 1, low, high)
            )
            if child[0] > score if maximising else child[0] < score:
                score, best = child[0], child
                low, high = (max(low, score), high) if maximising else (low, min(high, score))
                if low >= high:
                    self.cutoffs[ply][each] += 1
                    break

        bound: Bound = "upper" if score <= alpha else "lower" if score >= beta else "exact"
        cut, nodes = ply >= KEPT_PLIES, 1 + self.nodes - before
        node = (
            score,
            bound,
            move,
            alpha,
            beta,
            nodes,
            cut,
            best[2],
            pack([best] if cut else children),
        )
        if max(len(self.table), len(self.hints)) >= REMEMBERED:
            self.table, self.hints = {}, {}
        key = hash(state)
        self.table[key, ply], self.hints[key] = (node, tuple(self.path[:ply])), best[2]
        return node

    def _ordered(self, state: State, ply: int) -> list[str]:
        """The move that was best here before, then those that have cut off most at this ply."""
        moves = sorted(moves_of(state), key=self.cutoffs[ply].__getitem__, reverse=True)
        if (hint := self.hints.get(hash(state))) in moves:
            moves.insert(0, moves.pop(moves.index(hint)))
        return moves


def _answers(node: Packed, alpha: float, beta: float) -> bool:
    score, bound = node[:2]
    return bound == "exact" or (score >= beta if bound == "lower" else score <= alpha)
