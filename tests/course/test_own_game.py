"""The game of the course's notebook, exactly as it stands there, gets all that is promised."""

from pathlib import Path

import nbformat
import pytest

import boardwidget as bw
from boardwidget.solver.levels import levels_for

pytestmark = pytest.mark.slow

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "12-your-own-game.ipynb"
SOURCE = next(
    cell.source for cell in nbformat.read(NOTEBOOK, 4).cells if "class Pincer(" in cell.source
)


@pytest.fixture(scope="module")
def game():
    namespace = {"__name__": "__main__"}  # as in a kernel, where no other process can import it
    exec(SOURCE, namespace)
    return namespace["Pincer"]()


@pytest.fixture
def threat(game):
    """Red is to move, and wins only with a4."""
    return bw.Match.from_moves(game, "a1 e1 a2 e2 a3 c5").state


def test_it_is_short_and_conforms(game):
    assert len([line for line in SOURCE.splitlines() if line.strip()]) <= 45
    assert bw.check_game(game, games=4).passed


def test_the_board_previews_a_capture_that_the_game_never_described(game):
    board = bw.Board(bw.Match.from_moves(game, "b3 c3"))
    assert board._view["scene"]["legal"]["d3"] == [
        ("placed", 0, "d3", None),
        ("captured", 1, "c3", None),
    ]
    board.play("D3")
    assert board.state.pieces("blue") == ()
    board.close()


def test_every_player_takes_a_win(game, threat):
    levels = [bw.AI(level, nodes=5000, seed=1) for level in levels_for(game)]
    players = [bw.Minimax(2), bw.AlphaBeta(3), bw.MCTS(200, seed=1), *levels]
    assert {player(threat) for player in players} == {"a4"}
    assert bw.solve(threat).plies == 1


def test_the_inspector_follows_a_level(game):
    board = bw.Board(game, players=("human", "easy"), seed=1)
    inspector = board.inspect()
    board.play("c3")
    board.wait(60)
    assert board.searches[1].move == board.moves[1]
    assert board.moves[1] in inspector._presenter.picture()
    inspector.close()
    board.close()


def test_a_tournament_runs_in_other_processes(game):
    players = {"search": bw.AlphaBeta(2), "random": "random"}
    result = bw.tournament(game, players, games=4, seed=1, workers=1, progress=False)
    assert [row["fault"] or None for row in result.rows()] == [None] * 4
    assert result.score("search") > 0.5


def test_it_has_lessons(game, threat):
    found = bw.learn(game)
    topics = [step.topic for step in found.steps]
    assert topics == ["Moving", "What a move does", "Winning", "Defending"]
    lesson = bw.Lesson("Pincer", [*found.steps, bw.Step(threat, "Win.", goal="win")])
    for step in lesson.steps:
        assert [lesson.play(answer) for answer in step.solution][-1].right
        lesson.next()
    assert lesson.progress.done
    found.close()
    lesson.close()


def test_a_match_is_saved_loaded_and_reviewed(game, tmp_path):
    match = bw.Match.from_moves(game, "a1 e1 a2 e2 a3 c5 a4")
    match.save(tmp_path / "pincer.json")
    assert bw.Match.load(tmp_path / "pincer.json") == match
    review = bw.review(match, nodes=1500)
    assert (review.moves[5].grade, review.moves[5].best) == ("blunder", "a4")
    review.close()
