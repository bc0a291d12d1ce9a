"""The engine against the C baseline. docs/engine.md gives the protocol that it must speak.

The match takes about ten minutes; `--games 0` only counts moves.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import boardwidget as bw
from boardwidget.ai.engine.perft import perft

from .duel import duel


def compare(program, games, milliseconds):
    def ask(request):
        print(request, file=program.stdin, flush=True)
        return program.stdout.readline().split()

    ours, theirs = [], []
    for _ in range(5):
        started = time.perf_counter()
        counts = perft(0, 0, 5)
        ours.append(time.perf_counter() - started)
        leaves, finished, seconds = ask("perft 5")
        theirs.append(float(seconds))
        assert counts == (int(leaves), int(finished))
    print(f"perft 5: {min(theirs) / min(ours):.2f}x the baseline's speed (target: 0.8x or more)")

    if games:
        hard = bw.AI("hard", seconds=milliseconds / 1000)
        hard.warm_up("oustwit")
        score = duel(
            lambda number, state, moves: hard(state),
            lambda number, state, moves: ask(f"go {milliseconds} {' '.join(moves)}")[0],
            games,
        )
        print(f"Hard against the baseline, {milliseconds} ms a move: {score} (target: 70% or more)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="its C source, or the compiled program")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--milliseconds", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = options.baseline.resolve()
        if path.suffix == ".c":
            source, path = path, Path(folder, "baseline")
            subprocess.run(["cc", "-O3", "-march=native", source, "-o", path], check=True)
        pipe = subprocess.PIPE
        with subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True) as program:
            compare(program, options.games, options.milliseconds)


if __name__ == "__main__":
    main()
