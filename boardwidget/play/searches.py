"""The search trees that a game keeps, by the number of moves before each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..search.search import Search

MAX_NODES = 200_000  # about 60 MB
MAX_SEARCHES = 1_000
_SHORTENED = "To save memory, this older search keeps only its first moves and their best lines."


class OfferedMove(NamedTuple):
    """A program's move, which the authority has yet to accept."""

    ply: int
    move: str
    search: Search


def searches_after(
    searches: Mapping[int, Search], moves: Sequence[str], offered: OfferedMove | None
) -> Mapping[int, Search]:
    """Without the searches of moves that were undone, and with that of one which now stands."""
    if offered and offered.move in moves[offered.ply : offered.ply + 1]:
        return _within_limits({**searches, offered.ply: offered.search})
    return {ply: search for ply, search in searches.items() if ply < len(moves)}


def _within_limits(searches: dict[int, Search]) -> dict[int, Search]:
    """The newest searches whole, older ones down to their root moves, and the oldest gone."""
    kept: dict[int, Search] = {}
    room = MAX_NODES
    for ply in sorted(searches, reverse=True)[:MAX_SEARCHES]:
        search = searches[ply]
        whole = not kept or search.kept <= room or search.abridged
        kept[ply] = search if whole else search.shortened(_SHORTENED)
        room -= search.kept
    return dict(reversed(kept.items()))
