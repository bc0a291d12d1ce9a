import math
import pickle
import random
from dataclasses import dataclass
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardwidget as bw
from boardwidget.search.evaluate import open_lines
from boardwidget.search.player import Cancelled
from boardwidget.search.score import WIN, below_wins, win_in, win_score, words
from boardwidget.search.textbook import recorder
from tests.search.positions import TACTICS, Rook, after, assert_is_a_true_tree, wander
from tests.strategies import GAMES

START = bw.TicTacToe().start()
SEARCHERS = [bw.Minimax(2), bw.AlphaBeta(2, order="best"), bw.MCTS(50, seed=1)]


def noise(state, side):
    """Few values, so that ties are common."""
    return random.Random(repr(state)).randint(-3, 3)


def true_value(state, side, depth, evaluate, ply=0):
    if state.outcome:
        winner = state.outcome.winner
        return 0 if winner is None else WIN - ply if winner == side else ply - WIN
    if ply == depth:
        return evaluate(state, side)
    values = [
        true_value(state.play(m), side, depth, evaluate, ply + 1) for m in state.legal_moves()
    ]
    return max(values) if state.turn == side else min(values)


@settings(max_examples=40)
@given(
    st.sampled_from(GAMES),
    st.integers(1, 30),
    st.sampled_from([noise, open_lines]),
    st.sampled_from([None, "best", "worst"]),
)
def test_alphabeta_equals_minimax_and_every_bound_is_true(game, plies, evaluate, order):
    state, depth = wander(game, plies, seed=plies)[-1], {3: 4, 4: 3, 6: 2}[game.size]
    full = bw.Minimax(depth, evaluate).search(state)
    pruned = bw.AlphaBeta(depth, evaluate, order=order).search(state)
    assert full.score == pruned.score == true_value(state, state.turn, depth, evaluate)
    assert full.root.child(pruned.move).score == full.score
    assert order or pruned.move == full.move
    assert pruned.nodes <= full.nodes
    for search in full, pruned:
        assert_is_a_true_tree(search)
        assert search.nodes == search.kept == sum(search.by_depth)
    pairs = [(pruned.root, full.root)]
    for node, exact in pairs:
        holds = {"exact": exact.score == node.score, "lower": exact.score >= node.score}
        assert holds.get(node.bound, exact.score <= node.score)
        assert not exact.pruned
        pairs += [(child, exact.child(child.move)) for child in node.children]


def test_a_better_order_visits_fewer_nodes():
    state = after(START, "b2 a1")
    best, plain, worst = (bw.AlphaBeta(5, order=o).search(state) for o in ("best", None, "worst"))
    assert best.nodes < plain.nodes < worst.nodes < bw.Minimax(5).search(state).nodes
    backwards = bw.AlphaBeta(2, order=lambda state: reversed(state.legal_moves())).search(state)
    assert tuple(child.move for child in backwards.root.children) == state.legal_moves()[::-1]


def test_the_tree_is_the_positions_that_were_evaluated_in_that_order():
    seen = []

    def watched(state, side):
        assert side == "o" and not state.outcome
        seen.append(state)
        return open_lines(state, side)

    search = bw.AlphaBeta(4, watched).search(after(START, "b2 a1 c2"))
    leaves = [node for _, node in search.root.walk() if not node.children]
    assert [node.state for node in leaves if not node.state.outcome] == seen
    assert any(node.pruned for _, node in search.root.walk())


@pytest.mark.parametrize("kind", [bw.Minimax, bw.AlphaBeta])
@pytest.mark.parametrize("value", [1e9, 1e18, 10**400, math.inf, -math.inf])
def test_a_finished_game_outscores_any_evaluation(kind, value):
    searcher = kind(3, lambda state, side: value)
    winning = searcher.search(after(START, "a1 c1 a2 c2"))
    assert (winning.move, winning.win_in, winning.win_chance) == ("a3", 1, 1)
    blocking = searcher.search(after(START, "a1 c3 a2"))
    assert (blocking.move, blocking.win_in) == ("a3", None)
    assert 0 < blocking.win_chance < 1


def test_the_scale_keeps_its_order_and_reads_as_words():
    values = [-math.inf, -1e20, -1e14, -2.5, 0, 3, 1e14, 1e15, 1e300, math.inf]
    scale = [win_score(-2), win_score(-4), *map(below_wins, values), win_score(5), win_score(1)]
    assert scale == sorted(set(scale))
    assert [win_in(score) for score in scale] == [-2, -4, *[None] * len(values), 5, 1]
    assert [words(3), words(-0.5, "upper"), words(0), words(12345.6)] == [
        *("+3", "≤ −0.50", "0", "+12346")
    ]
    assert [words(win_score(5), bound) for bound in ("exact", "lower", "upper")] == [
        *("wins in 5", "wins within 5", "no win before 5")
    ]


@pytest.mark.parametrize("case", [each for each in TACTICS if each["win_in_plies"] <= 3][::2])
def test_alphabeta_wins_by_the_shortest_way(case):
    search = bw.AlphaBeta(3).search(after(bw.Oustwit().start(), case["moves"]))
    assert search.move in case["fastest_wins"] and search.win_in == case["win_in_plies"]
    assert after(search.state, search.line).outcome.winner == search.state.turn


