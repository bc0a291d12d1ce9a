"""What all compiled code shares. This file only loads such code, so importing it needs no Numba."""

import logging
import os
from concurrent.futures import Future, wait
from importlib import import_module
from importlib.util import find_spec
from threading import Lock
from types import ModuleType

from ...search.budget import Budget
from .threads import POLL, in_background

_modules: dict[str, Future[ModuleType | None]] = {}
_lock = Lock()
_failures: list[str] = []


def load(name: str, wait_for: Budget) -> ModuleType | None:
    """The compiled module of that full name, or None if it cannot be had or is not ready in time.

    The first call starts to compile it, or to read it from Numba's cache, in the background.
    """
    if name not in _modules:
        if not has_compiler():
            return None
        with _lock:
            _modules[name] = _modules.get(name) or in_background("compiler", lambda: _import(name))
    loading = _modules[name]
    while not loading.done() and (left := wait_for.time_left()):
        wait([loading], min(left, 10 * POLL))
    return loading.result() if loading.done() else None


def has_compiler() -> bool:
    """Whether Numba is installed, and has not been seen to fail."""
    return not _failures and find_spec("numba") is not None


def _import(name: str) -> ModuleType | None:
    try:
        return import_module(name)
    except Exception as error:  # a broken installation can raise anything
        _failures.append(f"{type(error).__name__}: {error}")
        if len(_failures) == 1:
            logging.getLogger(__name__).warning(
                "The compiled code could not load, so slower Python stands in for it. %s",
                _failures[0],
            )
        return None


def _before_fork() -> None:
    """A child forked mid-load would inherit locks that no thread of its own will release."""
    _lock.acquire()
    wait(_modules.values())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_lock.release, after_in_child=_lock.release
    )
