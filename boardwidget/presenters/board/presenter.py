"""The board: what the page is shown of a table, what its controls ask for, and its panels."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any, ClassVar, Literal

from ...draw.board import picture
from ...draw.position import Drawing
from ...draw.theme import DRAWING_COLORS
from ...play import saving
from ...play.dispatcher import call_all
from ...play.local import Limit, LocalAuthority, Names
from ...play.seating import PlayerSpec
from ...play.snapshot import Snapshot
from ...play.table import StaleOffer, Table
from ...record import Match, as_match, file
from ...rules import Game, State, drawable
from ...rules.options import choice
from ..base import Presenter
from ..requests import Download, request
from .autosave import Autosave
from .panels import PANELS, PanelName
from .view import BoardView, board_view


class BoardPresenter(Presenter):
    """Opens its table, and closes it in the end."""

    bundle = "board"
    open_boards: ClassVar[dict[Table, BoardPresenter]] = {}  # oldest first

    def __init__(self, table: Table, *, previews: bool = True, autosave: bool = True) -> None:
        super().__init__()
        self.table, self.previews, self._latest = table, previews, table.snapshot
        self.drawings: dict[State, tuple[Drawing, ...]] = {}
        self._subjects: dict[str, object] = {}
        self.clicked_at = 0.0
        self.open_boards[table] = self
        table.subscribe(self._update)
        self._autosave = Autosave(table, autosave)
        table.open()

    @classmethod
    def local(
        cls,
        game: Game | State | Match | str,
        players: Sequence[PlayerSpec] = ("human", "human"),
        *,
        pace: float = 0.8,
        move_limit: Limit = "auto",
        seed: int | None = None,
        names: Names | None = None,
        practice: bool = False,
        **options: bool,
    ) -> BoardPresenter:
        """A board for a game in this process. The arguments are those of `bw.Board`.

        On a `practice` board no game counts, and a new one may start where `game` has got to.
        """
        authority = LocalAuthority(as_match(game), players, move_limit, seed, names, practice)
        return cls(Table(authority, pace, seed), **options)

    @classmethod
    def from_dict(cls, data: Any) -> BoardPresenter:
        """A board that goes on with the game that `to_dict` gave, and saves it in its place."""
        return cls(saving.from_dict(data))

    def to_dict(self) -> dict[str, Any]:
        """The whole of a local game, as data for JSON."""
        return saving.to_dict(self.table.snapshot)

    def view(self) -> BoardView:
        now = self._latest
        return board_view(now, self.drawings.get(now.shown, ()), self.previews)

    def picture(self, first: bool = False) -> str:
        now = self._latest
        last = now.match.moves[now.ply - 1] if now.ply else None
        status = now.match.status if now.at_end else None
        return picture(drawable(now.shown, last, self.drawings.get(now.shown, ()), status))

    def draw(self, drawing: Drawing) -> None:
        """Add a ring or an arrow to the position shown."""
        drawing = replace(drawing, color=choice("color", drawing.color, DRAWING_COLORS))
        shown = self.table.snapshot.shown
        self.drawings[shown] = (*self.drawings.get(shown, ()), drawing)
        self.refresh()

    def erase(self) -> None:
        self.drawings = {}
        self.refresh()

    def close(self) -> None:
        self.open_boards.pop(self.table, None)
        self._autosave.close()
        self.table.close()
        super().close()

    def __repr__(self) -> str:
        match = self.table.snapshot.match
        return f"<Board of {match.game.name} at ply {len(match.moves)}. {match.status}>"

    def _update(self, now: Snapshot) -> None:
        before, self._latest = self._latest, now
        calls = [self.refresh, self._close_stale_panels]
        offer = now.room.offer if now.room else None
        if offer and not (before.room and before.room.offer is offer):
            calls.append(lambda: self.open_panel("online"))
        call_all(calls)

    def open_panel(self, name: PanelName) -> None:
        self.table.require(name)
        if name not in self.panels:
            self._subjects[name] = PANELS[name].subject(self.table.snapshot)
            self.set_panel(name, PANELS[name].make(self.table))
            self._close_stale_panels()  # the game may have changed meanwhile

    def _close_stale_panels(self) -> None:
        now = self.table.snapshot
        for name, panel in PANELS.items():
            if name in self.panels and (
                name not in now.allowed or self._subjects[name] != panel.subject(now)
            ):
                self.set_panel(name, None)

    @request
    def _on_play(self, revision: int, move: str) -> None:
        self.clicked_at = monotonic()
        with suppress(StaleOffer):  # the page is about to see the position that replaced it
            self.table.offer(revision, move)

    @request
    def _on_act(self, action: Literal["undo", "hint", "pause", "resume", "step"]) -> None:
        if action in ("undo", "pause"):
            self.table.require(action)
        getattr(self.table, action)()

    @request
    def _on_resign(self, side: str) -> None:
        self.table.require("resign")
        self.table.resign(side)

    @request
    def _on_restart(self, usual: bool) -> None:
        """From the game's `usual` start, or else from this match's own."""
        self.table.require("restart")
        self.table.restart(self.table.snapshot.match.game.start() if usual else None)
        self.table.resume()

    @request
    def _on_seek(self, ply: int) -> None:
        self.table.seek(ply)

    @request
    def _on_browse(self, plies: int) -> None:
        self.table.seek(self.table.snapshot.ply + plies)

    @request
    def _on_attach(self, side: str, player: str) -> None:
        self.table.require("attach")
        self.table.attach(side, player)

    @request
    def _on_previews(self, on: bool) -> None:
        self.previews = on
        self.refresh()

    @request
    def _on_panel(self, name: PanelName, open: bool) -> None:
        if open:
            self.open_panel(name)
        else:
            self.set_panel(name, None)

    @request
    def _on_download(self) -> Download:
        match = self.table.snapshot.match
        return {"name": f"{match.game.name}.json", "text": file.dumps(match.to_dict())}

    @request
    def _on_copy(self) -> str:
        return self.table.snapshot.match.to_text()

    @request
    def _on_paste(self, text: str) -> str:
        """Load a whole match, or bare moves of this board's game. Returns what is wrong with it."""
        self.table.require("restart")
        try:
            match = Match.from_text(text, game=self.table.snapshot.match.game)
        except ValueError as error:
            return str(error)
        authority, before = self.table.authority, self.table.snapshot.seats.values()
        assert isinstance(authority, LocalAuthority)  # no other permits a restart
        self.table.ask(lambda: authority.load(match))
        self.table.resume()
        for old, new in zip(before, self.table.snapshot.seats.values(), strict=True):
            if old.player is not new.player:
                self.table.notify(f"{match.game.title} has no {old.name}, so {new.name} plays.")
        return ""
