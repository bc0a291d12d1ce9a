"""The saved games, as a list to resume, replay, review, export or practise from."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from threading import Event, RLock
from typing import Literal, cast

from ...online import OnlineError
from ...online.client.saved import Archive
from ...play.authority import Replay
from ...play.job import Job
from ...play.table import Table
from ...record import file
from ...storage.errors import StorageError
from ...storage.saved.row import Row
from ...storage.saved.store import Deleted
from ..base import Presenter
from ..board.autosave import flush_all
from ..board.presenter import BoardPresenter
from ..lesson.presenter import LessonPresenter
from ..requests import Download, request
from . import view as parts
from .entry import resume
from .matches import Matches
from .view import Filters, How, LevelRecord, MatchesView, Question, Shown

_ROOM_IS_GONE = ("unreachable", "unknown-room", "diverged", "damaged")


class MatchesPresenter(Presenter):
    """Sends one page of the list at a time, follows the file, and shows one game below it."""

    bundle = "matches"

    def __init__(self, matches: Matches) -> None:
        self._matches, self._page, self._note = matches, 0, ""
        self._filters: Filters = {"game": "", "opponent": "", "result": ""}
        self._shown: Shown | None = None
        self._deleted: list[tuple[str, Deleted]] = []
        self._practice: Job | None = None
        self._showing = RLock()
        self._store = Archive(matches.folder)
        self._autosave = self._store.autosave
        super().__init__()
        self._watcher = Job(partial(self._store.watch, self._reload))

    def close(self) -> None:
        if not self.closed:
            self._watcher.close()
            self._show(None, None)
            self._store.close()
        super().close()

    def __repr__(self) -> str:
        return repr(self._matches)

    def _reload(self) -> None:
        with suppress(StorageError):  # the list stays as it was, and a request names the trouble
            self._matches, self._autosave = self._matches.reloaded(), self._store.autosave
            self.refresh()

    def _found(self) -> Matches:
        game, opponent, result = (str(each) or None for each in self._filters.values())
        return self._matches.filter(game, opponent, result)

    def view(self) -> MatchesView:
        rows, found = self._matches.rows, self._found()
        self._page = max(0, min(self._page, (len(found) - 1) // parts.PAGE))
        first = self._page * parts.PAGE
        record = self._matches.filter(self._filters["game"] or None).record()
        return {
            "items": [parts.item(row) for row in found.rows[first : first + parts.PAGE]],
            "first": first,
            "found": len(found),
            "total": len(rows),
            "games": sorted({row.game for row in rows}),
            "opponents": sorted({row.opponent for row in rows if row.opponent}),
            "filters": self._filters,
            "record": [cast(LevelRecord, each._asdict()) for each in record],
            "canPractise": any(row.finished for row in found.rows),
            "autosave": self._autosave,
            "shown": self._shown,
            "deleted": self._deleted[-1][0] if self._deleted else "",
            "note": self._note,
            "waiting": bool(self._shown or self._practice),
        }

    def _row(self, key: str) -> Row:
        for row in self._matches.rows:
            if row.key == key:
                return row
        raise ValueError("That game is not in this list.")

    def _show(self, shown: Shown | None, screen: Presenter | None, borrowed: bool = False) -> None:
        """A board that the list opened leaves its room once it is out of sight."""
        with self._showing:
            if self._practice:
                self._practice.cancel()
            self.set_panel("shown", screen, borrowed=borrowed)
            self._shown, self._practice, self._note = shown, None, ""
        self.refresh()

    @request
    def _on_turn(self, pages: int) -> None:
        self._page += pages
        self.refresh()

    @request
    def _on_filter(self, game: str, opponent: str, result: str) -> None:
        self._matches.filter(game or None, opponent or None, result or None)
        self._filters, self._page = {"game": game, "opponent": opponent, "result": result}, 0
        self.refresh()

    @request
    def _on_open(self, key: str, how: How, token: str, side: str) -> Question | None:
        """A "copy" plays on locally from a room's match. `token` and `side` answer a question."""
        from ..review.presenter import ReviewPresenter

        flush_all()
        row, boards = self._row(key), list(BoardPresenter.open_boards.values())
        screen: Presenter
        if how == "resume":
            try:
                screen = resume(row, token.strip() or None, side or None)
            except OnlineError as error:
                return _question(error)
        elif how == "review":
            screen = ReviewPresenter(self._store.match(row))
        elif how == "copy":
            screen = BoardPresenter.local(replace(self._store.match(row), move_limit=None))
        else:
            screen = BoardPresenter(Table(Replay(self._store.match(row))))
            screen.table.seek(0)
        title, resumable = f"{row.game}: {parts.title(row)}", how == "replay" and not row.finished
        shown: Shown = {"key": key, "how": how, "title": title, "resumable": resumable}
        self._show(shown, screen, borrowed=screen in boards)
        return None

    @request
    def _on_hide(self) -> None:
        self._show(None, None)

    @request
    def _on_delete(self, key: str) -> None:
        row = self._row(key)
        if self._shown and self._shown["key"] == key:
            self._show(None, None)
        flush_all()
        self._deleted.append((f"{row.game}: {parts.title(row)}", self._store.delete(row)))
        self._reload()

    @request
    def _on_undelete(self) -> None:
        if self._deleted:
            self._store.undelete(self._deleted[-1][1])
            self._deleted.pop()
            self._reload()

    @request
    def _on_export(self, key: str) -> Download:
        row = self._row(key)
        return {"name": row.filename, "text": file.dumps(self._store.match(row).to_dict())}

    @request
    def _on_autosave(self, on: bool) -> None:
        self._store.autosave = self._autosave = on
        self.refresh()

    @request
    def _on_practise(self) -> None:
        with self._showing:
            if not self._practice:
                self._note = "Looking for slips in your recent games…"
                work = partial(self._make_puzzles, self._found())
                self._practice = Job(work, on_error=self._no_puzzles)
        self.refresh()

    def _make_puzzles(self, matches: Matches, stop_event: Event) -> None:
        lesson = LessonPresenter(*matches._slips(stop=stop_event))
        with self._showing:
            if stop_event.is_set():
                lesson.close()
            else:
                shown: Shown = {"key": "", "how": "puzzles", "title": "Puzzles", "resumable": False}
                self._show(shown, lesson)

    def _no_puzzles(self, error: BaseException) -> None:
        with self._showing:
            self._practice, self._note = None, str(error)
        self.refresh()


def _question(error: OnlineError) -> Question:
    """The error as a question for buttons to answer. Any other is raised again."""
    if error.sides or error.code == "token":
        needs: Literal["side", "token"] = "side" if error.sides else "token"
        return {"needs": needs, "text": str(error), "sides": list(error.sides)}
    if error.code in _ROOM_IS_GONE:
        problem = "cannot be reached just now" if error.transient else "no longer has this room"
        return {"needs": "copy", "text": f"The relay {problem}. Your copy is safe.", "sides": []}
    if error.code == "full":
        text = "Your seat is open in another tab or notebook, or the host has freed it."
        return {"needs": "copy", "text": text, "sides": []}
    raise error
