"""An author's game or bot goes with the page, and nothing else of theirs does."""

import json
import re
import sys
import zlib
from base64 import b64decode

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import boardwidget as bw
from boardwidget.pages.packing import pack
from boardwidget.pages.source import CannotTravel
from boardwidget.pages.worker.unpacking import unpack
from tests.pages.serving import OWN_GAME


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs cells as a notebook does, and gives the value of the last."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))

    def run(*cells):
        for cell in ("import boardwidget as bw", *cells):
            (result := shell.run_cell(cell, store_history=True)).raise_error()
        return result.result

    yield run
    shell.cleanup()


def contents(path):
    """All that a reader could find in the page."""
    html = path.read_text(encoding="utf-8")
    data = json.loads(re.search(r'id="bw-page">(.*)</script>', html)[1])
    subjects = (zlib.decompress(b64decode(each["subject"])) for each in data["screens"])
    return html + "".join(each.decode("latin-1") for each in subjects)


FUNCTIONS = {
    "helpers and constants": "K = 3\ndef g(x): return x * K\ndef f(x): return g(x) + 1",
    "recursion": "def f(x): return x and x + f(x - 1)",
    "one of two lambdas": "g, f = (lambda x: x + 1), (lambda x: g(x) * 7)",
    "a lambda in a lambda": "f = (lambda k: lambda x: x * k)(6)",
    "defaults that have changed": "K = 2\ndef f(x, k=K, *, j=K + 1): return x * k + j\ndel K",
    "a shared counter": """
n = 0
def count():
    global n
    n += 1
def f(x):
    global n
    n = x
    count()
    return n""",
    "closures that call each other": """
def make(k):
    calls = 0
    def even(x):
        nonlocal calls
        calls += 1
        return k + calls if x == 0 else odd(x - 1)
    def odd(x): return -k if x == 0 else even(x - 1)
    return even
f = make(5)""",
    "decorators": """
import functools
def doubled(inner):
    @functools.wraps(inner)
    def outer(x): return 2 * inner(x)
    return outer
@doubled
@functools.cache
def f(x): return x and 1 + f(x - 1)""",
    "annotations from elsewhere": "import numpy as np\ndef f(x: np.int64) -> np.int64: return x",
    "a NumPy number": "import numpy as np\nK = np.float64(2.5)\ndef f(x): return x * K",
    "the standard library": """
import random
from math import floor
chance, draw = random.Random(1), random.random
def f(x):
    import statistics
    return floor(chance.random() * 1e9) + statistics.mean([x, draw() > 2])""",
    "a cell with magics": "%time pass\ndef f(x): return -x",
    "a variable called open": "open = [1, 2]\ndef f(x): return open[0] + x",
    "an object": """
import enum, typing
from dataclasses import dataclass, field
from typing import ClassVar
class Mood(enum.Enum):
    CALM = 1
class Pair(typing.NamedTuple):
    a: int
    b: int = 2
class Base:
    def __call__(self, x): return x + Bot.bonus
@dataclass(slots=True)
class Bot(Base):
    bonus: ClassVar[int] = 1
    pairs: list = field(default_factory=lambda: [Pair(Mood.CALM.value)])
    @property
    def total(self): return sum(self.pairs[0])
    def __call__(self, x): return Base.__call__(self, x) * self.total + self.later()
Bot.bonus = 10
Bot.later = lambda self: 100
f = Bot()""",
    "a class that its helper names": """
def helper(x): return x + Bot.K
class Bot:
    K = 4
    go = staticmethod(helper)
    def __init__(self): super().__init__()
f = Bot().go, Bot()
f = (lambda pair: lambda x: pair[0](x) + isinstance(pair[1], Bot))(f)""",
}


@pytest.mark.parametrize("cell", FUNCTIONS.values(), ids=FUNCTIONS)
def test_a_function_gives_the_same_answers_on_the_page(run, cell):
    function = run(cell, "f")
    copy = unpack(pack(function))
    assert copy is not function
    assert [copy(4), copy(6)] == [function(4), function(6)]


