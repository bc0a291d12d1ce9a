"""What an assignment gives the exam, and what all assignments use to call a student's function."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, ClassVar, NamedTuple

from ...rules import Game, IllegalMove, State
from ...search.player import Searcher
from ...search.tracer.trace import Halt
from ..sandbox import TimeLimit, describe_error
from .report import Failure

Function = Callable[..., Any]


class Marks(NamedTuple):
    """What an assignment found. With no failure, every part has full marks."""

    positions: int  # how many it got right
    failure: Failure | None = None
    parts: Sequence[float] = ()  # in the order of the assignment's. None are given for a zero
    advice: str = ""


Steps = Iterator[Failure | TimeLimit | Marks]


@dataclass(frozen=True)
class Assignment(ABC):
    """One thing that a student may be asked to write. Its fields are the options that it takes."""

    game: Game | None = None

    arguments: ClassVar[tuple[str, ...]]  # of the student's function
    weights: ClassVar[Mapping[str, float]]  # its parts, and what each counts for by default
    patience: ClassVar[int] = 1  # the time for one position, as a multiple of `timeout`
    why_hung: ClassVar[str] = "Look for a loop that never ends."

    @property
    @abstractmethod
    def title(self) -> str:
        """Completes "a right ..."."""

    @abstractmethod
    def first(self) -> Failure:
        """The first position. This builds whatever all students share, once in each process."""

    @abstractmethod
    def steps(self, function: Function) -> Steps:
        """Yield each position before it is tried, in case the process dies there, then marks."""


class Call:
    """Runs a student's code. `watch` looks out for boardwidget's own searches, which is slow."""

    def __init__(self, run: Callable[[], Any], *, watch: bool = False) -> None:
        self.result: Any = None
        self.built_in = self.error = ""  # the built-in search that did its work; what it raised
        profiler = sys.getprofile()
        try:
            if watch:
                sys.setprofile(self._watch)
            self.result = run()
        except Halt:
            pass
        except (Exception, SystemExit) as error:
            self.error = describe_error(error)
        finally:
            if watch:
                sys.setprofile(profiler if callable(profiler) else None)

    def _watch(self, frame: FrameType, event: str, _: object) -> None:
        name = frame.f_code.co_name
        if event != "call" or name not in ("search", "solve"):
            return
        if frame.f_globals.get("__name__", "").startswith("boardwidget."):
            player = frame.f_locals.get("self")
            if name == "solve" or isinstance(player, Searcher):
                self.built_in = name if player is None else type(player).__name__
                raise Halt

    def move(self, state: State) -> str:
        """The legal move that it returned, alone or with a value. "" if there is none."""
        for part in self.result if isinstance(self.result, tuple | list) else [self.result]:
            with suppress(IllegalMove):
                if isinstance(part, str):
                    return state.parse_move(part)
        return ""


def borrowed(where: Failure, built_in: str) -> Marks:
    """The zero for a function that calls one of boardwidget's searches."""
    problem = f"It leaves the search to boardwidget's own {built_in}."
    return Marks(0, where.saying(problem, "Write the search yourself."))


def part_mark(shown: float, among: int, *, faulty: bool) -> float:
    """The share of a part's positions that showed it, and half of that after any fault in it."""
    share = shown / max(among, 1)
    return share / 2 if faulty else share


@contextmanager
def silenced() -> Iterator[None]:
    """Drop a student's debugging prints."""
    with (
        Path(os.devnull).open("w", encoding="utf-8", errors="replace") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        yield
