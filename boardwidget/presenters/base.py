"""What every screen shares: a view out, checked requests in, and other screens inside it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from .requests import PREFIX, accepts, request


class Presenter:
    """A subclass names its `bundle`, gives `view`, and calls `refresh` after each change.

    A host subscribes, shows `published()` and the `panels`, and passes messages to `answer`.
    Any thread may call any of these.
    """

    bundle: ClassVar[str]  # the folder of js/ that draws the view

    def __init__(self) -> None:
        self.panels: Mapping[str, Presenter] = {}  # replaced on each change, never edited
        self.closed = False
        self._borrowed: set[str] = set()
        self._listeners: tuple[Callable[[], None], ...] = ()
        self._last_view: Mapping[str, object] | None = None
        self._base_lock = threading.RLock()

    def view(self) -> Mapping[str, object]:
        """All that the page needs, as a TypedDict, from which the page's types are generated."""
        raise NotImplementedError

    def picture(self, first: bool = False) -> str | None:
        """An SVG that stands in for the screen where there is no kernel.

        nbval compares the `first` one, which therefore must not depend on a thread's progress.
        """
        return None

    def published(self) -> dict[str, object]:
        """The view. If making it fails, the last good one, with the error for the page to show."""
        try:
            self._last_view = view = self.view()
        except Exception as error:
            if self._last_view is None:
                raise
            problem = f"This could not be drawn. {type(error).__name__}: {error}"
            return {**self._last_view, "viewError": problem}
        return dict(view)

    def answer(self, message: object) -> dict[str, object] | None:
        """The reply to a message from the page. A malformed one gets none."""
        if not (isinstance(message, dict) and isinstance(message.get("id"), str)):
            return None
        handler: Any = getattr(self, f"{PREFIX}{message.get('type')}", None)
        if not accepts(handler, arguments := message.get("args", {})):
            return None
        try:
            reply = {"result": handler(**arguments)}
        except Exception as error:  # no cell would show it
            expected = isinstance(error, ValueError | OSError)
            reply = {"error": str(error) if expected else f"{type(error).__name__}: {error}"}
        return {"id": message["id"], **reply}

    def subscribe(self, listener: Callable[[], None]) -> None:
        with self._base_lock:
            self._listeners += (listener,)

    def unsubscribe(self, listener: Callable[[], None]) -> None:
        with self._base_lock:
            self._listeners = tuple(each for each in self._listeners if each != listener)

    def refresh(self) -> None:
        """Tell the hosts that the view, the panels or `closed` may have changed."""
        for listener in self._listeners:
            listener()

    def set_panel(self, name: str, panel: Presenter | None, *, borrowed: bool = False) -> None:
        """Show `panel`, or nothing, under `name`. The one there is closed, unless borrowed."""
        with self._base_lock:
            panels = dict(self.panels)
            if (earlier := panels.pop(name, None)) is panel:
                return
            owned = name not in self._borrowed
            self._borrowed = self._borrowed | {name} if borrowed else self._borrowed - {name}
            self.panels = panels | ({name: panel} if panel else {})
        self.refresh()
        if earlier and owned:
            earlier.close()

    def close(self) -> None:
        for name in self.panels:
            self.set_panel(name, None)
        self.closed = True
        self.refresh()

    def __repr__(self) -> str:
        return f"<{self.bundle.title()}>"

    @request
    def _on_poll(self) -> None:
        """Some hosts deliver what a thread sent only when the page says something."""
