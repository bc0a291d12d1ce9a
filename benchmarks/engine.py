"""What Hard costs: time past its budget, memory, recording, and the time to solve."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

import boardwidget as bw
from boardwidget.games.oustwit.engine.driver import Engine
from boardwidget.games.oustwit.engine.results import as_search
from boardwidget.search.budget import Budget

from .duel import opening, position

STATES = [position(opening(number, plies=3)) for number in range(300)]
TACTICS = Path(__file__).parents[1] / "tests/cases/oustwit-tactics.jsonl"


def timed(function, *args, **options):
    started = time.perf_counter()
    return function(*args, **options), time.perf_counter() - started


def overshoot(label, states, seconds):
    hard = bw.AI("hard", seconds=seconds)
    late = [timed(hard, state)[1] - seconds for state in states]
    p99 = quantiles(late, n=100, method="inclusive")[-1]
    print(f"Past a {seconds} s budget, {label}, p99: {p99 * 1000:.1f} ms (target: 20 ms at most)")


def memory(label, game, nodes):
    """In a new process, by the system's own count."""
    script = f"""if True:
        import resource, boardwidget as bw
        peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        hard, game = bw.AI("hard", nodes={nodes}, seed=0), bw.{game!r}
        imported = peak()
        hard.warm_up(game)
        loaded = peak()
        hard.search(game.start())
        print(f"{{imported:.0f}} MB at first, {{loaded:.0f}} loaded, {{peak():.0f}} at the peak")
    """
    # By way of a shell, since a child that Python starts inherits its parent's peak.
    command = ["sh", "-c", '"$0" -c "$1"; true', sys.executable, script]
    print(f"Resident memory, {label}: {subprocess.check_output(command, text=True).strip()}")


def recording(nodes=3_000_000):
    """Every pass made into a tree and reported, against the bare passes of the same search."""

    def bare(state):
        engine = Engine(state, Budget(nodes=nodes))
        return list(engine.within_budget(engine.deepen(lines=1, traps=False)))

    def recorded(state):
        engine = Engine(state, Budget(nodes=nodes))
        passes = list(engine.within_budget(engine.deepen(lines=1, traps=False)))
        return [as_search(state, passes[: index + 1], None) for index in range(len(passes))]

    ratio = median(timed(recorded, state)[1] / timed(bare, state)[1] for state in STATES[:11])
    print(f"Recording: {ratio:.3f}x (target: 1.05x at most)")


def tactics():
    cases = [json.loads(line) for line in TACTICS.read_text().splitlines()]
    solved, slowest = 0, 0
    for case in cases:
        search, seconds = timed(bw.AI("hard", seconds=1).search, position(case["moves"]))
        solved += search.win_in == case["win_in_plies"] and search.move in case["fastest_wins"]
        slowest = max(slowest, seconds)
    print(
        f"Tactics: {solved} of {len(cases)}, the slowest in {slowest:.2f} s (target: all, in 1 s)"
    )


if __name__ == "__main__":
    print(
        f"Tic-tac-toe's first answer: {timed(bw.solve, 'tictactoe')[1]:.2f} s (target: under 1 s)"
    )
    bw.AI("hard").warm_up("oustwit")
    overshoot("compiled", STATES, 0.05)
    overshoot("plain", [bw.Oustwit(size=7).start()] * 300, 0.1)
    memory("compiled", bw.Oustwit(), 10_000_000)
    memory("plain", bw.Oustwit(size=7), 200_000)
    recording()
    tactics()
