import importlib.util
import os
import pickle
import sys
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

import boardwidget as bw
from boardwidget.classroom.sandbox import Sandbox, pack, process
from boardwidget.classroom.sandbox.inline import InlineSandbox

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


def running(source):
    """Steps that run `source`, and yield its `answer`."""

    def steps():
        yield "begun"
        exec(compile(source, "theirs.py", "exec"), names := {})
        yield names.get("answer")

    return steps


@pytest.fixture(scope="module", params=["forked", "spawned, as on Windows"])
def sandbox(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "FORKS", request.param == "forked")
        with Sandbox(memory=300) as sandbox:
            yield sandbox


def run(sandbox, source, seconds=60, **options):
    return sandbox.run(pack(running(source), "It"), seconds, **options)


@pytest.mark.parametrize(
    ("source", "seconds", "failure", "where"),
    [
        ("raise KeyboardInterrupt", 60, "raised", "KeyboardInterrupt (line 1)"),
        ("import sys\nsys.exit(2)", 60, "raised", "SystemExit: 2 (line 2)"),
        ("input()", 60, "raised", "asked for input"),
        ("import os\nos._exit(1)", 60, "died", ""),
        ("import time\nheld = b'x' * 400 * 2**20\ntime.sleep(100)", 60, "memory", ""),
        ("def f():\n    while True: f\nf()", 0.2, "hung", "(in f, line 2)"),
        ("import time\ntime.sleep(100)", 0.1, "hung", "(line 2)"),
    ],
)
def test_every_ending_is_reported(sandbox, source, seconds, failure, where):
    done = run(sandbox, source, seconds)
    assert (done.items, done.failure) == (["begun"], failure)
    assert where in done.where


def test_memory_that_grows_over_many_quick_steps_is_noticed(sandbox):
    def steps():
        held = []
        for _ in range(600):
            yield held.append(b"x" * 2**20)

    assert sandbox.run(pack(steps, "It"), 60).failure == "memory"


def test_waiting_is_not_processor_time(sandbox):
    assert run(sandbox, "import time\ntime.sleep(0.6)", 0.5).failure is None


def test_nothing_passes_from_one_task_to_the_next(sandbox):
    files = {"data.txt": b"mine", "helpers.py": b"N = 1"}
    vandal = "import helpers, math, os\nopen('data.txt', 'w')\nos.chdir('..')\nmath.pi = 3"
    assert run(sandbox, vandal, files=files).failure is None
    reader = "import helpers, math\nanswer = helpers.N, open('data.txt').read(), math.pi > 3"
    assert run(sandbox, reader, files=files | {"helpers.py": b"N = 2"}).items[1] == (
        2,
        "mine",
        True,
    )


def test_a_file_with_an_impossible_name_costs_nothing_else():
    files = {"x" * 300: b"", "work": b"", "work/a/b.txt": b"", "data.txt": b"mine"}
    reader = running("import pathlib\nanswer = pathlib.Path('data.txt').read_text()")
    with InlineSandbox().start(reader, files) as task:
        assert [task.step(1), task.step(1)] == ["begun", "mine"]


def test_a_seed_gives_the_same_numbers_in_any_process_and_no_seed_does_not(sandbox):
    draw = "import random, numpy\nanswer = random.random(), numpy.random.rand()"
    with InlineSandbox().start(running(draw), seed=5) as task:
        assert [task.step(1), task.step(1)] == run(sandbox, draw, seed=5).items
    assert set(run(sandbox, draw).items[1]).isdisjoint(run(sandbox, draw).items[1])


@pytest.mark.parametrize("folder", [".", "class"], ids=["a classmate's", "the instructor's"])
def test_a_solution_cannot_be_imported_from_the_current_folder(tmp_path, monkeypatch, folder):
    (tmp_path / "good.py").touch()
    monkeypatch.chdir(tmp_path)
    sys.path.insert(0, "")
    with Sandbox(hidden=[tmp_path / folder]) as sandbox:
        assert "No module named 'good'" in run(sandbox, "import good", files={}).where
        assert run(sandbox, "import good").failure is None


def test_closing_kills_a_running_task_and_the_processes_that_it_started(tmp_path):
    source = f"""
import os, pathlib, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
pathlib.Path({str(tmp_path)!r}, f"{{os.getpid()}} {{child.pid}}").touch()
time.sleep(999)
"""
    with ThreadPoolExecutor() as threads, Sandbox() as sandbox:
        future = threads.submit(run, sandbox, source)
        while not (names := os.listdir(tmp_path)):  # noqa: PTH208
            time.sleep(0.02)
        started = [psutil.Process(int(pid)) for pid in names[0].split()]
    with pytest.raises(CancelledError):
        future.result()
    with suppress(psutil.NoSuchProcess):
        while any(each.is_running() and each.status() != "zombie" for each in started):
            time.sleep(0.02)
