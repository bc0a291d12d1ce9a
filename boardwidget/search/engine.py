"""The searches of the levels and the solvers."""

from .search import Search


class EngineSearch(Search):
    """A search in passes, each listed in `iterations`."""


class Lookup(Search):
    """Values that were read from a solved game or a proof, with no search."""
