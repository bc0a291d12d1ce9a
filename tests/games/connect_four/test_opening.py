"""Where the end is out of reach, the engine guesses, keeps to its budget and can be stopped."""

import math
import subprocess
import sys
from threading import Event

import pytest

import boardwidget as bw
from boardwidget.coach.analysis.values import evaluations
from boardwidget.examples import ConnectFour
from boardwidget.games.connect_four.engine import prober
from boardwidget.games.connect_four.engine.bitboard import threats
from boardwidget.games.connect_four.engine.evaluation import UNIT, evaluate
from boardwidget.search.budget import Budget
from boardwidget.search.player import Cancelled
from boardwidget.solver.knowledge import knowledge_of
from tests.search.positions import assert_is_a_true_tree, wander

GAME = ConnectFour()
START = GAME.start()
NO_NUMBA = """
import sys
sys.modules["numba"] = sys.modules["numpy"] = None
import boardwidget as bw
match = bw.Match.from_moves("connect-four", "b1 b2 c1 c2")
assert "Numba is not available" in bw.AI(nodes=500).search(match.state).note
assert bw.solve(match.state).plies == bw.proof(match.state).plies == 3
assert bw.review(match, nodes=300).moves[-1].grade != "good"
"""


def negamax(state, depth):
    """The engine's evaluation backed up, once two more plies have been looked at for a win."""
    if state.outcome:
        return -math.inf
    if depth > -2:
        best = max(-negamax(state.play(move), depth - 1) for move in state.legal_moves())
        if depth or math.isinf(best):
            return best
    dangers = threats(state.theirs, state.mine | state.theirs)
    return 0 if depth else 10 * evaluate(state.mine, state.theirs, dangers) / UNIT


@pytest.mark.slow
def test_a_pass_gives_each_move_its_minimax_value():
    for state in [each for each in wander(GAME, 40) if len(each.pieces("red")) < 9][:30:3]:
        *_, evaluation = evaluations(state, Budget(), depth=2)
        for line in evaluation.lines:
            score = math.copysign(math.inf, line.score) if line.win_in else line.score
            assert score == -negamax(state.play(line.move), evaluation.depth - 1)


def test_the_start_is_searched_and_not_called_solved():
    reports = []
    search = bw.AI("hard", nodes=50_000, seed=1, lines=3).search(START, report=reports.append)
    assert_is_a_true_tree(search)
    assert [each.depth for each in reports] == [*range(1, search.depth + 1)] and search.depth > 6
    assert [each.bound for each in search.root.children[:3]] == ["exact"] * 3
    assert not (search.solved or search.win_in or search.note)
    assert bw.solve(START, nodes=50_000).result is bw.solve(START, seconds=0.02).result is None


def test_pausing_changes_nothing(monkeypatch):
    state = bw.Match.from_moves(GAME, "444443332255").state
    whole = bw.AI("hard", seed=1).search(state)
    monkeypatch.setattr(prober, "MAX_SLICE", 37)
    assert whole.solved and bw.AI("hard", seed=1).search(state).iterations == whole.iterations


@pytest.mark.parametrize("method", ["solve", "result", "strategy"])
def test_a_long_search_stops_when_it_is_asked_to(method):
    stop, seen = Event(), []

    def progress(nodes):
        seen.append(nodes)
        if nodes > 300_000:
            stop.set()

    arguments = (None,) if method == "solve" else ()
    with pytest.raises(Cancelled):
        getattr(knowledge_of(GAME), method)(
            START, Budget(60, stop=stop, progress=progress), *arguments
        )
    assert seen[-1] <= 300_000 + prober.MAX_SLICE


def test_a_subclass_with_other_rules_is_solved_by_its_own():
    class Reversed(ConnectFour):
        def state(self, mine, theirs, turn):
            state = super().state(mine, theirs, turn)
            return type(state)(self, mine, theirs, turn, state.outcome and bw.Outcome(turn))

    moves = "a1 b1 a2 b2 a3 b3"
    assert bw.solve(bw.Match.from_moves(GAME, moves).state, depth=1).result == "win"
    assert bw.solve(bw.Match.from_moves(Reversed(), moves).state, depth=1).result is None


@pytest.mark.slow
def test_everything_works_without_numba():
    subprocess.run([sys.executable, "-W", "error", "-c", NO_NUMBA], check=True)
