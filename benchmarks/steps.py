"""Each compiled step against the Python rules: a million random moves, and more for its options."""

from tests.learning.lockstep import COMPILED, VARIANTS, compare

GAMES = 250

if __name__ == "__main__":
    for games, moves in ((COMPILED, 1_000_000), (VARIANTS, 100_000)):
        for game in games:
            endings = compare(game, GAMES, moves // GAMES, seed=2)
            print(f"{game!r}: all {moves:,} moves agree. Endings: {dict(endings)}", flush=True)
