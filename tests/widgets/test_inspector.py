import gc
import json
import threading
import weakref
from dataclasses import replace

import pytest

import boardwidget as bw
from boardwidget.play.local import LocalAuthority
from boardwidget.presenters.inspector.presenter import InspectorPresenter
from boardwidget.search.player import Searcher
from tests.search.positions import Rook
from tests.search.views.searches import GAMES, must_pass, students_mcts
from tests.widgets import page

STATE = bw.TicTacToe().position("a1 b2", "c3 a3")


@pytest.fixture
def make():
    made = []

    def make(kind, *args, **options):
        made.append(kind(*args, **options))
        return made[-1]

    yield make
    for widget in made:
        widget.close()


def ask(inspector, kind, **args):
    """The reply to a request, as the page would get it."""
    arguments = args if kind == "seek" else {"key": inspector.view()["key"]} | args
    return page.ask(inspector, kind, **arguments)


def branch(inspector, path, paired=False, step=None):
    return ask(inspector, "branch", path=path, paired=paired, step=step)["result"][path]


def run(inspector, name):
    ask(inspector, "run", name=name)
    if job := inspector._job:
        job._thread.join(60)
    return inspector.view()


def endless(state):
    return [endless(after) for after in map(state.play, state.legal_moves())]


def infinite(state):
    return [bw.note(state.play(m), float(v)) for m, v in (("a2", "inf"), ("b1", "-inf"))]


