"""Runs other people's code where it can hang, die or change its surroundings without harm.

The code to run is given as *steps*: a generator function, which is resumed one item at a time,
each under a time limit. This guards against accidents, not malice: the code keeps the user's
rights.
"""

from .errors import describe_error
from .packing import pack
from .process import PROCESSES, Sandbox
from .task import Run, TimeLimit

__all__ = ["PROCESSES", "Run", "Sandbox", "TimeLimit", "describe_error", "pack"]
