"""What a class hands in: whose each file is, and how a student's code is loaded."""

from .layout import LAYOUTS
from .students import CODE, ClassFolder, Submission, distinct_names, read_class
from .unpacking import File

__all__ = ["CODE", "LAYOUTS", "ClassFolder", "File", "Submission", "distinct_names", "read_class"]
