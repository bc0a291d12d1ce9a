import subprocess
import sys
import warnings

import numpy as np
import pytest

import boardwidget as bw
from boardwidget.adapters.pettingzoo import env, observation, player

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # its tests import its own deprecated environments
    from pettingzoo.test import api_test, seed_test

GAMES = ["tictactoe", "oustwit", bw.TicTacToe(None), bw.Oustwit(size=4, pieces=5)]


def play(environment, moves):
    environment.reset()
    squares = environment.unwrapped.position.game.squares
    for move in moves.split():
        environment.step(squares.index(move))
    return environment


@pytest.mark.filterwarnings("ignore:We recommend agents to be named")  # they are the sides
# Older releases frown on the dictionary that carries an action mask.
@pytest.mark.filterwarnings("ignore:Observation space for each", "ignore:Observation is not a")
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_pettingzoos_own_tests_pass(game):
    api_test(env(game), num_cycles=100)
    api_test(env(game, move_limit=3), num_cycles=10)
    seed_test(lambda: env(game), num_cycles=50)


def test_the_winner_is_rewarded_even_when_the_loser_made_the_line():
    environment = play(env(bw.Oustwit().position("", "c3 d4 e4")), "c2")
    totals = {}
    for agent in environment.agent_iter():
        _, totals[agent], terminated, truncated, _ = environment.last()
        assert (terminated, truncated) == (True, False)
        environment.step(None)
    assert totals == {"red": -1, "blue": 1}


def test_the_move_limit_truncates():
    seen, reward, terminated, truncated, _ = play(env("oustwit", move_limit=2), "a1 f6").last()
    assert (reward, terminated, truncated) == (0, False, True)
    assert not seen["action_mask"].any()


def test_observations_hold_the_ages_of_the_marks():
    environment = play(env("tictactoe"), "a1 b2 a2 b3 c2 c1")
    planes = environment.observe("x")["observation"]
    assert [planes[0, 0, 2], planes[0, 1, 2], planes[2, 1, 2]] == [3, 2, 1]
    assert planes[1, 1].tolist() == [0, 1, 0, 3, 0, 1]
    assert planes[0, 0, 4] == planes[:, :, 4].sum() == 1
    assert environment.observe("x")["action_mask"].tolist() == [0, 0, 1, 1, 0, 0, 0, 0, 1]
    assert not environment.observe("o")["action_mask"].any()


@pytest.mark.parametrize("action", [0, -1, 9, None, 1.5, "b2"])
def test_a_bad_action_changes_nothing(action):
    environment = play(env("tictactoe"), "a1")
    with pytest.raises(bw.IllegalMove):
        environment.step(action)
    assert environment.unwrapped.moves == ["a1"]


def test_an_action_in_connect_four_is_a_column():
    environment = env("connect-four")
    environment.reset()
    for action in [3, 6, 6, 6, 6, 6, 6]:
        environment.step(action)
    assert environment.unwrapped.moves[:3] == ["d1", "g1", "g2"]
    assert environment.last()[0]["action_mask"].tolist() == [1, 1, 1, 1, 1, 1, 0]
    with pytest.raises(bw.IllegalMove, match="Column g is full"):
        environment.step(6)
    assert player(lambda _: np.arange(7))(environment.unwrapped.position) == "f1"
    assert player(lambda _: 3)(environment.unwrapped.position) == "d2"


def test_rendering(capsys):
    assert "1 X . ." in play(env("tictactoe", render_mode="ansi"), "a1").render()
    assert play(env("tictactoe", render_mode="svg"), "a1").render().startswith("<svg")
    play(env("tictactoe", render_mode="human"), "a1")
    assert "O to move." in capsys.readouterr().out
    with pytest.raises(ValueError, match="render_mode takes"):
        env("tictactoe", render_mode="film")


def test_a_policy_sees_at_the_board_what_it_saw_in_training():
    environment, seen = play(env("tictactoe"), "a1 b2 c3"), []
    state = environment.unwrapped.position
    assert player(lambda each: seen.append(each) or np.int64(1))(state) == "a2"
    for key, trained in environment.last()[0].items():
        assert np.array_equal(seen[0][key], trained)
        assert np.array_equal(observation(state)[key], trained)


def test_scores_choose_the_best_legal_move():
    state = bw.TicTacToe().position("c3", "")
    assert player(lambda _: np.arange(9.0)[None])(state) == "c2"
    with pytest.raises(ValueError, match="9 scores, not 4"):
        player(lambda _: [1, 2, 3, 4])(state)


@pytest.mark.parametrize(
    ("adapter", "module", "package"),
    [("pettingzoo", "pettingzoo", "pettingzoo"), ("openspiel", "pyspiel", "open_spiel")],
)
def test_a_missing_extra_names_its_install_command(adapter, module, package):
    code = f"import sys; sys.modules['{module}'] = None; import boardwidget.adapters.{adapter}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stderr.strip().endswith(f"pip install {package}")
