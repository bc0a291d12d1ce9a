"""Where a game was won and lost.

Moves are judged from the last to the first, so that each knows what came of it. A side's chance
then falls only by its own moves, and a grade, once given, never changes.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...ai import engine
from ...ai.levels import AI
from ...ai.score import rough_chance
from ...ai.solver import is_solved
from ...record import Match
from ...rules import State
from ...rules.options import whole_or_none
from ..explain import effect, explain

Grade = Literal["good", "inaccuracy", "mistake", "blunder"]

MAX_PLIES = 2_000
_DROPS: dict[Grade, int] = {"blunder": 15, "mistake": 10, "inaccuracy": 5, "good": 0}
_ENGINE_NODES, _PLAIN_NODES = 500_000, 15_000
_UNPROVEN_PLIES = 6  # how much to trust of a line that is not forced


@dataclass(frozen=True, slots=True, repr=False)
class ReviewedMove:
    """A move and its grade. `before` and `after` are the mover's chances, a draw being a half."""

    state: State  # the position that it was played in
    move: str
    before: float
    after: float
    line: tuple[str, ...]  # the best play from `state`
    refutation: tuple[str, ...]  # the best play after `move`
    exact: bool = field(default=False, kw_only=True)  # the game is solved

    @property
    def side(self) -> str:
        return self.state.turn

    @property
    def best(self) -> str:
        return self.line[0]

    @property
    def drop(self) -> float:
        """The points of win chance, out of 100, that the move gave away."""
        return 0 if self.move == self.best else round(max(100 * (self.before - self.after), 0), 1)

    @property
    def grade(self) -> Grade:
        return next(grade for grade, least in _DROPS.items() if self.drop >= least)

    @property
    def why(self) -> str:
        """What the move does and, unless it is good, how it is answered."""
        if self.grade == "good":
            return effect(self.state, self.move)
        sentence = explain(self.state, self.move, self.refutation)
        if self.after == 0 and not _end_of(self.state, (self.move, *self.refutation)).outcome:
            return f"{sentence} That wins by force."
        if self.exact and self.after == 0.5 and self.refutation:
            return f"{sentence} That holds the draw."
        return sentence

    @property
    def advice(self) -> str:
        """What the best move would have done, or "" if this one was good."""
        if self.grade == "good":
            return ""
        if self.before == 1:
            moves = (len(self.line) + 1) // 2
            if not _end_of(self.state, self.line).outcome:
                return f"{self.best} would have won by force."
            return f"{self.best} would have won {f'in {moves} moves' if moves > 1 else 'at once'}."
        return f"{self.best} {'would have held the draw' if self.exact else 'was better'}."

    def __repr__(self) -> str:
        better = f", {self.best} was better" * (self.grade != "good")
        return f"<{self.side.title()} {self.move}: {self.grade}{better}>"


class _Prospect(NamedTuple):
    """What a position is worth to the side to move, and the best play from it."""

    chance: float
    line: tuple[str, ...]


class Analysis:
    """The review of one match. Any thread may `step` it; it comes out the same every time."""

    def __init__(self, match: Match, nodes: int | None = None) -> None:
        if len(match.moves) > MAX_PLIES:
            raise ValueError(
                f"A review takes at most {MAX_PLIES:,} plies, and this has {len(match.moves):,}. "
                "Review a part of it with match.until(ply)."
            )
        self.match, self.exact = match, is_solved(match.game)
        compiled = engine.plays(match.game) and engine.has_compiler()
        nodes = whole_or_none("nodes", nodes) or (_ENGINE_NODES if compiled else _PLAIN_NODES)
        # Two lines, so that the best move other than the one played always has an exact score.
        level = "perfect" if self.exact else "hard"
        self._judge = AI(level, nodes=nodes, seed=0, lines=2, traps=False)
        self._lock = threading.Lock()
        self._ahead: _Prospect | None = None  # of the position after the next move to judge
        self.judged: tuple[ReviewedMove, ...] = ()  # the last moves of the match, in order

    @property
    def done(self) -> bool:
        return len(self.judged) == len(self.match.moves)

    def step(self, stop: threading.Event | None = None) -> None:
        """Judge one more move, if any is left. Setting `stop` raises Cancelled."""
        with self._lock:
            if not self.done:
                index = len(self.match.moves) - len(self.judged) - 1
                move = self._judged(index, self._ahead or self._last_prospect(stop), stop)
                self._ahead, self.judged = _Prospect(move.before, move.line), (move, *self.judged)

    def chances(self, judged: Sequence[ReviewedMove]) -> list[float | None]:
        """The first side's chance in each position of the match, as far as `judged` tells."""
        first = self.match.game.sides[0]
        seen = [(move.side, move.before) for move in judged]
        seen += [(move.side, move.after) for move in judged[-1:]]
        known = [chance if side == first else 1 - chance for side, chance in seen]
        return [*[None] * (len(self.match.states) - len(known)), *known]

    def turning_point(self) -> int | None:
        """The loser's worst mistake of those from which they never recovered, once all is judged.

        To recover is to get back to an even game, or to where they stood before the mistake.
        """
        outcome = self.match.outcome
        if not (self.done and outcome and outcome.winner):
            return None
        loser, best_since, fatal = self.match.game.opponent(outcome.winner), 0.0, {}
        for index, move in reversed(list(enumerate(self.judged))):
            own = move.side == loser
            best_since = max(best_since, move.after if own else 1 - move.after)
            if own and move.drop >= _DROPS["mistake"] and best_since < min(move.before, 0.5):
                fatal[index] = move.drop
        return max(sorted(fatal), key=fatal.__getitem__, default=None)

    def _last_prospect(self, stop: threading.Event | None) -> _Prospect:
        state = self.match.state
        if outcome := state.outcome:
            return _Prospect(float(outcome.winner == state.turn) if outcome.winner else 0.5, ())
        search = self._judge.search(state, stop=stop)
        return _Prospect(rough_chance(search.score or 0), search.line)

    def _judged(self, index: int, ahead: _Prospect, stop: threading.Event | None) -> ReviewedMove:
        state, move = self.match.states[index], self.match.moves[index]
        moves_again = self.match.states[index + 1].turn == state.turn
        played = _Prospect(ahead.chance if moves_again else 1 - ahead.chance, (move, *ahead.line))
        search = self._judge.search(state, stop=stop)
        if search.win_in or search.solved:
            equals = (
                each
                for each in search.root.children
                if (each.move, each.score, each.bound) == (move, search.score, "exact")
            )
            line = next(((move, *each.line) for each in equals), search.line)
            best = _Prospect(rough_chance(search.score or 0), line)
        else:
            others = [each for each in search.root.children if each.move != move]
            other = max(others, key=lambda each: (each.score, each.bound == "exact"), default=None)
            best = played
            if other and (chance := rough_chance(other.score or 0)) > played.chance:
                best = _Prospect(chance, (str(other.move), *other.line))
        return ReviewedMove(
            state,
            move,
            best.chance,
            played.chance,
            _trusted(state, best),
            _trusted(state, played)[1:],
            exact=self.exact,
        )


def _trusted(state: State, prospect: _Prospect) -> tuple[str, ...]:
    """A proof's whole line, or the start of any other. Only a proof may end in a win."""
    if prospect.chance in (0, 1):
        return prospect.line
    line = prospect.line[:_UNPROVEN_PLIES]
    ending = _end_of(state, line).outcome
    return line[:-1] if ending and ending.winner else line


def _end_of(state: State, line: Sequence[str]) -> State:
    for move in line:
        state = state.play(move)
    return state
