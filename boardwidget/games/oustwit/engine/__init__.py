"""The compiled Oustwit engine. This file only loads it, so importing it needs no Numba."""

from types import ModuleType
from typing import Literal

from ....search.budget import Budget
from ....solver import compiled

Part = Literal["driver", "prover"]  # compiled apart, so that neither waits for the other


def load(wait_for: Budget, part: Part = "driver") -> ModuleType | None:
    """That module of the engine, or None if it cannot be had or is not ready in time."""
    return compiled.load(f"{__name__}.{part}", wait_for)
