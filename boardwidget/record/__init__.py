"""Matches, their notation and their file."""

from .match import MAX_PLIES, Match, as_match

__all__ = ["MAX_PLIES", "Match", "as_match"]
