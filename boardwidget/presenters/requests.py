"""The page's requests: how a handler is declared, and how its arguments are checked."""

from collections.abc import Callable
from functools import cache
from inspect import signature
from types import UnionType
from typing import Any, Literal, TypedDict, TypeVar, Union, get_args, get_origin, get_type_hints

_Handler = TypeVar("_Handler", bound=Callable[..., object])
PREFIX = "_on_"


class Download(TypedDict):
    """A file for the page to save."""

    name: str
    text: str


def request(handler: _Handler) -> _Handler:
    """Let the page call `_on_name(...)` as `link.ask("name", {...})`.

    Arguments are checked against the annotations: plain types, literals, lists and unions.
    What the handler returns is the reply, and what it raises is shown in the widget.
    """
    handler.is_request = True  # type: ignore[attr-defined]
    return handler


def accepts(handler: Any, arguments: Any) -> bool:
    """Whether `handler` is a bound request that takes what the page sent."""
    if not hasattr(handler, "is_request"):
        return False
    try:
        _signature(handler.__func__).bind(handler.__self__, **arguments)
    except TypeError:
        return False
    hints = _hints(handler.__func__)
    return all(_is(value, hints[name]) for name, value in arguments.items())


_hints, _signature = cache(get_type_hints), cache(signature)


def _is(value: object, hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return any(type(value) is type(part) and value == part for part in parts)
    if origin in (Union, UnionType):
        return any(_is(value, part) for part in parts)
    if origin is list:
        return isinstance(value, list) and all(_is(each, parts[0]) for each in value)
    return type(value) is hint or (hint is float and type(value) is int)
