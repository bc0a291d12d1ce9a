"""The board, as a cell sees it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, cast

from ..draw.diagram import diagram
from ..draw.position import Drawing
from ..games import DEFAULT_GAME
from ..play.dispatcher import call_all
from ..play.local import Limit, Names
from ..play.seating import PlayerSpec
from ..play.snapshot import Snapshot
from ..presenters.board.presenter import BoardPresenter
from ..presenters.room.presenter import room_of
from ..record import Match
from ..rules import Game, Outcome, State, drawable
from ..search.player import Searcher
from ..search.search import Search
from .base import Widget
from .compat import notifications
from .traits import Announcing, Cursor, Forwarded, Live

if TYPE_CHECKING:
    from ..online.client.room import Room
    from .inspector import Inspector

# Observers are told in this order, so a slider's range grows before its value does.
_TRAITS = ("plies", "moves", "match", "state", "outcome", "ply", "shown")


class Board(Widget[BoardPresenter]):
    """A live board, to click on and to drive from a cell.

    Args:
        game: A game, its name, a position, or a match to go on from.
        players: For each side, "human", a level, "random", or a function from a state to a move.
        pace: The seconds between the moves of two programs.
        move_limit: The plies after which the game is drawn. "auto" is 200 between two programs.
        seed: With it, the levels repeat their games exactly.
        names: The people's names, one or None for each side.
        previews: Whether pointing at a square shows what a move there does.
        autosave: Whether a game in which a person clicks is saved for `bw.matches()`.
        layout: The widget's layout, as in ipywidgets.

    >>> board = bw.Board("tictactoe", players=("human", "perfect"))
    >>> board.play("b2")
    >>> board.wait()
    >>> board.plies
    2
    """

    _picture_caption = (
        '<p class="bw-still"><small>A picture. If the kernel is still running, '
        "<code>bw.Board.latest()</code> in a new cell shows the board that you last played on. "
        "After a restart, <code>bw.matches()</code> resumes your game.</small></p>"
    )
    _widgets: ClassVar[dict[BoardPresenter, Board]] = {}

    plies = Live(lambda now: len(now.match.moves), "How many moves have been played.")
    moves = Live(lambda now: now.match.moves, "The moves of the live game.")
    match = Live(lambda now: now.match, "The record of the live game.")
    state = Live(lambda now: now.match.state, "The live position.")
    outcome: Live[Outcome | None] = Live(lambda now: now.match.outcome, "How the game ended.")
    ply = Cursor(lambda now: now.ply, "The history cursor.").tag(sync=True)
    shown = Live(lambda now: now.shown, "The position under the history cursor.")
    previews = Forwarded[bool](help="Whether pointing at a square shows what a move does.")

    def __init__(
        self,
        game: Game | State | Match | str = DEFAULT_GAME,
        players: Sequence[PlayerSpec] = ("human", "human"),
        *,
        pace: float = 0.8,
        move_limit: Limit = "auto",
        seed: int | None = None,
        names: Names | None = None,
        previews: bool = True,
        autosave: bool = True,
        **traits: Any,
    ) -> None:
        if unknown := traits.keys() - {"layout"}:
            problem = f"Board has no option {min(unknown)!r}."
            raise TypeError(f"{problem} A game's options go to the game's own class.")
        options: Any = {"pace": pace, "move_limit": move_limit, "seed": seed, "names": names}
        options |= {"previews": bool(previews), "autosave": autosave}
        given: Any = game  # `_of` passes a presenter
        made = isinstance(given, BoardPresenter)
        presenter = given if made else BoardPresenter.local(game, players, **options)
        self._table, self._announcing = presenter.table, Announcing()
        self._latest = self._table.snapshot
        super().__init__(presenter, **traits)
        self._widgets[presenter] = self
        self._table.subscribe(self._announce)

    @classmethod
    def latest(cls) -> Board:
        """The open board that was last clicked in, or else the newest. Display it to play on."""
        if not (boards := list(BoardPresenter.open_boards.values())):
            raise ValueError("No board is open in this kernel. bw.matches() has your saved games.")
        return cls._of(max(reversed(boards), key=lambda board: board.clicked_at))

    @classmethod
    def _of(cls, presenter: BoardPresenter) -> Board:
        return cls._widgets.get(presenter) or cls(cast(Any, presenter))

    @property
    def game(self) -> Game:
        """The rules that this board plays by."""
        return self.match.game

    @property
    def room(self) -> Room | None:
        """The online room that this board is in, if any."""
        return room_of(self._table)

    @property
    def searches(self) -> dict[int, Search]:
        """What each program searched, by the number of moves before its own."""
        return dict(self._table.snapshot.searches)

    @property
    def pace(self) -> float:
        """The seconds between the moves of two programs."""
        return self._table.pace

    @pace.setter
    def pace(self, seconds: float) -> None:
        self._table.pace = seconds

    def play(self, move: str) -> None:
        """Play `move`, such as "c3", for the person on turn. Raises IllegalMove, which says why."""
        self._table.play(move)

    def wait(self, timeout: float | None = None) -> None:
        """Return when a person at this board is to move, or the game is over.

        Re-raises a bot's error, and raises TimeoutError after `timeout` seconds.
        """
        self._table.wait(timeout)

    def undo(self) -> None:
        """Take back the last move. Against a program, go back to your own turn.

        A finished game stays saved as it ended, and play goes on as a practice game.
        """
        self._table.undo()

    def resign(self, side: str | None = None) -> None:
        """Give up for `side`: by default the only person at the board, or else the side to move."""
        self._table.resign(side)

    def restart(self, start: State | None = None) -> None:
        """Begin a new game from the same start, or from `start`, a position of the same game."""
        self._table.restart(start)

    def attach(self, side: str, player: PlayerSpec, *, trace: bool = False) -> None:
        """Change who plays a side, even while its program is thinking.

        Args:
            side: The side, such as "red".
            player: "human", a level, "random", or a function from a state to a move.
            trace: Whether to record the tree that a function explores, for `inspect`.
        """
        if trace and callable(player) and not isinstance(player, Searcher):
            from ..search.tracer.trace import Traced

            player = Traced(player)
        self._table.attach(side, player)

    def pause(self) -> None:
        """Keep the programs from moving."""
        self._table.pause()

    def resume(self) -> None:
        """Let the programs play on. One that failed tries again."""
        self._table.resume()

    def step(self, timeout: float | None = None) -> None:
        """Have the program on turn move once, within `timeout` seconds, and stay paused."""
        self._table.step()
        self._table.wait(timeout, until=lambda now: not now.stepping)

    def hint(self) -> str | None:
        """Ring a good move on the board, and return it; None if the game moved on meanwhile."""
        self._table.hint()
        hint = self._table.wait(until=lambda now: now.hint != "").hint
        if isinstance(hint, BaseException):
            raise hint
        return hint

    def inspect(self) -> Inspector:
        """A widget that shows the search behind each move, and follows this board."""
        from ..presenters.inspector.presenter import InspectorPresenter
        from .inspector import Inspector

        self._table.require("inspect")
        return Inspector(InspectorPresenter(self._table))

    def mark(self, squares: str | Sequence[str], color: str = "green", label: str = "") -> None:
        """Ring squares. Drawings stay with the position shown.

        Args:
            squares: Text such as "c3 d4", or a sequence of squares.
            color: "green", "red", "blue" or "yellow".
            label: A few characters to write in each ring.
        """
        for square in self.game.read_squares(squares):
            self._presenter.draw(Drawing(square, None, color, str(label)))

    def arrow(self, start: str, end: str, color: str = "green") -> None:
        """Draw an arrow from the square `start` to `end`, in a `color` that `mark` takes."""
        start, end = self.game.square(start), self.game.square(end)
        if start == end:
            raise ValueError("An arrow needs two different squares. Use mark() for one.")
        self._presenter.draw(Drawing(start, end, color))

    def erase(self) -> None:
        """Remove every mark and arrow."""
        self._presenter.erase()

    def set_state(self, sync_data: object) -> None:
        if isinstance(sync_data, dict) and type(sync_data.get("ply")) is int:  # from a jslink
            self._table.seek(sync_data["ply"])

    def __str__(self) -> str:
        now = self._table.snapshot
        return diagram(drawable(now.shown, status=now.match.status if now.at_end else None))

    def _detach(self) -> None:
        self._widgets.pop(self._presenter, None)
        super()._detach()

    def _announce(self, now: Snapshot) -> None:
        """Tell the observers what changed. The presenter has sent it to the page by now."""
        before, self._latest, calls = self._latest, now, []
        for name in _TRAITS:
            read = getattr(Board, name).read
            if (old := read(before)) != (new := read(now)):
                calls += notifications(self, name, old, new)
        try:
            self._announcing.snapshot = now
            call_all(calls)
        finally:
            self._announcing.snapshot = None

    def send_state(self, key: Any = None) -> None:
        """`ply` travels with the view, in one message."""
        super().send_state(["_view", "ply"] if key == "_view" else key)
