"""Proofs of who wins: found by any means, kept as data, and checked by the rules alone."""

from .finding import proof
from .strategy import Proof
from .table import openings

__all__ = ["Proof", "openings", "proof"]
