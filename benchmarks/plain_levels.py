"""The levels that use an engine, as they play without it, which is how a static page runs them.

python -m benchmarks.plain_levels [TIMES] plays that many times the usual games. A level is offered
only if it meets both of its targets. It runs in CPython with the engine hidden from one player. The
budgets are nodes, as on a page, apart from Hard's second, which is taken as half the nodes that
CPython searches in one. It takes about seven minutes.
"""

import sys
import time
from unittest.mock import patch

import boardwidget as bw
from boardwidget.rules import as_game
from boardwidget.solver.compiled.knowledge import CompiledKnowledge

from .duel import MOVE_LIMIT, summary

FIRST_SEED = 10_000  # the ladder was tuned on those below
HARD_NODES = {"oustwit": 60_000, "connect-four": 25_000}
# The game, the level, and the games against its namesake with the engine and the level below.
MATCHES = [
    ("oustwit", 5, 100, 100),
    ("oustwit", 6, 60, 120),
    ("oustwit", 7, 30, 20),
    ("oustwit", 8, 8, 0),
    ("oustwit", "hard", 6, 0),
    ("connect-four", "hard", 6, 0),
]


def plain(level, seed):
    def move(state):
        nodes = HARD_NODES[state.game.name] if level == "hard" else None
        with patch.object(CompiledKnowledge, "driver", return_value=None):
            return bw.AI(level, seed=seed, nodes=nodes)(state)

    return move


def points(game, player, opponent, side):
    state, seen = game.start(), set()
    # Seeded players that meet a position again would go round for ever.
    while not state.outcome and state not in seen and len(seen) < MOVE_LIMIT:
        seen.add(state)
        state = state.play((player if state.turn == side else opponent)(state))
    winner = state.outcome and state.outcome.winner
    return 0.5 if winner is None else float(winner == side)


def report(game, level, opponent, games, against):
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    scores = [
        points(game, plain(level, 2 * seed), opponent(2 * seed + 1), game.sides[seed % 2])
        for seed in seeds
    ]
    print(f"{game.title}, {level} without the engine, {against}: {summary(scores)}", flush=True)


def main(times="1"):
    for name, level, games, _ in MATCHES:
        namesake = lambda seed, level=level: bw.AI(level, seed=seed)  # noqa: E731
        against = "against itself with it (offered from 40%)"
        report(as_game(name), level, namesake, games * int(times), against)
    for name, level, _, games in MATCHES:
        if games:
            below = lambda seed, level=level: plain(level - 1, seed)  # noqa: E731
            against = f"over {level - 1} (offered from 60%)"
            report(as_game(name), level, below, games * int(times), against)
    print(f"That took {time.process_time():.0f} s of processor time.")


if __name__ == "__main__":
    main(*sys.argv[1:])
