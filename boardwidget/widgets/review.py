"""The review of a game, as a cell sees it."""

from __future__ import annotations

from os import PathLike

from ..coach.review import summary
from ..coach.review.move import ReviewedMove
from ..coach.review.summary import Takeaway
from ..draw.text import printable
from ..files import write_whole
from ..presenters.review.page import review_page
from ..presenters.review.picture import title_of
from ..presenters.review.presenter import ReviewPresenter
from ..record import Match
from .base import Widget
from .board import Board
from .lesson import Lesson
from .traits import Forwarded


def review(match: Match | Board, *, nodes: int | None = None, theory: bool = False) -> Review:
    """Grade every move of a game as a coach would: by what a person could have seen.

    Args:
        match: A match, or a board for its game.
        nodes: The positions to search for each move.
        theory: Judge by perfect play alone, however deep the reason lies.

    >>> review = bw.review(bw.Match.from_moves("tictactoe", "a1 a3 c1 a2 c3 b1 c2"))
    >>> review.moves[review.turning_point]
    <O b1: blunder, c2 was better>
    """
    match = match.match if isinstance(match, Board) else match
    if not isinstance(match, Match):
        raise TypeError(
            f"review takes a Match or a Board, not {type(match).__name__}. "
            "Make one with Match.from_moves(game, moves) or Match.load(path)."
        )
    return Review(ReviewPresenter(match, nodes, theory))


class Review(Widget[ReviewPresenter]):
    """It fills in by itself. Reading anything that needs every grade waits for all of them."""

    ply = Forwarded[int](help="How many moves have been played in the position shown.")

    @property
    def match(self) -> Match:
        return self._presenter.match

    @property
    def moves(self) -> tuple[ReviewedMove, ...]:
        """Each move of the match, with its `grade`, its `tags`, the `best` move, and `why`."""
        return self._presenter.finished().judged

    @property
    def chances(self) -> tuple[float, ...]:
        """The first side's chance in each of `match.states`."""
        known = summary.chances(self.match, self.moves)
        return tuple(0.5 if each is None else each for each in known)

    @property
    def turning_point(self) -> int | None:
        """The index in `moves` of the loser's mistake from which they never recovered, if any."""
        return self._presenter.finished().report.turning_point

    @property
    def accuracy(self) -> dict[str, float | None]:
        """Each side's mark out of 100, or None if it never had a choice."""
        return dict(self._presenter.finished().report.accuracy)

    @property
    def lessons(self) -> dict[str, tuple[Takeaway, ...]]:
        """At most three things for each side to learn, the costliest first."""
        return dict(self._presenter.finished().report.lessons)

    def puzzles(self, side: str | None = None) -> Lesson:
        """A lesson made of the slips of `side`, or of both sides, whose cure can be proved.

        It raises ValueError if there is none.
        """
        return Lesson(*self._presenter.puzzles(side))

    def try_again(self, index: int | None) -> Board:
        """A practice board just before `moves[index]`, for that side to play against the AI."""
        return Board._of(self._presenter.try_again(index))

    def stop(self) -> None:
        """Stop grading, and keep what is done."""
        self._presenter.stop()

    def resume(self) -> None:
        """Go on grading in the background."""
        self._presenter.resume()

    def export(self, path: str | PathLike[str]) -> None:
        """Write the whole review to `path`, as one HTML page."""
        write_whole(path, review_page(self._presenter.finished()))

    def __str__(self) -> str:
        reviewer = self._presenter.finished()
        lines = [
            f"{title_of(reviewer, index)}. {each.why} {each.advice}"
            for index, each in enumerate(self.moves)
            if each.grade != "good"
        ]
        lines = lines or ["There were no slips."]
        for side, accuracy in self.accuracy.items():
            if accuracy is not None:
                lines.append(f"{side.title()}: accuracy {accuracy:.0f}%")
            lines += [f"  {lesson}" for lesson in self.lessons[side]]
        return printable("\n".join([self.match.status, *lines]))
