import json
from collections import Counter
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.lessons import puzzles
from boardwidget.lessons.tutor import Tutor
from boardwidget.solver.knowledge import knowledge_of
from scripts import mine_puzzles

pytestmark = pytest.mark.slow

GAMES = ["tictactoe", "oustwit"]


def loses_within(state, plies):
    """Whether the side to move must lose in `plies`, by the plain rules and nothing else."""
    if state.outcome or plies <= 0:
        return bool(state.outcome) and state.outcome.winner != state.turn
    return all(wins_within(state.play(move), plies - 1) for move in state.legal_moves())


def wins_within(state, plies):
    if state.outcome or plies <= 0:
        return bool(state.outcome) and state.outcome.winner == state.turn
    return any(loses_within(state.play(move), plies - 1) for move in state.legal_moves())


def proven(state, plies):
    """The result within `plies` and its distance, from a search that is known to have finished."""
    found = bw.solve(state, depth=max(plies, 1), nodes=30_000)  # a small budget starts up faster
    if found.plies is None and found.depth < plies:
        found = bw.solve(state, depth=plies, nodes=10**7)
    assert found.result or found.depth >= plies
    return found.result, found.plies


@pytest.mark.parametrize("game", GAMES)
def test_there_are_enough_of_each_grade_and_no_twins_under_symmetry(game):
    steps = puzzles.shipped(game)
    grades = Counter(step.topic for step in steps)
    assert list(grades) == [*(f"Win in {moves}" for moves in range(1, 6)), "The only defence"]
    assert len(steps) >= 100 and min(grades.values()) >= 20
    assert len({mine_puzzles.shape(step.state) for step in steps}) == len(steps)


def test_a_shape_ignores_symmetry_and_colour_but_not_age():
    shape, at = mine_puzzles.shape, bw.TicTacToe().position
    assert shape(at("a1 b1 c2", "b2 a2 c3")) == shape(at("b2 b1 c3", "a1 a2 b3", "o"))
    assert shape(at("a1 b1 c2", "b2 a2 c3")) != shape(at("b1 a1 c2", "b2 a2 c3"))


@pytest.mark.parametrize("moves", range(1, 6))
@pytest.mark.parametrize("game", GAMES)
def test_just_the_fastest_wins_are_accepted_and_the_defence_resists_longest(game, moves):
    for step in puzzles.shipped(game, moves):
        for path, task in step._tasks.items():
            state, plies = task.state, 2 * (moves - len(path)) - 1
            assert proven(state, plies) == ("win", plies)  # so the last reply lost no time
            after = {move: state.play(move) for move in state.legal_moves()}
            if plies <= 3:
                fastest = [move for move in after if loses_within(after[move], plies - 1)]
            else:
                fastest = [m for m in after if proven(after[m], plies - 1) == ("loss", plies - 1)]
            assert list(task.goal) == fastest and len(fastest) < len(after)
            for move in fastest:
                sequel = step._tasks.get((*path, move))
                assert (
                    sequel.state == after[move].play(*task.lines[move]) if plies > 1 else not sequel
                )


@pytest.mark.parametrize("game", GAMES)
def test_only_the_defence_avoids_losing(game):
    for step in puzzles.shipped(game, "defence"):
        (saving,) = step.solution
        assert proven(step.state.play(saving), 10)[0] in ("loss", "draw")
        for move in set(step.state.legal_moves()) - {saving}:
            assert proven(step.state.play(move), 6)[0] == "win"


@pytest.mark.parametrize("game", GAMES)
def test_every_puzzle_plays_through_and_what_is_said_of_wrong_moves_is_true(game):
    tutor = Tutor(puzzles.shipped(game))
    for index, step in enumerate(tutor.steps):
        for move in step.solution:
            task = tutor.task
            wrong = [each for each in task.state.legal_moves() if each not in task.goal]
            for each in wrong[index % len(wrong) :: 8]:
                feedback, line = tutor.play(each), task.lines[each]
                assert feedback.right is False
                if line and (outcome := task.after((each, *line)).outcome):
                    slower = outcome.winner == task.state.turn
                    result = "loss" if slower else "win"
                    assert proven(task.state.play(each), len(line)) == (result, len(line))
                    assert ("wins too" in feedback.text) == slower
            assert tutor.play(move).right
        if step.topic.startswith("Win"):
            assert tutor.match.outcome.winner == step.state.turn
        tutor.next()
    assert tutor.progress.done


def test_the_seed_mines_the_shipped_puzzles_again():
    shipped = json.loads(knowledge_of(bw.TicTacToe()).data_file("puzzles.json").read_text())
    assert mine_puzzles.mine("tictactoe") == shipped["puzzles"]


def test_version_1_reads_and_another_is_refused():
    data = json.loads((Path(__file__).parent / "samples/puzzles-v1.json").read_text())
    win, defence = puzzles.read(json.dumps(data))
    assert (win.topic, len(win.solution), defence.topic) == ("Win in 2", 2, "The only defence")
    with pytest.raises(ValueError, match="version 2, newer"):
        puzzles.read(json.dumps(data | {"version": 2}))


def test_grades_as_people_type_them_and_clear_refusals():
    assert puzzles.shipped("Tic-Tac-Toe", " Defense ")[0].topic == "The only defence"
    assert puzzles.shipped(bw.Oustwit(), "3")[0].topic == "Win in 3"
    with pytest.raises(ValueError, match="grade takes 1 to 5"):
        puzzles.shipped("oustwit", 6)
    with pytest.raises(ValueError, match=r"no puzzles for Oustwit\(size=5"):
        puzzles.shipped(bw.Oustwit(size=5))
