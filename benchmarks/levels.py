"""Each numbered level against the one below it, from the start, with the sides swapped each game.

python -m benchmarks.levels [GAME [GAMES [FIRST_SEED]]]. They were tuned on seeds below 10,000.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import boardwidget as bw
from boardwidget.rules import as_game

from .duel import MOVE_LIMIT, summary


def points(game, level, seed):
    """What `level` scores in one game against the level below."""
    state, side, seen = game.start(), game.sides[seed % 2], set()
    lower, higher = bw.AI(level - 1, seed=2 * seed), bw.AI(level, seed=2 * seed + 1)
    # Seeded players that meet a position again would go round for ever.
    while not state.outcome and state not in seen and len(seen) < MOVE_LIMIT:
        seen.add(state)
        state = state.play((higher if state.turn == side else lower)(state))
    winner = state.outcome and state.outcome.winner
    return 0.5 if winner is None else float(winner == side)


def main(name="oustwit", games="200", first_seed="10000"):
    game, seeds = as_game(name), range(int(first_seed), int(first_seed) + int(games))
    target = " (target: 60 to 85%)" * (name == "oustwit")
    bw.AI(8).warm_up(game)
    with ProcessPoolExecutor() as pool:
        for level in range(2, 9):
            score = summary(list(pool.map(partial(points, game, level), seeds)))
            print(f"{game.title}, {level} over {level - 1}: {score}{target}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
