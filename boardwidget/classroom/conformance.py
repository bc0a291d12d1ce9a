"""`check_game`: does a game keep the promises that the board and the AIs rely on?"""

import json
import math
import reprlib
import traceback
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from random import Random

from ..draw.diagram import diagram
from ..draw.text import printable
from ..draw.theme import SHAPES
from ..record import Match
from ..rules import Game, IllegalMove, Outcome, State, as_game, drawable, has_evaluation
from ..rules.editing import outdated_note
from ..rules.events import PLACEMENTS, REMOVALS, SLIDES
from ..rules.game import owners
from ..rules.moves import PASS, squares
from ..rules.options import whole_or_none

MAX_PLIES = 200  # of each random game
TRIED = 6  # moves in each position
_PACKAGE = Path(__file__).parents[1]
# A check yields whether each promise is kept, and the problem if not. The first problem ends it.
Promises = Iterator[tuple[object, str]]


@dataclass(frozen=True)
class Fault:
    """A broken promise, and the moves from the start that show it."""

    problem: str
    moves: tuple[str, ...] = ()
    position: str = ""

    def __str__(self) -> str:
        where = f"After {' '.join(self.moves)}" if self.moves else "At the start"
        return f"{where}: {self.problem}\n{self.position}".rstrip()


@dataclass(frozen=True, repr=False)
class Conformance:
    """What `check_game` found: for each promise that is broken, its shortest example."""

    name: str
    faults: tuple[Fault, ...]
    games: int = 0
    finished: int = 0

    @property
    def passed(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if self.faults:
            faults = "\n\n".join(map(str, self.faults))
            return printable(f"✗ {self.name} does not conform.\n\n{faults}")
        played = f"{self.games} random games; {self.finished} finished"
        return printable(f"✓ {self.name} conforms in {played}.")


def check_game(game: Game | str, *, games: int = 30, seed: int = 0) -> Conformance:
    """Play random games, and check every position against what Game and State promise.

    The report is true if it `passed`. Each of its `faults` has a `problem` and the `moves` to it.

    Args:
        game: A game, or its name.
        games: How many to play, each of at most 200 plies.
        seed: Chooses the games.

    >>> bw.check_game("oustwit", games=2).passed
    True
    """
    game, games = as_game(game), whole_or_none("games", games) or 1
    name = type(game).__name__
    if problem := _problem(_description, game):
        return Conformance(name, (Fault(problem),))
    chance, finished = Random(seed), 0
    faults: dict[object, Fault] = {}
    for _ in range(games):
        state, moves = game.start(), list[str]()
        while True:
            # Only a position's first fault is reported, since the rest tend to follow from it.
            problems = ((check, _problem(check, game, state, moves)) for check in _CHECKS)
            check, problem = next((each for each in problems if each[1]), (None, ""))
            if problem:
                if check not in faults or len(moves) < len(faults[check].moves):
                    faults[check] = Fault(problem, tuple(moves), _diagram_or_nothing(state))
                break
            if state.outcome or len(moves) == MAX_PLIES:
                finished += state.outcome is not None
                break
            moves.append(chance.choice(state.legal_moves()))
            state = state.play(moves[-1])
    shortest_first = sorted(faults.values(), key=lambda fault: len(fault.moves))
    return Conformance(name, tuple(shortest_first), games, finished)


def _problem(check: Callable[..., Promises], *arguments: object) -> str:
    try:
        return next((problem for kept, problem in check(*arguments) if not kept), "")
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [each for each in frames if not Path(each.filename).is_relative_to(_PACKAGE)]
        where = f" in {own[-1].name}(), at `{own[-1].line}`" if own else ""
        return f"{type(error).__name__}{where}: {error}"


def _diagram_or_nothing(state: State) -> str:
    try:
        return diagram(drawable(state))
    except Exception:  # the fault that is being reported may be the very reason
        return ""


def _description(game: Game) -> Promises:
    yield not outdated_note(game), outdated_note(game).strip()
    name, size, sides = (getattr(game, each, None) for each in ("name", "size", "sides"))
    yield isinstance(name, str) and name.strip(), 'A game needs a name, such as name = "gomoku".'
    lengths = size if isinstance(size, tuple) and len(size) == 2 else [size]
    yield (
        all(type(each) is int and 1 <= each <= 26 for each in lengths),
        f"size must be from 1 to 26, or a tuple of two such, (files, ranks); not {size!r}.",
    )
    words = isinstance(sides, tuple) and all(isinstance(side, str) and side for side in sides)
    yield (
        words and len(game.sides) == len({side.lower() for side in game.sides}) == 2,
        f"sides must be a tuple of two different names, not {sides!r}.",
    )
    yield (
        len(game.shapes) == 2 and all(map(_is_shape, game.shapes)),
        f"shapes must be two of {', '.join(SHAPES)} or a glyph such as '♞', not {game.shapes!r}.",
    )
    yield isinstance(game.start(), State), "start() must return a State."
    for each in ("game", "turn", "outcome"):
        declared = each in dir(game.start())  # hasattr would hide an error inside a property
        yield declared, f"A state needs `{each}`, as a field or a property."
    yield game.start().outcome is None, "The game is over before it begins."


def _is_shape(shape: object) -> bool:
    """A glyph is a character or two, or an emoji, which may take several code points."""
    return isinstance(shape, str) and (shape in SHAPES or 0 < len(shape) < 3 or not shape.isascii())


def _fields(game: Game, state: State, moves: list[str]) -> Promises:
    yield state.game == game, "state.game must be the game that the state belongs to."
    yield state.turn in game.sides, f"turn must be one of {game.sides}, not {state.turn!r}."
    for square in game.squares:
        owner = state.at(square)
        yield owner in (*game.sides, None), f"at({square!r}) gives {owner!r}, not a side or None."
    for side in game.sides:
        held = [square for square in game.squares if state.at(square) == side]
        yield sorted(state.pieces(side)) == sorted(held), f"pieces({side!r}) disagrees with at()."
    if (outcome := state.outcome) is not None:
        yield isinstance(outcome, Outcome), "outcome must be None or an Outcome."
        yield outcome.winner in (*game.sides, None), f"The winner {outcome.winner!r} is no side."
        yield set(outcome.squares) <= set(game.squares), "outcome.squares must name squares."


def _legal_moves(game: Game, state: State, moves: list[str]) -> Promises:
    legal = state.legal_moves()
    yield isinstance(legal, tuple), f"legal_moves() must be a tuple, not {type(legal).__name__}."
    for move in legal:
        named = squares(move) if isinstance(move, str) else ()
        yield (
            move == PASS or (named and move == "".join(named) and len(set(named)) == len(named)),
            f'A move is a square "c3", two squares "a1a2" or "pass", unlike {reprlib.repr(move)}.',
        )
        yield set(named) <= set(game.squares), f"The move {move} is off the board."
        yield len(named) < 2 or state.at(named[0]), f"The move {move} starts on an empty square."
    yield len(set(legal)) == len(legal), "legal_moves() lists a move twice."
    yield state.legal_moves() == legal, "legal_moves() must keep to one order."
    yield legal or state.outcome, "There is no legal move, and yet no outcome. Is it a draw?"
    yield not (legal and state.outcome), "The game is over, so legal_moves() must be empty."


def _identity(game: Game, state: State, moves: list[str]) -> Promises:
    """Searches look positions up, and tournaments send them to other processes."""
    advice = "Make the state a @dataclass(frozen=True) of strings, numbers and tuples."
    try:
        fingerprint = hash(state)
    except TypeError as error:
        yield False, f"A state must be hashable, but here is an {error}. {advice}"
    copy = deepcopy(state)
    yield copy == state and hash(copy) == fingerprint, f"A copy must equal its state. {advice}"


def _play(game: Game, state: State, moves: list[str]) -> Promises:
    before = _visible(state)
    for move in _sample(state.legal_moves(), moves):
        after = state.play(move)
        yield isinstance(after, State), f"play({move!r}) must return the next State."
        yield _visible(state) == before, f"play({move!r}) changed its state. Return a new one."
        yield state.play(move) == after, f"play({move!r}) must give the same state every time."
        yield after != state or _visible(after) == before, "States that differ must not be equal."


def _refusals(game: Game, state: State, moves: list[str]) -> Promises:
    advice = "Begin play() with `move = self.parse_move(move)`."
    legal = state.legal_moves()
    slides = [start + to for start in state.pieces(state.turn)[:1] for to in game.squares]
    illegal = ([m for m in kind if m not in legal] for kind in (game.squares, slides, [PASS]))
    for move in [*(each for kind in illegal for each in _sample(kind, moves)), "z99"]:
        try:
            state.play(move)
        except Exception as error:
            if isinstance(error, IllegalMove):
                continue
        yield False, f"play({move!r}) must raise IllegalMove. {advice}"


def _events(game: Game, state: State, moves: list[str]) -> Promises:
    """The board animates events, so they must account for all that changed."""
    for move in _sample(state.legal_moves(), moves):
        board, events = owners(state), state.events(move)
        problem = f"events({move!r}) do not add up to what play({move!r}) does."
        for event in events:
            if event.kind in (*SLIDES, *REMOVALS, "flipped"):
                yield board.pop(event.square, None) == event.side, problem
        for event in events:
            if event.kind in (*SLIDES, *PLACEMENTS):
                board[event.to or event.square] = event.side
            elif event.kind == "flipped":
                board[event.square] = game.opponent(event.side)
        board = {} if any(event.kind == "cleared" for event in events) else board
        yield board == owners(state.play(move)), problem


def _possible_moves(game: Game, state: State, moves: list[str]) -> Promises:
    """The adapters give each move a number."""
    legal = set(state.legal_moves())
    if type(game).possible_moves is Game.possible_moves:
        legal.difference_update(game.squares)  # the default has them all
    if legal and (missing := legal.difference(game.possible_moves())):
        yield False, f"{min(missing)} is legal, so the game's possible_moves() must list it."


def _evaluation(game: Game, state: State, moves: list[str]) -> Promises:
    if has_evaluation(game) and not state.outcome:
        values = [game.evaluate(state, side) for side in game.sides]
        finite = all(isinstance(each, Real) and math.isfinite(each) for each in values)
        yield finite, f"evaluate() must give a finite number, not {reprlib.repr(values)[1:-1]}."


def _saving(game: Game, state: State, moves: list[str]) -> Promises:
    if state.outcome or not moves:
        saved = json.dumps(Match.from_moves(game, moves).to_dict())
        yield (
            Match.from_dict(json.loads(saved)).state == state,
            "A saved match loads as another. A game needs its own name, and each of its options "
            "as an attribute, named as in __init__.",
        )


def _sample(choices: Sequence[str], moves: list[str]) -> list[str]:
    """A few of them, and others in the next position, so that a large board is checked in time."""
    return Random(" ".join(moves)).sample(choices, min(len(choices), TRIED))


def _visible(state: State) -> tuple[object, ...]:
    return state.turn, *map(state.at, state.game.squares)


_CHECKS = [_fields, _legal_moves, _identity, _play, _refusals, _events]
_CHECKS += [_possible_moves, _evaluation, _saving]
