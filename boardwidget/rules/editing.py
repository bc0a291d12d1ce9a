"""Games that outlive their class, as happens when a notebook's cell is run again.

A method finds the other classes, helpers and constants of a notebook by name, so an old state
would follow the new rules from its next move on. To prevent that, the values of those names are
noted whenever a match is begun, and a class that is defined again goes on with the noted ones.
"""

import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any

Namespace = dict[str, Any]

# For each class that a match was begun with, by module and name: that class, and the names it used.
_in_use: dict[tuple[str, str], tuple[type, Namespace]] = {}


def note_rules(kind: type) -> None:
    """Note the global names that a user's game class uses, directly or through one another."""
    module = kind.__module__
    if module.startswith("boardwidget.") or is_replaced(kind) or module not in sys.modules:
        return
    live = vars(sys.modules[module])
    used: Namespace = {"__name__": module}
    pending: list[Any] = [kind]
    seen: set[type] = set()
    while pending:
        value = pending.pop()
        if isinstance(value, type) and value.__module__ == module and value not in seen:
            seen.add(value)
            _in_use[module, value.__qualname__] = value, used
            pending += [*vars(value).values(), *value.__bases__]
        elif isinstance(value, FunctionType) and value.__globals__ is live:
            new = {name: live[name] for name in _names(value.__code__) if name in live}
            pending += [each for name, each in new.items() if name not in used]
            used |= new
        elif inner := _wrapped_function(value):
            pending.append(inner)


def keep_old_rules(new: type) -> None:
    """Detach the class that `new` replaces from the names that its cell is now redefining."""
    # Unpickling makes a class of the same name too, but an empty one.
    if not any(callable(each) or _wrapped_function(each) for each in vars(new).values()):
        return
    old, used = _in_use.pop((new.__module__, new.__qualname__), (None, {}))
    if old and new.__module__ in sys.modules:
        live, kept = vars(sys.modules[new.__module__]), Namespace()
        kept |= {name: _rebound(value, live, kept) for name, value in used.items()}
        for name, member in list(vars(old).items()):
            if (copy := _rebound(member, live, kept)) is not member:
                setattr(old, name, copy)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _wrapped_function(value: object) -> Any:
    if isinstance(value, property):
        return value.fget
    if isinstance(value, cached_property):
        return value.func
    wraps = isinstance(value, classmethod | staticmethod | type(lru_cache(len)))
    return getattr(value, "__wrapped__", None) if wraps else None


def _rebound(value: Any, live: Namespace, kept: Namespace) -> Any:
    """A copy of a function, or of a wrapper of one, that looks names up in `kept`."""
    if isinstance(value, FunctionType) and value.__globals__ is live:
        copy = FunctionType(value.__code__, kept, None, value.__defaults__, value.__closure__)
        copy.__kwdefaults__ = value.__kwdefaults__
        return copy
    if not (inner := _wrapped_function(value)) or (copy := _rebound(inner, live, kept)) is inner:
        return value
    if hasattr(value, "cache_parameters"):
        return lru_cache(**value.cache_parameters())(copy)
    return property(copy) if isinstance(value, cached_property) else type(value)(copy)


def is_replaced(kind: type) -> bool:
    """Whether another class has since taken the name of `kind`."""
    current = getattr(sys.modules.get(kind.__module__), kind.__qualname__, kind)
    return isinstance(current, type) and current is not kind


def outdated_note(*instances: object) -> str:
    """A sentence to end an error with, if the class of one of `instances` has been replaced."""
    for kind in filter(is_replaced, map(type, instances)):
        return (
            f" This was made before the class {kind.__name__} was defined again. "
            "To use the new rules, run the cells that made it again."
        )
    return ""
