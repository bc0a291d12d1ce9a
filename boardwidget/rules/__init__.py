"""The rules: immutable states behind one interface."""

from .catalog import as_game, as_state
from .events import Event, describe
from .game import Game, IllegalMove, Outcome, State, caption, drawable, has_evaluation, looks_of

__all__ = [
    "Event",
    "Game",
    "IllegalMove",
    "Outcome",
    "State",
    "as_game",
    "as_state",
    "caption",
    "describe",
    "drawable",
    "has_evaluation",
    "looks_of",
]
