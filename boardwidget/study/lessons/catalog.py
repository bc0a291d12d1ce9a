"""Which lesson teaches which game."""

from ...rules import Game, Oustwit, TicTacToe
from . import discover, oustwit, tictactoe
from .step import Step


def rules_of(game: Game) -> list[Step]:
    """The written lessons hold under the usual options only."""
    if game == TicTacToe():
        return tictactoe.steps()
    return oustwit.steps() if game == Oustwit() else discover.steps(game)
