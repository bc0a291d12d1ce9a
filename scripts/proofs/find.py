"""Find again, with nothing stored, the proof that Red wins Oustwit within 25 plies."""

import argparse
import sys
import time

from boardwidget.games.oustwit.engine.prover import Prover
from boardwidget.games.oustwit.proofs import search_with
from boardwidget.search.budget import Budget

from .common import FOLDER, START


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help=f"the shipped one is {FOLDER / 'oustwit.proof'}")
    parser.add_argument("--plies", type=int, default=25)
    options = parser.parse_args()

    prover, started = Prover(START, Budget()), time.process_time()
    proof = search_with(prover, START, options.plies)
    spent = f"{prover.nodes:,} nodes and {time.process_time() - started:.0f} s"
    if not proof:
        sys.exit(f"Red has no win within {options.plies} plies: that took {spent}.")
    print(f"{proof}, by {proof.move(START)}, with {len(proof.entries):,} positions, in {spent}")
    report = proof.check()
    print(report)
    if not report.passed:
        sys.exit(1)
    proof.save(options.output)


if __name__ == "__main__":
    main()
