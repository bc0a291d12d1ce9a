"""Oustwit: a piece that lands pushes its neighbours away. The rules are Scott Brady's Gekitai."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ...rules import grid
from ...rules.events import Event
from ...rules.game import Game, Outcome, Squares, State
from ...rules.options import choice, whole


class _Layout(NamedTuple):
    """Squares as bitboards: see grid.py."""

    bit: dict[str, int]
    square: dict[int, str]
    pushes: dict[str, tuple[tuple[int, int], ...]]  # (a neighbour, the square behind it or 0)


@cache
def _layout(size: int) -> _Layout:
    bit = grid.bits(size)
    pushes = {
        square: tuple(
            (bit[neighbour], bit.get(grid.step(square, direction, size, 2) or "", 0))
            for direction in grid.DIRECTIONS
            if (neighbour := grid.step(square, direction, size))
        )
        for square in bit
    }
    return _Layout(bit, {value: square for square, value in bit.items()}, pushes)


@dataclass(frozen=True, repr=False)
class Oustwit(Game):
    """Oustwit: a piece pushes its neighbours away. Win by a line of three, or by placing them all.

    Args:
        size: The squares along each side of the board, from 3 to 12.
        pieces: How many each side has.
        double_win: Who wins when one move meets a win condition for both sides: the "mover",
            the "opponent", or nobody ("draw").

    >>> bw.Oustwit().start().play("c3").play("d4").pieces("red")
    ('b2',)
    """

    size: int = 6
    pieces: int = 8
    double_win: str = "mover"

    name = "oustwit"
    sides = ("red", "blue")
    _stories = Game._stories | {
        "line": "three in a line",
        "pushed into a line": "{loser} pushed {winner} into a line",
        "all pieces": "all pieces are on the board",
        "double win": "both sides met a win condition at once",
    }

    def __post_init__(self) -> None:
        size = whole("size", self.size, least=3, most=12)
        most = (size**2 + 1) // 2  # with more, the board could fill up and leave no move
        vars(self).update(
            size=size,
            pieces=whole(f"At size {size}, pieces", self.pieces, least=2, most=most),
            double_win=choice("double_win", self.double_win, ("mover", "opponent", "draw")),
        )

    @property
    def summary(self) -> tuple[str, ...]:
        both = {"mover": "you win", "opponent": "your opponent wins", "draw": "it is a draw"}
        return (
            "Take turns to place a piece on an empty square. Red starts.",
            "It pushes all its neighbours, of both colours, one square away.",
            "A neighbour with a piece behind it stays. One pushed off goes back to its hand.",
            f"Win with three adjacent pieces in a line, or with all {self.pieces} on the board.",
            "Push your opponent into a line, and they win. "
            f"If your move wins for both sides, {both[self.double_win]}.",
        )

    def start(self) -> OustwitState:
        return OustwitState(self, 0, 0, "red", None)

    def position(
        self, first: Squares = "", second: Squares = "", turn: str | None = None
    ) -> OustwitState:
        bit = _layout(self.size).bit
        red, blue = (sum(bit[each] for each in side) for side in self._read_pieces(first, second))
        turn = "red" if turn is None else self.side(turn)
        if max(red.bit_count(), blue.bit_count()) > self.pieces:
            raise ValueError(f"Impossible position: a side has only {self.pieces} pieces.")
        waiting, moved = (red, blue) if turn == "red" else (blue, red)
        if waiting.bit_count() == self.pieces:
            raise ValueError(
                f"Impossible position: {turn.title()} has placed every piece, "
                "so the game ended before the last move."
            )
        outcome = _judge(self, moved, waiting, self.opponent(turn), turn)
        return OustwitState(self, red, blue, turn, outcome)


@dataclass(frozen=True, slots=True, repr=False)
class OustwitState(State):
    game: Oustwit = field(hash=False)
    red: int  # a bitboard
    blue: int
    turn: str
    outcome: Outcome | None = field(compare=False)

    def at(self, square: str) -> str | None:
        bits = _layout(self.game.size).bit
        bit = bits.get(square) or bits[self.game.square(square)]
        return "red" if self.red & bit else "blue" if self.blue & bit else None

    def pieces(self, side: str) -> tuple[str, ...]:
        return grid.names(self.red if self.game.side(side) == "red" else self.blue, self.game.size)

    def in_hand(self, side: str) -> int:
        return self.game.pieces - len(self.pieces(side))

    def legal_moves(self) -> tuple[str, ...]:
        if self.outcome:
            return ()
        taken = self.red | self.blue
        return tuple([each for each, bit in _layout(self.game.size).bit.items() if not taken & bit])

    def play(self, move: str) -> OustwitState:
        game, red, blue = self.game, self.red, self.blue
        layout, taken = _layout(game.size), red | blue
        placed = layout.bit.get(move, 0) if isinstance(move, str) else 0
        if not placed or placed & taken or self.outcome:
            return self.play(self.parse_move(move))  # typed loosely, or this raises
        for neighbour, behind in layout.pushes[move]:
            if taken & neighbour and not taken & behind:
                if red & neighbour:
                    red ^= neighbour | behind
                else:
                    blue ^= neighbour | behind
        if self.turn == "red":
            red |= placed
            return OustwitState(game, red, blue, "blue", _judge(game, red, blue, "red", "blue"))
        blue |= placed
        return OustwitState(game, red, blue, "red", _judge(game, blue, red, "blue", "red"))

    def parse_move(self, move: str) -> str:
        """A board asks this of every square for its previews, so it does not list the moves."""
        bit = _layout(self.game.size).bit.get(move, 0) if type(move) is str else 0
        free = bit and not bit & (self.red | self.blue) and not self.outcome
        return move if free else State.parse_move(self, move)

    def events(self, move: str) -> tuple[Event, ...]:
        move = self.parse_move(move)
        layout = _layout(self.game.size)
        events = [Event("placed", self.turn, move)]
        for neighbour, behind in layout.pushes[move]:
            if not (self.red | self.blue) & neighbour:
                continue
            square, to = layout.square[neighbour], layout.square.get(behind)
            side = "red" if self.red & neighbour else "blue"
            if to is None:
                events.append(Event("returned", side, square))
            else:
                events.append(Event("blocked" if self.at(to) else "pushed", side, square, to))
        return tuple(events)


def _in_lines(pieces: int, size: int) -> int:
    """The pieces that stand in a line of three or more."""
    found = 0
    for shift in (1, size, size + 1, size + 2):
        if middles := pieces & pieces >> shift & pieces << shift:
            found |= middles | middles >> shift | middles << shift
    return found


def _judge(game: Oustwit, own: int, other: int, mover: str, opponent: str) -> Outcome | None:
    """The outcome after a move by `mover`, whose pieces are `own`."""
    size = game.size
    own_line, other_line = _in_lines(own, size), _in_lines(other, size)
    own_win = own_line or (own if own.bit_count() == game.pieces else 0)
    if own_win and other_line:
        if game.double_win == "draw":
            return Outcome(None, "double win", grid.names(own_win | other_line, size))
        winner, pieces = (mover, own_win) if game.double_win == "mover" else (opponent, other_line)
        return Outcome(winner, "double win", grid.names(pieces, size))
    if own_win:
        return Outcome(mover, "line" if own_line else "all pieces", grid.names(own_win, size))
    if other_line:
        return Outcome(opponent, "pushed into a line", grid.names(other_line, size))
    return None
