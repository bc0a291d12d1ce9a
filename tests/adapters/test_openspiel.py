import pickle
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.get_all_states import get_all_states
from open_spiel.python.algorithms.tabular_qlearner import QLearner
from open_spiel.python.bots.uniform_random import UniformRandomBot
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


@pytest.mark.slow
def test_the_text_tells_every_state_apart():
    found = get_all_states(openspiel.load("tictactoe"), 4, include_terminals=False, to_string=str)
    assert len(found) == 1 + 9 + 9 * 8 + 9 * 8 * 7 + 9 * 8 * 7 * 6 == 3610


def test_a_position_that_comes_again_is_nearer_the_move_limit():
    game, positions, texts = openspiel.load("tictactoe"), set(), set()
    spiel = game.new_initial_state()
    for move in ["a1", "a2", "b3", "b1", "c2", "c3", "a3", "c1"] * 3:
        spiel.apply_action(spiel.string_to_action(move))
        positions.add(spiel.state)
        texts.add(str(spiel))
    assert len(positions) < len(texts) == 24


FOR_ONE_SIDE = {
    "compiled": lambda game, side: pyspiel.make_uniform_random_bot(side, 1),
    "python": lambda game, side: UniformRandomBot(side, np.random),
    "learner": lambda game, side: QLearner(side, 9),
}


@pytest.mark.parametrize("kind", FOR_ONE_SIDE)
def test_an_agent_for_one_side_plays_that_side_only(kind):
    make, game = FOR_ONE_SIDE[kind], openspiel.load("tictactoe")

    def faults(agent):
        players = {"spiel": openspiel.player(agent), "other": "random"}
        result = bw.tournament("tictactoe", players, games=2, seed=1, workers=0, progress=False)
        return [row["fault"] for row in result.rows()]

    as_x, as_o = faults(make(game, 0))
    assert not as_x and "built for player 0, but O is player 1" in as_o
    assert faults(make) == faults([make(game, 0), make(game, 1)]) == ["", ""]


def test_compiled_bots_that_call_back_into_the_rules_do_not_crash():
    game = openspiel.load("tictactoe")
    searcher = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2, 99, 9, True, 1, False)
    assert openspiel.player(searcher)(WIN_AT_A3) == "a3"
    with pytest.raises(pyspiel.SpielError):  # it follows a game of its own, from the start
        openspiel.player(pyspiel.make_stateful_random_bot(game, 0, 1))(WIN_AT_A3)


@pytest.mark.slow
def test_a_trained_learner_plays_what_it_learnt_and_learns_no_more():
    np.random.seed(1)
    environment, learner = rl_environment.Environment(openspiel.load("tictactoe")), QLearner(0, 9)
    for _ in range(100):  # the same ending, again and again
        environment.reset()
        environment.set_state(openspiel.load("tictactoe").new_initial_state())
        for action in (0, 6, 1, 4):
            step = environment.step([action])
        step = environment.step([learner.step(step).action])
        if step.last():
            learner.step(step)
        learner._prev_info_state = None
    seated = openspiel.player([learner, QLearner(1, 9)])
    assert {seated(WIN_AT_A3) for _ in range(20)} == {"a3"}
    assert learner._prev_info_state is None
    players = {"learner": seated, "other": "random"}
    result = bw.tournament(WIN_AT_A3, players, games=1, opening_plies=0, workers=1, progress=False)
    assert result.matches[0].moves == ("a3",)


def test_what_is_no_agent_is_refused():
    with pytest.raises(TypeError, match="a list of one for each side"):
        openspiel.player([QLearner(0, 9)])
