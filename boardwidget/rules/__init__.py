"""The rules: immutable states behind one interface, and how a position looks."""

from .catalog import as_game, as_state
from .events import Event, describe
from .game import Game, IllegalMove, Outcome, State
from .oustwit import Oustwit
from .tictactoe import TicTacToe

__all__ = [
    "Event",
    "Game",
    "IllegalMove",
    "Oustwit",
    "Outcome",
    "State",
    "TicTacToe",
    "as_game",
    "as_state",
    "describe",
]
