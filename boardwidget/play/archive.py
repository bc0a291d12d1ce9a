"""A bound on the search trees that a long game keeps."""

from ..ai.search import Search

MAX_NODES = 200_000  # about 60 MB
MAX_SEARCHES = 1_000
_SHORTENED = "To save memory, this older search keeps only its first moves and their best lines."


def bounded(searches: dict[int, Search]) -> dict[int, Search]:
    """The newest searches whole, older ones down to their root moves, and the oldest gone."""
    kept: dict[int, Search] = {}
    room = MAX_NODES
    for ply in sorted(searches, reverse=True)[:MAX_SEARCHES]:
        search = searches[ply]
        whole = not kept or search.kept <= room or search.abridged
        kept[ply] = search if whole else search.shortened(_SHORTENED)
        room -= search.kept
    return dict(reversed(kept.items()))
