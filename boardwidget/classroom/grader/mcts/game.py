"""A made-up game whose results are dealt from a script, and which records how it is searched.

The sides mark one square in each row, from the bottom. A line's result is dealt when a search
first plays it out, and stays. So the game is consistent, and yet the grader decides what each
playout finds. No two lines reach the same board, and the last moves are forced, so a search that
looks ahead in its playouts still reaches one ending in each.
"""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from string import ascii_lowercase
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from ....rules import Game, Outcome, State
from ....search.tracer.trace import Halt

Line = tuple[str, ...]
WIN, DRAW, LOSS = "W", "D", "L"  # for the side that starts
CHOICES, LONGEST = 6, 9  # the rows with a choice, and all the rows
SCRIPTED_PLIES = 3  # the most that a script depends on
_MOST_GAMES, _MOST_PLAYS = 2_500, 1_000_000
_CLEAR_LEAD = 10


class Script(NamedTuple):
    """The results to deal: those of `start` once, then those of `cycle` over and over."""

    cycle: str
    start: str = ""

    def result(self, index: int) -> str:
        later = index - len(self.start)
        return self.start[index] if later < 0 else self.cycle[later % len(self.cycle)]


def row(ply: int, width: int) -> Line:
    return tuple(f"{file}{ply + 1}" for file in ascii_lowercase[:width])


class DealtGame(Game):
    """`widths` has the number of moves in the first rows, and `width` in the others with a choice.

    Each game begins with one line of `scripts`, or is one of `endings`, which end it at once.
    """

    sides = ("x", "o")

    def __init__(
        self,
        first: str,
        widths: tuple[int, ...],
        scripts: Mapping[Line, Script],
        endings: Mapping[Line, str] | None = None,
        width: int = 6,
    ) -> None:
        self.name = "made-up game"  # on the instance, which keeps it out of the games known by name
        self.first, self.widths, self.scripts, self.endings = first, widths, scripts, endings or {}
        self.width, self.size = width, (width, LONGEST)
        widths += (width,) * (CHOICES - len(widths)) + (1,) * (LONGEST - CHOICES)
        self.rows = [row(ply, moves) for ply, moves in enumerate(widths)]
        self.turns = (first, self.opponent(first))
        winners = {WIN: first, DRAW: None, LOSS: self.turns[1]}
        self.outcomes = {result: Outcome(winner) for result, winner in winners.items()}

    def start(self) -> DealtState:
        """The start of a new deal."""
        return DealtState(self, Deal(), (), self.first, None)

    def evaluate(self, state: DealtState, side: str) -> float:
        """It sees a lead only where three games in four are won."""
        state.deal.evaluated = True
        if not (opening := self.opening(state.line)):
            return 0
        cycle = self.scripts[opening].cycle
        lead = (cycle.count(WIN) - cycle.count(LOSS)) / len(cycle)
        sign = 1 if self.side(side) == self.first else -1
        return sign * _CLEAR_LEAD * lead if abs(lead) >= 0.5 else 0

    def opening(self, line: Line) -> Line:
        """The line of `scripts` that `line` begins with, if it has got that far."""
        starts = (line[:ply] for ply in range(1, SCRIPTED_PLIES + 1))
        return next((start for start in starts if start in self.scripts), ())


class Deal:
    """The results that one search has been dealt, and what it played."""

    _numbers = count()
    _open: WeakValueDictionary[int, Deal] = WeakValueDictionary()  # noqa: RUF012

    def __init__(self) -> None:
        self.games: list[tuple[Line, str]] = []  # each playout's chosen moves, and its result
        self.plays = defaultdict[Line, int](int)  # the moves played, by how their lines begin
        self.played = 0
        self.evaluated = self.stopped = False
        self._results: dict[Line, str] = {}
        self._dealt: Counter[Line] = Counter()
        self._playout = 0
        self._number = next(self._numbers)
        self._open[self._number] = self

    def result(self, game: DealtGame, line: Line, playout: int) -> str:
        if line not in self._results:
            opening = game.opening(line)
            self._results[line] = game.scripts[opening].result(self._dealt[opening])
            self._dealt[opening] += 1
        if playout != self._playout:
            self._playout = playout
            self.games.append((line, self._results[line]))
        return self._results[line]

    def count(self, line: Line) -> None:
        self.plays[line[:SCRIPTED_PLIES]] += 1
        self.played += 1
        if self.played > _MOST_PLAYS or len(self.games) > _MOST_GAMES:
            self.stopped = True
            raise Halt

    def __reduce__(self) -> tuple[Any, ...]:
        return _deal_numbered, (self._number, os.getpid())


def _deal_numbered(number: int, process: int) -> Deal:
    """A copy of a state goes on with the same deal. One in another process starts a new one."""
    return (process == os.getpid() and Deal._open.get(number)) or Deal()


@dataclass(unsafe_hash=True, slots=True, repr=False)  # a frozen one is much slower to make
class DealtState(State):
    game: DealtGame = field(compare=False)
    deal: Deal
    line: Line
    turn: str = field(compare=False)
    outcome: Outcome | None = field(compare=False)
    playout: int = field(default=0, compare=False)  # tells one play of the last choice from another

    def at(self, square: str) -> str | None:
        square = self.game.square(square)
        return self.game.turns[self.line.index(square) % 2] if square in self.line else None

    def pieces(self, side: str) -> Line:
        return self.line[self.game.side(side) != self.game.first :: 2]

    def legal_moves(self) -> Line:
        return () if self.outcome else self.game.rows[len(self.line)]

    def play(self, move: str) -> DealtState:
        if move not in self.legal_moves():
            move = self.parse_move(move)
        game, deal, line = self.game, self.deal, (*self.line, move)
        deal.count(line)
        ply = len(line)
        ending = game.endings.get(line) if ply <= SCRIPTED_PLIES else None
        playout = deal.played if ply == CHOICES else self.playout
        if ply >= LONGEST - 1:
            # The winner moves last, as in most games, so that only the tests of endings show
            # a search that relies on it.
            result = deal.result(game, line[:CHOICES], playout)
            ending = result if ply == LONGEST or result == LOSS else None
        outcome = game.outcomes[ending] if ending else None
        return DealtState(game, deal, line, game.turns[ply % 2], outcome, playout)

    def __deepcopy__(self, memo: object) -> DealtState:
        return self

    def __repr__(self) -> str:
        return f"<Made-up game {self.deal._number} after {' '.join(self.line) or 'no moves'}>"

    def __str__(self) -> str:
        return repr(self)  # a table keyed by text must not mix up two deals
