"""Each level against the one below it, in Oustwit. For brevity, Hard has 1% of its usual time."""

from itertools import pairwise

import boardwidget as bw
from boardwidget.solver.levels import as_player

from .duel import duel


def seeded(level):
    if level == "hard":
        return lambda number, state, moves: bw.AI(level, nodes=40_000, seed=number)(state)
    return lambda number, state, moves: as_player(level, seed=number)(state)


if __name__ == "__main__":
    for lower, higher in pairwise(["random", "easy", "medium", "hard"]):
        score = duel(seeded(higher), seeded(lower), games=200)
        print(f"{higher} over {lower}: {score} (target: 80% or more)", flush=True)
