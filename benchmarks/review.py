"""The time to review 40 plies of Oustwit, in a process that has yet to load the engine."""

import subprocess
import sys
from contextlib import closing
from itertools import count
from time import perf_counter, sleep

import boardwidget as bw
from boardwidget import review as start_review  # its import is no part of the time

PLIES = 40


def long_game():
    """Easy needs no engine, and one of its games with itself soon lasts long enough."""
    seeds = count()
    while True:
        match, easy = bw.Match.from_moves("oustwit"), bw.AI("easy", seed=next(seeds))
        while not match.outcome and len(match.moves) < PLIES:
            match = match.play(easy(match.state))
        if len(match.moves) == PLIES:
            return match


def quiet_game():
    """A proof ends a search early, so the slowest game to review is one with none in it."""
    match, hard = bw.Match.from_moves("oustwit"), bw.AI("hard", nodes=100_000, seed=1, lines=8)
    while len(match.moves) < PLIES and not match.outcome:
        moves = [each for each in hard.search(match.state).root.children if each.bound == "exact"]
        match = match.play(min(moves, key=lambda each: abs(each.score)).move)
    return match


def report(title, match):
    started = perf_counter()
    review = start_review(match)
    while not any(review._view["grades"]):
        sleep(0.005)
    first = perf_counter() - started
    unproven = sum(move.proved[0] is None for move in review.moves)
    whole = perf_counter() - started
    review.close()
    print(f"{title}: {len(match.moves)} plies, {unproven} of them in unproven positions")
    print(f"  first grade: {first:.2f} s (target: 1 s)")
    print(f"  whole review: {whole:.1f} s (target: 10 s)")


def seconds_a_ply(plies):
    """In tic-tac-toe, where no search hides the cost of the review's own bookkeeping."""
    lap = ["a1", "a2", "a3", "b3", "c3", "c2", "c1", "b1"]
    match, started = bw.Match.from_moves("tictactoe", lap * (plies // 8)), perf_counter()
    with closing(bw.review(match)) as review:
        return len(review.moves) and (perf_counter() - started) / plies


if __name__ == "__main__":
    compile_first = "import boardwidget as bw; bw.AI().warm_up('oustwit')"
    subprocess.run([sys.executable, "-c", compile_first], check=True)  # it fills Numba's cache
    report("Easy against Easy, with the engine still to load", long_game())
    report("A level game, with the engine loaded", quiet_game())
    seconds_a_ply(8)
    print(f"A ply of 2,000 against one of 200: {seconds_a_ply(2000) / seconds_a_ply(200):.2f}×")
