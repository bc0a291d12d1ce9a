"""The review of a game, which fills in as its moves are graded in the background."""

import threading
from collections.abc import Sequence

from ...coach.analysis import Analysis
from ...coach.review.move import ReviewedMove
from ...coach.review.puzzles import slip_puzzles
from ...coach.review.reviewer import Reviewer
from ...lessons.step import Step
from ...play.job import Job
from ...record import Match
from ...solver.levels import nearest_offered
from ..analysis.presenter import AnalysisPresenter
from ..base import Presenter
from ..board.presenter import BoardPresenter
from ..lesson.presenter import LessonPresenter
from ..requests import Download, request
from ..scene import Scene
from .page import review_page
from .picture import review_picture
from .view import Activity, ReviewView, learner, review_view, variation


class ReviewPresenter(Presenter):
    bundle = "review"

    def __init__(
        self,
        match: Match,
        nodes: int | None = None,
        theory: bool = False,
        judged: Sequence[ReviewedMove] = (),
    ) -> None:
        self.match, self._reviewer = match, Reviewer(match, nodes, theory, judged)
        self._lock = threading.RLock()
        self._job: Job | None = None
        self._error = ""
        self._browsed = self._read = False  # by a person; by a cell
        super().__init__()
        self._ply = len(match.moves)
        self.resume()

    @property
    def ply(self) -> int:
        return self._ply

    @ply.setter
    def ply(self, ply: int) -> None:
        self._ply, self._browsed = min(max(ply, 0), len(self.match.moves)), True
        self.refresh()

    def puzzles(self, side: str | None) -> tuple[str, list[Step]]:
        if not (steps := slip_puzzles([(self.match, side)])):
            raise ValueError("No puzzles: no short forced win was missed or allowed here.")
        return "Puzzles from this game", steps

    def stop(self) -> None:
        """Stop grading, and keep what is done."""
        with self._lock:
            job, self._job = self._job, None
        if job:
            job.close()
        self.refresh()

    def resume(self) -> None:
        """Go on grading in the background."""
        with self._lock:
            if not (self._job or self._reviewer.done):
                self._error, self._job = "", Job(self._work, on_error=self._failed)
        self.refresh()

    def try_again(self, index: int | None) -> BoardPresenter:
        """A practice board just before `moves[index]`, for that side to play against the AI."""
        if index is None:
            raise ValueError("This game has no turning point. Give the index of a move.")
        earlier = self.match.until(range(len(self.match.moves))[index])
        opponent = earlier.game.opponent(earlier.state.turn)
        level = nearest_offered(
            earlier.game, opponent, "perfect" if self._reviewer.solved else "hard"
        )
        players = ["human" if side == earlier.state.turn else level for side in earlier.game.sides]
        return BoardPresenter.local(earlier, players, practice=True)

    def close(self) -> None:
        self.stop()
        super().close()

    def __repr__(self) -> str:
        return f"<Review of {len(self.match.moves)} plies of {self.match.game.name}>"

    def finished(self) -> Reviewer:
        """Grade what is left on this thread."""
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
        self.refresh()

    def _progressed(self) -> None:
        reviewer = self._reviewer
        if reviewer.done and not self._browsed and reviewer.report.turning_point is not None:
            self.ply = reviewer.report.turning_point + 1
        self.refresh()

    def _retry_index(self) -> int | None:
        """The move shown, or if that is a program's, the person's move before it."""
        states, last, side = self.match.states, max(self.ply - 1, 0), learner(self.match)
        order = [*range(last, -1, -1), *range(last + 1, len(states))]
        own = (at for at in order if at < len(states) - 1 and side in (None, states[at].turn))
        return next(own, None)

    def view(self) -> ReviewView:
        working = bool(self._job) and not self._reviewer.done
        return review_view(self._reviewer, self.ply, self._retry_index(), working, self._error)

    def picture(self, first: bool = False) -> str:
        complete = self._read or (self._reviewer.done and not first)
        return review_picture(self._reviewer, complete)

    @request
    def _on_seek(self, ply: int) -> None:
        self.ply = ply

    @request
    def _on_browse(self, plies: int) -> None:
        self.ply += plies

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
            self.set_panel("activity", self.try_again(self._retry_index()))
        elif activity == "analyse":
            self.set_panel("activity", AnalysisPresenter(Analysis(self.match, self.ply)))
        else:
            self.set_panel("activity", LessonPresenter(*self.puzzles(learner(self.match))))

    @request
    def _on_leave(self) -> None:
        self.set_panel("activity", None)

    @request
    def _on_download(self) -> Download:
        page = review_page(self.finished())
        return {"name": f"{self.match.game.name}-review.html", "text": page}
