"""An analysis on the page, with every move's value deepening in the background."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, Literal

from ...coach.analysis import Analysis, Evaluation, kept
from ...coach.analysis.file import FORMAT
from ...coach.analysis.live import LiveEvaluation, LiveState
from ...coach.analysis.tree import Variation, checked_comment, entries
from ...draw.board import picture
from ...play.snapshot import Snapshot
from ...play.table import Table
from ...play.throttle import Rate, Throttle
from ...record.file import dumps
from ...rules import caption, drawable
from ..base import Presenter
from ..inspector.presenter import InspectorPresenter
from ..requests import Download, request
from ..scene import scene
from . import view as parts
from .view import AnalysisView, KeptAnalysis

OFF = "Analysis is off while you play online. It comes back when the game ends."


class AnalysisPresenter(Presenter):
    """With a `table`, it offers to follow that game, and is off while that allows no analysis."""

    bundle = "analysis"

    def __init__(self, analysis: Analysis, live: bool = True, table: Table | None = None) -> None:
        super().__init__()
        self.analysis, self._live, self._table = analysis, live, table
        self._off, self._problem, self._moved_on = False, "", ""
        self._followed = analysis.main_line
        self._kept_at: Path | None = None
        self._send_values = Throttle(self.refresh, Rate(per_second=12, burst=2))
        self._evaluator = LiveEvaluation(self._send_values)
        analysis.listener = self._changed
        self._changed(edited=True)
        if table:
            table.subscribe(self._table_changed)
            self._table_changed(table.snapshot)

    @classmethod
    def of_table(cls, table: Table) -> AnalysisPresenter:
        now = table.snapshot
        return cls(Analysis(now.match, now.ply), table=table)

    @property
    def live(self) -> bool:
        return self._live

    @live.setter
    def live(self, on: bool) -> None:
        self._live = on
        self._evaluate_cursor()

    @property
    def evaluation(self) -> Evaluation | None:
        return self._evaluator.progress.evaluation

    def evaluate(self, **limits: Any) -> Evaluation:
        if self._off:
            raise ValueError(OFF)
        return Analysis.evaluate(self.analysis, **limits)

    def inspect(self, **limits: Any) -> InspectorPresenter:
        evaluation = (not limits and self.evaluation) or self.evaluate(**limits)
        return InspectorPresenter(evaluation.search)

    def view(self) -> AnalysisView:
        (node, position, cursor), progress = self._shown, self._evaluator.progress
        if progress.state != node.state:  # the cursor has moved, and the search is about to
            progress = LiveState()
        return AnalysisView(
            status=caption(node.state),
            scene=position,
            cursor=cursor,
            values=parts.values(node, progress),
            chance=parts.chance(node.state, progress.evaluation),
            live=self.live,
            waiting=progress.running,
            error=progress.error or self._problem,
            moved_on=self._moved_on,
            off=OFF if self._off else "",
        )

    def picture(self, first: bool = False) -> str:
        """With no values, which depend on how far the search has come."""
        node = self._shown[0]
        return picture(drawable(node.state, node.move or None))

    def close(self) -> None:
        if self._table:
            self._table.unsubscribe(self._table_changed)
        super().close()
        self._evaluator.close()
        self._send_values.close()

    def __repr__(self) -> str:
        return Analysis.__repr__(self.analysis)

    def _changed(self, edited: bool) -> None:
        root, node = self.analysis.root, self.analysis.cursor
        if edited:
            self._listed = parts.listing(root)
        # The search's thread makes views too, so it gets these ready-made and never walks the tree.
        cursor = parts.cursor(root, node, self._listed, bool(self.analysis.deleted))
        before = node.parent.state if node.parent else None
        self._shown = node, scene(node.state, before, node.move, playable=True), cursor
        self._evaluate_cursor()

    def _evaluate_cursor(self) -> None:
        wanted = self.live and not self._off and not self.closed
        self._evaluator.follow(self.analysis.state if wanted else None)
        self.refresh()

    def _table_changed(self, now: Snapshot) -> None:
        news = parts.moved_on(self._followed, now.match), "analyse" not in now.allowed
        if news != (self._moved_on, self._off):
            self._moved_on, self._off = news
            if self._off:
                self.set_panel("inspect", None)
            self._evaluate_cursor()

    def _open(self, other: Analysis) -> None:
        self._kept_at = None
        self.analysis.adopt(other)

    def _keep(self) -> None:
        """Save what a person has done. If that fails, they are told, and can go on."""
        try:
            self._kept_at = self._kept_at or kept.new_path(self.analysis.game)
            self.analysis.save(self._kept_at)
            problem = ""
        except (OSError, ValueError) as error:
            problem = f"This analysis could not be saved. {error}"
        if problem != self._problem:
            self._problem = problem
            self.refresh()

    def _find(self, node: int) -> Variation | None:
        """None for one that was deleted while the request was on its way."""
        everything = self.analysis.root, *(each.node for each in entries(self.analysis.root))
        return next((each for each in everything if each.id == node), None)

    @request
    def _on_play(self, node: int, moves: list[str]) -> None:
        if node == self.analysis.cursor.id:  # or else the page is about to see another position
            before = len(self._listed)
            if len(moves) == 1:
                self.analysis.state.parse_move(moves[0])  # for the plainer error
            self.analysis.play(moves)
            if len(self._listed) != before:
                self._keep()

    @request
    def _on_seek(self, node: int) -> None:
        self.analysis.move_to(self._find(node) or self.analysis.cursor)

    @request
    def _on_walk(self, to: Literal["first", "back", "forward", "last", "up", "down"]) -> None:
        node = self.analysis.cursor
        targets = {
            "first": self.analysis.root,
            "back": node.parent,
            "forward": node.children[0] if node.children else None,
            "last": node.end(),
            "up": node.alternative(-1),
            "down": node.alternative(1),
        }
        self.analysis.move_to(targets[to] or node)

    @request
    def _on_edit(self, node: int, action: Literal["promote", "main", "delete", "undelete"]) -> None:
        if node != self.analysis.cursor.id:
            return
        if action == "main":
            self.analysis.promote(to_main=True)
        else:
            getattr(self.analysis, action)()
        self._keep()

    @request
    def _on_comment(self, node: int, text: str) -> None:
        if found := self._find(node):
            found.comment = checked_comment(text)
            self.analysis.move_to(self.analysis.cursor, edited=True)
            self._keep()

    @request
    def _on_follow(self) -> None:
        if self._table and not self._off:
            self._followed = match = self._table.snapshot.match
            if match.states[0] != self.analysis.root.state:
                self._kept_at = None  # the earlier game's file stays as it is
            self.analysis.follow(match)
            self._table_changed(self._table.snapshot)

    @request
    def _on_live(self, on: bool) -> None:
        self.live = on

    @request
    def _on_deepen(self) -> None:
        self._evaluator.deepen()
        self.refresh()

    @request
    def _on_inspect(self, open: bool) -> None:
        self.set_panel("inspect", self.inspect() if open else None)

    @request
    def _on_download(self) -> Download:
        name = f"{self.analysis.game.name}-analysis.json"
        return {"name": name, "text": dumps(self.analysis.to_dict())}

    @request
    def _on_copy(self) -> str:
        return self.analysis.to_text()

    @request
    def _on_read(self, text: str) -> None:
        """The content of a file, or pasted text."""
        if not (text := text.lstrip("\ufeff \t\r\n")):
            raise ValueError("There is nothing to open. Paste a game, or choose a file.")
        if re.match(r'{\s*"', text):  # a text may start with a comment, which is in braces too
            self._open(Analysis.from_dict(FORMAT.loads(text)))
        else:
            self._open(Analysis.from_text(text, self.analysis.game))

    @request
    def _on_kept(self) -> list[KeptAnalysis]:
        return [
            KeptAnalysis(name=path.name, changed=path.stat().st_mtime, summary=kept.summary(path))
            for path in kept.recent(self.analysis.game)
            if path != self._kept_at
        ]

    @request
    def _on_resume(self, name: str) -> None:
        for path in kept.recent(self.analysis.game):
            if path.name == name:
                return self._open(Analysis.load(path))
        raise ValueError("That analysis is no longer there.")
