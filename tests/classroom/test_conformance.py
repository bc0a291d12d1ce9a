from dataclasses import dataclass, replace
from itertools import count

import pytest

import boardwidget as bw


@dataclass(frozen=True, repr=False)
class Filling(bw.State):
    """Whoever fills the board wins. Each faulty game below changes one thing."""

    game: bw.Game
    taken: tuple = ()

    @property
    def turn(self):
        return self.game.sides[len(self.taken) % 2]

    @property
    def outcome(self):
        return bw.Outcome("o") if len(self.taken) == 4 else None

    def at(self, square):
        return self.game.sides[self.taken.index(square) % 2] if square in self.taken else None

    def legal_moves(self):
        return tuple(each for each in self.game.squares if each not in self.taken)

    def play(self, move):
        return replace(self, taken=(*self.taken, self.parse_move(move)))


class Gameless(bw.State):
    turn, outcome = "x", None
    at = legal_moves = play = None


def game_with(changes=(), **own):
    state = type("Faulty", (Filling,), dict(changes))
    members = {"name": "filling", "size": 2, "sides": ("x", "o"), "start": lambda self: state(self)}
    return type("Fill", (bw.Game,), members | own)()


def mutate(state, move):
    vars(state).update(taken=(*state.taken, state.parse_move(move)))
    return state


def rotating(state, calls=count()):  # noqa: B008
    return Filling.legal_moves(state)[:: 1 if next(calls) % 2 else -1]


@pytest.mark.parametrize(
    "game", [bw.TicTacToe(), bw.TicTacToe(mark_limit=None), bw.Oustwit(size=4, pieces=4)], ids=repr
)
def test_the_built_in_games_conform(game):
    report = bw.check_game(game, games=8)
    assert report.passed and report.finished == 8


def test_a_right_game_conforms():
    assert repr(bw.check_game(game_with())) == "✓ Fill conforms in 30 random games; 30 finished."


@pytest.mark.parametrize(
    ("changes", "plies", "problem"),
    [
        ({"turn": 0}, 0, "turn must be one of"),
        ({"at": lambda self, square: "."}, 0, "not a side or None"),
        ({"pieces": lambda self, side: ()}, 1, "disagrees with at"),
        ({"outcome": None}, 4, "no legal move, and yet no outcome"),
        ({"outcome": property(lambda s: bw.Outcome("x") if s.taken else None)}, 1, "be empty"),
        ({"outcome": property(lambda s: "x" if s.taken else None)}, 1, "None or an Outcome"),
        ({"outcome": property(lambda s: bw.Outcome("X") if s.taken else None)}, 1, "is no side"),
        ({"legal_moves": lambda self: ["a1"]}, 0, "must be a tuple, not list"),
        ({"legal_moves": lambda self: ("skip",)}, 0, "A move is a square"),
        ({"legal_moves": lambda self: ("a1-a2",)}, 0, "unlike 'a1-a2'"),
        ({"legal_moves": lambda self: (("a1", "a2"),)}, 0, "A move is a square"),
        ({"legal_moves": lambda self: ("a1a3",)}, 0, "off the board"),
        ({"legal_moves": lambda self: ("a1a2",)}, 0, "starts on an empty square"),
        ({"play": lambda s, m: s if m == "pass" else Filling.play(s, m)}, 0, "play('pass') must"),
        ({"events": lambda s, move: (bw.Event("moved", s.turn, "a1", move),)}, 0, "do not add up"),
        ({"legal_moves": lambda self: ("a1", "a1")}, 0, "a move twice"),
        ({"legal_moves": rotating}, 0, "one order"),
        ({"__hash__": None}, 0, "must be hashable"),
        ({"__eq__": object.__eq__, "__hash__": object.__hash__}, 0, "A copy must equal"),
        ({"__eq__": lambda *_: True, "__hash__": lambda _: 0}, 0, "must not be equal"),
        ({"play": mutate}, 0, "changed its state"),
        ({"play": lambda self, move: None}, 0, "must return the next State"),
        ({"play": lambda s, move: replace(s, taken=(*s.taken, move))}, 0, "raise IllegalMove"),
        ({"play": lambda self, move: 1 / 0}, 0, "ZeroDivisionError in <lambda>()"),
        ({"events": lambda self, move: ()}, 0, "do not add up"),
    ],
)
def test_each_broken_promise_is_named_with_its_shortest_example(changes, plies, problem):
    report = bw.check_game(game_with(changes))
    assert not report and not report.passed
    assert problem in report.faults[0].problem and len(report.faults[0].moves) == plies
    assert problem in repr(report)


@pytest.mark.parametrize(
    ("own", "problem"),
    [
        ({"name": None}, "needs a name"),
        ({"size": 27}, "size must be from 1 to 26"),
        ({"sides": ("x", "X")}, "two different names"),
        ({"size": [2, 2]}, "a tuple of two"),
        ({"shapes": ("circle", "disc")}, "shapes must be"),
        ({"possible_moves": lambda self: ("a1",)}, "a2 is legal"),
        ({"evaluate": lambda *_: None}, "a finite number, not None"),
        ({"evaluate": lambda *_: float("inf")}, "a finite number"),
        ({"start": lambda self: None}, "must return a State"),
        ({"start": lambda self: Gameless()}, "A state needs `game`"),
        ({"name": "oustwit"}, "its own `name`"),
    ],
)
def test_a_faulty_description(own, problem):
    assert problem in bw.check_game(game_with(**own)).faults[0].problem


def test_a_class_is_not_yet_a_game():
    with pytest.raises(TypeError, match="Call the class"):
        bw.check_game(bw.Oustwit)
