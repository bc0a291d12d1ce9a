"""The plain alpha-beta, with iterative deepening, for any game.

Nothing is reduced or extended, so each pass gives the true minimax value at its depth, and
the distance of any win that it finds is exact. Scores and windows are for the root's side.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...rules import State
from ..budget import Budget, OutOfBudget
from ..engine import EngineSearch
from ..player import moves_of
from ..result import Iteration
from ..score import Bound, final_score, rough_chance
from ..search import Search
from .packed import Packed, best_line, pack, unpack

MAX_DEPTH = 60
KEPT_PLIES = 3
REMEMBERED = 30_000  # positions in the table, which starts afresh when it is full
COVERAGE = f"The last finished pass is kept: its first {KEPT_PLIES} plies, then only best lines."
SHORTENING_NODES = 120_000  # spent on an ending's exact distance, once its winner is known

# Values a position for the side to move, on the scale where +10 is a clear advantage.
Heuristic = Callable[[Any], float]
ABOUT_TO_WIN = 40


def no_opinion(state: State) -> float:
    return 0


class Deepening:
    """One search of `state`. Of equally good moves, it chooses the earliest in `moves`."""

    def __init__(
        self,
        state: State,
        moves: Sequence[str],
        judge: Heuristic,
        budget: Budget,
        lines: int = 1,
        spent: int = 0,
    ) -> None:
        self.state, self.side, self.moves, self.judge = state, state.turn, list(moves), judge
        self.budget, self.lines = budget, lines
        self.nodes, self.depth = spent, 0
        self.ending = False  # whether every line is followed to the end of the game
        self.iterations: tuple[Iteration, ...] = ()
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
            while self.depth < min(depth, MAX_DEPTH):
                yield (search := self._pass(self.depth + 1))
                if search.solved or (search.win_in and not past_proof):
                    return

    def to_the_end(self) -> Iterator[Search]:
        """Follow every line to the end of the game: first for the winner, then for the distance.

        It stops when the budget runs out, or when it meets a line that is too long.
        """
        self.ending = True
        self.moves = [move for move, _ in self._fewest_replies_first(self.state)]
        with suppress(OutOfBudget):
            yield (search := self._pass(MAX_DEPTH, -1, 1))  # any win will do
            if search.win_in:
                nodes = min(self.budget.nodes, self.nodes + SHORTENING_NODES)
                self.budget = replace(self.budget, nodes=nodes)
                yield self._pass(MAX_DEPTH)

    def _pass(self, depth: int, alpha: float = -math.inf, beta: float = math.inf) -> Search:
        self.depth, self.guessed, self.table = depth, False, {}
        root = unpack(self._root(alpha, beta), self.state)
        score, line = root.score or 0, root.line
        self.iterations += (Iteration(depth, score, self.nodes, line, self.budget.elapsed),)
        return EngineSearch(
            root=root,
            move=line[0],
            depth=depth,
            nodes=self.nodes,
            win_chance=rough_chance(score),
            iterations=self.iterations,
            solved=not self.guessed,
            coverage=COVERAGE,
        )

    def _root(self, alpha: float, beta: float) -> Packed:
        before, children = self.nodes, []
        self.nodes += 1
        top = [alpha] * self.lines  # a move needs an exact score only if it beats one of these
        for move in self.moves:
            after = self.state.play(move)
            children.append(self._visit(move, after, 1, self.depth - 1, top[0], beta))
            top = sorted([*top, children[-1][0]])[1:]
            if top[0] >= beta:
                break
        score, _, best, *_ = max(children, key=lambda child: child[0])
        self.moves.sort(key=lambda move: move != best)
        bound, nodes = _bound(score, alpha, beta), self.nodes - before
        return score, bound, None, alpha, beta, nodes, False, best, pack(children)

    def _visit(
        self, move: str, state: State, ply: int, depth: int, alpha: float, beta: float
    ) -> Packed:
        """The node that `move` led to, searched `depth` plies further."""
        if self.depth > 1 and (self.nodes >= self.budget.nodes or not self.budget.time_left()):
            raise OutOfBudget
        self.nodes += 1
        if not self.nodes % 1024:
            self.budget.progress(self.nodes)
        if outcome := state.outcome:
            score: float = final_score(outcome, self.side, ply)
        elif depth <= 0:
            if self.ending:
                raise OutOfBudget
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
        for each, after in self._ordered(state, ply):
            children.append(child := self._visit(each, after, ply + 1, depth - 1, low, high))
            if child[0] > score if maximising else child[0] < score:
                score, best = child[0], child
                low, high = (max(low, score), high) if maximising else (low, min(high, score))
                if low >= high:
                    self.cutoffs[ply][each] += 1
                    break

        cut, nodes = ply >= KEPT_PLIES, 1 + self.nodes - before
        kept = pack([best] if cut else children)
        node = score, _bound(score, alpha, beta), move, alpha, beta, nodes, cut, best[2], kept
        if max(len(self.table), len(self.hints)) >= REMEMBERED:
            self.table, self.hints = {}, {}
        key = hash(state)
        self.table[key, ply], self.hints[key] = (node, tuple(self.path[:ply])), best[2]
        return node

    def _ordered(self, state: State, ply: int) -> Iterable[tuple[str, State]]:
        """The move that was best here before, then those that have cut off most at this ply."""
        if self.ending:
            return self._fewest_replies_first(state)
        moves = sorted(moves_of(state), key=self.cutoffs[ply].__getitem__, reverse=True)
        if (hint := self.hints.get(hash(state))) in moves:
            moves.insert(0, moves.pop(moves.index(hint)))
        return zip(moves, map(state.play, moves), strict=False)

    def _fewest_replies_first(self, state: State) -> list[tuple[str, State]]:
        """Such a move is often good, and is the quickest to search."""
        children = [(move, state.play(move)) for move in moves_of(state)]
        self.nodes += len(children)  # each counts against the budget, searched or not
        return sorted(children, key=lambda child: len(child[1].legal_moves()))


def _bound(score: float, alpha: float, beta: float) -> Bound:
    return "upper" if score <= alpha else "lower" if score >= beta else "exact"


def _answers(node: Packed, alpha: float, beta: float) -> bool:
    score, bound = node[:2]
    return bound == "exact" or (score >= beta if bound == "lower" else score <= alpha)
