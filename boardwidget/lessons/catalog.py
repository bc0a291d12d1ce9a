"""Which lesson teaches which game."""

from ..games.oustwit import lesson as oustwit
from ..games.oustwit.rules import Oustwit
from ..games.tictactoe import lesson as tictactoe
from ..games.tictactoe.rules import TicTacToe
from ..rules import Game
from . import discover
from .step import Step


def rules_of(game: Game) -> list[Step]:
    """The written lessons hold under the usual options only."""
    if game == TicTacToe():
        return tictactoe.steps()
    return oustwit.steps() if game == Oustwit() else discover.steps(game)
