"""Makes again what packing.py took apart. An author's code comes as source, not as bytecode."""

import __future__

import linecache
import pickle
import sys
import zlib
from abc import update_abstractmethods
from base64 import b64decode
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

FILE = "<published code {}>"
_numbers = count(1)


def unpack(text: str) -> Any:
    """The page's own data, which is as trusted as its scripts."""
    return pickle.loads(zlib.decompress(b64decode(text)))


def new_module() -> ModuleType:
    """Stands for a notebook, or for a module of the author's."""
    module = ModuleType(f"published_{next(_numbers)}")
    sys.modules[module.__name__] = module
    return module


def same(module: ModuleType) -> ModuleType:
    return module


def new_function(module: ModuleType, source: str, name: str) -> FunctionType:
    """`source` nests the function in another, whose parameters are its free variables."""
    (outer,) = _inner(_compiled(source))
    (code,) = _inner(outer)
    return FunctionType(code, vars(module), name, None, tuple(CellType() for _ in code.co_freevars))


def fill_function(function: FunctionType, state: tuple[dict[str, Any], ...]) -> None:
    names, cells, attributes = state
    function.__globals__.update(names)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        if name in cells:
            cell.cell_contents = cells[name]
    for name, value in attributes.items():
        setattr(function, name, value)


def new_class(
    made: list[type], module: ModuleType, source: str, name: str, names: dict[str, Any]
) -> type:
    """Pickle calls this twice for a class that its own `names` lead back to, with one `made`."""
    if not made:
        vars(module).update(names)
        exec(_compiled(source), vars(module))
        made.append(getattr(module, name))
    return made[0]


def fill_class(kind: type, state: tuple[dict[str, Any], ...]) -> None:
    names, attributes = state
    vars(sys.modules[kind.__module__]).update(names)
    for name, value in attributes.items():
        setattr(kind, name, value)
    update_abstractmethods(kind)


def cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)


def _compiled(source: str) -> CodeType:
    file = FILE.format(next(_numbers))
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    code: CodeType = compile(source, file, "exec", __future__.annotations.compiler_flag, True)
    return code


def _inner(code: CodeType) -> list[CodeType]:
    return [each for each in code.co_consts if isinstance(each, CodeType)]
