"""Each level against the one below it, in Oustwit. Seeded, so Hard has a node budget."""

from itertools import pairwise

from boardwidget.ai.levels import as_player

from .duel import duel


def seeded(level):
    return lambda number, state, moves: as_player(level, seed=number)(state)


if __name__ == "__main__":
    for lower, higher in pairwise(["random", "easy", "medium", "hard"]):
        score = duel(seeded(higher), seeded(lower), games=200)
        print(f"{higher} over {lower}: {score} (target: 80% or more)", flush=True)
