import pickle
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts
from open_spiel.python.policy import UniformRandomPolicy

import boardwidget as bw
from boardwidget.adapters import openspiel

WIN_AT_A3 = bw.TicTacToe().position("a1 a2", "c1 b2")


@pytest.mark.parametrize(
    "game", ["tictactoe", "oustwit", bw.TicTacToe(None), bw.Oustwit(4, 5, "draw")], ids=str
)
def test_openspiels_own_test_passes(game):
    loaded = openspiel.load(game, move_limit=30)
    pyspiel.random_sim_test(loaded, num_sims=5, serialize=True, verbose=False)


def test_the_games_are_registered_with_their_options():
    assert pyspiel.load_game("boardwidget_oustwit(size=5)").num_distinct_actions() == 25
    loaded = pickle.loads(pickle.dumps(openspiel.load(bw.TicTacToe(None, "draw"), move_limit=9)))
    assert loaded.new_initial_state().state.game == bw.TicTacToe(None, "draw")
    assert loaded.max_game_length() == 9
    with pytest.raises(ValueError, match="move_limit takes"):
        openspiel.load("oustwit", move_limit=0)


def test_a_game_of_your_own_loads():
    class Corner(bw.Game):
        name, size, sides = "corner start", 3, ("x", "o")

        def start(self):
            return bw.TicTacToe().position("a1", "")

    assert openspiel.load(Corner()).new_initial_state().legal_actions() == list(range(1, 9))


def test_returns_follow_the_rules_and_the_limit():
    won = openspiel.spiel_state(WIN_AT_A3).child(2)
    assert (won.is_terminal(), won.returns()) == (True, [1, -1])
    drawn = openspiel.load("oustwit", move_limit=1).new_initial_state().child(0)
    assert (drawn.is_terminal(), drawn.returns(), drawn.legal_actions()) == (True, [0, 0], [])


def test_positions_that_differ_in_age_alone_are_told_apart():
    one, other = (bw.TicTacToe().position(x, "c1 b2") for x in ("a1 a2", "a2 a1"))
    one, other = map(openspiel.spiel_state, (one, other))
    assert one.observation_tensor(0) != other.observation_tensor(0)
    assert one.information_state_string(0) != other.information_state_string(0)


@pytest.mark.parametrize("budget", [{"simulations": 200}, {"seconds": 60}])
def test_the_mcts_bot_takes_a_win(budget):
    bot = pickle.loads(pickle.dumps(openspiel.MCTSBot(**budget, seed=1)))
    assert bot(WIN_AT_A3) == "a3"


def test_the_mcts_bot_moves_however_little_time_it_has():
    state = bw.Oustwit().start()
    assert openspiel.MCTSBot(seconds=1e-9)(state) in state.legal_moves()


def test_any_bot_or_policy_is_a_player():
    def make(game):
        rng = np.random.RandomState(1)
        return mcts.MCTSBot(game, 2, 200, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)

    game = openspiel.load("tictactoe")
    assert openspiel.player(make)(WIN_AT_A3) == "a3"
    assert openspiel.player(make(game))(WIN_AT_A3) == "a3"
    assert openspiel.player(UniformRandomPolicy(game))(WIN_AT_A3) in WIN_AT_A3.legal_moves()


def test_python_exits_cleanly_afterwards():
    code = "from boardwidget.adapters import openspiel; openspiel.load('oustwit')"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
