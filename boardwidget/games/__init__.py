"""The games, each in a folder with all that is true of it alone.

A folder needs `rules.py`, and a line below. `solver/knowledge.py` lists what else it may hold.
Nothing in a folder is imported until that game is used.
"""

from ..rules.catalog import Entry

CATALOG = [
    Entry("oustwit", "Oustwit", showcase="c3 e5 b5 e2 a1 c5"),
    Entry(
        "tictactoe",
        "TicTacToe",
        showcase="b2 a1 c1 a3 a2",
        variants={"classic-tictactoe": {"mark_limit": None, "on_full": "draw"}},
    ),
    Entry("connect_four", "ConnectFour", showcase="d1 d2 e1 c1 e2 d3 c2", example=True),
    Entry("othello", "Othello", showcase="f5 d6 c3 d3 c4 f4", example=True),
    Entry("breakthrough", "Breakthrough", showcase="d2d3 e7e6 c2c3 f7f6", example=True),
]
DEFAULT_GAME = "tictactoe"  # for a board, an analysis or a room that is given no game
FEATURED_GAME = "oustwit"  # the one that the app opens with
SMALL_GAME = "classic-tictactoe"  # a search can reach its end, so the grader asks for perfect play
