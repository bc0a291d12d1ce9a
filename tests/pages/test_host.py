"""The page's host, driven by the messages that a browser would send."""

import json
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.pages import assets
from boardwidget.pages.packing import pack
from boardwidget.pages.publish import _subject
from boardwidget.pages.worker.host import Host
from boardwidget.play.local import LocalAuthority
from tests.pages.serving import RUNTIME

SAMPLE = Path(__file__).with_name("browser-storage-1.json")


class Tab:
    """A visit to a page, with a data folder of its own and the browser's `stored` items."""

    def __init__(self, widget, stored, painted=None):
        self.stored, self.messages, self.views = stored, [], {}
        self.host = Host(self._store)
        self.host.load(json.dumps(stored))
        self._receive = self.host.connect(self._hear)
        self.send(type="open", subject=pack(_subject(widget)[0]), key="k", painted=painted)

    def _store(self, text):
        for name, item in json.loads(text)["files"].items():
            self.stored.update({name: item}) if item else self.stored.pop(name)

    def _hear(self, text):
        self.messages.append(message := json.loads(text))
        self.root = message.get("root") or getattr(self, "root", None)
        self.views |= {each["id"]: each for each in message.get("updates", ())}

    def send(self, **message):
        self._receive(json.dumps(message))

    def ask(self, type, to=None, **args):
        self.send(
            type="request", to=to or self.root, message={"id": "1", "type": type, "args": args}
        )

    def play(self, *moves):
        for move in moves:
            self.ask("play", revision=self.view["revision"], move=move)

    @property
    def view(self):
        return self.views[self.root]["view"]

    @property
    def problems(self):
        return [each["problem"] for each in self.messages if "problem" in each]


@pytest.fixture
def visit(monkeypatch, tmp_path):
    monkeypatch.setattr(LocalAuthority, "has_rooms", True)
    monkeypatch.setattr("boardwidget.presenters.board.autosave.THREADS", False)
    tabs = []

    def visit(widget, stored=None, painted=None):
        for earlier in tabs:
            earlier.send(type="close")
        monkeypatch.setenv("BOARDWIDGET_HOME", str(tmp_path / f"visit{len(tabs)}"))
        tabs.append(Tab(widget, {} if stored is None else stored, painted))
        return tabs[-1]

    yield visit
    for tab in tabs:
        tab.send(type="close")


def last_move(state):
    return state.legal_moves()[-1]


def test_a_board_opens_as_it_was_shown(visit):
    board = bw.Board(bw.Match.from_moves("oustwit", "c3 d4 a1"), names=("Ann", "<b>Bo</b>"))
    board.ply, board.previews = 2, False
    board.mark("b2", label="!")
    view, shown = visit(board).view, json.loads(json.dumps(board._presenter.view()))
    shown["can"].remove("online")
    assert view == shown


def test_a_reload_keeps_the_game_and_reset_forgets_it(visit):
    board, stored = bw.Board(bw.Match.from_moves("oustwit", "c3")), {}
    visit(board, stored)
    assert stored == {}
    visit(board, stored).play("d4", "a1")
    again = visit(board, stored)
    assert again.view["moves"] == ["c3", "d4", "a1"]
    again.send(type="reset")
    assert again.view["moves"] == ["c3"] and stored == {}


def test_the_authors_bot_sits_down_again_unless_the_reader_replaced_it(visit):
    board, stored = bw.Board("tictactoe", players=("human", last_move)), {}
    visit(board, stored).ask("previews", on=False)
    again = visit(board, stored)
    table = next(reversed(type(board._presenter).open_boards))
    again.play("a1")
    assert table.wait(10).match.moves == ("a1", "c3")
    again.ask("attach", side="o", player="easy")
    assert visit(board, stored).view["seats"][1]["level"] == "easy"


def test_a_pasted_game_of_another_kind_is_kept(visit):
    board, stored = bw.Board("tictactoe"), {}
    visit(board, stored).ask("paste", text=bw.Match.from_moves("oustwit", "c3").to_text())
    assert visit(board, stored).view["title"] == "Oustwit"


