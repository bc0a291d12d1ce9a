"""Round-robin and Swiss tournaments between programs."""

from .result import Tournament
from .run import tournament

__all__ = ["Tournament", "tournament"]
