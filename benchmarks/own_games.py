"""Hard at Connect Four and Othello, against other searches with the same time for a move.

Each random opening is played from both sides.
`AlphaBeta` has the game's own evaluation, as Hard has at Othello.
OpenSpiel's MCTS plays its own compiled game, not our rules.
"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from random import Random

import pyspiel

import boardwidget as bw
from boardwidget.examples import ConnectFour, Othello

from .duel import summary

OPENING_PLIES, FIRST_SEED = 4, 10_000  # the search was tuned on lower seeds


def alphabeta(state, moves, seconds, seed):
    return bw.AlphaBeta(seconds=seconds)(state)


def column(move):
    return ord(move[0]) - ord("a")


def square(move):
    return 64 if move == "pass" else (int(move[1]) - 1) * 8 + column(move)


def mcts(state, moves, seconds, seed):
    """One random rollout a leaf, UCT with c = 2, and its solver."""
    name, action = ("othello", square) if state.game == Othello() else ("connect_four", column)
    game = pyspiel.load_game(name)
    theirs = game.new_initial_state()
    for move in moves:
        theirs.apply_action(action(move))
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(
        game, rollouts, 2, 10**9, 1000, True, seed, False, max_wall_clock_time=seconds
    )
    return {action(move): move for move in state.legal_moves()}[bot.step(theirs)]


def points(game, rival, seconds, seed):
    chance, side, match = Random(seed // 2), game.sides[seed % 2], bw.Match.from_moves(game)
    while not match.outcome:
        if len(match.moves) < OPENING_PLIES:
            move = chance.choice(match.state.legal_moves())
        elif match.state.turn == side:
            move = bw.AI("hard", seconds=seconds, seed=seed)(match.state)
        else:
            move = rival(match.state, match.moves, seconds, seed)
        match = match.play(move)
    return {side: 1, None: 0.5}.get(match.outcome.winner, 0)


GAMES = {game.name: game for game in (ConnectFour(), Othello())}
RIVALS = {"alphabeta": (alphabeta, "75% or more"), "mcts": (mcts, "over 50%")}
OWN_TARGETS = {("connect-four", "alphabeta"): "85% or more"}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.05)
    parser.add_argument("--game", choices=GAMES, nargs="+", default=GAMES)
    parser.add_argument("--rival", choices=RIVALS, nargs="+", default=RIVALS)
    options = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + options.games)
    for game in options.game:
        bw.AI().warm_up(game)
    with ProcessPoolExecutor() as pool:
        for game, name in product(options.game, options.rival):
            rival, target = RIVALS[name]
            target = OWN_TARGETS.get((game, name), target)
            results = pool.map(partial(points, GAMES[game], rival, options.seconds), seeds)
            print(
                f"{game}, Hard over {name}: {summary(list(results))} (target: {target})", flush=True
            )


if __name__ == "__main__":
    main()
