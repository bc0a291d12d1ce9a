"""The analysis board, as a cell sees it."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Any

from ..coach.analysis import Analysis, Evaluation
from ..draw.diagram import diagram
from ..draw.text import printable
from ..games import DEFAULT_GAME
from ..play.table import Table
from ..presenters.analysis.presenter import OFF, AnalysisPresenter
from ..record import Match
from ..rules import Game, State, drawable
from .base import Widget
from .board import Board
from .inspector import Inspector
from .traits import Forwarded


def analysis(
    source: Match | Board | State | Game | str | PathLike[str] = DEFAULT_GAME,
    ply: int | None = None,
    *,
    live: bool = True,
) -> AnalysisBoard:
    """Open an analysis board: play either side, keep variations, and see every move's value.

    Args:
        source: A match, a board, a state, a game or its name, or the path of a saved file.
        ply: How many moves in it opens. By default, where the source stands.
        live: With False, it evaluates nothing until its `live` trait is set.

    >>> analysis = bw.analysis(bw.Match.from_moves("tictactoe", "b2 c2 b1 a1"), live=False)
    >>> analysis.evaluate().best
    <Line Win 1: b3>
    """
    if isinstance(source, Board):
        table = source._table
        if "analyse" not in (now := table.snapshot).allowed:
            raise ValueError(OFF)
        return AnalysisBoard(Analysis(now.match, now.ply if ply is None else ply), live, table)
    if isinstance(source, PathLike) or (isinstance(source, str) and _names_a_file(source)):
        loaded = Analysis.load(source)
        if ply is not None:
            loaded.go(Analysis(loaded.main_line, ply).match.moves)
        return AnalysisBoard(loaded, live)
    return AnalysisBoard(Analysis(source, ply), live)


def _names_a_file(text: str) -> bool:
    return bool(Path(text).suffix) or len(Path(text).parts) > 1


class AnalysisBoard(Analysis, Widget[AnalysisPresenter]):
    """Play either side, keep variations and comments, and watch every move's value deepen."""

    live = Forwarded[bool](help="Whether the position is being evaluated.")

    def __init__(self, source: Analysis, live: bool, table: Table | None = None) -> None:
        Analysis.__init__(self, source.game)
        self.adopt(source)
        Widget.__init__(self, AnalysisPresenter(self, bool(live), table))

    @property
    def evaluation(self) -> Evaluation | None:
        """The values on show, as deep as they have come. `evaluate` waits for some."""
        return self._presenter.evaluation

    def evaluate(self, **limits: Any) -> Evaluation:
        """Value every move from here, and wait for the answer.

        Args:
            limits: `depth` in plies, `nodes` or `seconds`. With none, it takes a second.
        """
        return self._presenter.evaluate(**limits)

    def inspect(self, **limits: Any) -> Inspector:
        """The search behind the values on show, or behind `evaluate(**limits)`."""
        return Inspector(self._presenter.inspect(**limits))

    def __str__(self) -> str:
        return printable(f"{diagram(drawable(self.state))}\n{self.text}".rstrip())
