"""The review on fresh games between beginners: its grades, and the truth of every sentence."""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import boardwidget as bw
from tests.strategies import endless
from tests.study.review.claims import checked

FIRST_SEED = 50_000  # the thresholds were set on lower ones


def judge(game, seed):
    """`checked` raises if a claim is false, or if a short slip is called good."""
    match = bw.Match.from_moves(game, move_limit=60)
    while not match.outcome:
        match = match.play(bw.AI("easy", seed=100 * seed + len(match.moves))(match.state))
    with closing(bw.review(match)) as review:
        return Counter(each.grade for each in review.moves), sum(
            map(checked, review.moves), Counter()
        )


def seconds_a_ply(plies):
    started = time.perf_counter()
    with closing(bw.review(bw.Match.from_moves("oustwit", endless(plies)))) as review:
        return (review.moves and time.perf_counter() - started) / plies


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    for game in ("oustwit", "tictactoe"):
        with ProcessPoolExecutor() as pool:
            found = list(pool.map(judge, [game] * games, range(FIRST_SEED, FIRST_SEED + games)))
        grades, claims = (sum(each, Counter()) for each in zip(*found, strict=True))
        shares = ", ".join(f"{name} {n / grades.total():.1%}" for name, n in grades.most_common())
        print(f"{game}, {grades.total():,} moves: {shares}")
        print(f"  {claims.total():,} claims, all true: {dict(claims)}", flush=True)
    bw.AI("hard").warm_up("oustwit")
    print(f"A ply of 2,000 against one of 200: {seconds_a_ply(2000) / seconds_a_ply(200):.2f}×")
