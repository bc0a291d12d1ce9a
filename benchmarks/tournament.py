"""A tournament on two workers against one, start-up included. It needs two idle cores.

A virtual machine's cores may slow each other down, so two bare processes are timed too.
"""

from concurrent.futures import ProcessPoolExecutor
from time import perf_counter

import boardwidget as bw

PLAYERS = {"one": "medium", "other": "medium"}
GAMES = 100  # enough that one long game at the end, beside an idle worker, does not decide it


def timed(workers):
    started = perf_counter()
    result = bw.tournament("oustwit", PLAYERS, games=GAMES, seed=1, workers=workers, progress=False)
    return perf_counter() - started, result.matches


def search(seed):
    return bw.AI("medium", seed=seed)(bw.Match.from_moves("oustwit", "c3 d4 f1").state)


def timed_bare(workers):
    started = perf_counter()
    with ProcessPoolExecutor(workers) as pool:
        list(pool.map(search, range(800)))
    return perf_counter() - started


if __name__ == "__main__":
    (one, matches), (two, again) = timed(1), timed(2)
    assert matches == again, "The two runs played different games."
    print(f"one worker {one:.1f} s, two workers {two:.1f} s")
    print(f"two against one: {one / two:.2f}x (target: 1.7x or more)")
    print(f"two bare processes against one: {timed_bare(1) / timed_bare(2):.2f}x")
