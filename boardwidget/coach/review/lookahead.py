"""What can be forced within a few plies: the facts behind every grade, sentence and puzzle."""

from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

from ...rules import Game, State
from ...search.anytime.deepening import MAX_DEPTH
from ...search.budget import Budget
from ...solver.knowledge import knowledge_of

# Distances in plies, each counting the move itself.
AT_ONCE = 2  # a loss by the move, or by the reply to it
SHORT_LOSS, SHORT_WIN = 4, 5  # a person should see these
IN_SIGHT = 8  # a person could see this. A fault that lies deeper is one for theory
SLOW_WIN = 9  # to trade a short win for a longer one than this is to miss it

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

    def lasts_past(self, plies: int) -> bool:
        return self.depth >= plies and not self.loses_within(plies)


@dataclass(frozen=True)
class Tactics:
    """What is forced after a move and after the best one. A fault counts within `sight` plies."""

    state: State
    move: str
    best: Forced
    played: Forced
    sight: int

    @property
    def missed_short_win(self) -> bool:
        return self.best.wins_within(SHORT_WIN) and not self.played.wins_within(SLOW_WIN)

    @property
    def allowed_short_loss(self) -> bool:
        """It loses soon where a long defence existed, or at once where any other move lasts."""
        if not (self.hastened_loss and self.played.loses_within(SHORT_LOSS)):
            return False
        return self.played.loses_within(AT_ONCE) or not self.best.loses_within(IN_SIGHT)

    @property
    def gave_up_win(self) -> bool:
        return self.best.wins_within(self.sight) and self.played.plies <= 0

    @property
    def delayed_win(self) -> bool:
        return self.best.wins_within(self.sight) and self.played.plies > self.best.plies

    @property
    def hastened_loss(self) -> bool:
        return self.played.loses_within(self.sight) and self.best.lasts_past(-self.played.plies)

    @property
    def walked_into_loss(self) -> bool:
        return self.hastened_loss and not self.best.loses_within(self.sight)

    @property
    def has_fault(self) -> bool:
        return self.gave_up_win or self.delayed_win or self.hastened_loss


class Lookahead:
    """The solver's answers for one game, remembered. Setting `stop` raises Cancelled."""

    def __init__(self, game: Game) -> None:
        self.knowledge = knowledge_of(game)
        self.stop: Event | None = None
        # As far as it is cheap to look at every move.
        self.horizon = IN_SIGHT if self.knowledge.is_compiled else SHORT_WIN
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
            distance = {state.turn: 1, None: 0}.get(child.outcome.winner, -1)
            return Forced(distance, (move,), MAX_DEPTH)
        ahead = self.at(child, plies and max(plies - 1, 1))
        sign = (1 if ahead.plies > 0 else -1) * (1 if child.turn == state.turn else -1)
        distance = ahead.plies and sign * (abs(ahead.plies) + 1)
        return Forced(distance, (move, *ahead.line), ahead.depth + 1)

    def options(self, state: State, plies: int | None = None) -> dict[str, Forced]:
        return {move: self.after(state, move, plies) for move in state.legal_moves()}

    def tactics(self, state: State, move: str, sight: int = IN_SIGHT) -> Tactics:
        """The move and the position are searched to whatever depth it takes to compare them."""
        best = self.at(state)
        played = self.after(state, move, SLOW_WIN if best.wins_within(SHORT_WIN) else None)
        if played.plies:
            plies = IN_SIGHT if played.loses_within(SHORT_LOSS) else abs(played.plies)
            best = self.at(state, plies)
        if played.plies > 0 >= best.plies:  # the budget ran out before that depth
            best = played
        return Tactics(state, move, best, played, sight)

    def _solve(self, state: State, plies: int) -> Forced:
        for nodes in _COMPILED_BUDGETS if self.knowledge.is_compiled else _PLAIN_BUDGETS:
            budget = Budget(nodes=nodes, stop=self.stop)
            budget.time_left()  # raises Cancelled
            found = self.knowledge.solve(state, budget, plies)
            if found.is_exact or found.depth >= plies:
                break
        if not (found.result and found.is_exact):  # a stored proof only bounds the distance
            return Forced(0, (), found.depth)
        sign = {"win": 1, "draw": 0, "loss": -1}[found.result]
        return Forced(sign * (found.plies or 0), found.line, MAX_DEPTH)
