"""Play, teach and see game AI in Jupyter."""

from .ai.levels import AI
from .ai.mcts import MCTS
from .ai.minimax import AlphaBeta, Minimax
from .ai.search import Node, Search
from .ai.solver import solve
from .ai.trace import note, trace
from .ai.views.compare import compare
from .online import OnlineError
from .record import Match
from .rules import Event, Game, IllegalMove, Oustwit, Outcome, State, TicTacToe
from .study.conformance import check_game
from .study.grader import check
from .study.lessons.step import Step
from .study.tournament import tournament
from .widgets import display as _display  # noqa: F401
from .widgets.board import Board
from .widgets.export import export
from .widgets.lesson import Lesson, learn, puzzles
from .widgets.online import host, join, matches, watch
from .widgets.review import review

__version__ = "1.0.0"

__all__ = [
    "AI",
    "MCTS",
    "AlphaBeta",
    "Board",
    "Event",
    "Game",
    "IllegalMove",
    "Lesson",
    "Match",
    "Minimax",
    "Node",
    "OnlineError",
    "Oustwit",
    "Outcome",
    "Search",
    "State",
    "Step",
    "TicTacToe",
    "check",
    "check_game",
    "compare",
    "export",
    "host",
    "join",
    "learn",
    "matches",
    "note",
    "puzzles",
    "review",
    "solve",
    "tournament",
    "trace",
    "watch",
]
