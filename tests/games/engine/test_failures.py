"""Whatever keeps the engine from loading, all that uses it goes on, and it is said once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import boardwidget as bw

pytestmark = pytest.mark.slow
EVERYTHING = """
import boardwidget as bw
match = bw.Match.from_moves("oustwit", "b3 f3 e4 d5 d4 e3 e5 c4 d3 d5 c4 b2 b5 d2 a6 d5 d4 a1")
state = match.state
assert bw.AI("hard", nodes=300).search(state).win_in == bw.solve(state).plies == 1
assert state.play(bw.Board(match).hint()).outcome and bw.proof(state).check().passed
assert bw.review(bw.Match.from_moves(state, "f6"), nodes=300).moves[0].grade != "good"
"""
HITS = """
import boardwidget as bw
bw.AI("hard", nodes=300).search(bw.Oustwit().start())
from boardwidget.games.oustwit.engine.alphabeta import search
print(len(search.stats.cache_hits))
"""
FULL_DISK = """
import errno, numba.core.caching as caching
def full(*_): raise OSError(errno.ENOSPC, "No space left on device")
caching.IndexDataCacheFile._open_for_write = full
"""
NO_FOLDER = """
import numba.core.caching as caching
def read_only(*_): raise PermissionError("read-only")
caching._CacheLocator.ensure_cache_path = read_only
"""


def run(script, folder=None, **environment):
    command, environment = [sys.executable, "-c", script], os.environ | environment
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def test_a_numba_that_will_not_import(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs an older NumPy')")
    assert run(EVERYTHING, tmp_path).stderr.count("needs an older NumPy") == 1


def test_numba_with_its_compiler_off():
    assert run(EVERYTHING, NUMBA_DISABLE_JIT="1").stderr.count("NUMBA_DISABLE_JIT") == 1


@pytest.mark.parametrize("fault", [FULL_DISK, NO_FOLDER], ids=["full", "read-only"])
def test_a_cache_that_cannot_be_written(fault, tmp_path):
    done = run(fault + HITS, NUMBA_CACHE_DIR=str(tmp_path))
    assert done.stderr.count("cannot be cached") == 1


def test_the_cache_mends_itself_and_follows_every_source(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(Path(bw.__file__).parent, tmp_path / "boardwidget", ignore=ignore)

    def load():
        return run(HITS, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"))

    load()
    for index in tmp_path.rglob("*.nbi"):
        index.write_bytes(b"")
    assert load().stderr.count("cache was damaged") == 1
    assert load().stdout == "1\n"
    with (package / "games/oustwit/engine/bitboard.py").open("a") as helper:
        helper.write("# changed\n")
    assert load().stdout == "0\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_child_forked_while_it_loads_can_search():
    run("""if True:
        import os, signal, boardwidget as bw
        from boardwidget.search import budget
        from boardwidget.games.oustwit import engine
        assert not engine.load(budget.Budget(0.05))
        if not os.fork():
            signal.alarm(200)
            os._exit(bool(bw.AI("hard", nodes=300).search(bw.Oustwit().start()).note))
        assert os.wait()[1] == 0
    """)


def test_a_script_does_not_wait_for_the_first_compilation(tmp_path):
    script = "import boardwidget as bw; bw.AI(seconds=0.5).search(bw.Oustwit().start())"
    run(script, NUMBA_CACHE_DIR=str(tmp_path))
    assert not list(tmp_path.rglob("alphabeta.search*.nbi"))
