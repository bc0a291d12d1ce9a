from random import Random

import pyspiel
import pytest

import boardwidget as bw
from benchmarks.examples import SPIEL_NAMES, compare, count, count_in_openspiel
from boardwidget.examples import Breakthrough, ConnectFour, Othello
from boardwidget.rules import as_game, has_evaluation

examples = pytest.mark.parametrize("game", [ConnectFour(), Othello(), Breakthrough()], ids=repr)


@examples
def test_random_games_agree_with_openspiel(game):
    assert compare(game, games=15) > 200


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (ConnectFour(), [7, 49, 343, 2401, 16807]),
        (Othello(), [4, 12, 56, 244, 1396, 8200]),
        (Breakthrough(), [22, 484, 11132]),
    ],
    ids=repr,
)
def test_move_counts(game, counts):
    assert [count(game.start(), depth + 1) for depth in range(len(counts))] == counts
    reference = pyspiel.load_game(SPIEL_NAMES[type(game)]).new_initial_state()
    assert count_in_openspiel(reference, len(counts)) == counts[-1]


@examples
def test_the_evaluation_beats_chance_with_no_search_to_speak_of(game):
    chance, player = Random(0), bw.AlphaBeta(1, evaluate=game.evaluate)
    wins = 0
    for side in game.sides * 5:
        state = game.start()
        while not state.outcome:
            mine = state.turn == side
            state = state.play(player(state) if mine else chance.choice(state.legal_moves()))
        wins += state.outcome.winner == side
    assert has_evaluation(game) and wins >= 9


def test_they_are_known_by_name():
    assert as_game("Connect Four") == as_game("connect_four") == ConnectFour()
    assert not has_evaluation(as_game("oustwit"))


@examples
def test_any_position_of_a_game_can_be_set_up(game):
    chance, state = Random(1), game.start()
    while not state.outcome:
        state = state.play(chance.choice(state.legal_moves()))
        assert game.position(*map(state.pieces, game.sides), state.turn) == state


@pytest.mark.parametrize(
    ("game", "position", "cause"),
    [
        (ConnectFour(), ("a1", "b2"), "b2 has an empty square below"),
        (ConnectFour(), ("a1 b1", ""), "one fewer"),
        (ConnectFour(), ("a1", "", "red"), "one fewer"),
        (ConnectFour(), ("a1 a2 a3 a4", "b1 c1 d1 f1", "red"), "Red already has a line"),
        (Othello(), ("d4", "e5"), "never empty"),
        (Breakthrough(), ("a8", "b7", "white"), "White has already won"),
        (Breakthrough(), ("a2", "a2"), "more than one piece"),
    ],
)
def test_an_impossible_position_is_refused(game, position, cause):
    with pytest.raises(ValueError, match=cause):
        game.position(*position)


def test_the_turn_follows_from_the_pieces():
    assert ConnectFour().position("d1").turn == "yellow"
