from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

import boardwidget as bw
from boardwidget.coach.review.reviewer import Reviewer
from tests.coach.review.claims import checked
from tests.coach.review.games import (
    ALLOWED_LOSS,
    EXAMPLES,
    MISSED_WIN,
    beginners_match,
    ending,
    random_match,
)

OWN_GOAL = "c2 d3 b3 c2 d3 b5 c5 d4 e4 f4 e5 d4 b5 e5 c2 b6 b5 f3"


def last_move(match):
    reviewer = Reviewer(match)
    reviewer.step()
    return reviewer.judged[-1]


def test_a_short_win_thrown_away_is_never_good():
    each = last_move(MISSED_WIN)
    assert each.grade != "good" and "missed-win" in each.tags and each.best == "a6"
    assert "misses a forced win, starting with a6" in each.why


def test_a_short_loss_allowed_is_never_good():
    each = last_move(ALLOWED_LOSS)
    assert each.grade != "good" and "allowed-loss" in each.tags and each.best == "d3"


def test_a_first_move_is_at_worst_an_inaccuracy():
    for move in ("a1", "a2", "b2", "c3"):
        each = last_move(bw.Match.from_moves("oustwit", move))
        assert each.grade in ("good", "inaccuracy")
        assert each.grade == "good" or "theory" in each.tags


def reviewed(match, **options):
    reviewer = Reviewer(match, **options)
    while not reviewer.done:
        reviewer.step()
    return reviewer


def claims_in(matches, nodes):
    moves = (each for match in matches for each in reviewed(match, nodes=nodes).judged)
    return sum(map(checked, moves), Counter())


@pytest.mark.slow
@pytest.mark.parametrize(("game", "games"), [("tictactoe", 20), ("oustwit", 2)])
def test_grades_sentences_and_chances_are_true_and_agree(game, games):
    plays = random_match, beginners_match
    claims = claims_in([play(game, seed) for play in plays for seed in range(games)], 20_000)
    kinds = "wins", "allows", "misses", "pattern", "never good", "on the spot"
    assert min(claims[kind] for kind in kinds) >= 3 and claims["hopeless"] and claims["safe"]


@pytest.mark.slow
@pytest.mark.parametrize("game", [*EXAMPLES, bw.Oustwit(size=4, pieces=4)], ids=repr)
def test_so_they_are_in_the_endings_of_every_other_game(game):
    claims = claims_in([ending(game, seed, plies=3) for seed in range(6)], 200)
    assert claims["on the spot"] + claims["hopeless"]


@pytest.mark.parametrize(
    ("game", "moves", "label", "words"),
    [
        ("tictactoe", "b2 c2 b1 a1", "mistake", "lets X win at once"),
        ("tictactoe", "a2 b2", "good", "no quick win"),
        ("tictactoe", "b2", "good", "too deep"),
        ("tictactoe", "b2 c1 a2 c2 c3 a3 b3 a1 c1", "too late", "X's a2 vanish. Nothing could"),
        (
            "oustwit",
            OWN_GOAL,
            "mistake",
            "Red a line",
        ),
        (EXAMPLES[0], "d1 e1 d2", "good", "d2 gives Yellow no quick win."),
    ],
)
def test_what_a_beginner_is_told(game, moves, label, words):
    each = last_move(bw.Match.from_moves(game, moves))
    assert each.label == label and words in each.why
    assert checked(each)


def test_a_fault_too_deep_to_see_is_no_lesson_and_no_puzzle():
    reviewer = reviewed(bw.Match.from_moves("tictactoe", "b2"))
    assert reviewer.report.lessons["x"] == () and not reviewer.judged[0].has_puzzle


def test_even_by_theory_a_lost_position_earns_no_praise():
    each = reviewed(bw.Match.from_moves("tictactoe", "b2 c2 b1 a1"), theory=True).judged[-1]
    assert each.label == "in a lost position" and "after a1, at once" in each.why


def test_the_check_on_sentences_can_fail():
    each = last_move(MISSED_WIN)
    with pytest.raises(AssertionError, match="wins"):
        checked(replace(each, advice="a1 would have won in 2 moves."))
    with pytest.raises(AssertionError, match="agrees"):
        checked(replace(each, grade="good"))
    ignored = last_move(bw.Match.from_moves("tictactoe", "b2 c2 b1 a1"))
    with pytest.raises(AssertionError, match="on the spot"):
        checked(replace(ignored, grade="good"))


def test_each_side_gets_an_accuracy_and_at_most_three_lessons():
    with closing(bw.review(random_match("tictactoe", 1))) as review:
        for side, lessons in review.lessons.items():
            slips = [at for at, each in enumerate(review.moves) if each.side == side and each.fault]
            assert len(lessons) <= 3 and bool(lessons) == bool(slips)
            assert {at for lesson in lessons for at in lesson.indexes} <= set(slips)
            assert (review.accuracy[side] < 100) == bool(slips)


@pytest.mark.slow
def test_a_win_that_is_proved_only_after_the_move_is_told():
    moves = "c3 e5 d4 c3 d4 d5 c2 e5 b2 c3 e4 d2 c3 e3 d2 b2 e4 d4 b5 e5 c2 b4 d5 b5 b4 e3 a3 b4"
    with closing(bw.review(bw.Match.from_moves("oustwit", moves))) as review:
        assert sum(map(checked, review.moves), Counter())["wins"]
