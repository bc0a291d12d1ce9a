"""Tic-tac-toe in which each side's oldest mark vanishes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from ...rules import grid
from ...rules.events import Event
from ...rules.game import Game, Outcome, Squares, State
from ...rules.options import choice

Marks = tuple[str, ...]
_SQUARES = grid.squares(3)


@dataclass(frozen=True, repr=False)
class TicTacToe(Game):
    """Tic-tac-toe in which each side keeps three marks, and its oldest vanishes.

    The name "classic-tictactoe" stands for `TicTacToe(mark_limit=None, on_full="draw")`.

    Args:
        mark_limit: The most marks on the board: 6, or None to keep them all.
        on_full: Whether to "clear" a full board that has no line, or to call it a "draw".

    >>> bw.TicTacToe().position("a1 b3 c2", "b2 a3 c3").blinking
    'a1'
    """

    mark_limit: int | None = 6
    on_full: str = "clear"

    name, title = "tictactoe", "Tic-tac-toe"
    size = 3
    sides = ("x", "o")
    _stories = Game._stories | {"line": "three in a line"}

    def __post_init__(self) -> None:
        if self.mark_limit not in (6, None):
            raise ValueError(f"mark_limit takes 6 or None, not {self.mark_limit!r}.")
        object.__setattr__(self, "on_full", choice("on_full", self.on_full, ("clear", "draw")))

    @property
    def marks_vanish(self) -> bool:
        return self.mark_limit is not None

    @property
    def summary(self) -> tuple[str, ...]:
        basics = "Take turns to mark an empty square. X starts, and three in a line wins."
        if self.mark_limit:
            return (
                basics,
                "Each side keeps three marks. With six on the board, your oldest one blinks.",
                "You can't play on the blinking mark. Play elsewhere, and it vanishes.",
                "Lines are judged after it has gone, so it can't be part of yours.",
            )
        if self.on_full == "clear":
            return basics, "A full board with no line ties the round: it clears, and play goes on."
        return basics, "A full board with no line is a draw."

    def start(self) -> TicTacToeState:
        return TicTacToeState(self, (), (), "x", None)

    def position(
        self, first: Squares = "", second: Squares = "", turn: str | None = None
    ) -> TicTacToeState:
        x, o = self._read_pieces(first, second)
        turn = ("o" if len(x) > len(o) else "x") if turn is None else self.side(turn)
        if fault := self._fault(x, o, turn):
            raise ValueError(f"Impossible position: {fault}.")
        return TicTacToeState(self, x, o, turn, _judge(self, x, o, self.opponent(turn)))

    def _fault(self, x: Marks, o: Marks, turn: str) -> str | None:
        """Why no game reaches this position."""
        waiting, moved = (x, o) if turn == "x" else (o, x)
        if self.mark_limit and max(len(x), len(o)) > 3:
            return "a side has at most three marks"
        clears = self.mark_limit is None and self.on_full == "clear"
        if clears or len(x) + len(o) == self.mark_limit:  # either side may have begun the round
            in_step = len(moved) - len(waiting) in (0, 1)
        else:
            in_step = len(x) - len(o) == (turn == "o")
        if not in_step:
            return f"{turn.title()} cannot be on turn when X has {len(x)} marks and O has {len(o)}"
        if _line(waiting):
            return f"{turn.title()} has a line, so the game ended before the last move"
        if clears and len(x) + len(o) == 9 and not _line(moved):
            return "a full board with no line clears at once"
        return None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class TicTacToeState(State):
    game: TicTacToe
    x: Marks  # oldest first
    o: Marks
    turn: str
    outcome: Outcome | None

    def at(self, square: str) -> str | None:
        square = self.game.square(square)
        return "x" if square in self.x else "o" if square in self.o else None

    def pieces(self, side: str) -> Marks:
        return self.x if self.game.side(side) == "x" else self.o

    @property
    def blinking(self) -> str | None:
        if self.outcome or len(self.x) + len(self.o) != self.game.mark_limit:
            return None
        return self.x[0] if self.turn == "x" else self.o[0]

    def legal_moves(self) -> tuple[str, ...]:
        taken = self.x + self.o
        return () if self.outcome else tuple([each for each in _SQUARES if each not in taken])

    def play(self, move: str) -> TicTacToeState:
        if self.outcome or move not in _SQUARES or move in self.x or move in self.o:
            move = self.parse_move(move)
        kept = slice(1 if self.blinking else 0, None)
        if self.turn == "x":
            x, o, turn = (*self.x[kept], move), self.o, "o"
        else:
            x, o, turn = self.x, (*self.o[kept], move), "x"
        outcome = _judge(self.game, x, o, self.turn)
        if len(x) + len(o) == 9 and not outcome:
            x = o = ()
        return TicTacToeState(self.game, x, o, turn, outcome)

    def events(self, move: str) -> tuple[Event, ...]:
        move = self.parse_move(move)
        placed = Event("placed", self.turn, move)
        if self.blinking:
            return placed, Event("vanished", self.turn, self.blinking)
        if not self.play(move).pieces(self.turn):
            return placed, Event("cleared", self.turn, move)
        return (placed,)

    def __deepcopy__(self, memo: object) -> TicTacToeState:
        return self  # it never changes, and many students copy each state that they search

    def _key(self) -> tuple[object, ...]:
        if self.game.mark_limit:
            return self.x, self.o, self.turn
        return frozenset(self.x), frozenset(self.o), self.turn  # nothing vanishes: age is moot

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, TicTacToeState)
            and self._key() == other._key()
            and self.game == other.game
        )

    def __hash__(self) -> int:
        return hash(self._key())


@cache
def _line(marks: Marks) -> Marks:
    """The marks that stand in a line."""
    whole = [line for line in grid.lines(3) if all(square in marks for square in line)]
    return tuple(sorted({square for line in whole for square in line}))


def _judge(game: TicTacToe, x: Marks, o: Marks, mover: str) -> Outcome | None:
    if line := _line(x if mover == "x" else o):
        return Outcome(mover, "line", line)
    if len(x) + len(o) == 9 and game.on_full == "draw":
        return Outcome(None, "full board")
    return None
