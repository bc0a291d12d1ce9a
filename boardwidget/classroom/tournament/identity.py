"""A digest of each entrant, by which a journal tells whether it is the one that played before."""

import dis
import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from ...solver.levels import AI, as_player
from ..sandbox.errors import is_library
from ..submissions import Submission


def identity(entrant: Any) -> str:
    """Changes with a level's settings, with a student's files, or with all that a function uses."""
    if isinstance(entrant, Submission):
        return _digest(*sorted(f"{each.name} {_text_digest(each.data)}" for each in entrant.files))
    return _digest(*_describe(as_player(entrant), {}))


def fits_version_1(stored: str, entrant: Any) -> bool:
    """A version 1 journal has the digest of a bot's main file, or a level's name, or nothing."""
    if isinstance(entrant, Submission):
        return stored in ([_text_digest(each.data) for each in entrant.answers] or [_digest()])
    return stored == (str(entrant).strip().lower() if isinstance(entrant, str | int) else "")


def _digest(*parts: str) -> str:
    return _text_digest("\n".join(parts).encode(errors="replace"))


def _text_digest(data: bytes) -> str:
    """The same for any line ends."""
    return hashlib.sha256(b"\n".join(data.splitlines())).hexdigest()[:16]


def _describe(value: Any, seen: dict[int, object]) -> Iterator[str]:
    """All that `value` is made of, in words that are the same in every process."""
    if value is None or isinstance(value, str | bytes | int | float | complex | AI):
        yield repr(value)
    elif isinstance(value, set | frozenset):
        yield from sorted(_digest(*_describe(each, dict(seen))) for each in value)
    elif isinstance(value, tuple) or id(value) not in seen:  # Python may share equal tuples
        seen[id(value)] = value  # keeps it alive, so that its id is not used again
        yield type(value).__name__
        for part in _parts(value):
            yield from _describe(part, seen)


def _parts(value: Any) -> list[Any]:
    """A library's code counts by its name alone, and a random generator's state not at all."""
    if isinstance(value, list | tuple | dict):
        return list(value.items() if isinstance(value, dict) else value)
    if isinstance(value, ModuleType):
        file = _own_file(value)
        return [value.__name__, file and _text_digest(file.read_bytes())]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, CellType):
        with suppress(ValueError):  # a variable that was never assigned
            return [value.cell_contents]
    if isinstance(value, FunctionType) and not is_library(value.__code__.co_filename):
        used = [value.__globals__.get(name) for name in _global_names(value.__code__)]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, value.__closure__, *used]
    if isinstance(value, type) and not _is_installed(value):
        own = vars(value).items()
        return [*value.__bases__, *(v for k, v in own if k[0] != "_" or type(v) is FunctionType)]
    if isinstance(value, type | FunctionType):
        return [value.__qualname__]
    if isinstance(value, Random) or type(value).__module__.startswith("numpy.random"):
        return []
    if wrapped := getattr(value, "__wrapped__", None):  # by functools.cache or numba.njit
        return [wrapped]
    if hasattr(value, "tolist"):  # an array or a tensor
        return [repr(value.tolist())]
    try:
        made_of = value.__reduce_ex__(4)
    except Exception:  # such as an open file, which a bot may hold with workers=0
        return []
    return [made_of] if isinstance(made_of, str) else list(made_of[:3])


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)


def _own_file(module: ModuleType) -> Path | None:
    file = getattr(module, "__file__", None)
    return Path(file) if file and not is_library(file) and Path(file).is_file() else None


def _is_installed(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    return module is not None and kind.__module__ != "__main__" and not _own_file(module)
