"""The function that a student's file defines."""

import os
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from .errors import describe_error


class LoadError(ValueError):
    """Why a file gave no function, as a sentence about "it"."""


def new_module(path: Path) -> ModuleType:
    """An empty module for the code in `path`, which can import the files beside it.

    It is not `__main__`, so a script's own demonstration does not run.
    """
    module = ModuleType(f"submission_{zlib.crc32(os.fsencode(path)):08x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look for it there
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that a student's random.py hides nothing
    return module


def load_function(path: Path, name: str) -> Callable[..., Any]:
    """Run a .py file afresh, and return its function `name`. Raises LoadError.

    Call it from steps in a `Sandbox`, after their first item, so that the limits apply.
    """
    module = new_module(path)
    try:
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        raise LoadError(f"It could not be loaded: {describe_error(error)}.") from error
    return function_in(module, name)


def function_in(module: ModuleType, name: str) -> Callable[..., Any]:
    """The function `name` of a loaded file. Raises LoadError."""
    function: Callable[..., Any] | None = vars(module).get(name)
    if callable(function):
        return function
    own = [
        key
        for key, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    others = f" It defines {', '.join(own[:8])}." if own else ""
    raise LoadError(f"It has no function named {name}.{others}")
