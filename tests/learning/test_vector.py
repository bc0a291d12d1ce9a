import subprocess
import sys

import numpy as np
import pytest

import boardwidget as bw
from boardwidget.examples import ConnectFour, Othello
from boardwidget.rules import encoding
from boardwidget.solver.compiled.steps import CompiledSteps
from boardwidget.solver.knowledge import knowledge_of
from tests.games.played import random_match
from tests.games.race import Race
from tests.learning.lockstep import COMPILED, VARIANTS, compare


@pytest.mark.parametrize("game", COMPILED + VARIANTS, ids=repr)
def test_a_compiled_step_follows_the_python_rules(game):
    assert isinstance(knowledge_of(game).steps, CompiledSteps)
    endings = compare(game, games=32, steps=120, move_limit=30)
    if game.name == "oustwit" and game.size == 6:
        assert endings.keys() >= {"line", "pushed into a line", "all pieces", "double win"}
    assert endings.total() > 100


class Misere(bw.Oustwit):
    """A subclass may have other rules, so it must not get the compiled step."""


@pytest.mark.parametrize("game", [Othello(), Race(), bw.Oustwit(size=8), Misere()], ids=repr)
def test_any_other_game_is_stepped_by_its_rules(game):
    assert not isinstance(knowledge_of(game).steps, CompiledSteps)
    assert compare(game, games=4, steps=80, move_limit=70).total() >= 4


def test_a_full_board_is_a_draw_even_at_the_move_limit():
    columns = "ababab" + "bababa" + "cdcdcd" + "dcdcdc" + "efefef" + "fefefe" + "gggggg"
    env = bw.VectorEnv("connect-four", 1, move_limit=42)
    for column in columns:
        *_, rewards, terminated, truncated = env.step(["abcdefg".index(column)])
    assert (rewards[0], terminated[0], truncated[0]) == (0, True, False)
    assert env.final_observations[0, ..., :2].sum() == 42 and env.states == [env.game.start()]


def test_a_move_that_loses_costs_its_mover():
    env = bw.VectorEnv(bw.Oustwit().position("", "c3 d4 e4"), 2)
    *_, rewards, terminated, _ = env.step([env.action_names.index(each) for each in ("c2", "a1")])
    assert (rewards.tolist(), terminated.tolist()) == ([-1, 0], [True, False])


@pytest.mark.parametrize("game", [bw.TicTacToe(), bw.Oustwit(), ConnectFour(), Race()], ids=repr)
def test_games_start_from_a_list_of_positions(game):
    states = list(random_match(game).states[-4:-1])
    env = bw.VectorEnv(states, 5, move_limit=1)
    observations, masks = env.reset()
    assert np.array_equal(observations[:3], encoding.observe(states)[0])
    env.step(masks.argmax(axis=1))
    assert env.states == states + states[:2]


@pytest.mark.parametrize("game", [ConnectFour(), type("Mine", (ConnectFour,), {})()], ids=repr)
@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1, 2, 0], "Game 2 cannot take action 0. Column a is full."),
        ([1, 7, 1], "Game 1 cannot take action 7. An action is a whole number from 0 to 6"),
        ([1, -1, 1], "Game 1 cannot take action -1"),
        ([2**62, 1, 1], "Game 0"),
        ([1.5, 1, 1], "integers, not float64"),
        ([True] * 3, "integers, not bool"),
        (["b"] * 3, "integers"),
        ([1, 1], r"shape \(3,\), not \(2,\)"),
        (1, "an action for each game"),
    ],
)
def test_a_bad_action_is_named_and_changes_nothing(game, actions, message):
    env = bw.VectorEnv(game, 3, move_limit=7)
    for _ in range(6):
        env.step([0, 0, 0])
    before = env.states
    with pytest.raises(ValueError, match=message):
        env.step(actions)
    assert env.states == before and env.step([1, 1, 1])[4].all()


def test_actions_come_in_any_integer_array_and_answers_are_the_callers_to_keep():
    env = bw.VectorEnv("tictactoe", 2)
    first = env.step(np.array([[0], [1]], np.uint8))
    kept = [each.copy() for each in first]
    second = env.step(np.arange(2, 6, dtype=np.int32)[::2])
    assert all(map(np.array_equal, first, kept))
    second[1][:] = True
    with pytest.raises(bw.IllegalMove, match=r"Game 0 .* a1 is occupied"):
        env.step([0, 8])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("oustwit", 0), "games takes"),
        (("oustwit", 10**9), "games takes"),
        (("oustwit", 1, 0), "move_limit takes"),
        (([], 1), "not 0"),
        ((["oustwit"] * 3, 2), "at most one for each game"),
        ((["oustwit", "tictactoe"], 2), "of one game"),
        ((bw.TicTacToe().position("a1 a2 a3", "b1 b2"), 1), "The game is over"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        bw.VectorEnv(*arguments)


SCRIPT = """
import numpy as np, boardwidget as bw
network = lambda seen: (np.ones((len(seen), 7)), np.tanh(seen[:, 3, :, 0].sum(axis=1) / 3))
batch = bw.self_play("connect-four", network, 3, 8, seed=1, random_moves=3)
env = bw.VectorEnv("oustwit", 2)
print(batch.policies.tolist(), batch.values.tolist(), [each.tolist() for each in env.step([7, 8])])
"""


def test_without_numba_the_answers_are_the_same(capsys):
    exec(SCRIPT, {})
    code = f"import sys; sys.modules['numba'] = None{SCRIPT}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (run.stderr, run.stdout) == ("", capsys.readouterr().out)
