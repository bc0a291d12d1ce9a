import itertools
import random
from functools import cache

import pytest

import boardwidget as bw
from boardwidget.classroom.grader.depth.expectimax import ExpectimaxAssignment
from tests.classroom.corpus.programs import written

pytestmark = pytest.mark.slow
RIGHT = written("expectimax.py", "expectimax")
BASE, MEAN = RIGHT["three_functions"], "sum(values) / len(values)"


def values(state, depth, evaluate, win, loss):
    """Each move's value, by a search that shares no code with the grader."""

    @cache
    def value(at, depth):
        if at.outcome:
            return {state.turn: win, None: 0}.get(at.outcome.winner, -loss)
        if depth == 0:
            return evaluate(at, state.turn)
        below = [value(at.play(move), depth - 1) for move in at.legal_moves()]
        return max(below) if at.turn == state.turn else sum(below) / len(below)

    return {move: value(state.play(move), depth - 1) for move in state.legal_moves()}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_search_passes_whatever_a_win_counts_for(name):
    report = bw.check(RIGHT[name].load(), "Expectimax", workers=0)
    assert report.passed and report.score == 1, report


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (MEAN, "min(values)", "as in minimax"),
        (MEAN, "sum(values)", "never divided"),
        ("highest(state, depth) if state.turn == me else ", "", "own later moves were random too"),
        ("None: 0", "None: -100", "a draw were a loss"),
    ],
)
def test_a_wrong_search_fails_with_its_cause_and_a_move_that_is_worse(old, new, words):
    function = BASE.edited("", old, new).load()
    failure = bw.check(function, "expectimax", workers=0).failure
    assert words in f"{failure.problem} {failure.hint}"
    asked = failure.state, failure.depth, failure.evaluate
    for win, loss in itertools.product((1, 7, 1000), repeat=2):
        worth = values(*asked, win, loss)
        assert worth[function(*asked)] < max(worth.values())


def test_no_move_is_called_wrong_that_some_score_for_a_win_makes_best():
    chance = random.Random(0)
    cases = [case for case in ExpectimaxAssignment().cases() if case.tree.has_endings]
    for case in cases:
        win, loss = (10 ** chance.uniform(0, 3) for _ in range(2))
        worth = values(case.state, case.tree.depth, case.evaluate, win, loss)
        assert max(worth, key=worth.get) in case.best
    assert sum(len(case.best) < len(case.state.legal_moves()) for case in cases) > 100


def test_a_report_shows_a_right_expectimax():
    report = bw.check(BASE.edited("", MEAN, "min(values)").load(), "expectimax", game="tictactoe")
    failure = report.failure
    worth = values(failure.state, failure.depth, failure.evaluate, 1, 1)
    assert {each.move: each.score for each in failure.right.children} == pytest.approx(worth)
    assert report._repr_html_().count("<img") == 2
