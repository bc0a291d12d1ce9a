"""AlphaZero's search: select by Q + U, ask the network about the leaf, back up, and again.

The tree is never merged into a graph. A position that comes round again is a new node, so in a
game with cycles each playout still ends, at most one ply below the tree.
"""

import math
import reprlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from threading import Event

from ..draw.text import plural
from ..rules import State, encoding
from ..rules.options import number, whole
from ..search.budget import Budget, positive_time
from ..search.player import KEEP, Report, Searcher, moves_of, unfinished
from ..search.search import Search
from ..search.textbook.mcts import thin
from ..search.textbook.puct_search import Playout, PUCTSearch
from ..search.textbook.puct_tree import PUCTNode, back_up
from ..search.textbook.recorder import STILL_RUNNING, Reporter, search_name
from .forest import search_all
from .network import EXPLORATION, NOISE_CONCENTRATION, Network, evaluate

MOST_PLAYOUTS = 100_000  # each adds a node for every legal move of its leaf
LOGGED = 2000  # the playouts that can be stepped through
_AT_ONCE = 200_000  # the playouts whose trees `moves` holds at one time


class PUCT(Searcher):
    """Searches as AlphaZero does: a network's priors steer it, and its values replace random games.

    Each playout goes down the tree by the highest Q + U. Q is a move's mean value for the side
    that makes it, or 0 before its first visit. U is c × P × √N / (1 + n), where P is the move's
    prior, n its visits, and N one more than the visits of all the moves from that position. A tie
    goes to the lowest action. The most visited move is played.

    Args:
        network: Takes a batch of observations, and returns `(priors, values)` as NumPy arrays:
            a weight for each action, and a value from -1 to 1 for the side to move.
        playouts: How many: 200 by default. The network's look at the root is not one of them.
        seconds: Search for this long. `playouts` is then only a limit.
        seed: Makes `noise` and `temperature` the same on every run. Nothing else is random.
        exploration: The constant c. More trusts the priors for longer.
        noise: The share of the root's priors that is replaced by Dirichlet noise, from 0 to 1.
        temperature: Above 0, the move is drawn in proportion to visits ** (1 / temperature).
        keep: The most nodes that the finished tree holds.

    >>> import numpy as np
    >>> def network(observations):  # it knows nothing yet
    ...     return np.ones((len(observations), 9)), np.zeros(len(observations))
    >>> search = bw.PUCT(network, playouts=100).search(bw.TicTacToe().position("a1 a2", "b1 b2"))
    >>> search.move, search.root.best.prior
    ('a3', 0.2)
    """

    def __init__(
        self,
        network: Network,
        playouts: int | None = None,
        *,
        seconds: float | None = None,
        seed: int | None = None,
        exploration: float = EXPLORATION,
        noise: float = 0,
        temperature: float = 0,
        keep: int = KEEP,
    ):
        if not callable(network):
            raise TypeError(
                "PUCT takes a network: a function from observations to (priors, values), "
                f"not {reprlib.repr(network)}."
            )
        self.network, self.seconds, self.seed = network, positive_time(seconds), seed
        usual = MOST_PLAYOUTS if self.seconds else 200
        count = whole("playouts", usual if playouts is None else playouts, most=MOST_PLAYOUTS)
        self.playouts, self.keep = count, whole("keep", keep)
        self.exploration = number("exploration", exploration)
        self.noise = number("noise", noise, most=1)
        self.temperature = number("temperature", temperature)
        limit = plural(count, "playout") if playouts or not self.seconds else ""
        self.name = search_name("PUCT", limit, self.seconds)

    def search(
        self, state: State, *, stop: Event | None = None, report: Report | None = None
    ) -> Search:
        # Summing up the tree takes time too, in proportion to its size.
        reporter = Reporter(Budget(0.9 * (self.seconds or math.inf), stop=stop), report)
        root = PUCTNode(None, unfinished(state), nodes=1)
        side, moves = root.state.turn, moves_of(root.state)
        # With the moves in the seed, a game does not draw the same numbers at every turn.
        random = Random(None if self.seed is None else f"{self.seed} {moves}")
        self._evaluate(root, side)
        self._add_noise(root, random)
        log, logged, by_ply = [], 0, Counter([0])
        for count in range(self.playouts):
            path = self._select(root, side)
            leaf = path[-1]
            value = self._evaluate(leaf, side)
            back_up(path, value)

            by_ply[len(path) - 1] += leaf.visits == 1
            if count < LOGGED and logged < self.keep:
                log.append(Playout(tuple([str(n.move) for n in path[1:]]), value, leaf.children))
                logged += len(leaf.children)
            if not reporter.tick(lambda: self._so_far(root, by_ply)):
                break
        return self._finished(root, by_ply, log, random)

    def moves(self, states: Sequence[State]) -> list[str]:
        """Its move in each of many positions of one game, much faster than one at a time.

        The compiled search takes them all at once, and asks the network about batches of leaves.
        With `seconds`, `noise` or `temperature` they are searched one at a time.

        Args:
            states: Unfinished positions.

        >>> import numpy as np
        >>> player = bw.PUCT(lambda seen: (np.ones((len(seen), 9)), np.zeros(len(seen))))
        >>> player.moves([bw.TicTacToe().position("a1 a2", "b1 b2")])
        ['a3']
        """
        states = [unfinished(state) for state in states]
        if self.seconds or self.noise or self.temperature:
            return [self(state) for state in states]
        moves: list[str] = []
        size = _AT_ONCE // self.playouts
        for first in range(0, len(states), size):
            batch = states[first : first + size]
            roots = search_all(batch, self.network, self.playouts, self.exploration)
            moves += map(encoding.move_of, batch, roots.best_actions())
        return moves

    def _select(self, node: PUCTNode, side: str) -> list[PUCTNode]:
        """Walk down by the highest Q + U, to a position that is new or that ends the game."""
        path = [node]
        while node.children:
            sums = [q + u for q, u in zip(node.q(side), node.u(self.exploration), strict=True)]
            node = node.children[sums.index(max(sums))]
            path.append(node)
        return path

    def _evaluate(self, leaf: PUCTNode, side: str) -> float:
        """What a leaf is worth to `side`. Unless the game is over, its moves join the tree."""
        state = leaf.state
        if state.outcome:  # the rules say who won: it need not be the side that moved last
            winner = state.outcome.winner
            return 0 if winner is None else 1 if winner == side else -1
        moves_of(state)  # raises if the rules give neither an outcome nor a move
        (priors,), (value,) = (each.tolist() for each in evaluate(self.network, [state]))
        leaf.children = [
            PUCTNode(move, state.play(move), prior=priors[action])
            for action, move in encoding.legal_moves(state).items()
        ]
        leaf.network_value = float(value if state.turn == side else -value)
        return leaf.network_value

    def _add_noise(self, root: PUCTNode, random: Random) -> None:
        """Mix Dirichlet noise into the root's priors, so that no move is ruled out for good."""
        if self.noise:
            alpha = NOISE_CONCENTRATION / len(root.children)
            draws = [random.gammavariate(alpha, 1) for _ in root.children]
            for child, draw in zip(root.children, draws, strict=True):
                child.prior = (1 - self.noise) * child.prior + self.noise * draw / sum(draws)

    def _choose(self, root: PUCTNode, random: Random) -> PUCTNode | None:
        favourite = root.favourite(root.state.turn)
        if not (self.temperature and favourite):
            return favourite
        power = 1 / self.temperature
        weights = [(child.visits / favourite.visits) ** power for child in root.children]
        return random.choices(root.children, weights)[0]

    def _finished(
        self, root: PUCTNode, by_ply: Counter[int], log: list[Playout], random: Random
    ) -> Search:
        nodes = [node for _, node in root.walk() if isinstance(node, PUCTNode)]
        for node in nodes:
            if node.nodes > 1:
                node.best = node.favourite(root.state.turn)
        favourite, root.best = root.best, self._choose(root, random)
        search = self._result(root, by_ply)
        coverage = thin(nodes, self.keep) or search.coverage
        if root.visits > len(log):
            coverage += f" The first {plural(len(log), 'playout')} can be stepped through."
        why = "" if root.best is favourite else f"by lot, at temperature {self.temperature:g}"
        return replace(search, log=tuple(log), coverage=coverage, why_chosen=why)

    def _so_far(self, root: PUCTNode, by_ply: Counter[int]) -> Search:
        top = replace(root, best=root.favourite(root.state.turn), cut=True)
        return self._result(top, by_ply).shortened(STILL_RUNNING)

    def _result(self, root: PUCTNode, by_ply: Counter[int]) -> PUCTSearch:
        return PUCTSearch(
            root=root,
            move=root.line[0],
            depth=max(by_ply),
            nodes=root.nodes,
            by_depth=tuple(by_ply.values()),
            win_chance=min(max((1 + root.mean) / 2, 0), 1),
            name=self.name,
            note=f"The root's priors are {self.noise:.0%} noise." if self.noise else "",
            exploration=self.exploration,
        )
