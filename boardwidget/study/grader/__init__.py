"""Testing a student's minimax or alpha-beta, or a whole class's."""

from .exam import check
from .marking import grade
from .report import Report

__all__ = ["Report", "check", "grade"]
