import pytest

import boardwidget as bw
from benchmarks.duel import opening
from tests.search.positions import RULINGS, TACTICS, after, assert_is_a_true_tree, wander

LOSING = after(bw.Oustwit().start(), "c3 d4 d3")


def test_a_trap_changes_the_move_but_not_the_verdict():
    different = 0
    for number in range(12):
        state = after(bw.Oustwit().start(), opening(number))
        state, reports = state.play(bw.AI(nodes=5000, seed=0)(state)), []
        search = bw.AI(nodes=60_000, seed=0).search(state, report=reports.append)
        assert_is_a_true_tree(search)
        assert search.nodes <= 60_000
        if "traps" in search.coverage:
            assert search.score == reports[-2].score < 0
            assert bw.solve(state.play(search.move), depth=5).result != "win"
            different += search.move != reports[-2].move
    assert different >= 2


def test_traps_repeat_exactly_and_can_be_turned_off():
    first, second = (bw.AI(nodes=80_000, seed=2).search(LOSING) for _ in range(2))
    assert "traps" in first.coverage
    assert (first.move, first.nodes) == (second.move, second.nodes)
    plain = bw.AI(nodes=80_000, seed=2, traps=False).search(LOSING)
    assert "traps" not in plain.coverage
    assert plain.root.best.score == plain.score


def test_a_short_loss_is_resisted_longest():
    for case in TACTICS[8:]:
        state = after(bw.Oustwit().start(), f"{case['moves']} {case['fastest_wins'][0]}")
        search = bw.AI(nodes=2_000_000, seed=0).search(state)
        assert search.win_in == 1 - case["win_in_plies"]
        assert bw.solve(state.play(search.move)).plies == case["win_in_plies"] - 2


@pytest.mark.parametrize("ruling", RULINGS)
def test_traps_are_legal_on_crowded_boards(ruling):
    for state in wander(bw.Oustwit(double_win=ruling), 120, seed=1):
        assert bw.AI(nodes=20_000, seed=0)(state) in state.legal_moves()
