"""Without the compiled engine, menus offer only the levels that are as strong as ever."""

import json
import re

import pytest

import boardwidget as bw
from boardwidget.presenters.board.presenter import BoardPresenter
from boardwidget.presenters.review.presenter import ReviewPresenter
from boardwidget.rules import as_game
from boardwidget.solver.compiled.knowledge import CompiledKnowledge
from boardwidget.solver.levels import levels_for, nearest_offered, next_level, offered_levels

OUSTWIT, CONNECT_FOUR = as_game("oustwit"), as_game("connect_four")
TOO_STRONG = {"level 6", "level 7", "level 8", "hard"}


@pytest.fixture
def no_engine(monkeypatch):
    monkeypatch.setattr(CompiledKnowledge, "is_compiled", False)
    monkeypatch.setattr(CompiledKnowledge, "driver", lambda self, wait: None)


def left_out(game):
    board = BoardPresenter.local(game)
    menus = board.view()["levels"]
    board.close()
    return [set(levels_for(game)) - set(menu) for menu in menus]


def test_with_the_engine_every_level_is_offered():
    assert left_out(OUSTWIT) == left_out(CONNECT_FOUR) == [set(), set()]
    assert nearest_offered(OUSTWIT, "blue", "perfect") == "perfect"
    assert nearest_offered(CONNECT_FOUR, "red", "perfect") == "hard"
    assert "hard" not in offered_levels(OUSTWIT, "blue", engine=False)


def test_without_it_only_the_games_that_have_one_lose_levels(no_engine):
    assert left_out(OUSTWIT) == [TOO_STRONG, TOO_STRONG | {"perfect"}]
    assert left_out(CONNECT_FOUR) == [{"hard"}, {"hard"}]
    for game in as_game("tictactoe"), as_game("othello"), bw.Oustwit(size=5):
        assert left_out(game) == [set(), set()]


def test_nothing_leads_to_a_level_that_is_left_out(no_engine):
    assert next_level(OUSTWIT, "level 4", won=True) == "level 5"
    assert next_level(OUSTWIT, "level 5", won=True) is None
    assert nearest_offered(OUSTWIT, "red", "hard") == "medium"
    assert nearest_offered(OUSTWIT, "red", "perfect") == "perfect"
    assert nearest_offered(CONNECT_FOUR, "red", "hard") == "level 8"


def test_a_pasted_game_and_a_second_try_get_a_level_that_is_offered(no_engine):
    match = bw.Match.from_moves(OUSTWIT, "c3 f6").resign("red")
    board, review = BoardPresenter.local("tictactoe", ("human", 8)), ReviewPresenter(match)
    board.answer({"id": "", "type": "paste", "args": {"text": match.to_text()}})
    practice = review.try_again(0)
    assert [each.view()["seats"][1]["level"] for each in (board, practice)] == ["medium"] * 2
    for each in board, review, practice:
        each.close()


@pytest.mark.slow
def test_a_published_board_seats_only_what_its_menus_offer(tmp_path):
    boards = [
        bw.Board(game, players=("human", "hard")) for game in (OUSTWIT, CONNECT_FOUR, "othello")
    ]
    with pytest.warns(UserWarning, match="Hard needs") as warned:
        page = bw.publish(boards, tmp_path / "play.html").path.read_text(encoding="utf-8")
    assert [each.filename for each in warned] == [__file__] * 2
    screens = json.loads(re.search('id="bw-page">(.*?)</script>', page)[1])["screens"]
    views = [each["painted"]["view"] for each in screens]
    assert [view["seats"][1]["level"] for view in views] == ["medium", "level 8", "hard"]
    assert ["hard" in view["levels"][1] for view in views] == [False, False, True]
    for each in boards:
        each.close()


def test_only_a_level_that_is_left_out_says_that_the_engine_is_missing(no_engine):
    start = OUSTWIT.start()
    assert not any(bw.AI(5, seed=seed, nodes=100).search(start).note for seed in range(40))
    assert "Numba" in bw.AI(8, nodes=100).search(start).note
