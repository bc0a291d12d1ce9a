"""A game as a tree of variations, and the value of every move in it."""

from .model import Analysis
from .values import Evaluation, Line

__all__ = ["Analysis", "Evaluation", "Line"]