def test_a_lost_game_is_resisted_longest():
    for state in wander(bw.TicTacToe(), 60):
        solution = bw.solve(state)
        if solution.result == "loss" and solution.plies <= 6:
            assert bw.AlphaBeta(6).search(state).win_in == -solution.plies
            break
    else:
        pytest.fail("no lost position was tried")


@pytest.mark.parametrize("kind", [bw.Minimax, bw.AlphaBeta])
@pytest.mark.parametrize("keep", [60, 300, 1000])
def test_the_cap_changes_only_what_is_kept(kind, keep):
    whole, capped = kind(6).search(START.play("b2")), kind(6, keep=keep).search(START.play("b2"))
    for name in "move", "score", "line", "nodes", "by_depth":
        assert getattr(capped, name) == getattr(whole, name)
    assert capped.kept <= keep < whole.kept and f"cap of {keep:,} nodes" in capped.coverage
    assert_is_a_true_tree(capped)
    pairs = [(capped.root, whole.root)]
    for node, full in pairs:
        assert (node.score, node.nodes) == (full.score, full.nodes)
        assert node.cut == (len(node.children) != len(full.children))
        pairs += [(child, full.child(child.move)) for child in node.children]


@pytest.mark.parametrize(
    "searcher", [bw.Minimax(4), bw.AlphaBeta(4), bw.MCTS(300, seed=1)], ids=str
)
def test_they_play_a_game_of_ones_own(searcher):
    assert searcher(Rook().start()) == "c3"


@dataclass(frozen=True)
class Encore(bw.State):
    """X moves twice running, and wins by a1 and then b1."""

    moves: tuple = ()
    game, turn = bw.TicTacToe(), "x"

    @property
    def outcome(self):
        return bw.Outcome("x" if self.moves == ("a1", "b1") else "o") if self.moves[1:] else None

    def at(self, square):
        return "x" if square in self.moves else None

    def legal_moves(self):
        return () if self.outcome else tuple(m for m in ("c1", "a1", "b1") if m not in self.moves)

    def play(self, move):
        return Encore((*self.moves, move))


@pytest.mark.parametrize("searcher", SEARCHERS, ids=str)
def test_sides_need_not_alternate(searcher):
    assert searcher.search(Encore()).line == ("a1", "b1")


@pytest.mark.parametrize("searcher", SEARCHERS, ids=str)
def test_searchers_and_searches_pickle(searcher):
    search = pickle.loads(pickle.dumps(searcher)).search(START)
    copy = pickle.loads(pickle.dumps(search))
    assert copy.rows() == searcher.search(START).rows() and repr(copy) == repr(search)


def test_a_search_pickles_without_its_lambda():
    search = bw.Minimax(1, lambda state, side: 7).search("tictactoe")
    assert pickle.loads(pickle.dumps(search)).score == 7


@pytest.mark.parametrize("kind", [bw.Minimax, bw.AlphaBeta, bw.MCTS])
def test_a_search_reports_its_progress_and_stops_when_told(kind, monkeypatch):
    monkeypatch.setattr(recorder, "monotonic", iter(range(10**9)).__next__)
    stop, reports = Event(), []

    def report(search):
        reports.append((search, search.rows()))
        if len(search.root.children) == 3:
            stop.set()

    with pytest.raises(Cancelled):
        kind(100 if kind is bw.MCTS else 3).search(START, stop=stop, report=report)
    for search, rows in reports:
        assert search.rows() == rows  # it did not change as the search went on
        assert "still running" in search.coverage and not search.root.pruned and not search.steps()


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: bw.Minimax(0), "depth takes a whole number from 1 to 100, not 0"),
        (lambda: bw.AlphaBeta("3"), "depth takes a whole number"),
        (lambda: bw.MCTS(2.5), "playouts takes a whole number"),
        (lambda: bw.MCTS(exploration=-1), "exploration takes 0 or more"),
        (lambda: bw.Minimax(2, evaluate=3), "evaluate takes a function"),
        (lambda: bw.AlphaBeta(order="centre"), "takes 'best' or 'worst'"),
        (lambda: bw.AlphaBeta(order=lambda state: ["a1"])(START), "each legal move once"),
        (lambda: bw.AlphaBeta(order=lambda state: None)(START), "each legal move once"),
        (lambda: bw.Minimax(1, lambda state, side: None)(START), "must be a number, not None"),
        (lambda: bw.Minimax(1, lambda state, side: math.nan)(START), "must be a number, not nan"),
        (lambda: bw.Minimax()(after(START, "a1 c1 a2 c2 a3")), "The game is over. X wins"),
    ],
)
def test_bad_input_names_its_cause(act, message):
    with pytest.raises((ValueError, TypeError), match=message):
        act()


def test_the_default_evaluation_counts_open_lines():
    assert open_lines(START.play("b2"), "x") == 4 == -open_lines(START.play("b2"), "o")
    assert open_lines(after(START, "b2 a1 b1"), "x") == (3 + 1 + 1) - 1
