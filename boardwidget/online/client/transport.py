"""A line to a referee: a WebSocket to a relay, or a queue to a hub in this process."""

import os
import re
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self
from urllib.parse import urlsplit

from websockets.exceptions import InvalidURI, WebSocketException
from websockets.sync.client import connect
from websockets.uri import parse_uri

from ...home import home
from ..errors import OnlineError
from ..protocol import messages
from ..protocol.messages import WIRE, Json, decode, encode, new_ref
from ..server.hub import Hub, Peer

LOCAL = "local"
PATIENCE = 5.0  # seconds to wait for a connection, and twice that for a reply

_KERNEL = new_ref()


@dataclass(frozen=True)
class Server:
    """A relay's address, or LOCAL for the kernels of this machine; and the user's data folder."""

    address: str
    home: Path
    token: str | None = field(default=None, repr=False)

    @classmethod
    def named(cls, server: str | None, token: str | None) -> Self:
        if not (isinstance(server, str | None) and isinstance(token, str | None)):
            raise OnlineError("server and token each take text, or None.")
        address = (server or "").strip() or os.environ.get("BOARDWIDGET_SERVER", "").strip()
        token = (token or "").strip() or os.environ.get("BOARDWIDGET_TOKEN", "").strip()
        local = address.lower() in ("", LOCAL)
        return cls(LOCAL if local else _url(address), home(), token or None)

    @property
    def where(self) -> str:
        return "on this machine" if self.address == LOCAL else f"at {self.address}"

    def dial(self) -> "Line":
        """An open line, on which the referee has said welcome. Raises OnlineError."""
        line = _Local(self.home / "rooms.sqlite3") if self.address == LOCAL else _Socket(self)
        hello = {"protocol": messages.VERSION, "client": _KERNEL, "token": self.token}
        try:
            line.store = line.ask({"type": "hello", "ref": new_ref(), **hello}, "welcome")["store"]
        except BaseException:
            line.close()
            raise
        return line


class Line(ABC):
    """Any thread may send and close. Trouble raises an OnlineError."""

    store: str  # the identity of the referee's database

    def send(self, request: Json) -> None:
        self._send(messages.sendable(request))

    def receive(self, timeout: float) -> Json | None:
        text = self._receive(timeout)
        return None if text is None else decode("reply", text)

    def ask(self, request: Json, expected: str) -> Json:
        """Send a request and return its reply, before any room has been entered."""
        self.send(request)
        deadline = time.monotonic() + 2 * PATIENCE
        while reply := self.receive(max(0, deadline - time.monotonic())):
            if reply["type"] == "refused" and reply["ref"] in (request["ref"], None):
                raise OnlineError(reply["text"], reply["code"])
            if reply["type"] == expected and reply["ref"] == request["ref"]:
                return reply
        raise OnlineError("The referee is not answering. Try again in a moment.", "unreachable")

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _send(self, text: str) -> None: ...

    @abstractmethod
    def _receive(self, timeout: float) -> str | bytes | None: ...


class _Socket(Line):
    def __init__(self, server: Server) -> None:
        self._server, self._exit = server, ExitStack()
        with self._explained():
            self._socket = self._exit.enter_context(
                connect(
                    server.address,
                    compression=None,
                    open_timeout=PATIENCE,
                    ping_interval=10,
                    ping_timeout=20,
                    close_timeout=1,
                    logger=WIRE,
                )
            )

    def close(self) -> None:
        self._exit.close()

    def _send(self, text: str) -> None:
        with self._explained():
            self._socket.send(text)

    def _receive(self, timeout: float) -> str | bytes | None:
        with self._explained():
            try:
                return self._socket.recv(timeout)
            except TimeoutError:
                return None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, WebSocketException) as error:
            raise OnlineError(
                f"Cannot reach a relay {self._server.where} ({error}). Check the address, and "
                "that `boardwidget serve` is running there.",
                "unreachable",
            ) from None


_hubs: dict[Path, tuple[Hub, set["_Local"]]] = {}
_hubs_lock = threading.Lock()


class _Local(Line, Peer):
    """The lines of one process share a hub, which stops when the last of them closes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._inbox: SimpleQueue[str] = SimpleQueue()  # an empty text says that the line is closed
        with _hubs_lock:
            if path not in _hubs:
                _hubs[path] = Hub(path), set()
            self._hub, self._lines = _hubs[path]
            self._lines.add(self)

    def deliver(self, message: Json) -> None:
        self._inbox.put(encode(message))

    def close(self) -> None:
        with _hubs_lock:
            if self in self._lines:
                self._lines.remove(self)
                self._hub.drop(self)
                self._inbox.put("")
                if not self._lines:
                    _hubs.pop(self._path)[0].close()

    def _send(self, text: str) -> None:
        with _hubs_lock:
            if self in self._lines:
                self._hub.submit(self, decode("request", text))

    def _receive(self, timeout: float) -> str | None:
        try:
            text = self._inbox.get(timeout=timeout)
        except Empty:
            return None
        if not text:
            raise OnlineError("The line to the referee is closed.", "unreachable")
        return text


def _url(text: str) -> str:
    """The WebSocket URL for what a person typed: "host", "host:8765" or "https://host/path"."""
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        if "@" in parts.netloc or parts.query:
            raise OnlineError("A relay's address holds no password. Pass the token as token=.")
        bare = "://" not in text and parts.port is None
        scheme = re.sub("^http", "ws", parts.scheme)
        url = f"{scheme}://{parts.netloc.lower()}{':8765' if bare else ''}{parts.path}"
        parse_uri(url)
    except OnlineError:
        raise
    except (ValueError, InvalidURI):
        raise OnlineError('server takes an address such as "ws://192.0.2.7:8765".') from None
    return url if parts.path != "/" else url[:-1]
