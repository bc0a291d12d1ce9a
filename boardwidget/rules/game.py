"""The interface that every game stands behind."""

from __future__ import annotations

import re
import reprlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from inspect import signature
from itertools import permutations
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from ..draw.board import picture
from ..draw.diagram import diagram
from ..draw.looks import Looks, looks
from ..draw.position import Drawing, Position
from . import grid, moves
from .editing import is_replaced, keep_old_rules, outdated_note
from .events import Event, infer

Squares = str | Iterable[str]


def split_words(words: Squares) -> Iterable[str]:
    return re.findall(r"[^\s,;]+", words) if isinstance(words, str) else words


class IllegalMove(ValueError):
    """A move that cannot be played. The message says why.

    >>> bw.Oustwit().start().play("z9")
    Traceback (most recent call last):
    IllegalMove: z9 is off the board, which runs from a1 to f6.
    """


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended.

    Args:
        winner: A side, or None for a draw.
        reason: A few words, such as "line" or "resignation".
        squares: The pieces that decided it, which a board highlights.

    >>> bw.Match.from_moves("tictactoe", "a1 b1 a2 b2 a3").outcome
    Outcome(winner='x', reason='line', squares=('a1', 'a2', 'a3'))
    """

    winner: str | None
    reason: str = ""
    squares: tuple[str, ...] = ()


class Game(ABC):
    """Rules and their options. A subclass gives `name`, `size`, `sides` and `start`.

    docs/own-game.md has a whole game, and `check_game` tests one.

    >>> game = bw.Oustwit()
    >>> game.sides, game.start().turn
    (('red', 'blue'), 'red')
    """

    name: str
    size: grid.Size  # squares a side, or (files, ranks)
    sides: tuple[str, str]
    gravity = False  # pieces drop from the top, and a click anywhere in a column means its move
    chequered = False
    counted = False  # the board shows how many pieces each side has

    # How `verdict` words an outcome's reason. Any other is shown as it is.
    _stories: ClassVar[dict[str, str]] = {
        "resignation": "{loser} resigned",
        "forfeit": "{loser} forfeited",
        "move limit": "the move limit was reached",
        "full board": "the board is full",
        "line": "a line is made",
    }

    def __init_subclass__(cls) -> None:
        keep_old_rules(cls)

    @abstractmethod
    def start(self) -> State:
        """The position before the first move."""

    def position(self, first: Squares = "", second: Squares = "", turn: str | None = None) -> State:
        """The position with each side's pieces on the given squares.

        Args:
            first: The first side's squares, oldest first, as text such as "a1 b2" or a sequence.
            second: The other side's.
            turn: The side to move, where the pieces do not settle it.
        """
        raise ValueError(f"{self.title} has no position() method, so it cannot be set up by hand.")

    def evaluate(self, state: Any, side: str) -> float:
        """How good an unfinished position is for `side`: 0 is even, and 10 a clear lead."""
        raise NotImplementedError(f"{self.title} has no evaluate() method.")

    def possible_moves(self) -> tuple[str, ...]:
        """Every move that is ever legal, in a fixed order, for programs that number them.

        By default: the squares, and then whichever other kinds of move random games show.
        """
        return _possible_moves(self)

    @property
    def title(self) -> str:
        """The name as a heading shows it."""
        return self.name[:1].upper() + self.name[1:]

    @property
    def summary(self) -> tuple[str, ...]:
        """The rules in a few sentences, for the board's card: by default, the class docstring."""
        paragraphs = re.split(r"\n\s*\n", type(self).__doc__ or "")
        return tuple(" ".join(text.split()) for text in paragraphs if text.strip())

    @property
    def shapes(self) -> tuple[str, str]:
        """How each side's pieces are drawn: the name of a shape, or a glyph."""
        return ("cross", "ring") if tuple(self.sides) == ("x", "o") else ("disc", "diamond")

    @property
    def options(self) -> dict[str, Any]:
        """The arguments that make this game again: the attributes that `__init__` names."""
        names = signature(type(self)).parameters
        return {name: getattr(self, name) for name in names if hasattr(self, name)}

    @property
    def squares(self) -> tuple[str, ...]:
        """Every square: a1, a2, ..., b1, ..."""
        return grid.squares(self.size)

    def opponent(self, side: str) -> str:
        """The other side."""
        first, second = self.sides
        return second if side == first or (side != second and self.side(side) == first) else first

    def side(self, text: str) -> str:
        """The side that `text` names, however it was typed."""
        for side in self.sides:
            if str(text).strip().lower() == side.lower():
                return side
        sides = " and ".join(map(repr, self.sides))
        raise ValueError(f"{reprlib.repr(text)} is not a side. {self.title} has {sides}.")

    def square(self, text: str) -> str:
        """The square that `text` names, however it was typed."""
        square = "".join(text.split()).lower() if isinstance(text, str) else ""
        if square in self.squares:
            return square
        span = f"a1 to {self.squares[-1]}"
        if re.fullmatch(r"[a-z][0-9]{1,3}", square):
            raise IllegalMove(f"{square} is off the board, which runs from {span}.")
        raise IllegalMove(f"{reprlib.repr(text)} is not a square. Squares are named {span}.")

    def read_squares(self, squares: Squares) -> tuple[str, ...]:
        """The squares of a sequence, or of text such as "a1, B2"."""
        return tuple(map(self.square, split_words(squares)))

    def verdict(self, outcome: Outcome) -> str:
        """Who won and why, as a sentence."""
        if outcome.winner is None:
            result, winner, loser = "Draw", "", ""
        else:
            winner, loser = outcome.winner.title(), self.opponent(outcome.winner).title()
            result = f"{winner} wins"
        story = self._stories.get(outcome.reason)
        why = story.format(winner=winner, loser=loser) if story else outcome.reason
        return f"{result}: {why}." if why else f"{result}."

    def _read_pieces(self, first: Squares, second: Squares) -> tuple[tuple[str, ...], ...]:
        pieces = self.read_squares(first), self.read_squares(second)
        for square, count in Counter(pieces[0] + pieces[1]).items():
            if count > 1:
                raise ValueError(f"Impossible position: {square} holds more than one piece.")
        return pieces

    def _settings(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._settings() == self._settings()

    def __hash__(self) -> int:
        return hash((self.name, self.size))

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        call = f"{type(self).__name__}({options})"
        replaced = is_replaced(type(self))
        return f"<{call} from before its class was defined again>" if replaced else call


class State(ABC):
    """An immutable, hashable position.

    A subclass has `game`, `turn` and `outcome`, each as a field or a property, and gives `at`,
    `legal_moves` and `play`.

    >>> state = bw.TicTacToe().start().play("b2")
    >>> state.at("b2"), state.turn, len(state.legal_moves())
    ('x', 'o', 8)
    """

    __slots__ = ()

    if TYPE_CHECKING:  # real properties here would get in the way of a subclass's fields

        @property
        def game(self) -> Game: ...
        @property
        def turn(self) -> str: ...
        @property
        def outcome(self) -> Outcome | None: ...

    def __init_subclass__(cls) -> None:
        keep_old_rules(cls)

    @abstractmethod
    def at(self, square: str) -> str | None:
        """The side whose piece stands on `square`, or None."""

    @abstractmethod
    def legal_moves(self) -> tuple[str, ...]:
        """The moves in a fixed order; none once the game is over."""

    @abstractmethod
    def play(self, move: str) -> State:
        """The state after `move`. Raises IllegalMove."""

    def pieces(self, side: str) -> tuple[str, ...]:
        """The squares that `side` holds."""
        side = self.game.side(side)
        return tuple(square for square in self.game.squares if self.at(square) == side)

    @property
    def blinking(self) -> str | None:
        """The square whose mark goes with the next move, in a game where marks do."""
        return None

    def in_hand(self, side: str) -> int | None:
        """How many pieces `side` has yet to place, in a game that counts them."""
        return None

    def events(self, move: str) -> tuple[Event, ...]:
        """What `move` does. By default this is read off the states before and after it."""
        move = self.parse_move(move)
        before, after = owners(self), owners(self.play(move))
        return infer(move, self.turn, before, after, self.game.gravity)

    def parse_move(self, move: str) -> str:
        """The legal move that `move` names, however it was typed. Raises IllegalMove."""
        legal = () if self.outcome else self.legal_moves()
        if type(move) is str and move in legal:
            return move
        try:
            return _read_move(self, move, legal)
        except IllegalMove as error:
            raise IllegalMove(f"{error}{outdated_note(self.game, self)}") from None

    def __str__(self) -> str:
        return diagram(drawable(self))

    def __repr__(self) -> str:
        first, second = (" ".join(self.pieces(side)) for side in self.game.sides)
        return f"{self.game!r}.position({first!r}, {second!r}, turn={self.turn!r})"

    def _repr_svg_(self) -> str:
        return picture(drawable(self))


def _read_move(state: State, move: str, legal: tuple[str, ...]) -> str:
    game = state.game
    word = moves.tidy(move) if isinstance(move, str) else ""
    if word in legal:
        return word
    if game.gravity and word.isdecimal():
        files, _ = grid.dimensions(game.size)
        if len(word) > 2 or not 1 <= int(word) <= files:
            raise IllegalMove(f"Columns are numbered 1 to {files}, not {word[:9]}.")
        word = chr(ord("a") + int(word) - 1)
    column = game.gravity and len(word) == 1 and f"{word}1" in game.squares
    if not (word == moves.PASS or column or [*map(game.square, moves.squares(word))]):
        if moves.moves_pieces(legal):
            raise IllegalMove(f"{reprlib.repr(move)} is not a move. One here is {legal[0]}.")
        game.square(move)  # says what a square is
    if state.outcome:
        raise IllegalMove(f"The game is over. {game.verdict(state.outcome)}")
    if column and len(found := [each for each in legal if each[0] == word]) == 1:
        return found[0]
    raise IllegalMove(_why_illegal(state, word))


def _why_illegal(state: State, move: str) -> str:
    legal, named, mover = state.legal_moves(), moves.squares(move), state.turn.title()
    if legal == (moves.PASS,):
        return f"{mover} has no move, and must pass."
    if move == moves.PASS:
        return f"{mover} can't pass here."
    if moves.moves_pieces(legal) and named:
        start, owner = named[0], state.at(named[0])
        if ends := [each[1] for each in map(moves.squares, legal) if each[:-1] == (start,)]:
            return f"{move} is not a legal move. The piece on {start} can go to {', '.join(ends)}."
        if owner == state.turn:
            return f"The piece on {start} has no move."
        if owner:
            return f"The piece on {start} is {owner.title()}'s, and {mover} is to move."
        if len(named) == 2:
            return f"There is no piece on {start}."
        return f"{move} is not a legal move here. A piece moves by two squares, as in {legal[0]}."
    if len(named) == 2:
        return f"{move} names two squares, and a move here is one."
    if state.game.gravity and not any(each[0] == move[0] for each in legal):
        return f"Column {move[0]} is full."
    if move == state.blinking:
        return f"{move} is still occupied: its mark vanishes after this move."
    if named and (owner := state.at(move)):
        return f"{move} is occupied by {owner.title()}."
    return f"{move} is not a legal move here."


@lru_cache(maxsize=32)
def _possible_moves(game: Game) -> tuple[str, ...]:
    chance, seen = Random(0), set[str]()
    for _ in range(30):
        state = game.start()
        for _ in range(200):
            if not (legal := state.legal_moves()):
                break
            seen.update(legal)
            state = state.play(chance.choice(legal))
    if moves.moves_pieces(tuple(seen)):
        return (*game.squares, *map("".join, permutations(game.squares, 2)), moves.PASS)
    return (*game.squares, moves.PASS) if moves.PASS in seen else game.squares


def has_evaluation(game: Game) -> bool:
    """Whether the game has an `evaluate` of its own."""
    return getattr(game.evaluate, "__func__", None) is not Game.evaluate


def owners(state: State) -> dict[str, str]:
    """The side that holds each occupied square."""
    return {square: side for square in state.game.squares if (side := state.at(square))}


def looks_of(game: Game) -> Looks:
    return looks(game.sides, game.shapes, game.chequered)


def caption(state: State) -> str:
    """Whose turn it is, or how the game ended."""
    return state.game.verdict(state.outcome) if state.outcome else f"{state.turn.title()} to move."


def drawable(
    state: State,
    last: str | None = None,
    drawings: Iterable[Drawing] = (),
    status: str | None = None,
) -> Position:
    """`state` as the plain data that draw/ takes, after the move `last`."""
    game = state.game
    return Position(
        size=grid.dimensions(game.size),
        sides=game.sides,
        looks=looks_of(game),
        pieces={square: at for at, side in enumerate(game.sides) for square in state.pieces(side)},
        hands=[state.in_hand(side) for side in game.sides],
        blinking=state.blinking,
        winning=state.outcome.squares if state.outcome else (),
        status=status or caption(state),
        last=moves.squares(last or ""),
        drawings=[moves.drawn(each) for each in drawings if each.square != moves.PASS],
    )
