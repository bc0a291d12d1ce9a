"""Each compiled step against the Python rules, over a million random moves under each option."""

from tests.learning.lockstep import COMPILED, compare

GAMES, STEPS = 250, 4000

if __name__ == "__main__":
    for game in COMPILED:
        endings = compare(game, GAMES, STEPS, seed=2)
        print(f"{game!r}: all {GAMES * STEPS:,} moves agree. Endings: {dict(endings)}", flush=True)
