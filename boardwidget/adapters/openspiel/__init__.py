"""Any game as an OpenSpiel game, and OpenSpiel's bots, policies and agents as players."""

from .. import needs

with needs("open_spiel"):
    from .game import load, spiel_state
    from .players import MCTSBot, player

__all__ = ["MCTSBot", "load", "player", "spiel_state"]
