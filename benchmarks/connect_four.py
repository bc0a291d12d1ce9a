"""`solve` at Connect Four from ply 14 on, against bitbully with no opening book: scores and time.

It needs `pip install bitbully`. Half of the positions come from random moves, and half from weak
players. None has a win in one. Our time includes making a table and finding the best line for
each position. bitbully keeps one table throughout, and gives only the score.
"""

from argparse import ArgumentParser
from collections import Counter
from random import Random
from time import process_time

import bitbully

import boardwidget as bw
from boardwidget.examples import ConnectFour
from boardwidget.search.evaluate import winning_move

FIRST_SEED = 10_000  # the engine was tuned on lower seeds
PLIES = range(14, 34)
BANDS = [range(14, 15), range(15, 18), range(18, 22), range(22, 34), PLIES]


def position(plies, seed):
    """A match of so many plies."""
    chance, easy = Random(seed), bw.AI("easy", seed=seed)
    at_random = chance.choice([1, 0.3])
    while True:
        state, moves = ConnectFour().start(), []
        while len(moves) < plies and (
            quiet := [m for m in state.legal_moves() if not state.play(m).outcome]
        ):
            move = None if chance.random() < at_random else easy(state)
            moves.append(move if move in quiet else chance.choice(quiet))
            state = state.play(moves[-1])
        if len(moves) == plies and not winning_move(state):
            return state, moves


def score(solution, plies):
    """As bitbully counts: 1 for a win with one's last piece, 2 with the one before, and so on."""
    if solution.result == "draw":
        return 0
    return (44 - plies - solution.plies) // 2 * (1 if solution.result == "win" else -1)


def timed(function, argument):
    start = process_time()
    return function(argument), process_time() - start


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000)
    count, peer = parser.parse_args().positions, bitbully.BitBully(opening_book=None)
    bw.solve(position(30, 0)[0])
    ours, theirs, seen, agreed = Counter(), Counter(), Counter(), 0
    for index in range(count):
        plies = PLIES[index % len(PLIES)]
        state, moves = position(plies, FIRST_SEED + index)
        wanted, their_time = timed(peer.mtdf, bitbully.Board([ord(m[0]) - ord("a") for m in moves]))
        solution, our_time = timed(bw.solve, state)
        agreed += solution.is_exact and score(solution, plies) == wanted
        ours[plies] += our_time
        theirs[plies] += their_time
        seen[plies] += 1
    print(f"The same score in {agreed:,} of {count:,} positions (target: all)")
    for band in BANDS:
        mine, other, number = (sum(map(each.__getitem__, band)) for each in (ours, theirs, seen))
        print(
            f"Plies {band[0]} to {band[-1]}: {1000 * mine / number:.3f} ms a position against "
            f"{1000 * other / number:.3f}, {mine / other:.2f}x (target: 2x at most)"
        )


if __name__ == "__main__":
    main()
