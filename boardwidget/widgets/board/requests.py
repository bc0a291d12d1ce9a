"""The board, as the page sees it: what its controls ask for, and the panels that they open."""

from contextlib import suppress
from typing import Any, Literal

from ...play.local import LocalAuthority
from ...play.table import StaleOffer, Table
from ...record import Match, file
from ..messages import Download, request
from ..panels import PanelHost
from .panels import PANELS, PanelName


class BoardRequests(PanelHost):
    _table: Table
    previews: Any

    def __init__(self, **traits: Any) -> None:
        self._subjects: dict[str, object] = {}
        super().__init__(**traits)

    def _open_panel(self, name: PanelName) -> None:
        self._table.require(name)
        if name not in self._panels:
            self._subjects[name] = PANELS[name].subject(self._table.snapshot)
            self._set_panel(name, PANELS[name].make(self._table))
            self._close_stale_panels()  # the game may have changed meanwhile

    def _close_stale_panels(self) -> None:
        now = self._table.snapshot
        for name, panel in PANELS.items():
            if name in self._panels and (
                name not in now.allowed or self._subjects[name] != panel.subject(now)
            ):
                self._set_panel(name, None)

    @request
    def _on_play(self, revision: int, move: str) -> None:
        with suppress(StaleOffer):  # the page is about to see the position that replaced it
            self._table.offer(revision, move)

    @request
    def _on_act(self, action: Literal["undo", "hint", "pause", "resume", "step"]) -> None:
        if action in ("undo", "pause"):
            self._table.require(action)
        getattr(self._table, action)()

    @request
    def _on_resign(self, side: str) -> None:
        self._table.require("resign")
        self._table.resign(side)

    @request
    def _on_restart(self, usual: bool) -> None:
        """From the game's `usual` start, or else from this match's own."""
        self._table.require("restart")
        self._table.restart(self._table.snapshot.match.game.start() if usual else None)
        self._table.resume()

    @request
    def _on_seek(self, ply: int) -> None:
        self._table.seek(ply)

    @request
    def _on_browse(self, plies: int) -> None:
        self._table.seek(self._table.snapshot.ply + plies)

    @request
    def _on_attach(self, side: str, player: str) -> None:
        self._table.require("attach")
        self._table.attach(side, player)

    @request
    def _on_previews(self, on: bool) -> None:
        self.previews = on

    @request
    def _on_panel(self, name: PanelName, open: bool) -> None:
        if open:
            self._open_panel(name)
        else:
            self._set_panel(name, None)

    @request
    def _on_download(self) -> Download:
        match = self._table.snapshot.match
        return {"name": f"{match.game.name}.json", "text": file.dumps(match.to_dict())}

    @request
    def _on_copy(self) -> str:
        return self._table.snapshot.match.to_text()

    @request
    def _on_paste(self, text: str) -> str:
        """Load a whole match, or bare moves of this board's game. Returns what is wrong with it."""
        self._table.require("restart")
        try:
            match = Match.from_text(text, game=self._table.snapshot.match.game)
        except ValueError as error:
            return str(error)
        self._table.use(LocalAuthority(match))
        return ""
