import json
import threading
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.coach.review import summary
from boardwidget.coach.review.grading import THEORY, by_drop
from boardwidget.coach.review.move import ReviewedMove
from boardwidget.coach.review.reviewer import Reviewer
from boardwidget.coach.review.theory import points_lost
from boardwidget.search.player import Cancelled
from tests.classroom.flip import Flip
from tests.coach.review.games import random_match

pytestmark = pytest.mark.slow

CASES = Path(__file__).parents[2] / "cases"
WORTH = {"win": 1, "draw": 0.5, "loss": 0}


def grade_of(before, after):
    return by_drop(points_lost(before, after), THEORY)


def reviewed(match, nodes=None):
    reviewer = Reviewer(match, nodes, theory=True)
    while not reviewer.done:
        reviewer.step()
    return reviewer


@pytest.mark.parametrize("game", [bw.TicTacToe(), bw.TicTacToe(None), bw.TicTacToe(None, "draw")])
def test_in_tictactoe_a_blunder_is_exactly_a_move_that_worsens_the_result(game):
    grades = set()
    for seed in range(15):
        reviewer = reviewed(random_match(game, seed))
        for each in reviewer.judged:
            before = WORTH[bw.solve(each.state).result]
            after = 1 - WORTH[bw.solve(each.state.play(each.move)).result]
            assert (each.before, each.after) == (before, after)
            assert each.grade == ("blunder" if after < before else "good")
            assert 1 - WORTH[bw.solve(each.state.play(each.best)).result] == before
            grades.add(each.grade)
        if winner := reviewer.match.outcome.winner:
            fatal = [
                index
                for index, each in enumerate(reviewer.judged)
                if each.side != winner and each.before > each.after == 0
            ]
            assert reviewer.report.turning_point == (fatal[-1] if fatal else None)
    assert grades == {"good", "blunder"}


def test_the_words_for_a_blunder():
    reviewer = reviewed(bw.Match.from_moves("tictactoe", "a1 a3 c1 a2 c3 b1 c2"))
    blunder = reviewer.judged[5]
    assert (reviewer.report.turning_point, blunder.grade, blunder.best) == (5, "blunder", "c2")
    assert blunder.why == "b1 lets X win at once: c2 would complete the open pair c1 and c3."
    assert blunder.refutation == ("c2",)
    assert blunder.advice == "c2 would have held the draw."
    assert (reviewer.judged[6].why, reviewer.judged[6].advice) == ("c2 makes a line.", "")


@pytest.mark.parametrize(
    ("after", "grade"),
    [
        (0.7, "good"),
        (0.551, "good"),
        (0.55, "inaccuracy"),
        (0.501, "inaccuracy"),
        (0.5, "mistake"),
        (0.451, "mistake"),
        (0.45, "blunder"),
    ],
)
def test_grades_begin_at_drops_of_5_10_and_15(after, grade):
    assert grade_of(0.6, after) == grade


@pytest.mark.parametrize(
    ("chances", "index"),
    [
        ([0.5, 0.1, 0.1, 0.1, 0.1, 0], 0),  # the rest was already lost
        ([0.5, 0.38, 0.4, 0.4, 0.4, 0], 4),  # a slip, then the real blunder
        ([0.5, 0.0, 0.6, 0.45, 0.45, 0.44], 2),  # the first was given back
        ([0.9, 0.55, 0.55, 0.52, 0.52, 0.49], None),
    ],
)
def test_the_turning_point_is_the_mistake_never_recovered_from(chances, index):
    match = bw.Match.from_moves("oustwit", "a1 f6 a6 f1 c3").resign("red")
    swings = [[abs(ply % 2 - red) for red in chances[ply : ply + 2]] for ply in range(5)]
    moves = [
        ReviewedMove(state, move, *swing, ("d4",), (), grade_of(*swing))
        for state, move, swing in zip(match.states, match.moves, swings, strict=False)
    ]
    assert summary.turning_point(match, moves) == index


def test_a_missed_win_in_oustwit_is_named():
    lines = (CASES / "oustwit-tactics.jsonl").read_text().splitlines()
    named = 0
    for case in [case for case in map(json.loads, lines) if case["win_in_plies"] <= 3][:8]:
        match = bw.Match.from_moves("oustwit", case["moves"])
        state = match.state
        losing = [
            m for m in state.legal_moves() if bw.solve(state.play(m), depth=1).result == "win"
        ]
        for move in losing[:1]:
            (each,) = reviewed(bw.Match.from_moves(state, move)).judged
            assert (each.grade, each.before, each.after) == ("blunder", 1, 0)
            assert each.best in case["fastest_wins"]
            assert "would have won" in each.advice
            named += 1
    assert named


@pytest.mark.parametrize("game", [bw.Oustwit(), bw.Oustwit(size=4, pieces=4), Flip()], ids=repr)
def test_a_review_holds_together_and_repeats(game):
    match = random_match(game, 3)
    reviewer = reviewed(match, nodes=2000)
    assert reviewer.judged == reviewed(match, nodes=2000).judged
    assert [each.move for each in reviewer.judged] == list(match.moves)
    assert summary.chances(match, reviewer.judged)[-1] == (match.outcome.winner == game.sides[0])
    for each in reviewer.judged:
        assert each.move in each.why or "lost" in each.tags
        assert (each.best != each.move) or each.grade == "good"
        for line, result in zip(
            [each.line, (each.move, *each.refutation)], each.proved, strict=True
        ):
            if ending := bw.Match.from_moves(each.state, line).outcome:  # only a proof ends a game
                assert result == {each.side: "win", None: "draw"}.get(ending.winner, "loss")


def test_a_cancelled_step_loses_nothing():
    match, stop = random_match(bw.Oustwit(size=5), 1), threading.Event()
    reviewer = Reviewer(match, 500, theory=True)
    reviewer.step()
    stop.set()
    with pytest.raises(Cancelled):
        reviewer.step(stop)
    assert reviewer.left == len(match.moves) - 1
    while not reviewer.done:
        reviewer.step()
    assert reviewer.judged == reviewed(match, 500).judged


def test_an_overlong_match_is_refused():
    with pytest.raises(ValueError, match="at most 2,000 plies"):
        Reviewer(bw.Match(("a1",) * 2400, (bw.TicTacToe().start(),) * 2401))
