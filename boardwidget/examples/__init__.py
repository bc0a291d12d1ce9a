"""Classroom games, each in a short file that is written to be read and copied."""

from typing import Any

from ..rules.catalog import entries

_EXAMPLES = {entry.class_name: entry for entry in entries() if entry.example}
__all__ = sorted(_EXAMPLES)


def __getattr__(name: str) -> Any:
    if name not in _EXAMPLES:
        raise AttributeError(f"There is no example {name!r}. There are {', '.join(__all__)}.")
    return _EXAMPLES[name].rules()
