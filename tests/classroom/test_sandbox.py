import importlib.util
import pickle
import sys
from functools import partial

import pytest

import boardwidget as bw
from boardwidget.classroom.sandbox import LoadError, Sandbox, load_function, pack

BOT = """
import functools
from dataclasses import dataclass

@dataclass
class Choice:
    move: str

@functools.cache
def first(state):
    return Choice(state.legal_moves()[0])

def bot(state, *rest):
    return first(state).move
"""


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def by_path(folder, name, monkeypatch):
    (folder / "work.py").write_text(BOT)
    spec = importlib.util.spec_from_file_location(name, folder / "work.py")
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, name, module)
    spec.loader.exec_module(module)
    return module


@pytest.mark.parametrize("name", ["work", "class.work", "this"], ids=["new", "dotted", "taken"])
def test_a_function_loaded_by_its_path_travels_whole(tmp_path, monkeypatch, name):
    module = by_path(tmp_path, name, monkeypatch)
    packed = pack([module.bot, lambda state: module.bot(state)], "It")
    monkeypatch.delitem(sys.modules, name)
    assert [bot(bw.TicTacToe().start()) for bot in pickle.loads(packed)] == ["a1", "a1"]


@pytest.mark.slow
def test_check_and_tournament_take_a_function_loaded_by_its_path(tmp_path, monkeypatch):
    bot = by_path(tmp_path, "work", monkeypatch).bot
    assert "depth 0" in bw.check(bot, "minimax", game="tictactoe", timeout=120).failure.problem
    players = {"mine": bot, "other": "random"}
    result = bw.tournament("tictactoe", players, games=2, workers=1, timeout=120, progress=False)
    assert all(match.outcome.reason != "forfeit" for match in result.matches)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def bot(:\n", r"SyntaxError: .* \(line 1\)"),
        ("import sys\nsys.exit(2)", r"SystemExit: 2 \(line 2\)"),
        ("def Bot(state): ...", "no function named bot. It defines Bot"),
    ],
)
def test_a_file_that_gives_no_function_says_why(tmp_path, source, reason):
    (tmp_path / "ann.py").write_text(source)
    with pytest.raises(LoadError, match=reason):
        load_function(tmp_path / "ann.py", "bot")


def loading(path):
    yield "begun"
    try:
        yield load_function(path, "bot")(bw.TicTacToe().start())
    except LoadError as error:
        yield str(error)


@pytest.mark.slow
def test_a_file_is_loaded_within_limits(tmp_path):
    def run(source):
        (tmp_path / "ann.py").write_text(source)
        return sandbox.run(pack(partial(loading, tmp_path / "ann.py"), "It"), 120)

    with Sandbox(memory=300) as sandbox:
        assert run(BOT + "if __name__ == '__main__': input()").items == ["begun", "a1"]
        assert "asked for input" in run("input()").items[-1]
        assert run("import time\nheld = b'x' * 400 * 2**20\ntime.sleep(100)").failure == "memory"
