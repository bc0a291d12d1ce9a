"""The app's presenter. Closing it and making another is what losing a kernel does."""

import json
import shutil
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.games import CATALOG
from boardwidget.home import home
from boardwidget.presenters.app.presenter import AppPresenter
from boardwidget.presenters.app.screens import describe
from tests.widgets.page import ask, eventually

SAMPLES = Path(__file__).with_name("samples")


class Visitor:
    def __init__(self):
        self.app = AppPresenter()

    @property
    def page(self):
        return self.app.panels["page"]

    def start(self, mode, game="tictactoe", level=1):
        ask(self.app, "choose", game=game, level=level, name="Ann")
        assert "error" not in ask(self.app, "start", mode=mode)
        return self.page

    def leave_and_come_back(self):
        before = self.app.view(), describe(self.app.panels.get("page"))
        self.app.close()
        self.app = AppPresenter()
        assert (self.app.view(), describe(self.app.panels.get("page"))) == before


@pytest.fixture
def visitor():
    yield (visitor := Visitor())
    visitor.app.close()


def click(board, moves):
    for move in moves.split():
        assert "error" not in ask(board, "play", revision=board.table.snapshot.revision, move=move)


@pytest.mark.parametrize(("version", "moves"), [(1, ()), (2, ("b2", "a1"))])
def test_each_version_of_the_file_brings_its_visitor_back(visitor, version, moves):
    shutil.copy(SAMPLES / f"app-v{version}.json", home() / "app.json")
    visitor.app = AppPresenter()
    view, match = visitor.app.view(), visitor.page.table.snapshot.match
    assert (view["screen"], view["title"]) == ("page", "Pass and play")
    assert (view["level"], view["name"]) == (5, "Łucja")
    assert (match.game.name, match.moves) == ("tictactoe", moves)


def test_version_1_names_a_saved_game(visitor):
    click(board := visitor.start("pass"), "b2")
    old = json.loads((SAMPLES / "app-v1.json").read_bytes())
    old["place"]["game_id"] = board.table.snapshot.game_id
    visitor.app.close()
    (home() / "app.json").write_text(json.dumps(old))
    visitor.app = AppPresenter()
    assert visitor.page.table.snapshot.match.moves == ("b2",)


@pytest.mark.parametrize("spoil", [lambda text: text[:40], lambda text: text.replace("b2", "z9")])
def test_a_damaged_file_leads_to_the_menu(visitor, spoil):
    (home() / "app.json").write_text(spoil((SAMPLES / "app-v2.json").read_text()))
    assert AppPresenter().view()["screen"] == "menu"


@pytest.mark.parametrize("game", [entry.rules().name for entry in CATALOG])
def test_all_that_the_menu_offers_opens_and_comes_back(visitor, game):
    [card] = [each for each in visitor.app.view()["games"] if each["name"] == game]
    for mode in ("computer", "pass", "friend", "learn", "puzzles", "games"):
        if mode != "puzzles" or card["hasPuzzles"]:
            visitor.start(mode, game)
            visitor.leave_and_come_back()


@pytest.mark.parametrize("saving", [True, False])
def test_a_game_comes_back_with_its_seats_and_is_saved_once(visitor, saving):
    ask(visitor.start("games"), "autosave", on=saving)
    click(board := visitor.start("computer"), "b2")
    eventually(lambda: len(board.table.snapshot.match.moves) == 2)
    ask(board, "attach", side="o", player="4")
    ask(board, "seek", ply=1)
    ask(visitor.app, "go", to="menu")
    visitor.leave_and_come_back()
    now = visitor.page.table.snapshot
    assert (len(now.match.moves), now.ply, now.seats["o"].name) == (2, 1, "Level 4")
    click(visitor.page, now.match.state.legal_moves()[0])
    assert len(bw.matches()) == saving


@pytest.mark.parametrize("how", ["resume", "replay", "review"])
def test_a_game_opened_from_the_list_comes_back(visitor, how):
    click(visitor.start("pass"), "b2 a1" if how == "resume" else "b2 c2 b1 a1 b3")
    games = visitor.start("games")
    ask(games, "open", key=games.view()["items"][0]["key"], how=how, token="", side="")
    if how == "resume":
        click(games.panels["shown"], "c3")
    visitor.leave_and_come_back()
    assert visitor.page.view()["shown"]["how"] == how
    assert [len(each.moves) for each in bw.matches()] == [3 if how == "resume" else 5]


def test_a_lesson_comes_back_at_its_step_and_a_board_with_its_review(visitor):
    ask(visitor.start("learn"), "go", index=3)
    visitor.leave_and_come_back()
    assert visitor.page.tutor.index == 3
    click(board := visitor.start("pass"), "b2 c2 b1 a1 b3")
    ask(board, "panel", name="review", open=True)
    visitor.leave_and_come_back()
    assert "review" in visitor.page.panels


def test_an_invitation_waits_beside_the_game_that_was_open(visitor):
    click(visitor.start("pass"), "b2")
    visitor.app.invite("4821")
    visitor.leave_and_come_back()
    assert visitor.app.view()["invited"] == "4821"
    ask(visitor.app, "go", to="page")
    assert visitor.page.table.snapshot.match.moves == ("b2",)
