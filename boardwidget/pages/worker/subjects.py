"""What a page shows, as data from which its presenter is opened.

Each presenter is imported when it is opened, since a page compiles all that it imports.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from ...draw.position import Drawing
from ...play import saving
from ...play.local import Limit, LocalAuthority, Names
from ...play.seating import PlayerSpec
from ...play.table import Table
from ...presenters.base import Presenter
from ...record import Match
from ...record.file import position
from ...rules import Game, State
from ...search.player import name_of

if TYPE_CHECKING:
    from ...coach.review.move import ReviewedMove
    from ...lessons.exercises.question import Question
    from ...lessons.step import Step

Place = dict[str, Any]  # where a reader has got to, as data for JSON


class Subject:
    """It is pickled by `publish`, and opened in the browser."""

    resettable: ClassVar[bool] = False  # the page offers to forget the reader's place
    restores_panels: ClassVar[bool] = False  # `open` brings back the panels that were open

    def open(self, place: Place | None) -> Presenter:
        """The screen as it was published, or as the reader left it."""
        raise NotImplementedError

    def place(self, presenter: Any) -> Place | None:
        """What `open` needs to bring this screen back. With None, a reload begins again."""
        return None

    def identity(self) -> object:
        """Data for JSON. A page that is published again keeps a place only while this is equal."""
        return None


@dataclass(frozen=True)
class Plain(Subject):
    """Any presenter that keeps no place: `make(*arguments)`."""

    make: Callable[..., Presenter]
    arguments: tuple[object, ...] = ()

    def open(self, place: Place | None) -> Presenter:
        return self.make(*self.arguments)


@dataclass(frozen=True, kw_only=True)
class BoardSubject(Subject):
    match: Match
    start: State
    players: tuple[PlayerSpec, ...]
    names: Names
    move_limit: Limit
    pace: float
    seed: int | None
    ply: int
    paused: bool
    previews: bool
    drawings: dict[State, tuple[Drawing, ...]]

    resettable = True

    def open(self, place: Place | None) -> Presenter:
        from ...presenters.board.presenter import BoardPresenter

        table = self._resumed(place["game"]) if place else self._table(self._authority())
        table.seek(place["ply"] if place else self.ply)
        if place["paused"] if place else self.paused:
            table.pause()
        board = BoardPresenter(table, previews=place["previews"] if place else self.previews)
        board.drawings = dict(self.drawings)
        return board

    def place(self, presenter: Any) -> Place:
        now = presenter.table.snapshot
        game = presenter.to_dict()
        return {"game": game, "ply": now.ply, "paused": now.paused, "previews": presenter.previews}

    def identity(self) -> object:
        players = [name_of(each) if callable(each) else each for each in self.players]
        return repr(self.match.game), position(self.match.states[0]), self.match.moves, players

    def _authority(self) -> LocalAuthority:
        authority = LocalAuthority(self.match, self.players, self.move_limit, self.seed, self.names)
        authority.start = self.start
        return authority

    def _table(self, authority: LocalAuthority) -> Table:
        return Table(authority, self.pace, self.seed)

    def _resumed(self, game: dict[str, Any]) -> Table:
        """The saved game, with the author's programs back in their seats."""
        then, authority = saving.from_dict(game).snapshot, self._authority()
        if then.match.states[0] != self.match.states[0]:
            authority.load(then.match)
        for (side, seat), saved in zip(then.seats.items(), game["seats"], strict=True):
            if saved["kind"] != "program":
                authority.seat(side, seat)
        authority.restore(then.match, then.game_id, then.origin or "new", then.movers, then.level)
        return self._table(authority)


@dataclass(frozen=True)
class LessonSubject(Subject):
    """Its progress is saved as it is in a notebook, so the place is only the step."""

    title: str
    steps: tuple[Step, ...]
    id: str
    index: int

    def open(self, place: Place | None) -> Presenter:
        from ...presenters.lesson.presenter import LessonPresenter

        lesson = LessonPresenter(self.title, self.steps, self.id)
        if place:
            lesson.resume()
        lesson.tutor.go(place["step"] if place else self.index)
        return lesson

    def place(self, presenter: Any) -> Place:
        return {"step": presenter.tutor.index}

    def identity(self) -> object:
        return self.id, len(self.steps), self.index


@dataclass(frozen=True)
class ExerciseSubject(Subject):
    question: Question

    def open(self, place: Place | None) -> Presenter:
        from ...presenters.exercise.presenter import ExercisePresenter

        return ExercisePresenter(self.question)

    def place(self, presenter: Any) -> Place:
        return {}  # it opens with its saved entries anyway

    def identity(self) -> object:
        return self.question.algorithm, repr(self.question.tree), self.question.prune_equal


@dataclass(frozen=True)
class AnalysisSubject(Subject):
    game: Game  # which takes the class of an author's game along, for the file to name
    analysis: dict[str, Any]
    live: bool

    resettable = True

    def open(self, place: Place | None) -> Presenter:
        from ...coach.analysis import Analysis
        from ...presenters.analysis.presenter import AnalysisPresenter

        place = place or {"analysis": self.analysis, "live": self.live}
        return AnalysisPresenter(Analysis.from_dict(place["analysis"]), place["live"])

    def place(self, presenter: Any) -> Place:
        return {"analysis": presenter.analysis.to_dict(), "live": presenter.live}

    def identity(self) -> object:
        match, rest = self.analysis["match"], ("variations", "comments")
        return repr(self.game), match["start"], match["moves"], [self.analysis[at] for at in rest]


@dataclass(frozen=True)
class ReviewSubject(Subject):
    """It carries its grades, which the author's faster engine gave."""

    match: Match
    theory: bool
    judged: tuple[ReviewedMove, ...]
    ply: int

    def open(self, place: Place | None) -> Presenter:
        from ...presenters.review.presenter import ReviewPresenter

        review = ReviewPresenter(self.match, theory=self.theory, judged=self.judged)
        review.ply = self.ply
        return review
