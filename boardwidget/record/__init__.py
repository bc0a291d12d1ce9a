"""Matches, their notation and their file."""

from .match import Match, as_match
from .notation import MAX_PLIES

__all__ = ["MAX_PLIES", "Match", "as_match"]
