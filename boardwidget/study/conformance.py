"""`check_game`: does a game keep the promises that the board and the AIs rely on?"""

import json
import reprlib
import traceback
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random

from ..draw.diagram import diagram
from ..record import Match
from ..rules import Game, IllegalMove, Outcome, State, as_game, drawable
from ..rules.options import whole_or_none

MAX_PLIES = 200  # of each random game
TRIED = 6  # moves in each position
_PACKAGE = Path(__file__).parents[1]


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
            return "\n\n".join([f"✗ {self.name} does not conform.", *map(str, self.faults)])
        return f"✓ {self.name} conforms in {self.games} random games; {self.finished} finished."


class _Broken(Exception):
    pass


def check_game(game: Game | str, *, games: int = 30, seed: int = 0) -> Conformance:
    """Play random games, and check every position against what Game and State promise."""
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
                    faults[check] = Fault(problem, tuple(moves), _drawn(state))
                break
            if state.outcome or len(moves) == MAX_PLIES:
                finished += state.outcome is not None
                break
            moves.append(chance.choice(state.legal_moves()))
            state = state.play(moves[-1])
    shortest_first = sorted(faults.values(), key=lambda fault: len(fault.moves))
    return Conformance(name, tuple(shortest_first), games, finished)


def _problem(check: Callable[..., None], *arguments: object) -> str:
    try:
        check(*arguments)
    except _Broken as broken:
        return str(broken)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [each for each in frames if not Path(each.filename).is_relative_to(_PACKAGE)]
        where = f" in {own[-1].name}(), at `{own[-1].line}`" if own else ""
        return f"{type(error).__name__}{where}: {error}"
    return ""


def _need(condition: object, problem: str) -> None:
    if not condition:
        raise _Broken(problem)


def _drawn(state: State) -> str:
    try:
        return diagram(drawable(state))
    except Exception:  # the fault that is being reported may be the very reason
        return ""


def _description(game: Game) -> None:
    name, size, sides = (getattr(game, each, None) for each in ("name", "size", "sides"))
    _need(isinstance(name, str) and name.strip(), 'A game needs a name, such as name = "gomoku".')
    lengths = size if isinstance(size, tuple) and len(size) == 2 else [size]
    _need(
        all(type(each) is int and 1 <= each <= 26 for each in lengths),
        f"size must be from 1 to 26, or a tuple of two such, (files, ranks); not {size!r}.",
    )
    words = isinstance(sides, tuple) and all(isinstance(side, str) and side for side in sides)
    _need(
        words and len(game.sides) == len({side.lower() for side in game.sides}) == 2,
        f"sides must be a tuple of two different names, not {sides!r}.",
    )
    _need(isinstance(game.start(), State), "start() must return a State.")
    for each in ("game", "turn", "outcome"):
        declared = each in dir(game.start())  # hasattr would hide an error inside a property
        _need(declared, f"A state needs `{each}`, as a field or a property.")
    _need(game.start().outcome is None, "The game is over before it begins.")


def _fields(game: Game, state: State, moves: list[str]) -> None:
    _need(state.game == game, "state.game must be the game that the state belongs to.")
    _need(state.turn in game.sides, f"turn must be one of {game.sides}, not {state.turn!r}.")
    for square in game.squares:
        owner = state.at(square)
        _need(owner in (*game.sides, None), f"at({square!r}) gives {owner!r}, not a side or None.")
    for side in game.sides:
        held = [square for square in game.squares if state.at(square) == side]
        _need(sorted(state.pieces(side)) == sorted(held), f"pieces({side!r}) disagrees with at().")
    if (outcome := state.outcome) is not None:
        _need(isinstance(outcome, Outcome), "outcome must be None or an Outcome.")
        _need(outcome.winner in (*game.sides, None), f"The winner {outcome.winner!r} is no side.")
        _need(set(outcome.squares) <= set(game.squares), "outcome.squares must name squares.")


def _legal_moves(game: Game, state: State, moves: list[str]) -> None:
    legal = state.legal_moves()
    _need(isinstance(legal, tuple), f"legal_moves() must be a tuple, not {type(legal).__name__}.")
    _need(set(legal) <= set(game.squares), f"Moves must be squares, unlike {reprlib.repr(legal)}.")
    _need(len(set(legal)) == len(legal), "legal_moves() lists a move twice.")
    _need(state.legal_moves() == legal, "legal_moves() must keep to one order.")
    _need(legal or state.outcome, "There is no legal move, and yet no outcome. Is it a draw?")
    _need(not (legal and state.outcome), "The game is over, so legal_moves() must be empty.")


def _identity(game: Game, state: State, moves: list[str]) -> None:
    """Searches look positions up, and tournaments send them to other processes."""
    advice = "Make the state a @dataclass(frozen=True) of strings, numbers and tuples."
    try:
        fingerprint = hash(state)
    except TypeError as error:
        raise _Broken(f"A state must be hashable, but here is an {error}. {advice}") from None
    twin = deepcopy(state)
    _need(twin == state and hash(twin) == fingerprint, f"A copy must equal its state. {advice}")


def _play(game: Game, state: State, moves: list[str]) -> None:
    before = _looks(state)
    for move in _some(state.legal_moves(), moves):
        after = state.play(move)
        _need(isinstance(after, State), f"play({move!r}) must return the next State.")
        _need(_looks(state) == before, f"play({move!r}) changed its state. Return a new one.")
        _need(state.play(move) == after, f"play({move!r}) must give the same state every time.")
        _need(after != state or _looks(after) == before, "States that differ must not be equal.")


def _refusals(game: Game, state: State, moves: list[str]) -> None:
    advice = "Begin play() with `move = self.parse_move(move)`."
    legal = state.legal_moves()
    for move in [*_some([each for each in game.squares if each not in legal], moves), "z99"]:
        try:
            state.play(move)
        except Exception as error:
            if isinstance(error, IllegalMove):
                continue
        raise _Broken(f"play({move!r}) must raise IllegalMove. {advice}")


def _events(game: Game, state: State, moves: list[str]) -> None:
    """The board animates events, so they must account for all that changed."""
    for move in _some(state.legal_moves(), moves):
        board = {square: side for square in game.squares if (side := state.at(square))}
        events = state.events(move)
        for event in events:
            if event.kind in ("pushed", "returned", "vanished"):
                board.pop(event.square, None)
        board |= {each.to or each.square: each.side for each in events if each.kind in _ARRIVALS}
        board = {} if any(event.kind == "cleared" for event in events) else board
        after = state.play(move)
        same = all(board.get(square) == after.at(square) for square in game.squares)
        _need(same, f"events({move!r}) do not add up to what play({move!r}) does.")


def _saving(game: Game, state: State, moves: list[str]) -> None:
    if state.outcome or not moves:
        saved = json.dumps(Match.from_moves(game, moves).to_dict())
        _need(
            Match.from_dict(json.loads(saved)).state == state,
            "A saved match loads as another. A game needs its own name, and each of its options "
            "as an attribute, named as in __init__.",
        )


def _some(squares: Sequence[str], moves: list[str]) -> list[str]:
    """A few of them, and others in the next position, so that a large board is checked in time."""
    return Random(" ".join(moves)).sample(squares, min(len(squares), TRIED))


def _looks(state: State) -> tuple[object, ...]:
    return state.turn, *map(state.at, state.game.squares)


_ARRIVALS = ("placed", "pushed")
_CHECKS = (_fields, _legal_moves, _identity, _play, _refusals, _events, _saving)
