"""Pickling that also works for functions and classes that another process cannot import."""

import functools
import io
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from importlib.machinery import SourceFileLoader
from types import FunctionType, ModuleType
from typing import Any

from .errors import is_library

_CACHED = type(functools.cache(len))
_PACKING = threading.RLock()  # cloudpickle has one list of the modules that go by value


def pack(value: object, what: str) -> bytes:
    """`value` in a form that another process can load, even if a notebook defined it."""
    import cloudpickle

    importable = functools.cache(_importable)

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, each: Any) -> Any:
            # What goes by name can be found only in a module that the other process can import.
            if type(each) is _CACHED and (
                "<locals>" in each.__qualname__ or not importable(each.__module__)
            ):
                return _cached, (each.__wrapped__, each.cache_parameters())
            if isinstance(each, FunctionType | type) and not importable(each.__module__):
                send_by_value(each.__module__)
            elif isinstance(each, ModuleType) and not importable(each.__name__):
                send_by_value(each.__name__)
            return super().reducer_override(each)

    def send_by_value(name: str) -> None:
        if name in sys.modules and name not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            undo.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])

    try:
        with _PACKING, ExitStack() as undo:
            Pickler(packed := io.BytesIO()).dump(value)
        return packed.getvalue()
    except Exception as error:
        raise TypeError(
            f"{what} cannot be sent to another process ({error}). Does it use a board, a file or "
            "a lock? Pass workers=0 to run it in this process, with no time limit."
        ) from error


def _importable(name: str) -> bool:
    """Whether `import name` in a new process gives this module. One loaded by its path may not."""
    module = sys.modules.get(name)
    if module is None or name == "__main__":
        return False
    if not isinstance(getattr(module, "__loader__", None), SourceFileLoader):
        return True
    if is_library(module.__file__ or ""):  # also a clone of this package that a task's path hides
        return True
    package = name.rpartition(".")[0]
    if package and not _importable(package):
        return False
    folders = getattr(sys.modules[package], "__path__", []) if package else None
    spec = next(filter(None, (finder.find_spec(name, folders) for finder in sys.meta_path)), None)
    return spec is not None and spec.origin == module.__file__


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)
