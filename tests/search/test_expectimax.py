import re
from statistics import fmean

import pytest

import boardwidget as bw
from boardwidget.search.evaluate import default_evaluation
from boardwidget.search.score import number
from tests.search.positions import after
from tests.search.views.searches import GAMES, positions


def expected(state, side, depth):
    if state.outcome:
        return {side: 1000, None: 0}.get(state.outcome.winner, -1000)
    if not depth:
        return default_evaluation(state, side)
    values = [expected(state.play(move), side, depth - 1) for move in state.legal_moves()]
    return max(values) if state.turn == side else fmean(values)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_its_values_and_its_sentences_are_those_of_a_plain_expectimax(game):
    depth = min(3, GAMES[game])
    for root in positions(game, 6 if len(game.squares) < 20 else 2):
        search = bw.Expectimax(depth).search(root)
        assert search.score == pytest.approx(expected(root, root.turn, depth))
        assert search.score == pytest.approx(expected(root.play(search.move), root.turn, depth - 1))
        assert search.win_in is None
        for step in search.steps()[:120]:
            state = after(root, step.path)
            at_random = state.turn != root.turn
            if step.phase == "enter":
                assert ("moves at random" in step.text) == at_random
                continue
            value = round(expected(state, root.turn, depth - len(step.path)), 9)
            said = re.search(
                r"(?:counts as|evaluates to|worth|goes up:|s \w*:|passes:) (\S+)[.:]", step.text
            )
            assert said[1] == number(value), step.text
            if step.phase == "back up" and at_random:
                assert f"the average of the {len(state.legal_moves())} value" in step.text


def test_it_takes_a_risk_that_minimax_does_not():
    tree = bw.GameTree({"safe": [10, 10], "risky": [9, 100]})
    assert (bw.Minimax()(tree), bw.Expectimax()(tree)) == ("safe", "risky")


def test_it_does_not_put_off_a_win():
    for state in positions(bw.TicTacToe(), 60):
        wins = [move for move in state.legal_moves() if state.play(move).outcome]
        assert not wins or bw.Expectimax(3)(state) in wins


def test_an_evaluation_may_not_outweigh_a_win():
    with pytest.raises(ValueError, match="Pass a larger win="):
        bw.Expectimax(1, lambda state, side: 5000).search("tictactoe")
    assert bw.Expectimax(1, lambda state, side: 5000, win=1e6).search("tictactoe").score == 5000
