"""What a review needs to know of one game."""

from ..rules import Game


class Coaching:
    """The default, for any game. A game's `coaching.py` has `coaching(game)`, giving its own."""

    def __init__(self, game: Game) -> None:
        self.game = game
