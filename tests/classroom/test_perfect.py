"""CS50's shape: a function of the state alone."""

from functools import cache

import pytest

import boardwidget as bw

pytestmark = pytest.mark.slow


def player(draw=0, depth=9, reply=min, win=1):
    @cache
    def value(state, depth, me):
        if state.outcome:
            return {me: win, None: draw}.get(state.outcome.winner, -win)
        pick = max if state.turn == me else reply
        return depth and pick(value(state.play(m), depth - 1, me) for m in state.legal_moves())

    def minimax(state):
        return max(state.legal_moves(), key=lambda m: value(state.play(m), depth - 1, state.turn))

    return minimax


def test_a_perfect_player_passes_in_every_position():
    report = bw.check(player(), "perfect", game="Classic tic-tac-toe")
    assert (report.passed, report.score, report.positions) == (True, 1, 4520)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"draw": -1}, "a draw were a loss"),
        ({"depth": 2}, "two plies deep"),
        ({"reply": max}, "both sides took the highest"),
        ({"win": -1}, "wins were losses"),
    ],
)
def test_a_fault_is_named_and_its_move_is_worse(options, words):
    function = player(**options)
    failure = bw.check(function, "perfect", workers=0).failure
    assert words in failure.hint
    state, flipped = failure.state, {"win": "loss", "draw": "draw", "loss": "win"}
    assert flipped[bw.solve(state.play(function(state))).result] != bw.solve(state).result
    assert eval(failure.code, {"bw": bw}) == state


def test_one_bad_move_in_the_whole_game_is_found():
    right, trap = player(), bw.Match.from_moves("classic-tictactoe", "c3").state
    report = bw.check(lambda state: "a1" if state == trap else right(state), "perfect", workers=0)
    assert (report.failure.state, report.failure.hint, report.positions) == (trap, "", 4519)
    assert "a1, which loses" in report.failure.problem and "b2 draws" in report.failure.problem


def test_nothing_is_earned_by_luck_or_by_a_built_in_search():
    assert bw.check(lambda state: state.legal_moves()[0], "perfect", workers=0).score < 0.15
    report = bw.check(lambda state: bw.solve(state).move, "perfect", workers=0)
    assert report.score == 0 and "boardwidget's own" in report.failure.problem


def test_cs50s_pair_of_numbers_is_answered_with_a_squares_name():
    assert "square's name" in bw.check(lambda state: (0, 0), "perfect", workers=0).failure.hint


def test_a_function_of_the_state_alone_is_no_depth_limited_search_and_is_told_its_assignment():
    report = bw.check(player(), "minimax", game="tictactoe", workers=0)
    assert report.score == 0 and '"perfect" takes (state)' in report.failure.hint


def test_another_game_is_refused():
    with pytest.raises(ValueError, match="classic-tictactoe"):
        bw.check(player(), "perfect", game="tictactoe")
