"""Hard's search in a game that has an evaluation: it grows its tree where play looks best.

Scores are the minimax values of that uneven tree, for the root's side. A position gets all of
its moves at once, so a win is a proof, though perhaps not of the shortest.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from ...rules import State
from ..budget import Budget
from ..engine import BestFirstSearch
from ..player import moves_of
from ..result import Iteration
from ..score import Bound, final_score, rough_chance, win_in
from ..search import Search
from .deepening import KEPT_PLIES, Deepening, Heuristic
from .packed import Packed, pack, unpack

# Tuned against alpha-beta at Connect Four and Othello.
EXPLORATION = 0.12  # how much a move gains by having been tried less than its rivals
MEAN_SHARE = 0.3  # a minimax value rests on one leaf, so the mean of many steadies it
CLEAR_LEAD = 8  # in usual differences between one move and another

GROWTH = 1.5  # of the tree, from one pass to the next
MAX_NODES = 1_000_000
MAX_PLIES = 120
COVERAGE = (
    "The better a line looked, the deeper it was searched. "
    f"The first {KEPT_PLIES} plies are kept, then only best lines."
)


def passes(
    state: State, moves: Sequence[str], judge: Heuristic, budget: Budget, lines: int
) -> Iterator[Search]:
    """The search each time that its tree has grown by half, and its choice has been tested."""
    tree, due = _Tree(state, moves, judge), 0.0
    iterations: tuple[Iteration, ...] = ()
    while True:
        nodes = len(tree.moves)
        over = tree.solved or nodes >= min(budget.nodes, MAX_NODES) or not budget.time_left()
        # A move that has only just taken the lead is the one least looked into.
        if (over or nodes >= due) and (tree.solved or tree.best_is_most_tried()):
            root, due = unpack(tree.packed(), state), GROWTH * nodes
            score, line = root.score or 0, root.line
            iterations = (
                *(each for each in iterations if each.depth < len(line)),
                Iteration(len(line), score, nodes, line, budget.elapsed),
            )
            yield BestFirstSearch(
                root=root,
                move=line[0],
                depth=len(line),
                nodes=nodes,
                win_chance=rough_chance(score),
                iterations=iterations,
                coverage=COVERAGE,
            )
        if over:
            break
        tree.grow()

    if tree.solved:  # full width makes the result exact, if what is left of the budget is enough
        exact = Deepening(state, moves, judge, budget, lines, spent=nodes)
        yield from (each for each in exact.passes() if each.win_in or each.solved)


class _Tree:
    """Lists with an entry for each node. Objects would set off full collections of garbage."""

    def __init__(self, state: State, moves: Sequence[str], judge: Heuristic) -> None:
        self.side, self.judge = state.turn, judge
        self.scale = CLEAR_LEAD * _usual_difference(state, judge)
        self.moves, self.scores, self.visits, self.means = [""], [0.0], [0], [0.0]
        self.sizes = [1]
        self.promise = [0.0]  # to the side that plays the move; -inf once its result is known
        self.states: dict[int, State] = {}  # of the nodes that have children
        self.children: dict[int, range] = {}
        self._expand(0, state, moves, 0)
        self._back_up([0])

    @property
    def solved(self) -> bool:
        return self.promise[0] == -math.inf

    def best_is_most_tried(self) -> bool:
        visits = self.visits
        rivals = (visits[each] for each in self.children[0] if self.promise[each] > -math.inf)
        best = self._best(0)
        return self.promise[best] == -math.inf or visits[best] >= max(rivals)

    def grow(self) -> None:
        """Follow the most promising line to its end, and give that position its moves."""
        promise, visits, sqrt = self.promise, self.visits, math.sqrt
        path = [node := 0]
        while children := self.children.get(node):
            bonus = EXPLORATION * sqrt(math.log(visits[node] + 1))
            worth = [promise[each] + bonus / sqrt(visits[each] + 1) for each in children]
            path.append(node := children[worth.index(max(worth))])
        state = self.states[path[-2]].play(self.moves[node])
        self._expand(node, state, moves_of(state), len(path) - 1)
        self._back_up(path)

    def _expand(self, node: int, state: State, moves: Sequence[str], ply: int) -> None:
        side, sign = self.side, self._sign(state)
        self.states[node] = state
        self.children[node] = range(len(self.moves), len(self.moves) + len(moves))
        self.moves += moves
        self.visits += [0] * len(moves)
        self.means += [0.0] * len(moves)
        self.sizes += [1] * len(moves)
        for after in map(state.play, moves):
            if after.outcome:
                score: float = final_score(after.outcome, side, ply + 1)
            else:
                score = self.judge(after) if after.turn == side else -self.judge(after)
            closed = after.outcome or ply + 1 >= MAX_PLIES
            self.scores.append(score)
            self.promise.append(-math.inf if closed else sign * score / (abs(score) + self.scale))

    def _back_up(self, path: list[int]) -> None:
        scores, promise, visits, means = self.scores, self.promise, self.visits, self.means
        newest, added = None, len(self.children[path[-1]])
        for ply, node in reversed(list(enumerate(path))):
            children, sign = self.children[node], self._sign(self.states[node])
            below = slice(children.start, children.stop)
            scores[node] = score = max(scores[below]) if sign > 0 else min(scores[below])
            squashed = score / (abs(score) + self.scale)
            newest = squashed if newest is None else newest
            visits[node] += 1
            self.sizes[node] += added
            means[node] += (newest - means[node]) / visits[node]
            if (sign * score > 0 and win_in(score)) or max(promise[below]) == -math.inf:
                promise[node] = -math.inf
            elif ply:
                blend = MEAN_SHARE * means[node] + (1 - MEAN_SHARE) * squashed
                promise[node] = blend * self._sign(self.states[path[ply - 1]])

    def _sign(self, state: State) -> int:
        return 1 if state.turn == self.side else -1

    def _best(self, node: int) -> int:
        sign = self._sign(self.states[node])
        return max(self.children[node], key=lambda i: (sign * self.scores[i], self.visits[i]))

    def packed(self, node: int = 0, ply: int = 0) -> Packed:
        score, move = self.scores[node], self.moves[node] or None
        if node not in self.children:
            return score, "exact", move, -math.inf, math.inf, 1, False, None, b""
        best, cut = self._best(node), ply >= KEPT_PLIES
        kept = pack(
            [self.packed(each, ply + 1) for each in ([best] if cut else self.children[node])]
        )
        unsure = abs(win_in(score) or 0) > ply + 2  # a quicker win may lie among untried moves
        bound: Bound = "exact" if not unsure else "lower" if score > 0 else "upper"
        nodes = self.sizes[node]
        return score, bound, move, -math.inf, math.inf, nodes, cut, self.moves[best], kept


def _usual_difference(state: State, judge: Heuristic) -> float:
    """Between two replies to the same move. It gives the scale of any evaluation."""
    differences = []
    for after in map(state.play, state.legal_moves()[:4]):
        replies = map(after.play, after.legal_moves())
        scores = [judge(each) for each in replies if not each.outcome]
        differences += [abs(one - other) for one, other in pairwise(scores) if one != other]
    return median(differences or [1])
