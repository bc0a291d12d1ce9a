"""Show that no first move wins Oustwit within 23 plies, and store a line of best play.

With the shipped proof, and `parity` to rule out 24, that makes 25 the game's exact value.
"""

import argparse
import sys
import time

from boardwidget.games.oustwit.engine.prover import Prover
from boardwidget.games.oustwit.openings import after
from boardwidget.games.oustwit.proofs import shipped
from boardwidget.search.budget import Budget

from .common import START, Journal, distinct, update_table

SLOTS = 1 << 26  # 2 GB


def best_line(prover):
    """The shipped proof against defences that no other play would beat any sooner."""
    state, line = START, []
    for left in range(shipped().plies, 0, -1):
        line.append(shipped().move(state) if left % 2 else prover.best_move(state, left))
        state = state.play(line[-1])
    return " ".join(line)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("journal", help="a file for the results so far")
    parser.add_argument("--plies", type=int, default=23)
    options = parser.parse_args()
    journal, plies = Journal(options.journal), options.plies

    prover = Prover(START, Budget(), max_slots=SLOTS)
    for move in distinct([""]):
        if not journal.find(move=move, plies=plies):
            nodes, started = prover.nodes, time.process_time()
            wins = prover.ends_within(after(move), plies - 1)
            seconds = round(time.process_time() - started)
            journal.add(move=move, plies=plies, wins=wins, nodes=prover.nodes - nodes, cpu=seconds)
    if winning := journal.find(plies=plies, wins=True):
        sys.exit(f"{winning[0]['move']} wins within {plies} plies.")
    print(f"No first move wins within {plies} plies.", flush=True)
    if plies == shipped().plies - 2:
        update_table(best_line=best_line(prover))


if __name__ == "__main__":
    main()
