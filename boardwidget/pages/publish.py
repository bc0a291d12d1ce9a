"""`publish`: a widget as a page that needs no kernel."""

import reprlib
import warnings
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from urllib.parse import quote

from ..coach.analysis import Analysis
from ..display import Displayed
from ..draw.svg import escape
from ..play.local import LocalAuthority
from ..play.seating import PlayerSpec
from ..play.snapshot import Seat
from ..presenters.analysis.presenter import AnalysisPresenter
from ..presenters.board.presenter import BoardPresenter
from ..presenters.exercise.presenter import ExercisePresenter
from ..presenters.inspector.presenter import InspectorPresenter
from ..presenters.lesson.presenter import LessonPresenter
from ..presenters.review.presenter import ReviewPresenter
from ..rules import Game
from ..rules.options import whole
from ..search.gametree import GameTree
from ..search.textbook.minimax import AlphaBeta, Minimax
from ..solver.levels import AI, nearest_offered
from .assets import checked_runtime
from .document import write_page
from .source import CannotTravel
from .worker.subjects import (
    AnalysisSubject,
    BoardSubject,
    ExerciseSubject,
    LessonSubject,
    Plain,
    ReviewSubject,
    Subject,
)

MAX_SCREENS = 50
# In pixels, in a column of text. A frame keeps it only where it may not ask for its own height.
_HEIGHTS = {"board": 580, "inspector": 720, "review": 820, "analysis": 680}
_USUAL_HEIGHT = 620
# For a frame on another site, which can't see its parent. js/pages/frame.ts is the other end.
_FIT = (
    "window.addEventListener('message',e=>{if(e.source==this.contentWindow){"
    "this.style.height=e.data+'px';e.source.postMessage([getComputedStyle(this).color,"
    "getComputedStyle(document.body).backgroundColor],'*')}})"
)


