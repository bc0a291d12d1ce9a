"""Online play. A room is an append-only log, and one referee decides what joins it."""

from .errors import OnlineError

__all__ = ["OnlineError"]
