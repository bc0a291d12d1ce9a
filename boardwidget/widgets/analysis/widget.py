"""The analysis board's controls, and the function that opens one."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Literal

from ...coach.analysis import Analysis, kept
from ...coach.analysis.tree import Variation, checked_comment, entries
from ...record import Match, file
from ...rules import Game, State
from ..board.widget import Board
from ..messages import Download, request
from .board import OFF, ShownAnalysis
from .view import Kept


def analysis(
    source: Match | Board | State | Game | str | PathLike[str] = "tictactoe",
    ply: int | None = None,
    *,
    live: bool = True,
) -> AnalysisBoard:
    """An analysis board for a match, a board's game, a position, a game, or a file.

    It opens after `ply` moves. With `live=False`, it evaluates nothing until it is switched on.
    """
    if isinstance(source, Board):
        table = source._table
        if "analyse" not in (now := table.snapshot).allowed:
            raise ValueError(OFF)
        board = AnalysisBoard(now.match, now.ply if ply is None else ply, live=live)
        board._watch(table)
        return board
    if isinstance(source, PathLike) or (isinstance(source, str) and _names_a_file(source)):
        loaded = Analysis.load(source)
        if ply is not None:
            loaded.go(Analysis(loaded.main_line, ply).match.moves)
        return AnalysisBoard(loaded, live=live)
    return AnalysisBoard(source, ply, live=live)


def _names_a_file(text: str) -> bool:
    return bool(Path(text).suffix) or len(Path(text).parts) > 1


class AnalysisBoard(ShownAnalysis):
    """Play either side, keep variations and comments, and watch every move's value deepen."""

    _bundle = "analysis"

    _kept_at: Path | None = None

    def _adopt(self, other: Analysis) -> None:
        self._kept_at = None
        super()._adopt(other)

    def _keep(self) -> None:
        """Save what a person has done. If that fails, they are told, and can go on."""
        try:
            self._kept_at = self._kept_at or kept.new_path(self.game)
            self.save(self._kept_at)
            problem = ""
        except (OSError, ValueError) as error:
            problem = f"This analysis could not be saved. {error}"
        if problem != self._problem:
            self._problem = problem
            self._refresh()

    def _find(self, node: int) -> Variation | None:
        """None for one that was deleted while the request was on its way."""
        everything = self._root, *(each.node for each in entries(self._root))
        return next((each for each in everything if each.id == node), None)

    @request
    def _on_play(self, node: int, moves: list[str]) -> None:
        if node == self._node.id:  # or else the page is about to see another position
            before = len(self._listed)
            if len(moves) == 1:
                self.state.parse_move(moves[0])  # its refusal speaks of no record
            self.play(moves)
            if len(self._listed) != before:
                self._keep()

    @request
    def _on_seek(self, node: int) -> None:
        self._moved(self._find(node) or self._node)

    @request
    def _on_walk(self, to: Literal["first", "back", "forward", "last", "up", "down"]) -> None:
        node = self._node
        steps: dict[str, Callable[[], object]] = {
            "first": lambda: self._moved(self._root),
            "back": self.back,
            "forward": self.forward,
            "last": lambda: self._moved(node.end()),
            "up": partial(self._switch, -1),
            "down": partial(self._switch, 1),
        }
        steps[to]()

    def _switch(self, step: int) -> None:
        """To the next alternative at the latest move that has any."""
        if forks := [node for node in self._node.path() if len(node.siblings) > 1]:
            siblings = forks[-1].siblings
            self._moved(siblings[(siblings.index(forks[-1]) + step) % len(siblings)])

    @request
    def _on_edit(self, node: int, action: Literal["promote", "main", "delete", "undelete"]) -> None:
        if node == self._node.id:
            (partial(self.promote, True) if action == "main" else getattr(self, action))()
            self._keep()

    @request
    def _on_comment(self, node: int, text: str) -> None:
        if found := self._find(node):
            found.comment = checked_comment(text)
            self._edited(self._node)
            self._keep()

    @request
    def _on_live(self, on: bool) -> None:
        self.live = on

    @request
    def _on_deepen(self) -> None:
        self._evaluator.deepen()
        self._refresh()

    @request
    def _on_inspect(self, open: bool) -> None:
        self._set_panel("inspect", self.inspect() if open else None)

    @request
    def _on_download(self) -> Download:
        return {"name": f"{self.game.name}-analysis.json", "text": file.dumps(self.to_dict())}

    @request
    def _on_copy(self) -> str:
        return self.to_text()

    @request
    def _on_read(self, text: str) -> None:
        """The content of a file, or pasted text."""
        if len(text) > file.MAX_BYTES:
            raise ValueError(file.TOO_BIG)
        text = text.lstrip("\ufeff \t\r\n")
        if not text:
            raise ValueError("There is nothing to open. Paste a game, or choose a file.")
        if not text.removeprefix("{").lstrip().startswith('"') or not text.startswith("{"):
            return self._adopt(Analysis.from_text(text, self.game))
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"This file is damaged: {error}.") from None
        return self._adopt(Analysis.from_dict(data))

    @request
    def _on_kept(self) -> list[Kept]:
        return [
            Kept(name=path.name, changed=path.stat().st_mtime, summary=kept.summary(path))
            for path in kept.recent(self.game)
            if path != self._kept_at
        ]

    @request
    def _on_resume(self, name: str) -> None:
        for path in kept.recent(self.game):
            if path.name == name:
                return self._adopt(Analysis.load(path))
        raise ValueError("That analysis is no longer there.")
