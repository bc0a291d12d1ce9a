"""Presenters on a static page: their views out and requests in, as JSON over message ports."""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict

from ...files import NewerVersion, write_whole
from ...home import home
from ...play.local import LocalAuthority
from ...presenters.base import Presenter
from .storage import PLACE_FILE, Storage
from .subjects import Subject
from .unpacking import unpack

Post = Callable[[str], object]
COUNTERS = ("revision", "key")  # the fields of a view that a request quotes, to prove it is current


class Picture(TypedDict):
    """All that is needed to draw a screen and its panels."""

    id: str
    bundle: str
    view: dict[str, Any]
    panels: dict[str, Picture]


class Host:
    """One for each worker. `post` takes the files to store."""

    def __init__(self, post: Post) -> None:
        LocalAuthority.has_rooms = False
        self.storage = Storage(lambda items: post(json.dumps({"files": items})))

    def load(self, items: str) -> None:
        self.storage.load(json.loads(items))

    def connect(self, post: Post) -> Callable[[str], None]:
        """What to call with each message from one screen's port."""
        return Screen(self.storage, post).receive


class Screen:
    """One published subject, with the reader's place in it."""

    _subject: Subject
    _path: Path

    def __init__(self, storage: Storage, post: Post) -> None:
        self._storage, self._post = storage, post
        self._root: Shown | None = None
        self._place = ""  # as it was last saved
        self._touched = self._answering = False
        self._newer = False  # a later release saved the place, so it must be left as it is

    def receive(self, text: str) -> None:
        match json.loads(text):
            case {"type": "open", "subject": str(packed), "key": str(key), "painted": painted}:
                self._subject, self._path = unpack(packed), home("pages") / f"{key}.json"
                self._open(painted)
            case {"type": "request", "to": str(id), "message": dict(message)} if self._root:
                self._answer(self._root.find(id), message)
            case {"type": "reset"} if self._root:
                self._close()
                self._path.unlink(missing_ok=True)
                self._open(None)
            case {"type": "close"}:
                self._close()

    def _open(self, painted: Picture | None) -> None:
        self._place, self._touched, presenter = "", False, None
        if self._path.exists():
            try:
                presenter = self._subject.open(PLACE_FILE.read(self._path)["place"])
                self._touched = True
            except Exception as error:  # whatever the file holds, the page must open
                self._newer = isinstance(error, NewerVersion)
                self._send(problem=f"What you did here before could not be opened. {error}")
        self._root = Shown(presenter or self._subject.open(None), self._changed, painted)
        self._changed()

    def _close(self) -> None:
        if root := self._root:
            self._root = None
            root.detach()
            root.presenter.close()

    def _answer(self, shown: Shown | None, message: dict[str, Any]) -> None:
        if shown is None:  # a panel that has closed
            return
        self._answering = True
        try:
            reply = shown.answer(message)
        finally:
            self._answering = False
        self._touched |= bool(reply) and message["type"] != "poll"
        self._show()
        if reply:
            self._send(to=shown.id, reply=reply)
        self._save()

    def _changed(self) -> None:
        if not self._answering:  # or else it is shown once, at the end
            self._show()
            self._save()

    def _show(self) -> None:
        if self._root and (updates := self._root.updates()):
            self._send(root=self._root.id, updates=updates)

    def _save(self) -> None:
        """Keep the reader's place, once they have done something."""
        subject = self._subject
        try:
            place = subject.place(self._root.presenter) if self._root and self._touched else None
            if place is not None and not self._newer:
                if (text := json.dumps(PLACE_FILE.header | {"place": place})) != self._place:
                    write_whole(self._path, text)
                    self._place = text
                self._send(kept={"panels": subject.restores_panels, "reset": subject.resettable})
        except (OSError, ValueError) as error:
            self._send(problem=f"What you do here is not saved. {error}")
        self._storage.save()

    def _send(self, **message: object) -> None:
        self._post(json.dumps(message))


class Shown:
    """A presenter that is on the page, with its panels.

    It takes over from the picture that was `painted` before Python loaded, and goes on with that
    one's id and counters, so that a click which was made meanwhile still counts.
    """

    def __init__(
        self, presenter: Presenter, changed: Callable[[], None], painted: Picture | None = None
    ) -> None:
        self.presenter, self._changed = presenter, changed
        self.id, self._offsets = secrets.token_hex(6), {}
        self._panels: dict[str, Shown] = {}
        self._stale = True
        if painted and painted["bundle"] == presenter.bundle:
            self.id, self._offsets = painted["id"], _offsets(painted["view"], presenter.published())
            self._follow_panels(painted["panels"])
        presenter.subscribe(self._refresh)

    def find(self, id: str) -> Shown | None:
        inside = filter(None, (panel.find(id) for panel in self._panels.values()))
        return self if id == self.id else next(inside, None)

    def answer(self, message: dict[str, Any]) -> dict[str, object] | None:
        if isinstance(arguments := message.get("args"), dict):
            message = message | {"args": self._shifted(arguments, -1)}
        return self.presenter.answer(message)

    def updates(self) -> list[dict[str, object]]:
        """The views that have changed since the last call, each after those of its panels."""
        self._follow_panels({})
        updates = [each for panel in self._panels.values() for each in panel.updates()]
        if self._stale:
            self._stale, view = False, self._shifted(self.presenter.published(), 1)
            panels = {name: panel.id for name, panel in self._panels.items()}
            bundle = self.presenter.bundle
            updates.append({"id": self.id, "bundle": bundle, "view": view, "panels": panels})
        return updates

    def detach(self) -> None:
        self.presenter.unsubscribe(self._refresh)
        for panel in self._panels.values():
            panel.detach()

    def _refresh(self) -> None:
        self._stale = True
        self._changed()

    def _follow_panels(self, painted: dict[str, Picture]) -> None:
        shown = {panel.presenter: panel for panel in self._panels.values()}
        self._panels = {
            name: shown.pop(each)
            if each in shown
            else Shown(each, self._changed, painted.get(name))
            for name, each in self.presenter.panels.items()
        }
        for panel in shown.values():
            panel.detach()

    def _shifted(self, fields: dict[str, Any], sign: int) -> dict[str, Any]:
        counters = (name for name in self._offsets if type(fields.get(name)) is int)
        return fields | {name: fields[name] + sign * self._offsets[name] for name in counters}


def _offsets(painted: dict[str, Any], view: dict[str, Any]) -> dict[str, int]:
    """What to add to each counter. If the painted position was another, its clicks are stale."""
    then, now = ((each.get("scene") or {}).get("id") for each in (painted, view))
    counters = (name for name in COUNTERS if type(painted.get(name)) is type(view.get(name)) is int)
    return {name: painted[name] - view[name] + (then != now) for name in counters}
