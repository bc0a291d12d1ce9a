"""A bound on the search trees that a long game keeps."""

from dataclasses import replace

from ..ai.search import Search

MAX_NODES = 200_000  # about 60 MB
MAX_SEARCHES = 1_000
_SHORTENED = "To save memory, only the first moves of this older search are kept."


def bounded(searches: dict[int, Search]) -> dict[int, Search]:
    """The newest searches whole, older ones down to their root moves, and the oldest gone."""
    kept: dict[int, Search] = {}
    room = MAX_NODES
    for ply in sorted(searches, reverse=True)[:MAX_SEARCHES]:
        search = searches[ply]
        whole = not kept or search.kept <= room or search.coverage == _SHORTENED
        kept[ply] = search if whole else _shortened(search)
        room -= search.kept
    return dict(reversed(kept.items()))


def _shortened(search: Search) -> Search:
    children = [
        replace(child, children=(), best=None, cut=child.cut or bool(child.children))
        for child in search.root.children
    ]
    root = replace(search.root, children=children, best=None)
    return replace(search, root=root, coverage=_SHORTENED)
