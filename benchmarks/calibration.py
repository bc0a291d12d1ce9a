"""How well `win_chance` foretells fresh games of Hard against itself, which it never trained on.

Few positions fall in the middle bands, so it takes thousands of games to measure those. Many games
run into the same few lines, so each position counts once, with its mean result.
"""

import argparse
from collections import defaultdict

import numpy as np

import boardwidget as bw
from boardwidget.games.oustwit.engine.results import RAW_LEADS, TRUE_LEADS
from boardwidget.search.score import rough_chance
from boardwidget.solver.proofs.strategy import key_of

from .duel import MOVE_LIMIT, opening, position


def forecasts(number, nodes):
    """The key and score of each unproven position of one game, and the mover's points."""
    state, searches = position(opening(number, 4)), {}
    for ply in range(MOVE_LIMIT):
        if state.outcome:
            break
        # A new seed for each move: with one seed, a position that recurs would recur for ever.
        hard = bw.AI("hard", nodes=nodes, seed=number * MOVE_LIMIT + ply, traps=False)
        searches.setdefault(state, search := hard.search(state))
        if search.win_in:
            winner = state.turn if search.win_in > 0 else state.game.opponent(state.turn)
            break
        state = state.play(search.move)
    else:
        winner = None
    winner = state.outcome.winner if state.outcome else winner
    return [
        (key_of(state)[0], search.score, float(state.turn == winner) if winner else 0.5)
        for state, search in searches.items()
        if search.win_in is None
    ]


def fit(raw, results):
    """The likeliest TRUE_LEADS, found one value at a time. They must rise, to keep moves' order."""

    def likelihood(values):
        said = 0.5 + 0.49 * np.tanh(np.interp(raw, RAW_LEADS, values) / 2)
        return (results * np.log(said) + (1 - results) * np.log1p(-said)).sum()

    values = list(TRUE_LEADS)
    for index in [each for each in range(1, len(values) - 1) if RAW_LEADS[each]] * 10:
        tries = np.arange(max(values[index - 1] + 0.2, -6), min(values[index + 1] - 0.15, 6), 0.05)
        values = max(
            ([*values[:index], x, *values[index + 1 :]] for x in (values[index], *tries)),
            key=likelihood,
        )
    return tuple(round(float(each), 2) for each in values)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--nodes", type=int, default=30_000)
    parser.add_argument("--first", type=int, default=0, help="the first opening's number")
    options = parser.parse_args()
    games = range(options.first, options.first + options.games)
    seen = defaultdict(list)
    for game in games:
        for key, *row in forecasts(game, options.nodes):
            seen[key].append(row)
    scores, results = np.array([np.mean(rows, axis=0) for rows in seen.values()]).T

    chances = np.vectorize(rough_chance)(scores)
    tenths, errors = np.minimum(chances * 10, 9).astype(int), []
    for tenth in np.unique(tenths):
        these = tenths == tenth
        said, scored = chances[these].mean(), results[these].mean()
        errors.append(abs(said - scored))
        print(f"  said {said:5.1%}, scored {scored:5.1%}, in {these.sum()} positions")
    print(f"The worst band is {100 * max(errors):.1f} points out (target: 5 or less)")

    raw = np.interp(scores / 10, TRUE_LEADS, RAW_LEADS)
    print(f"Best fit: TRUE_LEADS = {fit(raw, results)}")


if __name__ == "__main__":
    main()
