"""The positions from which a batch of games starts."""

from collections.abc import Sequence

import numpy as np

from ..rules import Game, State
from ..rules.steps import Positions, Steps
from ..search.player import unfinished
from ..solver.knowledge import knowledge_of

Source = Game | State | str | Sequence[State]
MOST_GAMES = 1_000_000


def starts(source: Source, games: int) -> tuple[Steps, Positions]:
    """The game's steps, and a position for each game. Those of a list are taken in rotation."""
    listed = source if isinstance(source, Sequence) and not isinstance(source, str) else [source]
    states = [unfinished(each) for each in listed]
    if not 0 < len(states) <= games:
        raise ValueError(
            f"Give 1 to {games:,} positions, at most one for each game, not {len(states):,}."
        )
    game = states[0].game
    if other := next((each.game for each in states if each.game != game), None):
        raise ValueError(f"The positions must be of one game, not of {game!r} and {other!r}.")
    steps = knowledge_of(game).steps
    return steps, steps.pack(states)[np.arange(games) % len(states)]
