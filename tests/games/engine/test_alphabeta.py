"""The compiled search against the plain one, and its proofs against the solver."""

import math
from collections import Counter

import pytest

import boardwidget as bw
from boardwidget.games.oustwit.engine.driver import Engine
from boardwidget.search.anytime.deepening import Deepening, no_opinion
from boardwidget.search.budget import Budget
from boardwidget.search.score import final_score, win_in
from tests.search.positions import RULINGS, TACTICS, after, assert_is_a_true_tree, wander

pytestmark = pytest.mark.slow


def quiet(game, count):
    """Positions with no win in one."""
    return [state for state in wander(game, count) if not bw.solve(state, depth=1).result]


@pytest.mark.parametrize("ruling", RULINGS)
def test_every_move_that_ends_the_game_is_scored_by_the_rules(ruling):
    reasons = Counter()
    for state in wander(bw.Oustwit(double_win=ruling), 250):
        search = bw.AI(nodes=1, seed=0, lines=36).search(state)
        assert not search.root.pruned
        for child in search.root.children:
            if outcome := child.state.outcome:
                assert child.score == final_score(outcome, state.turn, 1)
                reasons[outcome.reason] += 1
            else:
                assert win_in(child.score) not in (1, -1)
    assert reasons["double win"] > 5


@pytest.mark.parametrize("ruling", RULINGS)
def test_distances_match_the_plain_search(ruling):
    found = set()
    for number, state in enumerate(quiet(bw.Oustwit(double_win=ruling), 120)):
        depth = 3 if number % 5 else 5  # the plain search is slow
        *_, plain = Deepening(state, state.legal_moves(), no_opinion, Budget()).passes(depth)
        solution = bw.solve(state, depth=depth)
        signed = solution.plies and solution.plies * (1 if solution.result == "win" else -1)
        assert signed == plain.win_in
        found.add(signed)
    assert found >= {None, -2, 3}


@pytest.mark.parametrize("ruling", RULINGS)
def test_pruning_never_claims_a_false_win_or_loss(ruling):
    claims = Counter()
    for state in quiet(bw.Oustwit(double_win=ruling), 300):
        search = bw.AI(nodes=1500, seed=0).search(state)
        assert_is_a_true_tree(search)
        for child in search.root.children:
            plies = win_in(child.score)
            if plies and 1 < abs(plies) <= 9 and (plies < 0 or child.bound == "exact"):
                reply = bw.solve(child.state, depth=abs(plies) - 1)
                assert reply.result == ("loss" if plies > 0 else "win")
                claims[reply.result] += abs(plies) > 3
    assert min(claims["win"], claims["loss"]) > 5


def test_without_reductions_the_score_is_that_of_minimax():
    def minimax(state, depth, ply):
        if state.outcome:
            return final_score(state.outcome, state.turn, ply)
        if depth == 1:
            score = Engine(state, Budget(nodes=1)).run(1, selective=False).iteration.score
            return score - math.copysign(ply, score) if win_in(score) else score
        return max(-minimax(state.play(move), depth - 1, ply + 1) for move in state.legal_moves())

    for state in quiet(bw.Oustwit(), 12)[-3:]:
        found = Engine(state, Budget(nodes=1e5)).run(3, selective=False)
        assert found.iteration.score == minimax(state, 3, 0)


def test_tactics_are_won_by_the_shortest_way():
    for case in TACTICS:
        state = after(bw.Oustwit().start(), case["moves"])
        search = bw.AI(nodes=3_000_000, seed=0).search(state)
        assert search.win_in == case["win_in_plies"]
        assert search.move in case["fastest_wins"]
        assert search.win_chance == 1
        assert_is_a_true_tree(search)


def test_the_learned_judgement_outplays_medium_on_fewer_nodes():
    wins = 0
    for seed in range(10):
        state, side = bw.Oustwit().start(), ("red", "blue")[seed % 2]
        hard, medium = bw.AI("hard", nodes=2000, seed=seed), bw.AI("medium", seed=seed)
        for _ in range(60):
            if not state.outcome:
                state = state.play((hard if state.turn == side else medium)(state))
        wins += bool(state.outcome and state.outcome.winner == side)
    assert wins >= 8
