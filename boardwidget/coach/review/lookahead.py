"""What can be forced within a few plies: the facts behind every grade, sentence and puzzle."""

from threading import Event
from typing import NamedTuple

from ...rules import Game, State
from ...search.anytime.deepening import MAX_DEPTH
from ...search.budget import Budget
from ...solver.knowledge import knowledge_of

SHORT_WIN, SLOW_WIN = 5, 9  # a person should see the first, and not trade it for more than the last
SHORT_LOSS, LONG_DEFENCE = 4, 8  # likewise. Each distance counts the move itself
DEEPEST = 11  # plies; a fault that lies deeper is one for theory

# A small budget has a small table, which is quicker to make, and is mostly enough.
_COMPILED_BUDGETS, _PLAIN_BUDGETS = (400_000, 30_000_000), (80_000,)


class Forced(NamedTuple):
    """The shortest forced end, for the side to move."""

    plies: int  # positive for a win and negative for a loss; 0 if there is neither
    line: tuple[str, ...]
    depth: int  # no shorter end than this has been overlooked

    @property
    def is_draw(self) -> bool:
        return not self.plies and self.depth >= MAX_DEPTH

    def wins_within(self, plies: int) -> bool:
        return 0 < self.plies <= plies

    def loses_within(self, plies: int) -> bool:
        return 0 < -self.plies <= plies

    def outlasts(self, other: "Forced") -> bool:
        """Whether `other` loses, and this is known to lose later or not at all."""
        return (
            other.plies < 0 and self.depth >= -other.plies and not self.loses_within(-other.plies)
        )


class Lookahead:
    """The solver's answers for one game, remembered. Setting `stop` raises Cancelled."""

    def __init__(self, game: Game) -> None:
        self.knowledge = knowledge_of(game)
        self.is_compiled = self.knowledge.is_compiled
        self.stop: Event | None = None
        self.horizon = LONG_DEFENCE if self.is_compiled else SHORT_WIN  # cheap enough for any move
        self._known: dict[State, tuple[int, Forced]] = {}  # with the depth that was asked for

    def at(self, state: State, plies: int | None = None) -> Forced:
        """What is forced within `plies` of an unfinished position, or further if that is known."""
        plies = plies or self.horizon
        asked, forced = self._known.get(state, (0, None))
        if forced is None or (asked < plies and forced.depth < plies):
            forced = self._solve(state, plies)
            self._known[state] = plies, forced
        return forced

    def after(self, state: State, move: str, plies: int | None = None) -> Forced:
        """The same as `at`, given that `move` is played."""
        child = state.play(move)
        if child.outcome:
            return Forced(
                {state.turn: 1, None: 0}.get(child.outcome.winner, -1), (move,), MAX_DEPTH
            )
        ahead = self.at(child, plies and max(plies - 1, 1))
        sign = (1 if ahead.plies > 0 else -1) * (1 if child.turn == state.turn else -1)
        distance = ahead.plies and sign * (abs(ahead.plies) + 1)
        return Forced(distance, (move, *ahead.line), ahead.depth + 1)

    def misses_win(self, state: State, move: str) -> bool:
        if not self.at(state).wins_within(SHORT_WIN):
            return False
        return not self.after(state, move, SLOW_WIN).wins_within(SLOW_WIN)

    def allows_loss(self, state: State, move: str) -> bool:
        if not (played := self.after(state, move)).loses_within(SHORT_LOSS):
            return False
        best = self.at(state, LONG_DEFENCE)
        return best.outlasts(played) and not best.loses_within(LONG_DEFENCE)

    def _solve(self, state: State, plies: int) -> Forced:
        for nodes in _COMPILED_BUDGETS if self.is_compiled else _PLAIN_BUDGETS:
            budget = Budget(nodes=nodes, stop=self.stop)
            budget.time_left()  # raises Cancelled
            found = self.knowledge.solve(state, budget, plies)
            if found.is_exact or found.depth >= plies:
                break
        if not (found.result and found.is_exact):  # a stored proof only bounds the distance
            return Forced(0, (), found.depth)
        if self.is_compiled and (found.plies or 0) > DEEPEST:  # it can see past what it was asked
            return Forced(0, (), DEEPEST)
        sign = {"win": 1, "draw": 0, "loss": -1}[found.result]
        return Forced(sign * (found.plies or 0), found.line, MAX_DEPTH)
