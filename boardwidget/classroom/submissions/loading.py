"""What a file defines: a student's function, from a .py file or a notebook, or a game."""

import json
import os
import re
import runpy
import sys
import zlib
from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path
from signal import SIG_IGN, SIGINT, getsignal
from types import ModuleType
from typing import Any

from ...rules import Game
from ..sandbox import describe_error

# What a notebook leaves in the .py file that Jupyter or Colab exports it to.
_EXPORTED_NOTEBOOK = re.compile(rb"get_ipython\(|^# In\[|google\.colab|^[!%]%?[a-z]", re.M)


class LoadError(ValueError):
    """Why a file gave no function, as a sentence about "it"."""


def function_name(name: object) -> str:
    """The option `function`, checked."""
    if not (isinstance(name, str) and name.strip().isidentifier()):
        raise ValueError(f'function takes a name, such as "my_search" or "bot", not {name!r}.')
    return name.strip()


def load_function(file: str, name: str, skipped: list[str] | None = None) -> Callable[..., Any]:
    """Run a file afresh, in its own folder, and return its function `name`. Raises LoadError.

    The file can import those beside it. It is not `__main__`, so its own demonstration does not
    run. A notebook goes on past a statement that fails, and adds a sentence to `skipped`.
    """
    os.chdir((path := Path(file).resolve()).parent)
    module = ModuleType(f"submission_{zlib.crc32(os.fsencode(path)):08x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look for it there
    if str(path.parent) not in sys.path:
        sys.path.insert(1, str(path.parent))  # a sandbox puts the standard library first
    failures, written = list[str](), list[Path]()
    try:
        source, is_notebook = path.read_bytes(), path.suffix.lower() == ".ipynb"
        if is_notebook or _EXPORTED_NOTEBOOK.search(source):
            from .notebook import run_cells

            cells = _code_cells(source) if is_notebook else [decode_source(source)]
            failures, written = run_cells(cells, module, name)
        else:
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except LoadError:
        raise
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and getsignal(SIGINT) != SIG_IGN:
            raise  # the user pressed Ctrl-C, which a sandbox's process ignores
        raise LoadError(f"It could not be loaded: {describe_error(error)}.") from error
    if skipped is not None:
        skipped += failures
    function: Callable[..., Any] | None = vars(module).get(name)
    if callable(function):
        return function
    if written and written[-1].resolve() != path:
        return load_function(str(written[-1]), name)
    own = [
        key
        for key, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    others = [f"It defines {', '.join(own[:8])}."] if own else []
    raise LoadError(" ".join([f"It has no function named {name}.", *others, *failures[:1]]))


def _code_cells(notebook: bytes) -> list[str]:
    try:
        cells = json.loads(notebook)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError) as error:
        raise LoadError(f"It cannot be read as a notebook: {error}.") from None


def game_named(name: str) -> Game | str:
    """A game's name as it is, or the last game that a .py file defines."""
    if not name.lower().endswith(".py"):
        return name
    found = runpy.run_path(name, run_name=(module := f"game_in_{Path(name).stem}")).values()
    kinds = [each for each in found if isinstance(each, type) and each.__module__ == module]
    if not (games := [kind for kind in kinds if issubclass(kind, Game)]):
        raise ValueError(f"{name} defines no subclass of Game.")
    return games[-1]()
