"""The analysis board."""

from .widget import AnalysisBoard, analysis

__all__ = ["AnalysisBoard", "analysis"]
