"""Follows a room's log, resends requests, and reconnects."""

import atexit
import os
import random
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

from ..errors import OnlineError
from ..protocol import messages
from ..protocol.log import Log
from ..protocol.messages import Json, new_ref
from .saved import Archive
from .seats import Ticket
from .state import RoomState
from .transport import CONNECT_TIMEOUT, Connection, Server

RESEND = 1.0  # seconds without a reply, after which a request is sent again
BACK_OFF = (0.05, 5.0)  # the first and the longest wait between tries to connect
_FINAL = ("unknown-room", "diverged", "damaged")  # only a restored database mends these
_LATE = "The referee has not answered yet. Sending again: the match is safe."


@dataclass
class _Pending:
    request: Json
    done: Future[None]
    due: float = 0
    made: float = field(default_factory=time.monotonic)


class Link:
    """Takes over a held `ticket`, or watches without one. Any thread may use it.

    `listener` is called on the link's own thread, and must not wait for the link.
    """

    view: RoomState

    def __init__(self, server: Server, room: str, ticket: Ticket | None) -> None:
        self.server, self.room, self.ticket = server, room, ticket
        self.listener: Callable[[], None] = lambda: None
        self._log: Log | None = None
        self._connection: Connection | None = None
        self._archive: Archive | None = None
        self._present, self._unsaved = (False, False), ""
        self._filed_as: str | None = None
        self._late = False  # whether a request has waited long enough to say so
        self._current = False  # whether this connection has delivered the whole log
        self._entering: _Pending | None = None
        self._queue: deque[_Pending] = deque()  # only the first is on its way, to keep the order
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._process = os.getpid()
        self._ready: Future[None] = Future()
        self._thread = threading.Thread(target=self._run, name="boardwidget-link", daemon=True)
        atexit.register(self.close)
        self._thread.start()
        try:
            self._ready.result(6 * CONNECT_TIMEOUT)
        except BaseException:
            self.close()
            raise

    def request(self, type: str, **fields: Any) -> Future[None]:
        """Send a request until it is answered. By then, `view` shows what it did."""
        pending = _Pending({"type": type, "ref": new_ref(), **fields}, Future())
        messages.sendable(pending.request)
        if self._process != os.getpid():
            text = "This board belongs to the process that was forked. Join the room again here."
            raise OnlineError(text, "closed")
        with self._lock:
            if self._closed.is_set():
                raise OnlineError("This board has left its room.", "closed")
            self._queue.append(pending)
            self._send_due()
        return pending.done

    def catch_up(self) -> Future[None]:
        """Done once `view` shows everything that was committed before now."""
        return self.request("enter", **self._place())

    def continues(self, server: Server, ticket: Ticket) -> bool:
        """Whether this is already the link that those two would make."""
        same = self.server == server and self.ticket and self.ticket.proof == ticket.proof
        return bool(same) and self._process == os.getpid() and not self._closed.is_set()

    def close(self) -> None:
        """Leave. The seat stays this user's, and can be resumed."""
        atexit.unregister(self.close)
        if self._process != os.getpid():
            return
        with self._lock:
            self._closed.set()
            connection = self._connection
        if connection:
            connection.close()
        if self._thread is not threading.current_thread():
            self._thread.join(CONNECT_TIMEOUT)

    def _run(self) -> None:
        pause, began = BACK_OFF[0], time.monotonic()
        try:
            while not self._closed.is_set():
                try:
                    self._follow()
                except OnlineError as error:
                    pause = BACK_OFF[0] if self._current else min(2 * pause, BACK_OFF[1])
                    self._current = False
                    if self._ready.done():
                        lost = error if error.code in _FINAL else None
                        self._show("" if error.transient else str(error), lost)
                    elif not error.transient or time.monotonic() > began + 4 * CONNECT_TIMEOUT:
                        self._ready.set_exception(error)
                        return
                # At random, so that a whole class does not come back in the same instant.
                self._closed.wait(pause * random.SystemRandom().uniform(0.5, 1))
        finally:
            self._leave()

    def _follow(self) -> None:
        with closing(self.server.dial()) as connection:
            with self._lock:
                if self._closed.is_set():
                    return
                self._connection = connection
                self._enter()
                if self._queue:
                    self._queue[0].due = 0
            while True:
                self._send_due()
                if message := connection.receive(RESEND / 2):
                    self._receive(message)
                self._notice_delay()

    def _notice_delay(self) -> None:
        with self._lock:
            late = bool(self._queue) and time.monotonic() > self._queue[0].made + 3 * RESEND
        if self._current and late != self._late:
            self._late = late
            self._show()

    def _place(self) -> Json:
        # One entry is read again, to be sure that the referee's log is still this one.
        since = len(self._log) - 1 if self._log else 0
        return {"room": self.room, "secret": self.ticket and self.ticket.secret, "since": since}

    def _enter(self) -> None:
        self._current = False
        self._entering = _Pending({"type": "enter", "ref": new_ref(), **self._place()}, Future())

    def _next(self) -> _Pending | None:
        if not self._current:
            return self._entering
        return self._queue[0] if self._queue else None

    def _send_due(self) -> None:
        with self._lock:
            pending, now = self._next(), time.monotonic()
            if pending and self._connection and now >= pending.due:
                pending.due = now + RESEND
                if pending.request["type"] == "enter":
                    pending.request |= self._place()
                with suppress(OnlineError):  # receiving will notice, and connect again
                    self._connection.send(pending.request)

    def _receive(self, message: Json) -> None:
        if message["type"] == "log":
            self._extend(message)
            return
        refusal = message["type"] == "refused" and OnlineError(message["text"], message["code"])
        with self._lock:
            pending = self._next()
            if not pending or pending.request["ref"] != message["ref"]:
                return  # the reply to a copy
            if refusal and refusal.transient:
                pending.due = time.monotonic() + (0 if refusal.code == "flood" else RESEND / 4)
                return
            if pending is self._entering:
                if refusal:
                    raise refusal
                return
            self._queue.popleft()
        if refusal:
            pending.done.set_exception(refusal)
        else:
            pending.done.set_result(None)

    def _extend(self, news: Json) -> None:
        if news["since"] > len(self._log or ()):
            raise OnlineError("A message went missing.", "unreachable")
        for seq, entry in enumerate(news["entries"], news["since"]):
            self._take(seq, messages.check("entry", entry))
        if len(self._log or ()) < news["head"]:
            with self._lock:
                self._enter()
            return
        if not self._log or len(self._log) > news["head"]:
            raise OnlineError("A message came out of order.", "unreachable")
        self._present, self._current = tuple(news["present"]), True
        self._show()
        if not self._log.misfit:
            self._save(self._log)
        elif self.view.seat is not None and not (self._log.disputed or self._queue):
            self.request("dispute")  # the opponent's rules agree with the log, so they cannot tell
        if not self._ready.done():
            self._ready.set_result(None)

    def _take(self, seq: int, entry: Json) -> None:
        try:
            if self._log is None:
                self._log = Log(self.room, [entry])
            elif seq == len(self._log):
                self._log.append(entry)
            elif entry != self._log.entries[seq]:
                raise ValueError("It differs from what the referee sent before.")
        except Exception as error:  # a relay may send anything, and a game may raise anything
            raise OnlineError(f"This room's log cannot be followed. {error}", "diverged") from None

    def _save(self, log: Log) -> None:
        if not self.ticket or self.view.seat is None:
            return
        before = self._unsaved
        try:
            if log.id and log.id != self._filed_as:
                self.ticket.save(log.id)
                self._filed_as = log.id
            self._archive = self._archive or Archive(self.server.home)
            self._archive.save(log, self.server.address)
            self._unsaved = ""
        except (ValueError, OSError) as error:  # the next entry tries again
            self._unsaved = f"Your own copy is behind. {error}"
        if self._unsaved != before:
            self._show()

    def _show(self, trouble: str = "", lost: OnlineError | None = None) -> None:
        assert self._log is not None
        proof = self.ticket.proof if self.ticket else None
        trouble = trouble or (_LATE if self._late and self._current else self._unsaved)
        self.view = RoomState(self._log, proof, self._present, self._current, trouble, lost)
        self.listener()

    def _leave(self) -> None:
        with self._lock:
            self._closed.set()
            unanswered, self._queue = self._queue, deque()
        for pending in unanswered:
            text = "This board left its room before the referee answered."
            pending.done.set_exception(OnlineError(text, "closed"))
        if self._archive:
            self._archive.close()
        if self.ticket:
            self.ticket.release()
