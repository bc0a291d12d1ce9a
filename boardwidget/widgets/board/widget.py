"""The board, as a cell sees it."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import traitlets

from ...ai.player import Player, Searcher
from ...ai.search import Search
from ...draw.board import picture
from ...draw.diagram import diagram
from ...draw.position import Drawing
from ...draw.theme import DRAWING_COLORS
from ...play.seating import Limit
from ...play.snapshot import Snapshot
from ...play.table import Table
from ...record import Match, as_match
from ...rules import Game, Outcome, State, drawable
from ...rules.options import choice
from ..base import Json, Widget
from .requests import BoardRequests
from .traits import Cursor, Live
from .view import board_view

if TYPE_CHECKING:
    from ...online.client.room import Room
    from ..inspector.widget import Inspector


class Board(BoardRequests):
    """A live board for a game, its name, a position or a match.

    `players` has one entry for each side: "human", a level's name, or a function from a state to
    a move. Two programs play a move every `pace` seconds. The game is drawn after `move_limit`
    plies: by default 200 between two programs, and otherwise never. With a `seed`, the levels
    repeat their games exactly. `names` are the people's, for the board and the record.
    """

    _bundle = "board"

    # Observers hear in this order, so a slider's range grows before its value does.
    plies = Live(lambda now: len(now.match.moves), "How many moves have been played.")
    moves = Live(lambda now: now.match.moves, "The moves of the live game.")
    match = Live(lambda now: now.match, "The record of the live game.")
    state = Live(lambda now: now.match.state, "The live position.")
    outcome: Live[Outcome | None] = Live(lambda now: now.match.outcome, "How the game ended.")
    ply = Cursor(lambda now: now.ply, "The history cursor.").tag(sync=True)
    shown = Live(lambda now: now.shown, "The position under the history cursor.")
    previews = traitlets.Bool(True, help="Whether pointing at a square shows what a move does.")

    def __init__(
        self,
        game: Game | State | Match | str = "tictactoe",
        players: Sequence[str | Player] = ("human", "human"),
        *,
        pace: float = 0.8,
        move_limit: Limit = "auto",
        seed: int | None = None,
        names: tuple[str | None, str | None] | None = None,
        previews: bool = True,
        **traits: Any,
    ) -> None:
        if unknown := traits.keys() - {"layout"}:
            raise TypeError(
                f"Board has no option {min(unknown)!r}. A game's options go to the game, "
                "as in Board(Oustwit(size=5))."
            )
        table = Table(
            as_match(game), players, pace=pace, move_limit=move_limit, seed=seed, names=names
        )
        self._table, self._latest = table, table.snapshot
        self._listener: int | None = None
        self._drawings: dict[State, tuple[Drawing, ...]] = {}
        super().__init__(previews=previews, **traits)
        self.observe(lambda change: self._refresh(), "previews")
        self._use(table)

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def room(self) -> Room | None:
        """The online room that this board is in, if any."""
        return getattr(self._table, "room", None)

    @property
    def searches(self) -> dict[int, Search]:
        """What each program searched, by the number of moves before its own."""
        return dict(self._table.snapshot.searches)

    @property
    def pace(self) -> float:
        return self._table.pace

    @pace.setter
    def pace(self, seconds: float) -> None:
        self._table.pace = seconds

    def play(self, move: str) -> None:
        """Move for the person on turn. Raises IllegalMove, which says why."""
        self._table.play(move)

    def wait(self, timeout: float | None = None) -> None:
        """Return when a person at this board is to move, or the game is over.

        Re-raises a bot's error, and raises TimeoutError after `timeout` seconds.
        """
        self._table.wait(timeout)

    def undo(self) -> None:
        """Take back the last move. Against a program, go back to your own turn."""
        self._table.undo()

    def resign(self, side: str | None = None) -> None:
        """Give up for `side`: by default the only person at the board, or else the side to move."""
        self._table.resign(side)

    def restart(self, start: State | None = None) -> None:
        """Begin again, from the same start or from another position of the same game."""
        self._table.restart(start)

    def attach(self, side: str, player: str | Player, *, trace: bool = False) -> None:
        """Seat "human", a level or a function. With `trace`, record the tree that it explores."""
        if trace and callable(player) and not isinstance(player, Searcher):
            from ...ai.trace import Traced

            player = Traced(player)
        self._table.attach(side, player)

    def pause(self) -> None:
        """Keep the programs from moving."""
        self._table.pause()

    def resume(self) -> None:
        """Let the programs play on. One that failed tries again."""
        self._table.resume()

    def step(self, timeout: float | None = None) -> None:
        """Have the program on turn make one move, and stay paused."""
        revision = self._table.step()
        self._table.wait(timeout, until=lambda now: now.revision != revision)

    def hint(self) -> str | None:
        """Ring a good move on the board, and return it; None if the game moved on meanwhile."""
        revision = self._table.hint()
        return self._table.wait(until=lambda now: now.hint or now.revision != revision).hint

    def inspect(self) -> Inspector:
        """A widget that shows the search behind each move, and follows this board."""
        from ..inspector.widget import Inspector

        if "inspect" not in self._table.allowed(self._table.snapshot):
            raise ValueError("The inspector is off until your online game ends.")
        return Inspector(self)

    def mark(self, squares: str | Sequence[str], color: str = "green", label: str = "") -> None:
        """Ring squares in green, red, blue or yellow. Drawings stay with the position shown."""
        for square in self.game.read_squares(squares):
            self._draw(Drawing(square, None, color, str(label)))

    def arrow(self, start: str, end: str, color: str = "green") -> None:
        """Draw an arrow on the position shown."""
        start, end = self.game.square(start), self.game.square(end)
        if start == end:
            raise ValueError("An arrow needs two different squares. Use mark() for one.")
        self._draw(Drawing(start, end, color))

    def erase(self) -> None:
        """Remove every mark and arrow."""
        self._drawings = {}
        self._refresh()

    def close(self) -> None:
        """Stop the programs, and remove the board from the page."""
        if hasattr(self, "_table"):
            self._table.close()
        super().close()

    def set_state(self, sync_data: object) -> None:
        if isinstance(sync_data, dict) and type(sync_data.get("ply")) is int:  # from a jslink
            self._table.seek(sync_data["ply"])

    def __str__(self) -> str:
        now = self._table.snapshot
        return diagram(drawable(now.shown, status=now.match.status if now.at_end else None))

    def __repr__(self) -> str:
        return f"<Board of {self.game.name} at ply {self.plies}. {self.match.status}>"

    def _draw(self, drawing: Drawing) -> None:
        drawing = replace(drawing, color=choice("color", drawing.color, DRAWING_COLORS))
        self._drawings[self.shown] = (*self._drawings.get(self.shown, ()), drawing)
        self._refresh()

    def _make_panel(self, name: str) -> Widget:
        # Imported here, since each of these is built on a board.
        from ..review.widget import Review
        from ..room.widget import RoomPanel
        from ..setup.widget import Setup

        if name == "inspect":
            return self.inspect()
        if name == "review":
            return Review(self.match)
        return RoomPanel(self) if name == "online" else Setup(self)

    def _use(self, table: Table) -> None:
        """Show `table` from now on, and close the one before it."""
        earlier, self._table = self._table, table
        if earlier is not table:
            earlier.close()
        table.subscribe(self._hear)
        self._hear(table.snapshot)
        table.open()

    def _hear(self, now: Snapshot) -> None:
        before, self._latest = self._latest, now
        self._refresh()
        self._listener = threading.get_ident()
        try:
            for name in ("plies", "moves", "match", "state", "outcome", "ply", "shown"):
                read = getattr(type(self), name).read
                if (old := read(before)) != (new := read(now)):
                    self._notify_trait(name, old, new)
        finally:
            self._listener = None

    def _hearing(self) -> Snapshot | None:
        """The snapshot that this thread's observers are being told about."""
        return self._latest if self._listener == threading.get_ident() else None

    def _should_send_property(self, key: str, value: Any) -> bool:
        return key != "ply"  # it travels with the view, in one message

    def send_state(self, key: Any = None) -> None:
        super().send_state(["_view", "ply"] if key == "_view" else key)

    def _render(self) -> Json:
        now = self._latest
        drawings = self._drawings.get(now.shown, ())
        return board_view(now, self._table.allowed(now), drawings, self.previews)

    def _still(self) -> str:
        now = self._latest
        last = now.match.moves[now.ply - 1] if now.ply else None
        status = now.match.status if now.at_end else None
        return picture(drawable(now.shown, last, self._drawings.get(now.shown, ()), status))
