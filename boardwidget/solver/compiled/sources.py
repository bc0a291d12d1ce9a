"""What a compiled function is made of, since Numba's cache watches only the function's own file."""

import inspect
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

PACKAGE = __name__.partition(".")[0]


def source_hash(function: Callable[..., Any]) -> str:
    """A hash of the file of every function that it reaches, and of every constant they read."""
    packages = {PACKAGE, function.__module__.partition(".")[0]}
    digest, seen = sha256(), set()
    files = {Path(__file__).with_name("compiler.py")}  # for the compiler's options

    def visit(value: Any, names: list[str]) -> None:
        for each in _parts(value):
            if isinstance(each, FunctionType):
                if each.__module__.partition(".")[0] in packages and each not in seen:
                    seen.add(each)
                    files.add(Path(each.__code__.co_filename))
                    used = list(_names(each.__code__))
                    read = [each.__globals__.get(name) for name in used]
                    visit([read, _enclosed(each), each.__defaults__], used)
            elif isinstance(each, ModuleType):
                if each.__name__.partition(".")[0] in packages:  # as in `module.name`
                    for name in names:
                        visit(vars(each).get(name), [other for other in names if other != name])
            else:
                digest.update(_describe(each))

    visit(function, [])
    for file in sorted(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def name_apart(function: Callable[..., Any]) -> None:
    """Name a closure after what it encloses, since Numba names files and symbols after it."""
    if parts := list(_parts(_enclosed(function))):
        function.__qualname__ += "_" + sha256(b" ".join(map(_describe, parts))).hexdigest()[:12]


def _parts(value: Any) -> Iterator[Any]:
    """The value, or the items of a tuple or list, with each function as it was written."""
    if isinstance(value, tuple | list):
        for item in value:
            yield from _parts(item)
    elif value is not None:
        yield inspect.unwrap(value) if callable(value) else value


def _describe(value: Any) -> bytes:
    """The same in every process."""
    if isinstance(value, np.ndarray):
        return f"{value.dtype} {value.shape}".encode() + value.tobytes()
    if isinstance(value, FunctionType):
        return f"{value.__module__}.{value.__qualname__}".encode()
    return (value.__name__ if isinstance(value, ModuleType) else repr(value)).encode()


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _enclosed(function: Callable[..., Any]) -> list[Any]:
    return [cell.cell_contents for cell in function.__closure__ or ()]
