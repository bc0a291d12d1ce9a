"""Play, teach and see game AI in Jupyter."""

from .record import Match
from .rules import Event, Game, IllegalMove, Oustwit, Outcome, State, TicTacToe

__version__ = "1.0.0"

__all__ = [
    "Event",
    "Game",
    "IllegalMove",
    "Match",
    "Oustwit",
    "Outcome",
    "State",
    "TicTacToe",
]
