"""Hard against OpenSpiel's MCTS bot in Oustwit, at 100 ms a move each."""

import boardwidget as bw
from boardwidget.adapters.openspiel import MCTSBot

SECONDS = 0.1

if __name__ == "__main__":
    players = {"hard": bw.AI("hard", seconds=SECONDS), "OpenSpiel": MCTSBot(seconds=SECONDS)}
    result = bw.tournament("oustwit", players, games=100, seed=1, progress=False)
    print(result)
    print(f"Hard's score at equal time: {result.score('hard'):.1%} (reported; there is no target)")
