import pickle

import pytest
from hypothesis import given

import boardwidget as bw
from boardwidget.rules import as_game, describe, grid
from tests.strategies import GAMES, matches


def owners(state):
    return {square: side for square in state.game.squares if (side := state.at(square))}


@given(matches())
def test_events_explain_the_whole_difference(match):
    for before, move, after in zip(match.states, match.moves, match.states[1:], strict=False):
        board = owners(before)
        for event in before.events(move):
            if event.kind == "placed":
                assert board.setdefault(event.square, event.side) == before.turn
            elif event.kind == "cleared":
                board = {}
            elif event.kind == "blocked":
                assert before.at(event.square) == event.side and before.at(event.to)
            else:
                assert board.pop(event.square) == event.side
                if event.kind == "pushed":
                    assert event.to not in board
                    board[event.to] = event.side
        assert board == owners(after)


@given(matches([game for game in GAMES if game.name == "oustwit"]))
def test_pieces_are_conserved(match):
    hands = dict.fromkeys(match.game.sides, match.game.pieces)
    for before, move, after in zip(match.states, match.moves, match.states[1:], strict=False):
        for event in before.events(move):
            hands[event.side] += {"placed": -1, "returned": 1}.get(event.kind, 0)
        for side, count in hands.items():
            assert count == after.in_hand(side) >= 0
            assert count + list(owners(after).values()).count(side) == match.game.pieces


@given(matches())
def test_the_eight_symmetries(match):
    symmetries = grid.symmetries(match.game.size)
    assert len({tuple(image.values()) for image in symmetries}) == 8
    for image in symmetries:
        mirrored = bw.Match.from_moves(match.game, [image[move] for move in match.moves])
        expected = {image[square]: side for square, side in owners(match.state).items()}
        assert owners(mirrored.state) == expected
        assert mirrored.status == match.status


@given(matches())
def test_a_state_survives_pickle_and_its_repr(match):
    state = match.state
    for copy in (pickle.loads(pickle.dumps(state)), eval(repr(state), vars(bw).copy())):
        assert (copy, hash(copy), copy.outcome) == (state, hash(state), state.outcome)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_states_are_immutable(game):
    with pytest.raises(AttributeError):
        game.start().turn = game.sides[1]


@pytest.mark.parametrize("name", ["tictactoe", "oustwit"])
@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("a1", "a1 is occupied by"),
        ("z9", "z9 is off the board"),
        ("a0", "a0 is off the board"),
        ("", "not a square"),
        (None, "None is not a square"),
        (["b2"], "not a square"),
        (4, "4 is not a square"),
    ],
)
def test_a_refusal_names_its_cause(name, move, cause):
    state = as_game(name).start().play("a1")
    for method in (state.play, state.events):
        with pytest.raises(bw.IllegalMove, match=cause):
            method(move)


@pytest.mark.parametrize("name", ["Tic-Tac-Toe", "tic tac toe", " OUSTWIT "])
def test_names_are_read_as_typed(name):
    game = as_game(name)
    state = game.start().play(" B 2")
    assert state.at("B2") == game.sides[0]
    assert state.pieces(game.sides[0].upper()) == ("b2",)
    assert game.opponent(game.sides[0].upper()) == game.sides[1]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("chess", {}, "no game called 'chess'.*'oustwit'"),
        ("oustwit", {"colour": 1}, "no option 'colour'"),
        ("oustwit", {"size": 2}, "size takes a whole number from 3 to 12"),
        ("oustwit", {"size": "6"}, "size takes"),
        ("oustwit", {"pieces": 19}, "pieces takes a whole number from 2 to 18"),
        ("oustwit", {"double_win": "both"}, "double_win takes"),
        ("tictactoe", {"mark_limit": 4}, "mark_limit takes 6 or None"),
        ("tictactoe", {"on_full": "stop"}, "on_full takes"),
    ],
)
def test_unknown_games_and_options(name, options, cause):
    with pytest.raises(ValueError, match=cause):
        as_game(name, **options)


def test_events_read_as_sentences():
    events = bw.Oustwit().position("a1", "b3").events("b2")
    assert describe(events) == (
        "Red plays b2. Blue's b3 is pushed to b4. Red's a1 is pushed off and returns to the hand."
    )
