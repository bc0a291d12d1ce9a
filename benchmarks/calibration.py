"""How well `win_chance` foretells fresh games of Hard against itself, which it never trained on."""

import argparse

import numpy as np

import boardwidget as bw
from boardwidget.games.oustwit.engine.results import calibrated
from boardwidget.search.score import rough_chance

from .duel import MOVE_LIMIT, opening, position


def forecasts(number, nodes):
    """Each unproven score of one game, beside the points of the side that gave it."""
    state, hard, made = (
        position(opening(number, 4)),
        bw.AI("hard", nodes=nodes, seed=number, traps=False),
        [],
    )
    while not state.outcome and len(made) < MOVE_LIMIT:
        made.append(hard.search(state))
        state = state.play(made[-1].move)
    return [
        (search.score, search.state.turn == state.outcome.winner if state.outcome else 0.5)
        for search in made[:40]  # so that a few endless games do not outweigh the rest
        if search.win_in is None
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=30_000)
    parser.add_argument("--first", type=int, default=0, help="the first opening's number")
    options = parser.parse_args()
    games = range(options.first, options.first + options.games)
    scores, results = np.array([row for game in games for row in forecasts(game, options.nodes)]).T
    as_chances = np.vectorize(rough_chance)

    chances = as_chances(scores)
    tenths, error = np.minimum(chances * 10, 9).astype(int), 0.0
    for tenth in np.unique(tenths):
        these = tenths == tenth
        said, scored = chances[these].mean(), results[these].mean()
        error += abs(said - scored) * these.mean()
        print(f"  said {said:4.0%}, scored {scored:4.0%}, in {these.sum()} positions")
    print(f"Mean calibration error: {100 * error:.1f} points")

    scale = np.linspace(-40, 40, 8001)
    raw = np.interp(scores / 10, calibrated(scale), scale)

    def likelihood(excess):
        said = as_chances(10 * calibrated(raw, excess))
        return (results * np.log(said) + (1 - results) * np.log1p(-said)).sum()

    print(f"Best fit: OVERCONFIDENCE = {max(np.arange(0, 4 / 3, 0.05), key=likelihood):.2f}")


if __name__ == "__main__":
    main()
