import threading
from contextlib import closing

import pytest

import boardwidget as bw
from boardwidget.coach.review.puzzles import slip_puzzles
from boardwidget.coach.review.reviewer import Reviewer
from boardwidget.search.player import Cancelled
from tests.coach.review.games import (
    ALLOWED_LOSS,
    EXAMPLES,
    MISSED_WIN,
    beginners_match,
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
            plies = 1 if "at once" in step.text else 3
            assert not forces_win(end, game.opponent(step.state.turn), plies)
        with closing(bw.Lesson("Slips", [step])) as lesson:
            assert not lesson.play(played).right


def test_the_review_knows_which_slips_have_a_puzzle():
    offered = set()
    for seed in range(25):
        reviewer = Reviewer(match := beginners_match("tictactoe", seed))
        while not reviewer.done:
            reviewer.step()
        for side in "xo":
            slips = [each for each in reviewer.judged if each.has_puzzle and each.side == side]
            steps = slip_puzzles([(match, side)])
            assert {step.state for step in steps} == {each.state for each in slips}
            assert all(each.grade != "good" for each in slips)
            offered.add(bool(steps))
    assert offered == {True, False}


def test_in_a_lost_position_the_puzzle_is_not_to_lose_at_once():
    step = slip_puzzles([(bw.Match.from_moves("tictactoe", "b2 c2 b1 a1"), "o")])[-1]
    assert step.solution == ("b3",) and "does not lose at once" in step.text


def test_it_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(Cancelled):
        slip_puzzles([(random_match("oustwit", 0), None)], stop=stop)
