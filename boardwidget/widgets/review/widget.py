"""The review of a game, as a widget."""

from __future__ import annotations

import threading
from typing import Any

import traitlets

from ...ai.player import Cancelled
from ...play.job import Job
from ...record import Match
from ...study.review.reviewer import Analysis, ReviewedMove
from ..base import Json, Widget, reference, request
from ..board.widget import Board
from ..scene import Scene
from .picture import review_picture
from .view import review_view, variation


def review(match: Match | Board, *, nodes: int | None = None) -> Review:
    """Grade every move of a match, or of a board's game. `nodes` is the budget for each."""
    match = match.match if isinstance(match, Board) else match
    if not isinstance(match, Match):
        raise TypeError(
            f"review takes a Match or a Board, not {type(match).__name__}. "
            "Make one with Match.from_moves(game, moves) or Match.load(path)."
        )
    return Review(match, nodes)


class Review(Widget):
    """It fills in by itself. Reading `moves`, `chances` or `turning_point` waits for all of it."""

    _bundle = "review"

    ply = traitlets.Int(help="How many moves have been played in the position shown.")
    _panels = traitlets.Dict().tag(sync=True)

    def __init__(self, match: Match, nodes: int | None = None) -> None:
        self._analysis = Analysis(match, nodes)
        self._lock = threading.RLock()
        self._job: Job | None = None
        self._board: Board | None = None  # for trying again
        self._error = ""
        self._browsed = self._read = self._first_picture = False
        super().__init__()
        self.ply = len(match.moves)
        self.observe(self._moved, "ply")
        self.resume()

    @property
    def match(self) -> Match:
        return self._analysis.match

    @property
    def moves(self) -> tuple[ReviewedMove, ...]:
        """Each move of the match, with its `grade`, the `best` move, and `why`."""
        return self._finished().judged

    @property
    def chances(self) -> tuple[float, ...]:
        """The first side's chance in each of `match.states`."""
        return tuple(0.5 if each is None else each for each in self._analysis.chances(self.moves))

    @property
    def turning_point(self) -> int | None:
        """The index in `moves` of the loser's mistake from which they never recovered, if any."""
        return self._finished().turning_point()

    def stop(self) -> None:
        """Stop grading, and keep what is done."""
        with self._lock:
            job, self._job = self._job, None
        if job:
            job.close()
        self._refresh()

    def resume(self) -> None:
        """Go on grading in the background."""
        with self._lock:
            if not (self._job or self._analysis.done):
                self._error, self._job = "", Job(self._work)
        self._refresh()

    def try_again(self, index: int | None) -> Board:
        """A new board just before `moves[index]`, for that side to play against the AI."""
        if index is None:
            raise ValueError("This game has no turning point. Give the index of a move.")
        match = self.match
        earlier = match.until(range(len(match.moves))[index])
        level = "perfect" if self._analysis.exact else "hard"
        players = ["human" if side == earlier.state.turn else level for side in match.game.sides]
        return Board(Match(earlier.moves, earlier.states), players)

    def close(self) -> None:
        if hasattr(self, "_lock"):
            self.stop()
            self._on_leave()
        super().close()

    def __str__(self) -> str:
        lines = [
            f"{index // 2 + 1}. {each.side.title()} {each.move}, {each.grade}"
            f"{' and the turning point' * (index == self.turning_point)}: {each.why} {each.advice}"
            for index, each in enumerate(self.moves)
            if each.grade != "good"
        ]
        return "\n".join([self.match.status, *(lines or ["Every move was good."])])

    def __repr__(self) -> str:
        return f"<Review of {len(self.match.moves)} plies of {self.match.game.name}>"

    @traitlets.validate("ply")
    def _within_the_game(self, proposal: Any) -> int:
        return int(min(max(proposal.value, 0), len(self.match.moves)))

    def _moved(self, change: object) -> None:
        self._browsed = True
        self._refresh()

    def _finished(self) -> Analysis:
        while not self._analysis.done:
            self._analysis.step()
            self._progressed()
        self._read = True
        return self._analysis

    def _work(self, stop: threading.Event) -> None:
        """Grade one move, then queue the next, so that a page with no threads stays alive."""
        try:
            self._analysis.step(stop)
        except Cancelled:
            return
        except Exception as error:  # no cell would show it
            self._error = f"The review stopped. {type(error).__name__}: {error}"
        with self._lock:
            if self._job and not stop.is_set():
                self._job = None if self._error or self._analysis.done else Job(self._work)
        self._progressed()

    def _progressed(self) -> None:
        if not self._browsed and (index := self._analysis.turning_point()) is not None:
            self.ply = index + 1
        self._refresh()

    def _render(self) -> Json:
        working = bool(self._job) and not self._analysis.done
        return review_view(self._analysis, self.ply) | {"waiting": working, "error": self._error}

    def _still(self) -> str:
        # nbval compares the first picture, so that one must not depend on how far the thread got.
        complete = self._read or (self._analysis.done and not self._first_picture)
        return review_picture(self._analysis, complete)

    def _ipython_display_(self) -> None:
        self._first_picture = True
        super()._ipython_display_()
        self._first_picture = False
        self._refresh()

    @request
    def _on_seek(self, ply: int) -> None:
        self._browsed, self.ply = True, ply

    @request
    def _on_browse(self, plies: int) -> None:
        self._on_seek(self.ply + plies)

    @request
    def _on_run(self, on: bool) -> None:
        (self.resume if on else self.stop)()

    @request
    def _on_line(self, ply: int, better: bool) -> list[Scene]:
        self._browsed = True
        return variation(self._analysis, ply, better)

    @request
    def _on_retry(self, ply: int) -> None:
        board = self.try_again(max(ply - 1, 0))
        self._on_leave()
        self._board, self._panels = board, {"retry": reference(board)}

    @request
    def _on_leave(self) -> None:
        if board := self._board:
            self._board, self._panels = None, {}
            board.close()
