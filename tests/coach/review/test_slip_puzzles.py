import threading
from contextlib import closing

import pytest

import boardwidget as bw
from boardwidget.coach.review.puzzles import slip_puzzles
from boardwidget.search.player import Cancelled
from tests.coach.review.games import (
    ALLOWED_LOSS,
    EXAMPLES,
    MISSED_WIN,
    ending,
    forces_win,
    random_match,
)

LOST = bw.Match.from_moves("tictactoe", "a1 a3 c1 a2 c3 b1 c2")


def solved(step):
    """The position after the step's solution, played as a learner would."""
    with closing(bw.Lesson("Slips", [step])) as lesson:
        assert all(lesson.play(move).right for move in step.solution)
        return lesson.state


def test_a_missed_win_is_played_out_to_the_end():
    step = slip_puzzles([(MISSED_WIN, "Red")])[-1]
    assert step.state == MISSED_WIN.states[-2]
    assert step.text.endswith("The game went 8. c3.")
    assert solved(step).outcome.winner == "red"


def test_a_defence_takes_every_move_that_holds_and_no_other():
    step = slip_puzzles([(ALLOWED_LOSS, "blue")])[-1]
    assert step.state == ALLOWED_LOSS.states[-2]
    for move in step.state.legal_moves():
        with closing(bw.Lesson("Slips", [step])) as lesson:
            holds = bw.solve(step.state.play(move), depth=7).result != "win"
            assert lesson.play(move).right == holds


def test_only_the_given_side_is_asked_and_no_position_twice():
    both, noughts = slip_puzzles([(LOST, None)]), slip_puzzles([(LOST, "o"), (LOST, "o")])
    assert {step.state.turn for step in both} == {"x", "o"}
    assert [step.state for step in noughts] == [s.state for s in both if s.state.turn == "o"]
    assert len(slip_puzzles([(LOST, None)], limit=1)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("game", [bw.TicTacToe(), *EXAMPLES], ids=repr)
def test_every_puzzle_can_be_solved_and_the_games_move_is_wrong(game):
    matches = [ending(game, seed) for seed in range(3)]
    steps = slip_puzzles([(match, None) for match in matches], limit=4)
    assert steps
    for step in steps:
        end, played = solved(step), step.text.split()[-1].rstrip(".")
        if "win in" in step.text:
            assert end.outcome.winner == step.state.turn
        else:
            assert not forces_win(end, game.opponent(step.state.turn), 3)
        with closing(bw.Lesson("Slips", [step])) as lesson:
            assert not lesson.play(played).right


def test_it_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(Cancelled):
        slip_puzzles([(random_match("oustwit", 0), None)], stop=stop)