@pytest.mark.parametrize(("moves", "after"), [("", ["a1"]), ("b2", [])])
def test_an_early_click_counts_only_in_the_position_that_was_painted(visit, moves, after):
    view = bw.Board(bw.Match.from_moves("tictactoe", moves))._presenter.view() | {"revision": 7}
    painted = {"id": "screen", "bundle": "board", "view": view, "panels": {}}
    tab = visit(bw.Board("tictactoe"), painted=painted)
    tab.ask("play", to="screen", revision=7, move="a1")
    assert tab.view["moves"] == after


def test_an_analysis_names_its_positions_alike_on_every_visit(visit):
    analysis, stored = bw.analysis(bw.Match.from_moves("tictactoe", "b2"), live=False), {}
    tab = visit(analysis, stored)
    tab.ask("play", node=analysis.cursor.id, moves=["a1"])
    analysis.play("a1")
    assert visit(bw.analysis("tictactoe", live=False), stored).view["cursor"] == tab.view["cursor"]
    assert tab.view["cursor"] == json.loads(json.dumps(analysis._presenter.view()["cursor"]))


def test_a_panel_opens_answers_and_closes(visit):
    tab = visit(bw.Board("tictactoe"))
    tab.ask("panel", name="setup", open=True)
    panel = tab.views[tab.root]["panels"]["setup"]
    tab.ask("put", to=panel, square="b2", side="x")
    tab.ask("turn", to=panel, side="o")
    tab.ask("start", to=panel)
    assert tab.views[tab.root]["panels"] == {} and tab.view["scene"]["pieces"] == {"b2": 0}
    tab.ask("clear", to=panel)  # it was on its way


def test_what_the_first_release_stored_still_opens(visit):
    stored = json.loads(SAMPLE.read_text(encoding="utf-8"))
    assert visit(bw.Board("oustwit"), stored).view["moves"] == ["c3", "d4"]
    del stored["pages/k.json"]
    assert visit(bw.learn("tictactoe"), stored).view["saving"]["earlier"] == 1


def test_a_damaged_or_newer_place_is_reported_and_a_newer_one_is_left(visit):
    def item(text):
        return json.dumps(
            {"format": "boardwidget-browser-file", "version": 1, "modified": 0} | text
        )

    newer = {"pages/k.json": item({"text": '{"format": "boardwidget-place", "version": 2}'})}
    tab = visit(bw.Board("tictactoe"), dict(newer))
    tab.play("b2")
    assert "newer" in tab.problems[0] and tab.stored == newer and tab.view["moves"] == ["b2"]

    tab = visit(bw.Board("tictactoe"), {"pages/k.json": item({"text": "{"}), "other": "junk"})
    tab.play("b2")
    assert "damaged" in tab.problems[0] and "b2" in tab.stored["pages/k.json"]
    assert tab.stored["other"] == "junk"


def test_a_search_goes_without_an_evaluation_that_cannot(visit):
    import numpy as np

    search = bw.AlphaBeta(1, lambda state, side: np.tanh(len(state.pieces(side)))).search("oustwit")
    with pytest.warns(UserWarning, match="uses np"):
        assert visit(search).view["search"]["headline"] == search.headline(False)


@pytest.mark.parametrize(
    ("widget", "name", "runtime", "cause"),
    [
        (bw.GameTree([1, 2]), "a.pdf", None, "must end in .html"),
        (bw.GameTree([1, 2]), "a.html", ".", "has no pyodide.mjs"),
        ([], "a.html", None, "1 to 50"),
        ("oustwit", "a.html", None, r"pass bw.Board"),
    ],
)
def test_bad_input_is_refused(tmp_path, widget, name, runtime, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        bw.publish(widget, tmp_path / name, runtime)
    assert not any(tmp_path.iterdir())


def test_the_cdn_has_the_pyodide_that_is_tested():
    assert json.loads((RUNTIME / "package.json").read_text())["version"] == assets.PYODIDE
