"""An analysis on the page: what it shows, and how a cell drives it."""

from __future__ import annotations

from typing import Any

import traitlets

from ...coach.analysis import Analysis, Evaluation
from ...coach.analysis.live import LiveEvaluation, LiveState
from ...coach.analysis.tree import Variation
from ...draw.board import picture
from ...draw.diagram import diagram
from ...draw.text import printable
from ...play.snapshot import Snapshot
from ...play.table import Table
from ...record import Match
from ...rules import Game, State, caption, drawable
from ..inspector.widget import Inspector
from ..panels import PanelHost
from ..throttle import Rate, Throttle
from . import view
from .view import View

OFF = "Analysis is off while you play online. It comes back when the game ends."


class ShownAnalysis(Analysis, PanelHost):
    live = traitlets.Bool(True, help="Whether the position is being evaluated.")

    def __init__(
        self, source: Analysis | Match | State | Game | str, ply: int | None = None, **traits: Any
    ) -> None:
        self._table: Table | None = None
        self._off, self._problem = False, ""
        self._send_values = Throttle(self._refresh, Rate(per_second=12, burst=2))
        self._evaluator = LiveEvaluation(self._send_values)
        self._adopt(source if isinstance(source, Analysis) else Analysis(source, ply))
        PanelHost.__init__(self, **traits)
        self.observe(self._follow, "live")
        self._follow()

    @property
    def evaluation(self) -> Evaluation | None:
        """The values on show, as deep as they have come. `evaluate` waits for some."""
        return self._evaluator.progress.evaluation

    def evaluate(self, **limits: Any) -> Evaluation:
        """Value every move from here within `depth`, `nodes` or `seconds`, or else for a second."""
        if self._off:
            raise ValueError(OFF)
        return super().evaluate(**limits)

    def inspect(self, **limits: Any) -> Inspector:
        """The search behind the values on show, or behind `evaluate(**limits)`."""
        return Inspector(((not limits and self.evaluation) or self.evaluate(**limits)).search)

    def close(self) -> None:
        if hasattr(self, "_send_view"):  # a widget that could not be made is closed too
            if self._table:
                self._table.unsubscribe(self._follow_table)
            self._evaluator.close()
            self._send_values.close()
            super().close()

    def __str__(self) -> str:
        return printable(f"{diagram(drawable(self.state))}\n{self.text}".rstrip())

    def _adopt(self, other: Analysis) -> None:
        self._source, self._root, self._deleted = other._source, other._root, []
        self._edited(other._node)

    def _watch(self, table: Table) -> None:
        """Be off whenever that table allows no analysis."""
        self._table = table
        table.subscribe(self._follow_table)
        self._follow_table(table.snapshot)

    def _follow_table(self, now: Snapshot) -> None:
        if self._off != ("analyse" not in now.allowed):
            self._off = not self._off
            self._set_panel("inspect", None)
            self._follow()

    def _edited(self, node: Variation) -> None:
        self._listed = view.listing(self._root)
        self._moved(node)

    def _moved(self, node: Variation) -> None:
        # The search's thread renders too, so it gets these ready-made and never walks the tree.
        cursor = view.cursor(self._root, node, self._listed, bool(self._deleted))
        self._node, self._shown = node, (node, view.position(node), cursor)
        if self._ready:
            self._follow()

    def _follow(self, change: object = None) -> None:
        wanted = self.live and not self._off and self.comm is not None
        self._evaluator.follow(self.state if wanted else None)
        self._refresh()

    def _render(self) -> View:
        (node, scene, cursor), progress = self._shown, self._evaluator.progress
        if progress.state != node.state:  # the cursor has moved, and the search is about to
            progress = LiveState()
        return View(
            status=caption(node.state),
            scene=scene,
            cursor=cursor,
            values=view.values(node, progress),
            chance=view.chance(node.state, progress.evaluation),
            live=self._ready and self.live,
            waiting=progress.running,
            error=progress.error or self._problem,
            off=OFF if self._off else "",
        )

    def _still(self) -> str:
        """With no values, which depend on how far the search has come."""
        node = self._shown[0]
        return picture(drawable(node.state, node.move or None))
