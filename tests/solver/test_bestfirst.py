from dataclasses import dataclass, fields

import pytest

import boardwidget as bw
from boardwidget.examples import ConnectFour, Othello
from boardwidget.games.connect_four.rules import ConnectFourState
from tests.search.positions import assert_is_a_true_tree, wander


class Plain(ConnectFour):
    """A subclass gets no compiled engine."""


def can_force(state, winner, plies):
    if state.outcome or not plies:
        return bool(state.outcome) and state.outcome.winner == winner
    results = (can_force(state.play(move), winner, plies - 1) for move in state.legal_moves())
    return any(results) if state.turn == winner else all(results)


@pytest.mark.slow
def test_what_it_proves_is_true_and_an_exact_distance_is_the_shortest():
    proofs = 0
    for state in wander(Plain(), 200, seed=3):
        search = bw.AI("hard", nodes=600, seed=1, lines=2).search(state)
        assert_is_a_true_tree(search)
        if plies := abs(search.win_in or 0):
            proofs += plies > 2
            winner = state.turn if search.win_in > 0 else state.waiting
            assert can_force(state, winner, plies)
            assert search.root.bound != "exact" or not can_force(state, winner, plies - 1)
    assert proofs >= 5


def test_it_goes_deeper_than_full_width_could_and_says_what_it_counts():
    search = bw.AI("hard", nodes=2000, seed=1).search(Othello().start())
    assert search.depth == len(search.line) > 6
    assert search.nodes == search.root.nodes < 2020
    assert f"{search.nodes:,} positions, the most promising first" in search.facts()
    assert f"best line is {search.depth} plies long" in search.facts()


@pytest.mark.parametrize("factor", [2**-10, 2**10])
def test_the_scale_of_an_evaluation_does_not_change_the_search(factor):
    class Scaled(ConnectFour):
        def evaluate(self, state, side):
            return factor * super().evaluate(state, side)

    hard = bw.AI("hard", nodes=500, seed=1)
    assert hard.search(Scaled().start()).line == hard.search(Plain().start()).line


@dataclass(frozen=True, repr=False)
class OneHashState(ConnectFourState):
    def __hash__(self):
        return 0


class OneHash(ConnectFour):
    def state(self, mine, theirs, turn):
        state = super().state(mine, theirs, turn)
        return OneHashState(*(getattr(state, each.name) for each in fields(state)))


def test_positions_that_share_a_hash_do_not_share_a_score():
    for state in wander(OneHash(), 6):
        search = bw.AI("medium", seed=1).search(state)
        assert search.score == bw.AlphaBeta(search.depth).search(state).score
