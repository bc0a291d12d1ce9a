"""Runs other people's code where it can hang, die or change its surroundings without harm.

The code to run is given as *steps*: a generator function, which is resumed one item at a time,
each under a time limit. This guards against accidents, not malice: the code keeps the user's
rights.
"""

from .errors import describe_error, is_library
from .inline import InlineSandbox
from .packing import pack
from .process import PROCESSES, Sandbox, cores
from .task import SET_UP_SECONDS, Files, Run, Stopped, Task, TimeLimit

AnySandbox = Sandbox | InlineSandbox

__all__ = [
    "PROCESSES",
    "SET_UP_SECONDS",
    "AnySandbox",
    "Files",
    "InlineSandbox",
    "Run",
    "Sandbox",
    "Stopped",
    "Task",
    "TimeLimit",
    "cores",
    "describe_error",
    "is_library",
    "pack",
]
