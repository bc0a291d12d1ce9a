"""The inspector: the search behind a move, as a heat map, a tree, steps and a comparison."""

import threading
from dataclasses import replace
from typing import Literal, cast

from ...draw.text import plural
from ...play.job import Job
from ...play.snapshot import Snapshot
from ...play.table import Table
from ...record.notation import move_name
from ...search.gametree import GameTree
from ...search.player import Cancelled, Searcher
from ...search.search import Search
from ...search.views.compare import Comparison
from ...search.views.excerpt import opened
from ...search.views.export import table
from ...search.views.gametree import about
from ...search.views.picture import picture
from ..base import Presenter
from ..requests import Download, request
from . import editing
from .cards import Cards, PairCards, StepCards
from .subject import Subject
from .view import Branch, Frame, InspectorView

_CLOSED = "The inspector is off while you play online. It comes back when the game ends."
_EXPECTED = "The search behind each of the program's moves will show here."
_UNSEATED = "Play against a program to see how it thinks."
_UNTRACED = "To see how your own program thinks, seat it with attach(side, bot, trace=True)."
_ON_REQUEST = "Searched on request: it chose no move in this game"


class InspectorPresenter(Presenter):
    """Shows a search, a comparison of two, or the searches of a board as its game goes on."""

    bundle = "inspector"

    def __init__(self, source: Table | Search | Comparison) -> None:
        super().__init__()
        self._lock = threading.RLock()
        self._table: Table | None = None
        self._job: Job | None = None
        self._busy = self._failure = ""
        self._neighbours: list[int | None] = [None, None]
        self._thinking = False
        self._subject = self._source = Subject()
        if isinstance(source, Comparison):
            self._subject = Subject(cast(Search, source.first), rival=cast(Search, source.second))
        elif isinstance(source, Search):
            self._subject = Subject(source)
        else:
            self._table = source
            source.subscribe(self._follow)
            self._follow(source.snapshot)

    @property
    def search(self) -> Search | None:
        """The search on show."""
        return self._subject.search

    def close(self) -> None:
        if self._table:
            self._table.unsubscribe(self._follow)
        self._show(Subject())
        super().close()

    def __repr__(self) -> str:
        shown = self._subject.comparison or self.search
        return repr(shown) if shown and not self._table else "<Inspector>"

    def _follow(self, now: Snapshot) -> None:
        with self._lock:
            now = self._table.snapshot if self._table else now  # the listeners may be behind
            allowed = "inspect" in now.allowed
            subject, ply = _subject_of(now) if allowed else (Subject(caption=_CLOSED), now.ply)
            plies = sorted(now.searches) if allowed else []
            self._neighbours = [
                max((each for each in plies if each < ply), default=None),
                min((each for each in plies if each > ply), default=None),
            ]
            self._thinking, old = now.thinking, self._source
            same_position = old.search is subject.search and old.unsearched == subject.unsearched
            if not same_position or old.caption != subject.caption:
                self._source = subject
                self._show(subject)
        self.refresh()

    def _show(self, subject: Subject) -> None:
        with self._lock:
            if self._job:
                self._job.cancel()
            self._subject, self._job, self._busy, self._failure = subject, None, "", ""

    def view(self) -> InspectorView:
        subject = self._subject
        return {
            "key": subject.key,
            "caption": subject.caption,
            "searchers": list(subject.searchers),
            "search": subject.shown,
            "busy": self._busy,
            "failure": self._failure,
            "neighbours": self._neighbours if self._table else None,
            "waiting": bool(self._busy) or self._thinking,
        }

    def picture(self, first: bool = False) -> str | None:
        shown = self._subject.comparison or self.search
        return shown.svg() if shown else None

    def _run(self, subject: Subject, searcher: Searcher, stop: threading.Event) -> None:
        def report(search: Search) -> None:
            with self._lock:
                if not stop.is_set():
                    self._busy = f"{searcher.name}: {plural(search.nodes, 'position')}…"
            self.refresh()

        state = subject.search.state if subject.search else subject.unsearched
        failure, result = "", subject
        try:
            assert state
            search = searcher.search(state, stop=stop, report=report)
            result = (
                replace(subject, rival=search) if subject.search else Subject(search, _ON_REQUEST)
            )
        except Cancelled:
            return
        except Exception as error:  # the user's evaluation may raise, and no cell would show it
            failure = f"{searcher.name} failed. {type(error).__name__}: {error}"
        with self._lock:
            if not stop.is_set():
                self._show(result)
                self._failure = failure
        self.refresh()

    @request
    def _on_run(self, key: int, name: str) -> None:
        """Search the position anew, to compare or to have something to show. No name cancels."""
        with self._lock:
            if key != (subject := self._subject).key:
                return
            self._show(subject)
            if searcher := subject.searchers.get(name):
                self._busy = f"{name}…"
                self._job = Job(lambda stop: self._run(subject, searcher, stop))
        self.refresh()

    @request
    def _on_branch(
        self, key: int, path: str, paired: bool, step: int | None
    ) -> dict[str, Branch] | None:
        subject = self._subject
        if key != subject.key or not (search := subject.search):
            return None  # the page is about to see the search that replaced it
        cards = Cards(search)
        if paired and subject.comparison:
            cards = PairCards(subject.comparison)
        elif step is not None:
            cards = StepCards(search, subject.steps[step])
        return cards.fetch(tuple(path.split()))

    @request
    def _on_step(self, key: int, index: int) -> Frame | None:
        subject = self._subject
        if key != subject.key or not (subject.search and subject.steps):
            return None
        return subject.frame(max(0, min(len(subject.steps) - 1, index)))

    @request
    def _on_about(self, key: int, node: int, second: bool, step: int | None) -> str | None:
        """What the search, or the `second` of a comparison, made of a node of a `GameTree`."""
        subject = self._subject
        search = subject.rival if second else subject.search
        if key != subject.key or not (search and isinstance(search.state, GameTree)):
            return None
        path = editing.node_at(search.state, node)[0]
        return about(search, path, None if step is None else subject.steps[step])

    @request
    def _on_set_leaf(self, key: int, node: int, text: str) -> None:
        if tree := self._tree(key):
            self._search_again(editing.with_typed_leaf(tree, node, text))

    @request
    def _on_shift(self, key: int, node: int, by: Literal[-1, 1]) -> int:
        """Move a node past its neighbour, and return where it is then."""
        if tree := self._tree(key):
            tree, node = editing.shifted(tree, node, by)
            self._search_again(tree)
        return node

    @request
    def _on_arrange(self, key: int, order: Literal["best", "worst", "original"]) -> None:
        if tree := self._tree(key):
            original = self._subject.original or tree
            self._search_again(original if order == "original" else tree.ordered(order))

    def _tree(self, key: int) -> GameTree | None:
        """The tree on show, if the page's request is about it and it can be edited."""
        search = self._subject.search
        if key == self._subject.key and search and search.repeat:
            return search.state if isinstance(search.state, GameTree) else None
        return None

    def _search_again(self, tree: GameTree) -> None:
        old = self._subject
        search, rival = (
            each.repeat(tree) if each and each.repeat else None for each in (old.search, old.rival)
        )
        self._show(Subject(search, rival=rival, original=old.original or self._tree(old.key)))
        self.refresh()

    @request
    def _on_seek(self, ply: int) -> None:
        if self._table:
            self._table.seek(ply)

    @request
    def _on_export(
        self, key: int, form: Literal["svg", "dot", "csv", "txt"], paths: str
    ) -> Download | None:
        """`paths` has a line for each node that is open on the page."""
        subject = self._subject
        if key != subject.key or not (search := subject.search):
            return None
        if form == "svg":
            part = opened(search.root, {tuple(path.split()) for path in paths.splitlines()})
            return {"name": "search.svg", "text": picture(search, part=part)}
        if form == "dot":
            return {"name": "search.dot", "text": search.dot()}
        if form == "txt":
            return {"name": "search.txt", "text": search.text() + "\n"}
        depth, text = table(search)
        return {"name": f"search-to-ply-{depth}.csv", "text": text}


def _subject_of(now: Snapshot) -> tuple[Subject, int]:
    """The search of the position under the cursor, or else the last one before it."""
    if now.at_end and now.pondering:
        return Subject(now.pondering, "Still thinking", running=True), now.ply
    programs = [seat.player for seat in now.seats.values() if callable(seat.player)]
    ply = max((each for each in now.searches if each <= now.ply), default=None)
    # Where people have played on without a program, their own position is offered for a search.
    if ply is not None and (programs or now.ply - ply < 2 or now.shown.outcome):
        search = now.searches[ply]
        return Subject(search, f"Move {move_name(ply, search.move)}"), ply
    searching = any(isinstance(program, Searcher) for program in programs)
    caption = _EXPECTED if searching else _UNTRACED if programs else _UNSEATED
    return Subject(caption=caption, unsearched=now.shown), now.ply
