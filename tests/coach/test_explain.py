import random
import re

import pytest

import boardwidget as bw
from boardwidget.lessons.explain import effect, explain
from tests.classroom.flip import Flip

OUSTWIT, TICTACTOE = bw.Oustwit(), bw.TicTacToe()


@pytest.mark.parametrize(
    ("state", "move", "line", "sentence"),
    [
        (
            OUSTWIT.position("a1", "d5 d6"),
            "B2",
            (),
            "b2 pushes your a1 off the board, and Blue then makes a line with d4.",
        ),
        (OUSTWIT.position("", "d5 d6"), "a1", (), "After a1, Blue makes a line with d4."),
        (
            OUSTWIT.position("", "c2 d3"),
            "c1",
            ["b5"],
            "c1 pushes Blue's c2 to c3, and Blue then makes a line with b3.",
        ),
        (
            OUSTWIT.position("", "c3 d4 e4"),
            "c2",
            (),
            "c2 pushes Blue's c3 to c4, which gives Blue a line.",
        ),
        (OUSTWIT.position("a1 a2", "f6"), "a3", (), "a3 makes a line."),
        (
            bw.Oustwit(pieces=2).position("a1", "f6"),
            "c3",
            (),
            "c3 wins by placing the last piece.",
        ),
        (
            bw.Oustwit(pieces=2).position("", "f6"),
            "a1",
            (),
            "After a1, Blue wins by placing the last piece with a2.",
        ),
        (
            OUSTWIT.start(),
            "a1",
            ["b2"],
            "After a1, Blue plays b2, which pushes your a1 off the board.",
        ),
        (OUSTWIT.position("c4", "c3"), "c2", (), "c2 can't push Blue's c3 (blocked by c4)."),
        (
            TICTACTOE.position("a1 a2 c2", "b2 b3 c1"),
            "a3",
            (),
            "a3 would make a line, but your a1 vanishes first.",
        ),
        (
            TICTACTOE.position("b3 c2 b1", "a1 a3 c3"),
            "c1",
            (),
            "c1 makes your b3 vanish, and O then makes a line with b3.",
        ),
        (
            TICTACTOE.position("a1 b2", "c3", turn="o"),
            "b3",
            ["a3", "a2", "c1"],
            "After b3, X plays a3, after which you can't stop a line.",
        ),
        (
            TICTACTOE.position("a1", ""),
            "a2",
            ["b2", "c3", "c1", "b1", "a3"],
            "After a2, X wins in 3 moves, starting with b2.",
        ),
        (
            bw.TicTacToe(None).position("a1 a2 b3 c1", "a3 b1 b2 c2"),
            "c3",
            (),
            "c3 fills the board with no line, so it clears.",
        ),
        (
            bw.TicTacToe(None, "draw").position("a1 a2 b3 c1", "a3 b1 b2 c2"),
            "c3",
            (),
            "c3 draws the game.",
        ),
    ],
)
def test_sentences(state, move, line, sentence):
    assert explain(state, move, line) == sentence


def test_effect_says_nothing_of_the_reply():
    assert effect(OUSTWIT.position("a1", "d5 d6"), "b2") == "b2 pushes your a1 off the board."
    assert effect(OUSTWIT.start(), "c3") == "c3 changes nothing else on the board."


def test_a_game_of_your_own_is_explained_from_its_default_events():
    assert explain(Flip().start().play("a1"), "b1") == "b1 flips Black's a1."


def test_a_crowded_push_is_cut_short():
    state = OUSTWIT.position("b2 b4 d2", "d4 c4")
    assert effect(state, "c3").endswith("and affects 2 more.")


def test_an_illegal_move_or_line_is_refused():
    with pytest.raises(bw.IllegalMove, match="off the board"):
        explain(OUSTWIT.start(), "z9")
    with pytest.raises(bw.IllegalMove, match="occupied"):
        explain(OUSTWIT.start(), "a1", ["a1"])


@pytest.mark.parametrize("game", [OUSTWIT, bw.Oustwit(double_win="draw"), TICTACTOE])
def test_every_claim_is_true_in_random_games(game):
    rng, claims = random.Random(1), 0
    for _ in range(20):
        state = game.start()
        while not state.outcome:
            move = rng.choice(state.legal_moves())
            sentence, after = explain(state, move), state.play(move)
            if found := re.search(r"makes a line with (\w\d)", sentence):
                assert after.play(found[1]).outcome.winner == after.turn
                claims += 1
            for square, to in re.findall(r"(\w\d) to (\w\d)", sentence):
                assert after.at(to) == state.at(square) is not None
            state = after
    assert claims > 10
