"""How well the review's practical chances foretell games between the levels that they are for.

`--fit` prints the curve that suits the games best. The shipped ones were fitted to the games
numbered from 0, so the default games are fresh. `--reviewed` checks the chances of whole reviews,
which are slower to get, in place of the curve that they start from.
"""

import argparse
import json
from collections import defaultdict
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np

import boardwidget as bw
from boardwidget.coach.review.chances import features
from boardwidget.coach.review.lookahead import Lookahead
from boardwidget.solver.knowledge import knowledge_of
from tests.coach.review.games import beginners_match

FRESH = 1_000_000


def coaching(game):
    return knowledge_of(bw.Match.from_moves(game).game).coaching


def record(game, number):
    """For each position: its features, the mover's points, and whether the first side moves."""
    low, high = coaching(game).fitted_levels
    levels = [(low, high), (high, low), (low, low), (high, high)][number % 4]
    match = beginners_match(game, number, levels)
    look, winner, first = Lookahead(match.game), match.outcome.winner, match.game.sides[0]
    rows = [
        (
            *features(look, state),
            float(state.turn == winner) if winner else 0.5,
            state.turn == first,
        )
        for state in match.states[:-1]
    ]
    return {"number": number, "moves": match.moves, "rows": rows}


def records(game, numbers, journal):
    lines = journal.read_text().splitlines() if journal and journal.exists() else []
    known = {each["number"]: each for each in map(json.loads, lines)}
    for number in numbers:
        if number not in known:
            known[number] = record(game, number)
            if journal:
                with journal.open("a") as stream:
                    print(json.dumps(known[number]), file=stream)
        yield known[number]


def reviewed_chances(name, game):
    with closing(bw.review(bw.Match.from_moves(name, game["moves"], move_limit=100))) as review:
        return [each.before for each in review.moves]


def check(games, chances):
    """By the first side's chance, as the graph shows it. A game's positions share one result."""
    bands = defaultdict(lambda: defaultdict(list))
    for game in games:
        for said, (*_, points, first) in zip(chances(game), game["rows"], strict=True):
            said, points = (said, points) if first else (1 - said, 1 - points)
            bands[min(int(said * 10), 9)][game["number"]].append((said, points))
    for band, by_game in sorted(bands.items()):
        said, scored = np.concatenate(list(by_game.values())).T
        gap = scored.mean() - said.mean()
        residuals = [sum(points - p - gap for p, points in each) for each in by_game.values()]
        print(
            f"{10 * band:3}-{10 * band + 10:<3} said {said.mean():6.1%},"
            f" scored {scored.mean():6.1%}:"
            f" {100 * gap:+5.1f} ± {100 * np.linalg.norm(residuals) / len(said):.1f} points"
            f" (standard error), {len(said)} positions of {len(by_game)} games"
        )


def fit(rows):
    forced = defaultdict(list)
    for plies, _, points, _ in rows:
        if plies:
            forced["wins" if plies > 0 else "losses", (abs(plies) - 1) // 2].append(points)
    for (kind, step), points in sorted(forced.items()):
        print(f"{kind}[{step}] = {fmean(points):.3f}, from {len(points)} positions")
    scores, points = np.array([row[1:3] for row in rows if not row[0]]).T
    even = points.mean()

    def error(shape):
        return ((even + shape[0] * np.tanh(scores / shape[1]) - points) ** 2).sum()

    reach, scale = min(product(np.arange(0, 0.5, 0.01), range(5, 200, 5)), key=error)
    print(f"even = {even:.2f}, reach = {reach:.2f}, scale = {scale}, from {len(scores)} positions")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="oustwit")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--reviewed", action="store_true")
    parser.add_argument("--journal", type=Path, help="keeps the games, to resume or reuse a run")
    options = parser.parse_args()
    first = 0 if options.fit else FRESH
    games = list(records(options.game, range(first, first + options.games), options.journal))
    if options.fit:
        for title, sides in ("First side", {1}), ("Second side", {0}), ("Either", {0, 1}):
            print(f"{title} to move:")
            fit([row for game in games for row in game["rows"] if row[3] in sides])
    if options.reviewed:
        check(games, partial(reviewed_chances, options.game))
    else:
        known = coaching(options.game)
        curves = dict(zip((True, False), map(known.curve, known.game.sides), strict=True))
        check(games, lambda game: [curves[row[3]].chance(*row[:2]) for row in game["rows"]])


if __name__ == "__main__":
    main()
