"""Round-robin tournaments between programs."""

from .director import tournament
from .result import Tournament

__all__ = ["Tournament", "tournament"]
