"""Players, and the checks that every search makes of a position."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import Event

from ..rules import Game, IllegalMove, State, as_state
from .gametree import GameTree
from .search import Search

Player = Callable[[State], str]
Report = Callable[[Search], None]
KEEP = 100_000  # the nodes that a search keeps unless told otherwise


class Cancelled(Exception):
    """A search was stopped because nobody wants its answer any more."""


class Searcher(ABC):
    """A player that returns the search behind its move."""

    name: str

    @abstractmethod
    def search(
        self, state: State, *, stop: Event | None = None, report: Report | None = None
    ) -> Search:
        """Choose a move, and return the search that chose it.

        Args:
            state: The position, or a `GameTree`, or a game or its name for its start.
            stop: Setting it from another thread raises Cancelled.
            report: Called with the search so far, a few times a second.
        """

    def __call__(self, state: State) -> str:
        return self.search(state).move

    def __repr__(self) -> str:
        return f"<{self.name}>"


def name_of(player: Player) -> str:
    """What a board or a record calls this player."""
    if isinstance(player, Searcher):
        return player.name
    name = getattr(player, "__name__", type(player).__name__)
    return "bot" if name == "<lambda>" else str(name)


def unfinished(source: State | Game | str, *, numeric: bool = False) -> State:
    """The position to search. Raises IllegalMove if its game is over.

    A `GameTree` has no wins or losses, so it is refused unless the search takes `numeric` endings.
    """
    state = as_state(source)
    if isinstance(state, GameTree) and not numeric:
        raise TypeError("A GameTree is searched by Minimax, AlphaBeta or Expectimax.")
    if state.outcome:
        raise IllegalMove(f"The game is over. {state.game.verdict(state.outcome)}")
    return state


def moves_of(state: State) -> tuple[str, ...]:
    """The legal moves of an unfinished position."""
    if moves := state.legal_moves():
        return moves
    raise ValueError(f"This position has no outcome, yet no legal move either:\n{state}")
