"""Starting cold, starting warm, and doing without Numba: each in a process of its own."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

COLD = """
import boardwidget as bw, sys
assert "numba" not in sys.modules and "numpy" not in sys.modules
start = bw.Oustwit().start()
early = bw.AI(seconds=0.05).search(start)
assert "still compiling" in early.note and early.move in start.legal_moves()
"""
SEARCH = """
import boardwidget as bw
search = bw.AI(nodes=40_000, seed=1).search(bw.Oustwit().start())
from boardwidget.games.oustwit.engine.alphabeta import search as kernel
print(len(kernel.stats.cache_hits), search, search.line, repr(search.note))
"""
BROWSER = """
import sys, threading
sys.modules["numba"] = sys.modules["numpy"] = threading.Thread.start = None
import boardwidget as bw
state = bw.Match.from_moves("oustwit", "a1 f6 a3 f4 c1").states[-1]
for ai in bw.AI(seconds=0.05), bw.AI(nodes=500):
    ai.warm_up("oustwit")
    assert "Numba is not available" in ai.search(state).note
print(bw.solve(bw.Oustwit().position("c3 d3", "a6")), bw.solve("tictactoe").plies)
"""


def run(script, **environment):
    command = [sys.executable, "-W", "error", "-c", script]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_first_move_does_not_wait_and_the_next_process_loads_the_cache(tmp_path):
    cold = run(COLD + SEARCH, NUMBA_CACHE_DIR=str(tmp_path))
    warm = run(SEARCH, NUMBA_CACHE_DIR=str(tmp_path))
    assert (cold[0], warm[0]) == ("0", "1")
    assert cold[1:] == warm[1:]
    assert cold.endswith("''\n")


def test_a_processor_without_vector_extensions_finds_the_same(tmp_path):
    generic = run(SEARCH, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_CPU_NAME="generic")
    assert generic[1:] == run(SEARCH)[1:]


def test_everything_works_without_numba_or_threads():
    assert run(BROWSER) == "<Solution: win in 1 ply, by b3> 13\n"
