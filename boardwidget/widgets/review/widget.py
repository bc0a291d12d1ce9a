"""The review of a game, as a widget."""

from __future__ import annotations

import threading
from os import PathLike
from typing import Any

import traitlets

from ...coach.review import summary
from ...coach.review.move import ReviewedMove
from ...coach.review.puzzles import slip_puzzles
from ...coach.review.reviewer import Reviewer
from ...coach.review.summary import Takeaway
from ...draw.text import printable
from ...play.job import Job
from ...play.local import LocalAuthority
from ...play.table import Table
from ...record import Match, file
from ...solver.levels import level_of
from ..analysis import AnalysisBoard
from ..board.widget import Board
from ..lesson.widget import Lesson
from ..messages import Download, request
from ..panels import PanelHost
from ..scene import Scene
from .page import review_page
from .picture import review_picture, title_of
from .view import Activity, View, review_view, variation


def review(match: Match | Board, *, nodes: int | None = None, theory: bool = False) -> Review:
    """Grade every move of a match, or of a board's game, as a coach would.

    With `theory`, judge by perfect play alone. `nodes` is the budget for each position.
    """
    match = match.match if isinstance(match, Board) else match
    if not isinstance(match, Match):
        raise TypeError(
            f"review takes a Match or a Board, not {type(match).__name__}. "
            "Make one with Match.from_moves(game, moves) or Match.load(path)."
        )
    return Review(match, nodes, theory)


class Review(PanelHost):
    """It fills in by itself. Reading anything that needs every grade waits for all of them."""

    _bundle = "review"

    ply = traitlets.Int(help="How many moves have been played in the position shown.")

    def __init__(self, match: Match, nodes: int | None = None, theory: bool = False) -> None:
        self._reviewer = Reviewer(match, nodes, theory)
        self._lock = threading.RLock()
        self._job: Job | None = None
        self._error = ""
        self._browsed = self._read = self._first_picture = False
        super().__init__()
        self.ply = len(match.moves)
        self.observe(self._moved, "ply")
        self.resume()

    @property
    def match(self) -> Match:
        return self._reviewer.match

    @property
    def moves(self) -> tuple[ReviewedMove, ...]:
        """Each move of the match, with its `grade`, its `tags`, the `best` move, and `why`."""
        return self._finished().judged

    @property
    def chances(self) -> tuple[float, ...]:
        """The first side's chance in each of `match.states`."""
        known = summary.chances(self.match, self.moves)
        return tuple(0.5 if each is None else each for each in known)

    @property
    def turning_point(self) -> int | None:
        """The index in `moves` of the loser's mistake from which they never recovered, if any."""
        return self._finished().report.turning_point

    @property
    def accuracy(self) -> dict[str, float | None]:
        """Each side's mark out of 100, or None if it never had a choice."""
        return dict(self._finished().report.accuracy)

    @property
    def lessons(self) -> dict[str, tuple[Takeaway, ...]]:
        """At most three things for each side to learn, the costliest first."""
        return dict(self._finished().report.lessons)

    def puzzles(self, side: str | None = None) -> Lesson:
        """A lesson made of the slips of `side`, or of both sides, whose cure can be proved."""
        if not (steps := slip_puzzles([(self.match, side)])):
            raise ValueError("No puzzles: no short forced win was missed or allowed here.")
        return Lesson("Puzzles from this game", steps)

    def export(self, path: str | PathLike[str]) -> None:
        """Write the whole review as one HTML page."""
        file.write(path, review_page(self._finished()))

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
            if not (self._job or self._reviewer.done):
                self._error, self._job = "", Job(self._work, on_error=self._failed)
        self._refresh()

    def try_again(self, index: int | None) -> Board:
        """A new board just before `moves[index]`, for that side to play against the AI."""
        if index is None:
            raise ValueError("This game has no turning point. Give the index of a move.")
        match = self.match
        earlier = match.until(range(len(match.moves))[index])
        level = "perfect" if self._reviewer.solved else "hard"
        players = ["human" if side == earlier.state.turn else level for side in match.game.sides]
        authority = LocalAuthority(Match(earlier.moves, earlier.states), players)
        authority.start = earlier.state
        return Board._at(Table(authority))

    def close(self) -> None:
        self.stop()
        super().close()

    def __str__(self) -> str:
        reviewer = self._finished()
        lines = [
            f"{title_of(reviewer, index)}. {each.why} {each.advice}"
            for index, each in enumerate(self.moves)
            if each.grade != "good"
        ]
        lines = lines or ["Every move was good."]
        for side, accuracy in self.accuracy.items():
            lines += [f"{side.title()}: accuracy {accuracy or 0:.0f}%"] * (accuracy is not None)
            lines += [f"  {lesson}" for lesson in self.lessons[side]]
        return printable("\n".join([self.match.status, *lines]))

    def __repr__(self) -> str:
        return f"<Review of {len(self.match.moves)} plies of {self.match.game.name}>"

    @traitlets.validate("ply")
    def _within_the_game(self, proposal: Any) -> int:
        return int(min(max(proposal.value, 0), len(self.match.moves)))

    def _moved(self, change: object) -> None:
        self._browsed = True
        self._refresh()

    def _finished(self) -> Reviewer:
        while not self._reviewer.done:
            self._reviewer.step()
            self._progressed()
        self._read = True
        return self._reviewer

    def _work(self, stop_event: threading.Event) -> None:
        """Grade one move, then queue the next, so that a page with no threads stays alive."""
        self._reviewer.step(stop_event)
        with self._lock:
            if self._job and not stop_event.is_set():
                self._job = None if self._reviewer.done else Job(self._work, on_error=self._failed)
        self._progressed()

    def _failed(self, error: BaseException) -> None:
        with self._lock:
            self._job, self._error = None, f"The review stopped. {type(error).__name__}: {error}"
        self._refresh()

    def _progressed(self) -> None:
        reviewer = self._reviewer
        if reviewer.done and not self._browsed and reviewer.report.turning_point is not None:
            self.ply = reviewer.report.turning_point + 1
        self._refresh()

    def _learner(self) -> str | None:
        """The side that a person played against a level."""
        sides = zip(self.match.game.sides, self.match.players, strict=True)
        people = [side for side, name in sides if not level_of(name)]
        return people[0] if len(people) == 1 else None

    def _retry_index(self) -> int | None:
        """The move shown, or if that is the level's, the person's move before it."""
        states, last, learner = self.match.states, max(self.ply - 1, 0), self._learner()
        order = [*range(last, -1, -1), *range(last + 1, len(states))]
        own = (at for at in order if at < len(states) - 1 and learner in (None, states[at].turn))
        return next(own, None)

    def _render(self) -> View:
        working = bool(self._job) and not self._reviewer.done
        return review_view(self._reviewer, self.ply, self._retry_index(), working, self._error)

    def _still(self) -> str:
        # nbval compares the first picture, so that one must not depend on how far the thread got.
        complete = self._read or (self._reviewer.done and not self._first_picture)
        return review_picture(self._reviewer, complete)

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
        return variation(self._reviewer, ply, better)

    @request
    def _on_open(self, activity: Activity) -> None:
        if activity == "retry":
            self._set_panel("activity", self.try_again(self._retry_index()))
        elif activity == "analyse":
            self._set_panel("activity", AnalysisBoard(self.match, self.ply))
        else:
            self._set_panel("activity", self.puzzles(self._learner()))

    @request
    def _on_leave(self) -> None:
        self._set_panel("activity", None)

    @request
    def _on_download(self) -> Download:
        page = review_page(self._finished())
        return {"name": f"{self.match.game.name}-review.html", "text": page}