def test_a_module_of_the_authors_goes_only_in_part(run, tmp_path, monkeypatch):
    (tmp_path / "my_helpers.py").write_text("KEY = 'hunter2'\nK = 3\ndef g(x): return x * K\n")
    monkeypatch.syspath_prepend(tmp_path)
    packed = pack(run("import my_helpers\ndef f(x): return my_helpers.g(x)", "f"))
    monkeypatch.delitem(sys.modules, "my_helpers")
    (tmp_path / "my_helpers.py").unlink()
    assert unpack(packed)(2) == 6
    assert b"hunter2" not in zlib.decompress(b64decode(packed))


def test_a_board_keeps_the_rules_that_it_was_made_with(run):
    edited = OWN_GAME.replace("<= 1", "<= 2")
    state = run(OWN_GAME, "board = bw.Board(Crowded())", edited, "board.state")
    assert unpack(pack(state)).play("b2").legal_moves() == state.play("b2").legal_moves()
    assert "a1" in state.play("b2").legal_moves()


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("import numpy as np\ndef f(s): return np.argmax([1])", "f uses np, from numpy"),
        ("import numpy\nW = numpy.ones(3)\ndef f(s): return W[0]", "f uses W, from numpy"),
        ("from numpy import tanh\ndef f(s): return tanh(1)", "f uses tanh, from numpy"),
        ("def f(s):\n    import torch", "f imports torch"),
        ("def f(s): return open('book.txt').read()", "f opens a file"),
        ("import pathlib\nBOOK = pathlib.Path('a')\ndef f(s): return BOOK", "f uses BOOK, a file"),
        ("board = bw.Board()\ndef f(s): return board.state", "f uses board"),
        ("def f(s): return bw.Board(s)", "f uses bw.Board"),
        ("import threading\nL = threading.Lock()\ndef f(s): return L", "lock"),
        ("exec('def f(s): return 1')", "source cannot be found"),
    ],
)
def test_what_cannot_go_is_named(run, cell, cause):
    with pytest.raises(CannotTravel, match=cause):
        pack(run(cell, "f"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return missing(s)", r"NameError.*missing.*in f: return missing\(s\)"),
        ("return pathlib.Path({book!r}).read_text()", "opens the file .*book.txt"),
        ("threading.Thread(target=print).start()", "starts a thread"),
    ],
)
def test_a_bot_that_fails_only_when_it_plays_is_refused(run, tmp_path, body, cause):
    (book := tmp_path / "book.txt").write_text("b2")
    bot = run(f"import pathlib, threading\ndef f(s): {body.format(book=str(book))}", "f")
    with pytest.raises(ValueError, match=cause):
        bw.publish(bw.Board("tictactoe", players=("human", bot)), tmp_path / "site" / "a.html")
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_only_what_was_passed_is_published(run, tmp_path):
    widgets = run(
        "PASSWORD = 'hunter2'\ndef unrelated(): return 'unrelated text'",
        OWN_GAME,
        "def bot(state):\n    # a private remark\n    return state.legal_moves()[-1]",
        "def solution(tree): return [tree.play(move) for move in tree.legal_moves()] and 'secret'",
        "def sees(state, side): return 0",
        """[
            bw.Board(Crowded(), players=("human", bot)),
            bw.trace(solution, bw.GameTree([1, 2])),
            bw.AlphaBeta(2, sees).search(Crowded()),
            bw.analysis(Crowded(), live=False),
            bw.exercise("minimax", tree=[[1, 2], [3, 4]]),
            bw.learn("tictactoe"),
        ]""",
    )
    *_, exercise, lesson = (each._presenter if hasattr(each, "close") else None for each in widgets)
    assert exercise.answer({"id": "", "type": "write", "args": {"node": 0, "text": "7531"}})
    lesson.answer({"id": "", "type": "play", "args": {"revision": 0, "answer": "b2"}})
    assert lesson.progress.solved == 1 and "7531" in exercise.view()["typed"]

    bw.publish(widgets, path := tmp_path / "site" / "own.html")
    found = contents(path)
    assert "state.legal_moves()[-1]" in found and "def sees" in found
    private = ["hunter2", "unrelated", "private remark", "def solution", '"7531"', "ipython"]
    assert [each for each in (*private, str(tmp_path), sys.prefix) if each in found] == []
    assert '"earlier": null' in found
