"""The board, as the page sees it: what its controls ask for, and the panels that they open."""

from contextlib import suppress
from typing import Any

import traitlets

from ...play.table import StaleOffer, Table
from ...record import file
from ..base import Json, Widget, reference, request


class BoardRequests(Widget):
    _table: Table
    previews: Any

    # Other widgets, shown inside this one. Each brings its own bundle when it is opened.
    _panels = traitlets.Dict().tag(
        sync=True,
        to_json=lambda panels, _: {name: reference(panel) for name, panel in panels.items()},
    )

    def close(self) -> None:
        for panel in self._panels.values():
            panel.close()
        super().close()

    def _open_panel(self, name: str) -> None:
        if name not in self._panels:
            self._panels = {**self._panels, name: self._make_panel(name)}

    def _close_panel(self, name: str) -> None:
        panels = dict(self._panels)
        if panel := panels.pop(name, None):
            self._panels = panels
            panel.close()

    def _make_panel(self, name: str) -> Widget:
        raise NotImplementedError

    def _require(self, action: str) -> None:
        if action not in self._table.allowed(self._table.snapshot):
            raise ValueError("That is not possible just now.")

    @request
    def _on_play(self, revision: int, move: str) -> None:
        with suppress(StaleOffer):  # the page is about to see the position that replaced it
            self._table.offer(revision, move)

    @request
    def _on_act(self, action: str) -> None:
        if action in ("undo", "resign", "restart", "hint", "pause"):
            self._require(action)
        elif action not in ("resume", "step"):
            return
        getattr(self._table, action)()

    @request
    def _on_seek(self, ply: int) -> None:
        self._table.seek(ply)

    @request
    def _on_browse(self, plies: int) -> None:
        self._table.seek(self._table.snapshot.ply + plies)

    @request
    def _on_attach(self, side: str, player: str) -> None:
        self._require("attach")
        self._table.attach(side, player)

    @request
    def _on_previews(self, on: bool) -> None:
        self.previews = on

    @request
    def _on_panel(self, name: str, open: bool) -> None:
        if not open:
            self._close_panel(name)
        elif name in ("inspect", "review", "online", "setup"):
            self._require(name)
            self._open_panel(name)

    @request
    def _on_download(self) -> Json:
        match = self._table.snapshot.match
        return {"name": f"{match.game.name}.json", "text": file.dumps(match.to_dict())}
