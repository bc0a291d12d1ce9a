import pytest

import boardwidget as bw
from boardwidget.search.score import win_in
from boardwidget.search.textbook import mcts
from tests.search.positions import TACTICS, after, wander

START = bw.TicTacToe().start()


@pytest.mark.parametrize("side", ["red", "blue"])
def test_it_finds_short_forced_wins_for_either_side(side):
    cases = [(after(bw.Oustwit().start(), case["moves"]), case) for case in TACTICS]
    cases = [(s, case) for s, case in cases if s.turn == side and case["win_in_plies"] <= 3][-4:]
    assert any(case["win_in_plies"] == 3 for _, case in cases)
    for state, case in cases:
        search = bw.MCTS(1500, seed=1).search(state)
        assert search.move in case["fastest_wins"]
        assert (search.win_in, search.win_chance) == (case["win_in_plies"], 1)


def test_every_proof_is_true():
    proofs = 0
    for seed, state in enumerate(wander(bw.TicTacToe(), 25)):
        search = bw.MCTS(150, seed=seed).search(state)
        for ply, node in search.root.walk():
            if (plies := win_in(node.score)) and not node.state.outcome:
                solution, proofs = bw.solve(node.state), proofs + 1
                mover_wins = (plies > 0) == (node.state.turn == state.turn)
                assert solution.result == ("win" if mover_wins else "loss")
                assert solution.plies <= abs(plies) - ply
    assert proofs > 100


def test_the_tree_adds_up_to_the_playouts():
    search = bw.MCTS(400, seed=2).search(START)
    assert search.root.visits == 400 == sum(child.visits for child in search.root.children)
    assert search.root.best.visits == max(child.visits for child in search.root.children)
    assert search.win_chance == (1 + search.score) / 2
    nodes = [((), search.root)]
    for path, node in nodes:
        results = [each.result for each in search.playouts if each.path[: len(path)] == path]
        assert (node.visits, node.mean) == (len(results), sum(results) / len(results))
        assert all(child.state == node.state.play(child.move) for child in node.children)
        nodes += [((*path, child.move), child) for child in node.children]
    assert len(nodes) == search.nodes == sum(search.by_depth)
    for playout in search.playouts:
        winner = after(START, playout.path + playout.moves).outcome.winner
        assert playout.result == (1 if winner == "x" else -1)


def test_a_seed_repeats_the_search():
    player = bw.MCTS(100, seed=1)
    assert player.search(START).rows() == player.search(START).rows()
    assert player.search(START).rows() != bw.MCTS(100, seed=2).search(START).rows()


def test_an_evaluation_replaces_the_random_games():
    def corner(state, side):
        return 2 if state.at("c1") == side else -2

    search = bw.MCTS(100, corner, seed=1).search(START)
    assert search.move == "c1" and not any(playout.moves for playout in search.playouts)


def test_the_caps_change_only_what_is_kept(monkeypatch):
    whole = bw.MCTS(500, seed=1).search(START)
    monkeypatch.setattr(mcts, "LOGGED", 20)
    capped = bw.MCTS(500, seed=1, keep=80).search(START)
    assert (capped.move, capped.score, capped.nodes) == (whole.move, whole.score, whole.nodes)
    assert 10 < len(list(capped.root.walk())) <= 80 and len(capped.steps()) == 4 * 20
    assert "cap of 80 nodes" in capped.coverage and "first 20 playouts" in capped.coverage
    assert not capped.shortened("Short.").playouts
