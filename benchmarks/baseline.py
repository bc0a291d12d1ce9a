"""The engine against oustwit_baseline.c, whose first lines give the protocol. It needs `cc`.

The match takes about ten minutes; `--games 0` only counts moves. Hard's traps were tuned against
this very program.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from numba import int64, types

import boardwidget as bw
from boardwidget.games.oustwit.engine.bitboard import BITS, SQUARES, has_line, has_won, play
from boardwidget.solver.compiled.compiler import kernel

from . import duel
from .duel import SIDES, opening, summary

SOURCE = Path(__file__).with_name("oustwit_baseline.c")


@kernel(types.UniTuple(int64, 2)(int64, int64, int64))
def perft(own, other, depth):
    """How many move sequences have this length, and how many of those end the game."""
    leaves = finished = 0
    if depth == 1:
        for square in range(SQUARES):  # no branches, so that it plays several moves at once
            mine, theirs = play(own, other, BITS[square])
            legal = (own | other) & BITS[square] == 0
            leaves += legal
            finished += legal & (has_won(mine) | has_line(theirs))
        return leaves, finished
    for square in range(SQUARES):
        mine, theirs = play(own, other, BITS[square])
        if not ((own | other) & BITS[square] or has_won(mine) or has_line(theirs)):
            below, ended = perft(theirs, mine, depth - 1)
            leaves, finished = leaves + below, finished + ended
    return leaves, finished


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

    def baseline(number, state, moves):
        return ask(f"go {milliseconds} {' '.join(moves)}")[0]

    for level, target in [("hard", "99%"), ("perfect", "100%")] if games else ():
        player = bw.AI(level, seconds=milliseconds / 1000)
        player.warm_up("oustwit")
        won = [n for n in range(games) if bw.openings()[opening(n // 2)].winner == SIDES[n % 2]]
        numbers = range(games) if level == "hard" else won
        points = {
            n: duel.play(lambda n, state, moves, ai=player: ai(state), baseline, n) for n in numbers
        }
        score = summary([points[number] for number in won])
        print(
            f"{player.name}, from openings that the table says it wins: {score} (target {target})"
        )
        if level == "hard":
            print(f"Hard, from all of them: {summary(list(points.values()))}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, help="another that speaks the same protocol")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--milliseconds", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = options.program.resolve() if options.program else Path(folder, "baseline")
        if not options.program:
            subprocess.run(["cc", "-O3", "-march=native", SOURCE, "-o", path], check=True)
        pipe = subprocess.PIPE
        with subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True) as program:
            compare(program, options.games, options.milliseconds)


if __name__ == "__main__":
    main()
