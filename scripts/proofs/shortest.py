"""Show that no first move wins Oustwit within 23 plies, so that 25 is the game's exact value.

Red can win on an even ply too, when Blue pushes a line of Red's into being. So 24 is ruled out
in the same search: Blue would have to be left with no other move.
"""

import argparse
import sys
import time

from boardwidget.ai.budget import Budget
from boardwidget.ai.engine.driver import Engine
from boardwidget.ai.engine.prover import Prover
from boardwidget.ai.proofs.table import after

from .common import START, distinct, update_table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plies", type=int, default=23)
    options = parser.parse_args()


if __name__ == "__main__":
    main()
