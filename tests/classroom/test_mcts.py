"""A seeded sample of the corpus. `python -m benchmarks.grader` measures the error rates."""

import pickle
import random

import pytest

import boardwidget as bw
from boardwidget.classroom.grader.mcts import endings, formulas, parts
from boardwidget.classroom.grader.mcts.attempt import Attempt
from tests.classroom.corpus.mcts import styles_edits, tuning_edits
from tests.classroom.corpus.mcts.programs import error, run

pytestmark = pytest.mark.slow
NODES = tuning_edits.nodes
RIGHT = tuning_edits.RIGHT[1::3] + styles_edits.RIGHT[1::6]
WRONG = [each for programs in tuning_edits.WRONG.values() for each in programs[::4]]
WRONG.append(styles_edits.WRONG["wrong side"][3])  # its sign is right at every other depth


@pytest.mark.parametrize("program", RIGHT + WRONG, ids=lambda each: each.name[:60])
def test_a_right_search_passes_and_a_fault_gets_its_own_hint(program):
    _, report = run(program, seed=0)
    assert error(program, report) == ""
    assert (report.score == 1) == report.passed


@pytest.mark.parametrize(
    ("term", "words"),
    [
        ("math.log(node.visits) / child.visits", ""),
        ("math.log(node.visits) / node.visits", "no exploration term"),
        ("math.log(child.visits + 1) / child.visits", "own visits"),
        ("math.log(root.visits) / child.visits", "the root's visits"),
        ("math.log(playouts) / child.visits", "a fixed number"),
    ],
)
def test_a_searchs_formula_is_read_from_its_games(term, words):
    random.seed(0)
    function = NODES.edited("", tuning_edits.TERM, term).load()
    fit = formulas.fit(Attempt(function, formulas.QUESTION))
    assert words in fit.symptom and fit.is_wrong == bool(words) and "or as if" not in fit.symptom


def test_a_made_up_game_is_consistent_and_a_copy_of_its_state_is_followed():
    chance = random.Random(0)
    for question in [*parts.SIDES, *parts.EXPLORATION, *endings.ENDINGS]:
        start, results = question.game.start(), {}
        for _ in range(50):
            state = pickle.loads(pickle.dumps(start))
            while not state.outcome:
                state = state.play(chance.choice(state.legal_moves()[:2]))
            assert results.setdefault(state, state.outcome) == state.outcome
        assert len(results) < 50 and start.deal.played >= 50
        assert start != question.game.start()


def test_a_fault_costs_its_own_part_and_its_report_can_be_followed():
    function = NODES.edited("", "node.parent.state.turn", "state.turn").load()
    report = bw.check(function, " MCTS ")
    report.require("legal moves", "budget")
    assert report.parts["sides"] < 0.5 and report._repr_html_().count("<img") == 1
    failure = report.failure
    assert failure.yours.visits == failure.playouts
    state = eval(failure.code)
    traced = bw.trace(function, state, failure.playouts).root.child(failure.difference[0])
    assert max(traced.children, key=lambda child: child.nodes).move == failure.difference[1]
    assert str(report) == str(bw.check(function, "mcts"))  # the same marks on every run


def test_nothing_is_earned_without_a_search_of_its_own():
    assert bw.check(lambda state, _: state.legal_moves()[0], "mcts", workers=0).score == 0.1
    report = bw.check(lambda state, playouts: bw.MCTS(playouts)(state), "mcts", workers=0)
    assert report.score == 0 and "boardwidget's own MCTS" in report.failure.problem


def test_a_search_that_never_stops_is_stopped():
    function = NODES.edited("", tuning_edits.ROUNDS, "for _ in range(10**5):").load()
    failure = Attempt(function, parts.BUDGET[0])
    assert failure.deal.stopped and not failure.move


def test_the_last_mover_may_be_taken_to_win_in_a_game_where_it_always_does():
    guess = "= end.outcome.winner and end.game.opponent(end.turn)"
    function = NODES.edited("", "= end.outcome.winner", guess).load()
    assert bw.check(function, "mcts", game="classic-tictactoe", workers=0).passed
    assert "moved last" in bw.check(function, "mcts", game="oustwit", workers=0).failure.hint
