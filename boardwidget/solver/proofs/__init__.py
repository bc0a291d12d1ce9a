"""Proofs of who wins: found by any means, kept as data, and checked by the rules alone."""

from ...games.oustwit.openings import openings
from .finding import proof
from .strategy import Proof

__all__ = ["Proof", "openings", "proof"]