class Html(str):
    """HTML to paste. As a cell's output, it is shown."""

    def _repr_html_(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Page:
    """A page that `publish` wrote to `path`."""

    path: Path
    title: str
    height: int

    def embed(self, url: str | None = None, *, height: int | None = None) -> Html:
        """The HTML that shows this page inside another, at its own height and in that one's theme.

        Args:
            url: Where the page will be, from the other one. By default, the path that was given.
            height: Its height in pixels until it has loaded, and on a site that removes scripts.
        """
        source = quote(self.path.name if self.path.is_absolute() else self.path.as_posix())
        pixels = self.height if height is None else whole("height", height)
        return Html(
            f'<iframe src="{escape(url or source)}" title="{escape(self.title)}" width="100%" '
            f'height="{pixels}" style="border:0" allow="clipboard-write" '
            f'onload="{_FIT.replace(">", "&gt;")}"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<Page {self.path.name}: {self.title}>"


def publish(
    widget: Any,
    path: str | PathLike[str],
    runtime: str | PathLike[str] | None = None,
    *,
    title: str | None = None,
) -> Page:
    """Write a page on which a widget works with no kernel, by running Python in the browser.

    The folder boardwidget-assets is written beside it, and any file server can serve the two.
    A game, bot or evaluation of your own goes along as source, with the values that it names.
    If it could not run there, ValueError says why. A level that needs the compiled engine gives
    way, with a warning, to the strongest that does not.

    Args:
        widget: A board, a search or a comparison, a game tree, an exercise, a lesson or puzzles,
            an analysis, a review or a proof; or a list of them, for one page.
        path: The .html file. Its folder is made if need be.
        runtime: A folder that holds Pyodide, to be served with the page, which then asks nothing
            of any other host. By default Pyodide comes from its own CDN.
        title: The page's title.

    >>> page = bw.publish(bw.Board("tictactoe", players=("human", "easy")), "site/play.html")
    >>> page.embed()[:28]
    '<iframe src="site/play.html"'
    """
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"The page's name must end in .html, as in 'site/play.html', not {path!r}."
        )
    widgets = widget if isinstance(widget, list | tuple) else [widget]
    if not 0 < len(widgets) <= MAX_SCREENS:
        raise ValueError(f"A page holds 1 to {MAX_SCREENS} widgets, not {len(widgets):,}.")
    folder = None if runtime is None else checked_runtime(runtime)
    subjects, titles = zip(*map(_subject, widgets), strict=True)
    title = titles[0] if title is None else str(title)
    try:
        painted = write_page(subjects, Path(path).expanduser(), folder, title)
    except CannotTravel as reason:
        raise ValueError(f"This cannot be published: {str(reason).rstrip('.')}.") from None
    height = sum(_HEIGHTS.get(each["bundle"], _USUAL_HEIGHT) for each in painted)
    return Page(Path(path), title, height)


def _subject(widget: Any) -> tuple[Subject, str]:
    """What a page needs of a widget, and a title for it."""
    if isinstance(widget, GameTree):
        widget = _searched(widget)
    if isinstance(widget, Displayed):
        return Plain(resolve_name(widget._presenter), (widget,)), repr(widget).strip("<>")
    match getattr(widget, "_presenter", None):
        case BoardPresenter() as board:
            return _board(board), board.table.snapshot.match.game.title
        case LessonPresenter(title=title, tutor=tutor) as lesson:
            return LessonSubject(title, tutor.steps, lesson._blank.id, tutor.index), title
        case ExercisePresenter(question=question):
            return ExerciseSubject(replace(question)), question.title  # the copy has no cached key
        case AnalysisPresenter(analysis=analysis, live=live):
            subject = AnalysisSubject(analysis.game, Analysis.to_dict(analysis), live)
            return subject, f"Analysis of {analysis.game.title}"
        case ReviewPresenter() as review:
            done = review.finished()
            graded = ReviewSubject(review.match, done.by_theory, done.judged, review.ply)
            return graded, f"Review of {review.match.game.title}"
        case InspectorPresenter() as inspector:
            if not (shown := inspector._subject.comparison or inspector.search):
                raise ValueError("This inspector shows no search yet. Let a program move first.")
            return _subject(shown)
    raise TypeError(
        "publish takes a board, a search, a game tree, an exercise, a lesson, an analysis, a "
        f"review or a proof, not {reprlib.repr(widget)}. For a game or a match, pass bw.Board(...)."
    )


def _searched(tree: GameTree) -> Any:
    whole_tree = Minimax().search(tree)
    by_chance = any(node.state.turn == "chance" for _, node in whole_tree.root.walk())
    return whole_tree if by_chance else AlphaBeta().search(tree)


def _board(board: BoardPresenter) -> BoardSubject:
    """A room is left behind, and whoever sits elsewhere becomes a person at the page."""
    table, now = board.table, board.table.snapshot
    local = table.authority if isinstance(table.authority, LocalAuthority) else None
    first, second = (None if seat.player else seat.name for seat in now.seats.values())
    return BoardSubject(
        match=now.match,
        start=now.start,
        players=tuple(_player(now.match.game, side, seat) for side, seat in now.seats.items()),
        names=(first, second),
        move_limit=local._own_limit if local else "auto",
        pace=table.pace,
        seed=table.seed,
        ply=now.ply,
        paused=now.paused,
        previews=board.previews,
        drawings=board.drawings,
    )


def _player(game: Game, side: str, seat: Seat) -> PlayerSpec:
    """Whoever sits there, but a level that needs the engine gives way to one that does not."""
    if not isinstance(ai := seat.player, AI):
        return ai or "human"
    if (level := nearest_offered(game, side, str(ai.level), engine=False)) == ai.level:
        return ai
    stand_in = replace(ai, level=level)
    lacks = f"A page has no compiled engine, which {ai.name} needs"
    warnings.warn(f"{lacks}, so {stand_in.name} plays {side.title()} there.", stacklevel=6)
    return stand_in
