"""A connection to a referee: a WebSocket to a relay, or a queue to a hub in this process."""

import os
import re
import ssl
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

from websockets.exceptions import InvalidStatus, InvalidURI, WebSocketException
from websockets.sync.client import connect
from websockets.uri import parse_uri

from ...home import home
from ..errors import OnlineError, using_storage
from ..protocol import messages
from ..protocol.messages import PING, WIRE, Json, decode, encode, new_ref
from ..server.hub import Hub, Peer
from .proxy import proxy_failure, proxy_for

LOCAL = "local"
CONNECT_TIMEOUT, REPLY_TIMEOUT = 5.0, 10.0  # seconds

_KERNEL = new_ref()


@dataclass(frozen=True)
class Server:
    """A relay's address, or LOCAL for the kernels of this machine; and the user's data folder."""

    address: str
    home: Path
    token: str | None = field(default=None, repr=False)
    in_app: bool = False  # it is the app's own relay, whose address means nothing to a visitor

    @classmethod
    def named(cls, server: str | None, token: str | None) -> Self:
        if not (isinstance(server, str | None) and isinstance(token, str | None)):
            raise OnlineError("server and token each take text, or None.")
        address = (server or "").strip() or os.environ.get("BOARDWIDGET_SERVER", "").strip()
        token = (token or "").strip() or os.environ.get("BOARDWIDGET_TOKEN", "").strip()
        local = address.lower() in ("", LOCAL)
        with using_storage():
            return cls(LOCAL if local else _url(address), home(), token or None)

    @property
    def where(self) -> str:
        if self.in_app:
            return "in this app"
        return "on this machine" if self.address == LOCAL else f"at {self.address}"

    def dial(self) -> "Connection":
        """An open connection, on which the referee has said welcome. Raises OnlineError."""
        connection = _Local(self.home / "rooms.sqlite3") if self.address == LOCAL else _Socket(self)
        hello: Json = {"type": "hello", "ref": new_ref(), "protocol": messages.VERSION}
        hello |= {"client": _KERNEL, "token": self.token}
        try:
            connection.store = connection.ask(hello, "welcome")["store"]
        except BaseException:
            connection.close()
            raise
        return connection


class Connection(ABC):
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
        deadline = time.monotonic() + REPLY_TIMEOUT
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


class _Socket(Connection):
    def __init__(self, server: Server) -> None:
        self._address, self._exit = server.address, ExitStack()
        self._proxy = proxy_for(server.address)
        with self._explained():
            self._socket = self._exit.enter_context(
                connect(
                    server.address,
                    compression=None,
                    proxy=self._proxy,
                    open_timeout=CONNECT_TIMEOUT,
                    ping_interval=PING[0],
                    ping_timeout=PING[1],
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
            raise OnlineError(self._failure(error), "unreachable") from None

    def _failure(self, error: BaseException) -> str:
        cause = str(error)
        advice = "Check the address, and that `boardwidget serve` is running there."
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = f"its certificate is refused: {error.verify_message}"
            advice = "If a private authority signed it, set SSL_CERT_FILE to that authority's file."
        elif isinstance(error, InvalidStatus):
            cause = f"the server there answers HTTP {error.response.status_code}"
            if error.response.status_code < 500:
                advice = "Check the address and its path, and that the server lets WebSockets by."
        elif self._proxy:
            return proxy_failure(self._proxy, self._address, error)
        return f"Cannot reach a relay at {self._address} ({cause}). {advice}"


# By process ID, since a forked child has neither its parent's threads nor its locks.
_local_hubs: dict[int, tuple[dict[Path, tuple[Hub, set["_Local"]]], threading.Lock]] = {}


class _Local(Connection, Peer):
    """The connections of one process share a hub, which stops when the last of them closes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._inbox: SimpleQueue[str] = SimpleQueue()  # an empty text means closed
        self._hubs, self._lock = _local_hubs.setdefault(os.getpid(), ({}, threading.Lock()))
        with self._lock, using_storage():
            if path not in self._hubs:
                self._hubs[path] = Hub(path), set()
            self._hub, self._connections = self._hubs[path]
            self._connections.add(self)

    def deliver(self, message: Json) -> None:
        self._inbox.put(encode(message))

    def close(self) -> None:
        with self._lock:
            if self in self._connections:
                self._connections.remove(self)
                self._hub.drop(self)
                self._inbox.put("")
                if not self._connections:
                    self._hubs.pop(self._path)[0].close()

    def _send(self, text: str) -> None:
        with self._lock:
            if self in self._connections:
                self._hub.submit(self, decode("request", text))

    def _receive(self, timeout: float) -> str | None:
        try:
            text = self._inbox.get(timeout=timeout)
        except Empty:
            return None
        if not text:
            raise OnlineError("The connection to the referee is closed.", "unreachable")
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
