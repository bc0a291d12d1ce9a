"""The work of a table's background jobs. It reads a snapshot, and never the table."""

from collections.abc import Callable
from threading import Event

from ..search.player import Searcher
from ..search.search import Search
from ..solver.levels import AI, levels_for
from .snapshot import Snapshot


def choose_move(
    now: Snapshot, stop_event: Event, report: Callable[[Search], None]
) -> tuple[str, Search | None]:
    """The move of the program on turn, and its search if it has one to show."""
    state = now.match.state
    player = now.seats[state.turn].player
    assert player is not None
    if not isinstance(player, Searcher):
        return state.parse_move(player(state)), None
    search = player.search(state, stop=stop_event, report=report)
    return state.parse_move(search.move), search


def choose_hint(now: Snapshot, seed: int | None, stop_event: Event) -> str:
    """A hint: the strongest level's move, with no trap in it."""
    adviser = AI(levels_for(now.match.game)[-1], seed=seed, traps=False)
    return adviser.search(now.match.state, stop=stop_event).move
