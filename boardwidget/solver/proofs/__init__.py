"""Proofs of who wins: found by any means, kept as data, and checked by the rules alone."""

from .finding import proof
from .strategy import Proof

__all__ = ["Proof", "proof"]
