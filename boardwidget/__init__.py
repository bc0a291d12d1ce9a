"""Play, teach and see game AI in Jupyter."""

from .ai.mcts import MCTS
from .ai.minimax import AlphaBeta, Minimax
from .ai.search import Node, Search
from .ai.trace import note, trace
from .record import Match
from .rules import Event, Game, IllegalMove, Oustwit, Outcome, State, TicTacToe

__version__ = "1.0.0"

__all__ = [
    "MCTS",
    "AlphaBeta",
    "Event",
    "Game",
    "IllegalMove",
    "Match",
    "Minimax",
    "Node",
    "Oustwit",
    "Outcome",
    "Search",
    "State",
    "TicTacToe",
    "note",
    "trace",
]
