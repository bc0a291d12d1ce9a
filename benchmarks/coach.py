"""The review on fresh games between beginners: whether its grades and sentences are true."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import boardwidget as bw
from tests.coach.review.claims import checked
from tests.coach.review.games import EXAMPLES, beginners_match, last_plies

FIRST_SEED = 60_000  # the thresholds were set on lower ones
ENDING = 8  # the plies that are reviewed in a game with no compiled search


def judge(game, seed):
    """The grades of one game, and its claims by kind. A short slip called good is a false one."""
    match = beginners_match(game, seed, ("easy", "easy"), 200 if game in EXAMPLES else 60)
    if game in EXAMPLES:
        match = last_plies(match, ENDING)
    claims = Counter()
    with closing(bw.review(match)) as review:
        for each in review.moves:
            try:
                claims += checked(each)
            except AssertionError as error:
                claims["FALSE"] += 1
                print(f"Game {seed}: {error}", flush=True)
        return Counter(each.grade for each in review.moves), claims


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    for game in ("oustwit", "tictactoe", *EXAMPLES):
        with ProcessPoolExecutor() as pool:
            found = list(pool.map(judge, [game] * games, range(FIRST_SEED, FIRST_SEED + games)))
        grades, claims = (sum(each, Counter()) for each in zip(*found, strict=True))
        shares = ", ".join(f"{name} {n / grades.total():.1%}" for name, n in grades.most_common())
        print(f"{game}, {grades.total():,} moves: {shares}")
        print(f"  {claims.total():,} claims, {claims['FALSE']} false: {dict(claims)}", flush=True)
