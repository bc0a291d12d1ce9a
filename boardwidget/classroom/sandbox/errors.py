"""Errors in other people's code, described for its author."""

import sysconfig
import traceback
from pathlib import Path

_LIBRARIES = Path(__file__).parents[2], Path(sysconfig.get_path("stdlib"))


def describe_error(error: BaseException) -> str:
    """An error, and the line of the user's code that it came from."""
    if isinstance(error, SyntaxError):
        line = f" (line {error.lineno})" if error.lineno else ""
        return f"{type(error).__name__}: {error.msg}{line}"
    message = "".join(traceback.format_exception_only(error)).strip()[:500]
    return f"{message} {locate(traceback.extract_tb(error.__traceback__))}".strip()


def locate(stack: traceback.StackSummary) -> str:
    """The innermost line of the user's code. A cell's file name changes, so it is left out."""
    for file, line, function, _ in reversed(stack):
        if not is_library(file):
            return f"(line {line})" if function == "<module>" else f"(in {function}, line {line})"
    return ""


def is_library(file: str) -> bool:
    """Whether the code in `file` is installed, as opposed to written by the user."""
    marks = "<frozen", "site-packages", "dist-packages"
    return any(map(Path(file).is_relative_to, _LIBRARIES)) or any(mark in file for mark in marks)
