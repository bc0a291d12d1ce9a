"""A search and a game with no board, both defined here, work with all that shows a search."""

import csv
import io
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest

import boardwidget as bw
from boardwidget.presenters.inspector.presenter import InspectorPresenter
from boardwidget.search.views.steps import SearchStep
from tests.widgets.page import ask


class Heap(bw.Game):
    """Take one to three stones. Whoever takes the last wins."""

    name, size, sides = "heap", 0, ("first", "second")

    def start(self):
        return HeapState(self, 6, "first")

    def evaluate(self, state, side):
        return 0


@dataclass(frozen=True)
class HeapState(bw.State):
    game: Heap
    stones: int
    turn: str

    @property
    def outcome(self):
        return None if self.stones else bw.Outcome(self.game.opponent(self.turn))

    def at(self, square):
        return None

    def legal_moves(self):
        return ("one", "two", "three")[: self.stones]

    def play(self, move):
        left = self.stones - 1 - self.legal_moves().index(move)
        return HeapState(self.game, left, self.game.opponent(self.turn))


class BeamSearch(bw.Search):
    skipped_word = "outside the beam"
    figure_names = ("prior",)
    value_source = "its priors"

    def facts(self):
        return "A beam two wide"

    def figures(self, node, parent):
        return {"prior": node.score / 4}

    def columns(self, node):
        return {"prior": node.score / 4}

    def why_pruned(self, node):
        return "the beam is full", "The beam holds two moves."

    def steps(self):
        return [
            SearchStep(
                self, "keep", f"Keep {child.move}.", self.root, (child.move,), jumps={"End": 1}
            )
            for child in self.root.children
        ]


def beam(state):
    moves = zip(state.legal_moves(), (1, 3), strict=False)
    children = [bw.Node(move, state.play(move), score) for move, score in moves]
    root = bw.Node(None, state, 3, children=children, nodes=3)
    return BeamSearch(root=root, move=children[1].move, depth=1, nodes=3, win_chance=0.5)


@pytest.fixture(params=[Heap().start(), bw.TicTacToe().start()], ids=["no board", "board"])
def search(request):
    return beam(request.param)


def test_the_inspector_shows_its_words_its_figures_and_its_steps(search):
    inspector = InspectorPresenter(search)
    key, shown = inspector.view()["key"], inspector.view()["search"]
    assert (shown["facts"], shown["skipped"]) == ("A beam two wide", "outside the beam")
    assert bool(shown["files"]) == bool(search.state.game.squares)
    top = shown["tree"]["branches"][""]
    assert top["why"] == "The beam holds two moves."
    figures = [card["figures"] for card in top["children"]]
    assert figures == [{"prior": ("25%", 0)}, {"prior": ("75%", 1)}]
    frame = ask(inspector, "step", key=key, index=1)["result"]
    assert (frame["text"], frame["tree"]["selected"]) == (f"Keep {search.move}.", search.move)
    assert (frame["phases"], frame["jumps"]) == (["keep"], [["End", 1]])


def test_it_is_exported_in_every_form(search):
    inspector = InspectorPresenter(search)
    saved = {
        form: ask(inspector, "export", key=inspector.view()["key"], form=form, paths="\n")
        for form in ("svg", "dot", "txt", "csv")
    }
    assert all("outside the beam" in each["result"]["text"] for each in saved.values())
    assert "the beam is full" in "".join(ElementTree.fromstring(search.svg()).itertext())
    rows = list(csv.DictReader(io.StringIO(saved["csv"]["result"]["text"])))
    assert [row["prior"] for row in rows if row["status"] == "searched"] == ["0.75", "0.25", "0.75"]


def test_it_is_compared_with_another(search):
    comparison = search.compare(bw.Minimax(1).search(search.state))
    assert "Search uses its priors" in comparison.summary and comparison.svg()
    assert [path for (path,) in comparison.skipped[0]] == list(search.state.legal_moves()[2:])
    tree = InspectorPresenter(comparison).view()["search"]["comparison"]["tree"]
    assert "the beam is full" in tree["branches"][tree["selected"]]["about"]


@pytest.mark.parametrize("searcher", [bw.Minimax(6), bw.AlphaBeta(6), bw.MCTS(200, seed=1)])
def test_the_textbook_searches_need_no_board(searcher):
    search = searcher.search(Heap().start())
    assert search.move == "two" and "two" in search.svg() and search.steps()[-1].text
