"""Finding, storing and checking proofs. It needs two idle cores, and takes a few minutes."""

import subprocess
import sys
import time
from importlib.resources import files
from itertools import count

import boardwidget as bw

POSITIONS = 60
FROM_NOTHING = """
import resource, time
import boardwidget as bw
from boardwidget.search.budget import Budget
from boardwidget.games.oustwit.engine.prover import Prover
from boardwidget.games.oustwit.proofs import search_with
prover, started = Prover(start := bw.Oustwit().start(), Budget()), time.perf_counter()
proof = search_with(prover, start)
seconds, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(f"{proof}: {prover.nodes:,} nodes, {seconds:.1f} s, {peak / 1000:.0f} MB resident")
"""
FIRST_MOVE = """
import sys, time
sys.modules["numba"] = None
started = time.perf_counter()
import boardwidget as bw
bw.proof("oustwit").move(bw.Oustwit().start())
print(f"{time.perf_counter() - started:.2f} s")
"""


def fresh(script):
    return subprocess.check_output([sys.executable, "-c", script], text=True).strip()


def beginners_positions():
    """Two to five plies into games of levels 1 to 3. No search was tuned on these seeds."""
    found = {}
    for seed in count(50_000):
        match, player = bw.Match.from_moves("oustwit"), bw.AI(1 + seed % 3, seed=seed)
        while len(match.moves) < 2 + seed % 4:
            match = match.play(player(match.state))
        found[match.state] = None
        if len(found) == POSITIONS:
            break
    return list(found)


if __name__ == "__main__":
    print(f"From nothing: {fresh(FROM_NOTHING)} (target: 25 million nodes, 1 GB)")
    size = len((files("boardwidget.games.oustwit") / "oustwit.proof").read_bytes())
    print(f"The shipped proof: {size / 1000:.0f} KB (target 500 KB)")
    print(f"Its first move, with the import and no Numba: {fresh(FIRST_MOVE)} (target 0.2 s)")
    started = time.perf_counter()
    report = bw.proof("oustwit").check()
    seconds = time.perf_counter() - started
    print(f"{report} {report.positions:,} positions in {seconds:.0f} s (target 120 s)")
    bw.AI("perfect").warm_up("oustwit")
    proofs = [bw.proof(state, seconds=10, progress=False) for state in beginners_positions()]
    proved = sum(each is not None for each in proofs)
    print(f"Beginners' positions proved in 10 s: {proved} of {POSITIONS} (target 90%)")
