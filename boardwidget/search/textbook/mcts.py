"""Monte Carlo tree search: select, expand, simulate, back up, and again."""

import math
import reprlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from threading import Event

from ...draw.text import plural
from ...rules import State
from ...rules.options import whole
from ..budget import Budget, positive_time
from ..evaluate import Evaluate, winning_move
from ..node import Node, score_of
from ..player import KEEP, Report, Searcher, moves_of, unfinished
from ..score import below_wins, final_score, win_in
from ..search import Search
from .playouts import Playout, SampledSearch, Tally, exploration_term, favourite
from .recorder import STILL_RUNNING, Reporter, evaluation, search_name

LONGEST = 200  # a random game that lasts this long counts as a draw
MOST_PLAYOUTS = 10**7
LOGGED = 5000  # the playouts that can be stepped through


class MCTS(Searcher):
    """Plays `playouts` random games, and spends more of them on the moves that do well.

    Args:
        playouts: How many: 1,000 by default.
        evaluate: A function `(state, side)`, whose tanh takes the place of each random game.
        seconds: Play for this long. `playouts` is then only a limit.
        seed: Makes the search the same on every run.
        exploration: The weight of UCT's exploration term. More spreads the playouts more evenly.
        keep: The most nodes that its tree holds.

    >>> bw.MCTS(playouts=100, seed=1).search("tictactoe").root.visits
    100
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
        limit = plural(count, "playout") if playouts or not self.seconds else ""
        self.name = search_name("MCTS", limit, self.seconds)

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
                line = tuple([node.move for node in path if node.move])
                log.append(Playout(line, tuple(moves), result, tuple(map(score_of, path))))
            if not reporter.tick(lambda: self._so_far(root)):
                break
        return self._finished(root, log)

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

    def _finished(self, root: Tally, log: list[Playout]) -> Search:
        nodes = [node for _, node in root.walk() if isinstance(node, Tally)]
        for node in reversed(nodes):
            node.nodes = 1 + sum(child.nodes for child in node.children)
            node.best, node.untried = favourite(node, root.state.turn), []
        search = self._result(root)
        coverage = thin(nodes, self.keep) or search.coverage
        if root.visits > len(log):
            coverage += f" The first {len(log):,} playouts can be stepped through."
        return replace(search, playouts=tuple(log), coverage=coverage)

    def _so_far(self, root: Tally) -> Search:
        top = replace(root, best=favourite(root, root.state.turn), cut=True)
        return self._result(top).shortened(STILL_RUNNING)

    def _result(self, root: Tally) -> SampledSearch:
        score, by_ply = score_of(root), Counter(ply for ply, _ in root.walk())
        return SampledSearch(
            root=root,
            move=root.line[0],
            depth=max(by_ply),
            nodes=by_ply.total(),
            by_depth=tuple(by_ply.values()),
            win_chance=float(score > 0) if win_in(score) else (1 + score) / 2,
            name=self.name,
            exploration=self.exploration,
        )


def _new_node(move: str | None, state: State, random: Random) -> Tally:
    """A node with its moves in random order. Where one wins at once, no other needs a try."""
    moves = () if state.outcome else moves_of(state)
    if moves and (win := winning_move(state)):
        return Tally(move, state, untried=[win], decisive=True)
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


def thin(nodes: Sequence[Node], keep: int) -> str:
    """Drop the children of the least visited nodes, and return a sentence that says so."""
    if len(nodes) <= keep:
        return ""
    kept, fewest = 1, 0
    for node in sorted(nodes, key=lambda node: -(node.visits or 0)):  # a parent comes first
        kept += len(node.children)
        if kept > keep:
            fewest = node.visits or 0
            break
    for node in nodes[1:]:
        if node.children and (node.visits or 0) <= fewest:
            node.children, node.best, node.cut = [], None, True
    return (
        f"The search passed the cap of {keep:,} nodes. The tree keeps the moves from the root, "
        f"and from every position with more than {fewest:,} visits."
    )
