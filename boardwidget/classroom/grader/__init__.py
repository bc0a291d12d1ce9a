"""Testing a student's search. exam.py lists the assignments."""

from .exam import check
from .report import Report

__all__ = ["Report", "check"]
