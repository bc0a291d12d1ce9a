"""Three classroom games, each in a short file that is written to be read and copied."""

from importlib import import_module
from typing import Any

_FOLDERS = {"Breakthrough": "breakthrough", "ConnectFour": "connect_four", "Othello": "othello"}
__all__ = list(_FOLDERS)


def __getattr__(name: str) -> Any:
    if name not in _FOLDERS:
        raise AttributeError(name)
    return getattr(import_module(f"boardwidget.games.{_FOLDERS[name]}.rules"), name)