@pytest.mark.parametrize(
    "search",
    [
        lambda: bw.AlphaBeta(4, keep=50).search(STATE),
        lambda: bw.Minimax(2).search(Rook().start()),
        lambda: bw.AlphaBeta(2).search(bw.Oustwit(12, 20).start()),
        lambda: bw.MCTS(30, seed=1).search(STATE),
        lambda: bw.Expectimax(3).search(STATE),
        lambda: bw.MCTS(30, seed=1).search(STATE).shortened("Short."),
        lambda: bw.AI("medium", seed=1).search(STATE),
        lambda: bw.AI("perfect").search(STATE),
        lambda: bw.trace(endless, "tictactoe"),
        lambda: bw.trace(infinite, STATE),
        lambda: bw.trace(lambda state: None, STATE.play("a2").play("b3")),
        lambda: bw.trace(students_mcts, STATE, 20, {}),
        lambda: bw.AlphaBeta(3).search(must_pass()),
        *(lambda game=game: bw.AlphaBeta(2).search(game.start()) for game in list(GAMES)[2:]),
    ],
)
def test_every_kind_of_search_can_be_browsed_stepped_compared_and_saved(make, search):
    search = search()
    inspector = make(InspectorPresenter, search)
    assert len(json.dumps(inspector.view(), allow_nan=False)) < 60_000
    assert inspector.view()["search"]["steps"] == bool(search.steps())
    for node in search.root.children[:9]:
        found = branch(inspector, node.move)
        assert [card["move"] for card in found["children"]] == [each.move for each in node.children]
        assert tuple(found["pruned"]) == node.pruned
    total = len(search.steps())
    for index in {*range(min(total, 30)), *range(0, total, 1 + total // 10)}:
        frame = ask(inspector, "step", index=index)["result"]
        assert frame["text"] and frame["tree"]["selected"] in frame["tree"]["branches"]
    for form in "svg", "dot", "csv", "txt":
        saved = ask(inspector, "export", form=form, paths="\na2")["result"]
        assert saved["name"].endswith(form) and saved["text"]
    if not search.state.outcome:
        paired = make(InspectorPresenter, search.compare(bw.AlphaBeta(2).search(search.state)))
        tree = paired.view()["search"]["comparison"]["tree"]
        assert branch(paired, tree["selected"], paired=True)["about"].startswith("A: ")


def test_pruned_moves_come_with_their_reason(make):
    found = branch(make(InspectorPresenter, bw.AlphaBeta(3).search(STATE)), "c2")
    assert (found["pruned"], found["brief"]) == (["b1", "b3", "c1"], "X already has +3 elsewhere")
    assert "at most +2 to X" in found["about"]


def test_bad_or_stale_requests_change_nothing(make):
    inspector = make(InspectorPresenter, bw.AlphaBeta(2).search(STATE))
    before = inspector.view()
    assert ask(inspector, "step", key=-1, index=0) == {"id": "1", "result": None}
    assert ask(inspector, "step", index="0") is None
    assert ask(inspector, "step", index=10**9)["result"]["phase"] == "back up"
    assert "not a square" in ask(inspector, "branch", path="<b>", paired=False, step=None)["error"]
    assert run(inspector, "Minimax (depth 99)") == before


def test_a_comparison_made_in_the_widget_uses_the_same_evaluation(make):
    inspector = make(InspectorPresenter, bw.AlphaBeta(3, lambda state, side: 7).search(STATE))
    comparison = run(inspector, "Minimax (depth 3)")["search"]["comparison"]
    assert comparison["summary"].endswith("Both play b3, with the same value.")
    cards = branch(inspector, "b1", paired=True)["children"]
    assert [card["counts"] for card in cards] == [[4, 4], [1, 1], [0, 4], [0, 4]]
    assert "A: Skipped at c1" in branch(inspector, "b1 c1", paired=True)["about"]


def test_a_comparison_that_fails_says_why(make):
    search = replace(bw.AlphaBeta(2).search(STATE), evaluate=lambda state, side: 1 / 0)
    view = run(make(InspectorPresenter, search), "Minimax (depth 2)")
    assert "ZeroDivisionError" in view["failure"] and not view["busy"] and view["search"]


def test_it_follows_the_game_and_the_cursor(make):
    board = make(bw.Board, "tictactoe", players=("human", bw.AlphaBeta(2)))
    inspector = make(InspectorPresenter, board._table)
    assert inspector.search is None
    for _ in range(2):
        board.play(board.state.legal_moves()[0])
        board.wait(60)
    first, second = board.searches[1], board.searches[3]
    assert inspector.search is second and inspector.view()["neighbours"] == [1, None]
    for ply, search in enumerate([None, first, first, second, second]):
        board.ply = ply
        assert inspector.search is search
    ask(inspector, "seek", ply=1)
    assert board.ply == 1 and inspector.view()["caption"] == "Move 1… b2"
    board.restart()
    assert inspector.search is None


def test_the_last_search_stays_when_the_person_ends_the_game(make):
    board = make(bw.Board, "tictactoe", players=("human", bw.Minimax(1, lambda state, side: 0)))
    inspector = make(InspectorPresenter, board._table)
    for move in "c1", "c2", "c3":
        board.play(move)
        board.wait(60)
    assert board.outcome.winner == "x" and inspector.search is board.searches[3]
    assert inspector.view()["caption"] == "Move 2… a2"


def test_it_updates_as_a_search_deepens(make):
    reported, finish = threading.Event(), threading.Event()

    class Deepening(Searcher):
        name = "Deepening"

        def search(self, state, *, stop=None, report=None):
            report(bw.AlphaBeta(1).search(state))
            reported.set()
            finish.wait(60)
            return bw.AlphaBeta(2).search(state)

    board = make(bw.Board, "tictactoe")
    inspector = make(InspectorPresenter, board._table)
    board.attach("x", Deepening())
    assert reported.wait(60)
    board._table.wait(60, until=lambda now: now.pondering)
    assert inspector.view()["search"]["headline"] == "X is leaning to b2"
    finish.set()
    board.wait(60)
    assert inspector.search is board.searches[0] and inspector.search.depth == 2


def test_a_search_on_request_is_never_passed_off_as_the_games(make):
    board = make(bw.Board, "tictactoe")
    view = run(make(InspectorPresenter, board._table), "Alpha-beta (depth 4)")
    assert view["search"] and "chose no move in this game" in view["caption"]
    assert not board.searches


def test_it_shows_nothing_at_a_table_that_forbids_it(make):
    class Strict(LocalAuthority):
        def ruling(self):
            return replace(ruling := super().ruling(), permitted=ruling.permitted - {"inspect"})

    board = make(bw.Board, "tictactoe", players=(bw.AlphaBeta(2), "human"))
    board.wait(60)
    inspector = make(InspectorPresenter, board._table)
    key = inspector.view()["key"]
    board._table.use(Strict(board.match))
    view = run(inspector, "Alpha-beta (depth 4)")
    assert view["search"] is None and not view["searchers"] and "online" in view["caption"]
    assert ask(inspector, "step", key=key, index=0)["result"] is None


def test_closing_lets_go_of_everything(make):
    board = make(bw.Board, "oustwit")
    widget = board.inspect()
    inspector = widget._presenter
    ask(inspector, "run", name="Minimax (depth 3)")
    thread, gone = inspector._job._thread, weakref.ref(inspector)
    widget.close()
    thread.join(60)
    del widget, inspector, thread
    gc.collect()
    assert gone() is None


def values(inspector, path="tree"):
    shown = inspector.view()["search"]
    tree = shown["comparison"]["tree"] if path == "comparison" else shown["tree"]
    return [
        " ".join("x" if n["status"] == "pruned" else n["value"] for n in each["nodes"] if n["leaf"])
        for each in tree["drawings"]
    ]


def test_editing_a_tree_searches_it_again(make):
    inspector = make(InspectorPresenter, bw.AlphaBeta().search(bw.GameTree([[3, 12], [2, 4]])))
    assert values(inspector) == ["3 12 2 x"] and not inspector.view()["search"]["edited"]
    assert "cannot matter" in ask(inspector, "about", node=6, second=False, step=None)["result"]
    assert "not come here" in ask(inspector, "about", node=6, second=False, step=1)["result"]
    assert ask(inspector, "shift", node=1, by=1)["result"] == 4
    assert ask(inspector, "shift", node=4, by=1)["result"] == 4
    assert values(inspector) == ["2 4 3 12"]
    ask(inspector, "set_leaf", node=5, text=" −0.5 ")
    assert inspector.view()["search"]["edited"] == "GameTree([[2, 4], [-0.5, 12]])"
    for node, text in (5, "3,5"), (5, "nan"), (5, ""), (1, "3"), (99, "3"):
        assert ask(inspector, "set_leaf", node=node, text=text)["error"]
    ask(inspector, "set_leaf", key=-1, node=5, text="7")
    assert values(inspector) == ["2 4 −0.5 x"]
    run(inspector, "Minimax")
    ask(inspector, "arrange", order="worst")
    assert values(inspector, "comparison") == ["12 −0.5 4 2"] * 2
    ask(inspector, "arrange", order="original")
    assert values(inspector, "comparison") == ["3 12 2 x", "3 12 2 4"]
    assert not inspector.view()["search"]["edited"]


def test_every_search_of_a_tree_with_chance_is_stepped_and_saved(make):
    tree = bw.GameTree(bw.Chance({"a b": [1, [2, 3]], "c": 4}, (1, 3)), first="min")
    inspector = make(InspectorPresenter, bw.trace(lambda node: node.play("a b"), tree))
    for name in inspector.view()["searchers"]:
        assert run(inspector, name)["search"]["comparison"]["names"][1] == name
        alone = make(InspectorPresenter, inspector._subject.rival)
        for index in range(len(alone.search.steps())):
            assert ask(alone, "step", index=index)["result"]["tree"]["drawings"]
        for form in "svg", "dot", "csv", "txt":
            assert "a b" in ask(alone, "export", form=form, paths="")["result"]["text"]
