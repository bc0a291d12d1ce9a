"""Monte Carlo tree search: select, expand, simulate, back up, and again."""

from __future__ import annotations

import math
import reprlib
from random import Random
from threading import Event

from ...rules import State
from ...rules.options import whole
from ..budget import Budget, positive_time
from ..evaluate import Evaluate
from ..node import score_of
from ..player import KEEP, Report, Searcher, moves_of, unfinished
from ..playouts import LOGGED, Playout, Tally, exploration_term
from ..score import below_wins, final_score, win_in
from ..search import Search
from .recorder import Reporter, evaluation
from .sampling import sampled, so_far

LONGEST = 200  # a random game that lasts this long counts as a draw
MOST_PLAYOUTS = 10**7


class MCTS(Searcher):
    """Plays `playouts` random games, and spends more of them on the moves that do well.

    With `evaluate(state, side)`, its tanh takes the place of the random game. A higher
    `exploration` spreads the playouts more evenly. With `seconds`, it plays until the time is
    up, and `playouts` is only a limit. The tree holds at most `keep` nodes.
    """

    def __init__(
        self,
        playouts: int | None = None,
        evaluate: Evaluate | None = None,
        *,
        seconds: float | None = None,
        seed: int | None = None,
        exploration: float = 1.4,
        keep: int = KEEP,
    ):
        if not isinstance(exploration, int | float) or not 0 <= exploration < math.inf:
            raise ValueError(f"exploration takes 0 or more, not {reprlib.repr(exploration)}.")
        self.seconds = positive_time(seconds)
        usual = MOST_PLAYOUTS if self.seconds else 1000
        count = whole("playouts", usual if playouts is None else playouts, most=MOST_PLAYOUTS)
        self.playouts = count
        self.evaluate = None if evaluate is None else evaluation(evaluate)
        self.seed, self.exploration, self.keep = seed, exploration, whole("keep", keep)
        limits = [f"{count:,} playout{'s' * (count > 1)}"] if playouts or not self.seconds else []
        limits += [f"{self.seconds:g} s"] if self.seconds else []
        self.name = f"MCTS ({', '.join(limits)})"

    def search(
        self, state: State, *, stop: Event | None = None, report: Report | None = None
    ) -> Search:
        # Summing up the tree takes time too, in proportion to its size.
        budget = Budget(0.95 * (self.seconds or math.inf), stop=stop)
        random, reporter = Random(self.seed), Reporter(budget, report)
        root = _new_node(None, unfinished(state), random)
        side, log = root.state.turn, []
        for count in range(self.playouts):
            path = self._select(root, side)
            path += _expand(path[-1], random)
            moves, result = self._simulate(path[-1].state, side, random)
            _back_up(path, result, side)
            if count < LOGGED:
                log.append(Playout.of(path, moves, result))
            if not reporter.tick(lambda: so_far(root, self.name, self.exploration)):
                break
        return sampled(root, self.name, self.exploration, log, self.keep)

    def _select(self, node: Tally, side: str) -> list[Tally]:
        """Walk down to a node with a move left to try, or to the end of a game."""
        path = [node]
        while node.children and (node.proven or not node.untried):
            node = self._most_promising(node, 1 if node.state.turn == side else -1)
            path.append(node)
        return path

    def _most_promising(self, node: Tally, sign: int) -> Tally:
        """The child with the highest mean plus exploration term (UCT), proven ones aside."""
        if node.proven:
            return max(node.children, key=lambda child: sign * score_of(child))
        return max(
            (child for child in node.children if not child.proven),
            key=lambda child: sign * child.mean + exploration_term(node, child, self.exploration),
        )

    def _simulate(self, state: State, side: str, random: Random) -> tuple[list[str], float]:
        """Play on at random. The result is +1 if `side` wins, and -1 if it loses."""
        if self.evaluate and not state.outcome:
            return [], math.tanh(below_wins(self.evaluate(state, side)))
        moves: list[str] = []
        while not state.outcome and len(moves) < LONGEST:
            moves.append(random.choice(moves_of(state)))
            state = state.play(moves[-1])
        winner = state.outcome.winner if state.outcome else None
        return moves, 0 if winner is None else 1 if winner == side else -1

    def __repr__(self) -> str:
        return f"<{self.name}>"


def _new_node(move: str | None, state: State, random: Random) -> Tally:
    """A node with its moves in random order. Where one wins at once, no other needs a try."""
    moves = () if state.outcome else moves_of(state)
    for each in moves:
        if (outcome := state.play(each).outcome) and outcome.winner == state.turn:
            return Tally(move, state, untried=[each], decisive=True)
    return Tally(move, state, untried=random.sample(moves, len(moves)))


def _expand(node: Tally, random: Random) -> list[Tally]:
    """Add one untried move to the tree, and the reply too if that wins at once."""
    if not node.untried:
        return []
    move = node.untried.pop()
    child = _new_node(move, node.state.play(move), random)
    node.children.append(child)
    return [child, *_expand(child, random)] if child.decisive else [child]


def _back_up(path: list[Tally], result: float, side: str) -> None:
    """Count the result in every node on the path. A forced win replaces the mean."""
    for ply, node in reversed(list(enumerate(path))):
        node.visits += 1
        node.total += result
        node.score = node.mean
        if node.state.outcome:
            node.score = final_score(node.state.outcome, side, ply)
        elif node.children and path[-1].proven:
            sign = 1 if node.state.turn == side else -1
            best = max(sign * score_of(child) for child in node.children)
            if win_in(best) and (best > 0 or not node.untried):
                node.score = sign * best
        node.proven = win_in(node.score) is not None
