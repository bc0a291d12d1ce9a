from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

import boardwidget as bw
from boardwidget.coach.review.reviewer import Reviewer
from tests.coach.review.claims import checked
from tests.coach.review.games import ALLOWED_LOSS, MISSED_WIN, random_match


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


@pytest.mark.slow
@pytest.mark.parametrize(("game", "games"), [("tictactoe", 40), ("oustwit", 4)])
def test_every_sentence_is_true(game, games):
    claims = Counter()
    for seed in range(games):
        with closing(bw.review(random_match(game, seed), nodes=20_000)) as review:
            claims += sum(map(checked, review.moves), Counter())
    assert min(claims[kind] for kind in ("wins", "allows", "misses", "pattern", "never good")) >= 3


def test_the_check_on_sentences_can_fail():
    each = last_move(MISSED_WIN)
    with pytest.raises(AssertionError, match="wins"):
        checked(replace(each, advice="a1 would have won in 2 moves."))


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
