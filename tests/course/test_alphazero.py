"""The AlphaZero notebook's exercises: each classic bug must show in the exam."""

import pytest
import torch

from tests.course.exercises import Student

pytestmark = pytest.mark.slow


def student_of(game):
    student = Student("13-alphazero")
    student.edit('GAME = "tictactoe"', 'GAME = "tictactoe"', f"GAME = {game!r}")
    for cell in ("bw.VectorEnv(", "class Net(", "PLAY = {", "class Trainer:"):
        assert student.run(cell).error is None
    return student


@pytest.fixture(scope="module")
def student():
    student = student_of("tictactoe")
    student.names["ROUNDS"] = 24  # three for each exercise
    for cell in ("def exam(", "def try_out("):
        assert student.run(cell).error is None
    return student


def marks(student, cell, name):
    """The exam's marks for a solution, less those of the sound trainer."""
    output = student.run(cell)
    assert output.error is None
    sound, broken = student.names["sound"], student.names[name]
    return [broken[each] - sound[each] for each in ("bare network", "100 playouts")], output.text


def test_the_wrong_sign_spoils_the_search(student):
    (_, searching), _ = marks(student, "class WrongSign", "wrong_sign")
    assert searching < -0.05


def test_with_no_exploration_every_game_is_the_same(student):
    (bare, _), text = marks(student, "class Incurious", "incurious")
    assert bare < -0.1 and "Different games: 1\n" in text


def test_the_search_repairs_most_of_a_mirrored_policy(student):
    (bare, searching), _ = marks(student, "class HalfMirrored", "half_mirrored")
    assert bare < -0.1 and searching > bare / 2


@pytest.mark.parametrize("game", ["connect-four", "oustwit"])
def test_one_changed_name_trains_another_game(game):
    trainer = student_of(game).names["Trainer"]()
    examples = trainer.examples(trainer.play(games=8))
    tensors = [torch.as_tensor(each) for each in examples]
    first, *_, last = (sum(trainer.learn(*tensors)) for _ in range(5))
    assert last < first
