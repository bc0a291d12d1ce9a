"""Searches against the clock. The clock here ticks once each time that it is read."""

from itertools import count

import pytest

import boardwidget as bw
from boardwidget.search import budget
from tests.search.positions import after, assert_is_a_true_tree

STATE = after(bw.Oustwit().start(), "c3 d4")


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    def elapsed(self):
        return next(vars(self).setdefault("ticks", count(1)))

    monkeypatch.setattr(budget.Budget, "elapsed", property(elapsed))


@pytest.mark.parametrize("kind", [bw.Minimax, bw.AlphaBeta])
@pytest.mark.parametrize(("seconds", "depth"), [(1e-9, 1), (20, 1), (60, 2)])
def test_a_timed_search_is_the_deepest_pass_that_finished(kind, seconds, depth):
    reports = []
    search = kind(seconds=seconds).search(STATE, report=reports.append)
    fixed = kind(depth).search(STATE)
    assert (search.line, search.score, search.nodes) == (fixed.line, fixed.score, fixed.nodes)
    assert [each.depth for each in search.iterations] == [each.depth for each in reports]
    assert search.depth == len(reports) == depth
    assert_is_a_true_tree(search)


def test_a_timed_search_ends_early_at_its_depth_a_proof_or_the_end_of_the_game():
    classic = bw.TicTacToe(mark_limit=None, on_full="draw")
    assert bw.AlphaBeta(2, seconds=1e9).search(STATE).depth == 2
    assert bw.AlphaBeta(seconds=1e9).search(classic.position("a1 c3", "b2 c1")).depth == 3
    assert bw.AlphaBeta(seconds=1e9).search(classic.position("a1 b1", "b2 c1")).depth == 5


def test_mcts_plays_until_the_time_is_up_or_its_playouts_are():
    assert bw.MCTS(seconds=1e-9).search(STATE).root.visits == 1
    assert bw.MCTS(seconds=20).search(STATE).root.visits == 19
    assert bw.MCTS(7, seconds=1e9).search(STATE).root.visits == 7


def test_the_name_gives_the_limits():
    assert bw.AlphaBeta(seconds=0.1).name == "Alpha-beta (0.1 s)"
    assert bw.AlphaBeta(6, order="best", seconds=2).name == "Alpha-beta (depth 6, 2 s, best first)"
    assert bw.MCTS(seconds=1).name == "MCTS (1 s)"


@pytest.mark.parametrize("kind", [bw.AlphaBeta, bw.MCTS])
@pytest.mark.parametrize("seconds", [0, -1, "1", float("inf"), True])
def test_a_bad_time_is_refused(kind, seconds):
    with pytest.raises(ValueError, match="seconds takes a number above 0"):
        kind(seconds=seconds)
