"""A kernel's cache follows what the kernel is made of, and nothing else."""

import subprocess
import sys

import pytest

from boardwidget.solver.compiled.sources import source_hash

FILES = {
    "constants": "import numpy as np\nSTEP = 1\nROW = np.zeros(5000)\n",
    "helper": "from .constants import ROW, STEP\ndef step(x): return x + STEP + ROW[2500]\n",
    "unused": "def other(): pass\n",
    "top": "from . import helper, unused\ndef run(x): return [helper.step(y) for y in x]\n",
}
CLOSURES = """
from numba import int64
from boardwidget.solver.compiled.compiler import inlined, kernel

@inlined
def double(x): return 2 * x

@inlined
def negate(x): return -x

def make(step):
    @kernel(int64(int64))
    def run(x): return step(x)
    return run

print([(each(7), len(each.stats.cache_hits)) for each in map(make, [double, negate])])
"""


@pytest.mark.parametrize(
    ("name", "line", "matters"),
    [
        ("helper", "# changed", True),
        ("constants", "STEP = 2", True),
        ("constants", "ROW[2500] = 1", True),
        ("constants", "UNREAD = 2", False),
        ("unused", "# changed", False),
    ],
)
def test_what_changes_the_key(name, line, matters, tmp_path, monkeypatch):
    hashes = []
    monkeypatch.syspath_prepend(tmp_path)
    for package, files in ("before", FILES), ("after", FILES | {name: FILES[name] + line}):
        (folder := tmp_path / f"{tmp_path.name}_{package}").mkdir()
        for each, text in files.items():
            (folder / f"{each}.py").write_text(text)
        hashes.append(source_hash(__import__(f"{folder.name}.top").top.run))
    assert (hashes[0] != hashes[1]) == matters


@pytest.mark.slow
def test_closures_are_cached_apart(tmp_path):
    (script := tmp_path / "closures.py").write_text(CLOSURES)
    cold, warm = (subprocess.check_output([sys.executable, script], text=True) for _ in range(2))
    assert (cold.strip(), warm.strip()) == ("[(14, 0), (-7, 0)]", "[(14, 1), (-7, 1)]")
