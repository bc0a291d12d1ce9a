"""Testing a student's minimax or alpha-beta."""

from .exam import check
from .report import Report

__all__ = ["Report", "check"]
