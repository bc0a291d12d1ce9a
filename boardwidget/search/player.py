"""What it takes to be a player."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import Event

from ..rules import State
from .search import Search

Player = Callable[[State], str]


class Cancelled(Exception):
    """A search was stopped because nobody wants its answer any more."""


class Searcher(ABC):
    """A player that can show its work."""

    name: str

    @abstractmethod
    def search(
        self,
        state: State,
        *,
        stop: Event | None = None,
        report: Callable[[Search], None] | None = None,
    ) -> Search:
        """Choose a move, and return the search that chose it.

        Setting `stop` from another thread raises Cancelled. `report` gets the search so far.
        """

    def __call__(self, state: State) -> str:
        return self.search(state).move


def name_of(player: Player) -> str:
    """What a board or a record calls this player."""
    if isinstance(player, Searcher):
        return player.name
    name = getattr(player, "__name__", type(player).__name__)
    return "bot" if name == "<lambda>" else str(name)
