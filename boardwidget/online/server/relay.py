"""A hub behind a WebSocket server: who may come in, and how much they may ask."""

import asyncio
import math
import secrets
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ..errors import OnlineError
from ..protocol import messages
from ..protocol.messages import PING, WIRE, Json, Malformed, encode, refusal
from .hub import Hub, Peer
from .limits import Allowance, Limits
from .referee import logger

FLOOD_PAUSE = 0.1  # seconds for which nothing is read from one who floods
GUESS_DELAY = 1.0  # seconds that each try waits, at an address that has missed too often

# The database's name and the way to mend it are for the relay's log, not for players.
_STORAGE_TROUBLE = {
    "unavailable": "The relay's database is not answering. Try again in a moment.",
    "disk-full": "The relay's disk is full or cannot be written to, so that was not saved. "
    "Nothing is lost: tell whoever runs the relay, and try again.",
    "damaged": "The relay's record of this room is damaged. Tell whoever runs the relay.",
}


class _SendQueue:
    """Carries messages from the hub's thread to the event loop, waking it once for a batch."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._messages: deque[tuple[_Client, Json]] = deque()
        self._scheduled = False

    def put(self, client: "_Client", message: Json) -> None:
        self._messages.append((client, message))
        if not self._scheduled:
            self._scheduled = True
            with suppress(RuntimeError):  # the loop has ended, and the hub is about to
                self._loop.call_soon_threadsafe(self._drain)

    def _drain(self) -> None:
        self._scheduled = False
        while self._messages:
            client, message = self._messages.popleft()
            client.queue(message)


class _Client(Peer):
    """A connection, with a bounded queue of what it has yet to be sent."""

    def __init__(
        self, socket: ServerConnection, address: str, send_queue: _SendQueue, limit: int
    ) -> None:
        self.socket, self.address = socket, address
        self.kernel: str | None = None  # set once it has been let in
        self._send_queue = send_queue
        self._outbox: asyncio.Queue[tuple[bytes, Json]] = asyncio.Queue()
        self._free_bytes = limit
        self._replies: asyncio.Queue[Json] = asyncio.Queue()

    def deliver(self, message: Json) -> None:
        if text := _STORAGE_TROUBLE.get(message.get("code", "")):
            message = message | {"text": text}
        self._send_queue.put(self, message)

    async def reply(self) -> Json:
        """Waits until the reply is sent, so a client that does not read can't pile up requests."""
        return await self._replies.get()

    async def write(self) -> None:
        while True:
            data, message = await self._outbox.get()
            with suppress(ConnectionClosed):
                await self.socket.send(data, text=True)
            self._free_bytes += len(data)
            if message["type"] != "log":
                self._replies.put_nowait(message)

    def queue(self, message: Json) -> None:
        data = encode(message).encode()
        if len(data) <= self._free_bytes or message["type"] != "log":
            self._free_bytes -= len(data)
            self._outbox.put_nowait((data, message))
        elif not self.socket.transport.is_closing():
            logger.warning("%s does not keep up with its room: disconnected", self.address)
            self.socket.transport.abort()


class Relay:
    def __init__(
        self,
        hub: Hub,
        *,
        token: str | None = None,
        behind_proxy: bool = False,
        limits: Limits = Limits(),  # noqa: B008 (it is frozen)
    ) -> None:
        self._hub, self._behind_proxy, self._limits = hub, behind_proxy, limits
        self._token = (token or "").strip().encode()
        self._clients: set[_Client] = set()
        self._kernel_misses = Allowance(limits.kernel_misses)
        self._address_misses = Allowance(limits.address_misses)
        self._hosted = Allowance(limits.rooms)

    @asynccontextmanager
    async def listening(self, host: str, port: int) -> AsyncIterator[str]:
        """Serve until the block ends, then close every connection. Gives the relay's address."""
        self._send_queue = _SendQueue()
        server = serve(
            self._handle,
            host,
            port,
            origins=[None],  # only kernels may connect, never a web page
            process_request=self._route,
            compression=None,
            max_size=messages.MAX_REQUEST_BYTES,
            max_queue=4,
            ping_interval=PING[0],
            ping_timeout=PING[1],
            close_timeout=2,
            server_header=None,
            backlog=1024,
            logger=WIRE,
        )
        async with server as running:
            port = next(iter(running.sockets)).getsockname()[1]
            address = f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"
            logger.info("listening at %s, %s", address, "with a token" if self._token else "open")
            yield address
        logger.info("stopped")

    def _route(self, socket: ServerConnection, request: Request) -> Response | None:
        if request.path.partition("?")[0].endswith("/health"):
            health = {
                "status": self._hub.status,
                "protocol": messages.VERSION,
                "connections": len(self._clients),
                "damaged_rooms": self._hub.damaged_rooms,
            }
            status = HTTPStatus.OK if health["status"] == "ok" else HTTPStatus.SERVICE_UNAVAILABLE
            response = socket.respond(status, encode(health))
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = "application/json"
            return response
        if "Upgrade" not in request.headers:
            text = "This is a boardwidget relay. Give its address to bw.host or bw.join.\n"
            return socket.respond(HTTPStatus.UPGRADE_REQUIRED, text)
        if len(self._clients) >= self._limits.connections:
            return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "This relay is full.\n")
        return None

    def _address(self, socket: ServerConnection) -> str:
        forwarded = socket.request.headers.get_all("X-Forwarded-For") if socket.request else []
        if self._behind_proxy and forwarded:
            return forwarded[-1].rpartition(",")[2].strip()[:45]  # a client can forge the rest
        return str((socket.remote_address or ["unknown"])[0])

    async def _handle(self, socket: ServerConnection) -> None:
        client = _Client(socket, self._address(socket), self._send_queue, self._limits.unsent_bytes)
        messages = Allowance(self._limits.messages)
        self._clients.add(client)
        writer = asyncio.create_task(client.write())
        try:
            with suppress(ConnectionClosed, TimeoutError):
                async with asyncio.timeout(self._limits.hello_seconds):
                    await self._answer(client, await socket.recv(), flooding=False)
                while client.kernel:
                    text, flooding = await socket.recv(), bool(messages.wait())
                    await self._answer(client, text, flooding)
                    if flooding:
                        await asyncio.sleep(FLOOD_PAUSE)
                    else:
                        messages.spend()
        finally:
            writer.cancel()
            self._clients.discard(client)
            self._hub.drop(client)

    async def _answer(self, client: _Client, text: str | bytes, flooding: bool) -> None:
        """One request at a time, so that a client can never have more than one in the hub."""
        request: Json = {}
        try:
            request = messages.decode("request", text)
            if flooding:
                raise OnlineError("Too many messages: slow down.", "flood")
            await self._admit(client, request)
            self._hub.submit(client, request)
        except OnlineError as error:
            ref = error.ref if isinstance(error, Malformed) else request["ref"]
            client.deliver(refusal(ref, error))
        reply = await client.reply()
        if reply["type"] == "welcome":
            client.kernel = request["client"]
        elif reply.get("code") == "unknown-room" and request["type"] == "find":
            self._kernel_misses.spend((client.address, client.kernel))
            self._address_misses.spend(client.address)
        elif reply.get("code") in ("token", "protocol", "limit"):
            logger.info("refused %s: %s", client.address, reply["code"])

    async def _admit(self, client: _Client, request: Json) -> None:
        kind, address = request["type"], client.address
        if (kind == "hello") == bool(client.kernel):
            raise OnlineError("Say hello once, before anything else.", "malformed")
        guess = kind == "find" or (kind == "hello" and self._token)
        if guess and self._address_misses.wait(address):
            await asyncio.sleep(GUESS_DELAY)  # a class may share the address, so nobody is shut out
        if kind == "hello":
            self._check_token(address, request["token"])
        elif kind == "find" and (wait := self._kernel_misses.wait((address, client.kernel))):
            text = f"Too many wrong IDs. Check it with the host, and wait {math.ceil(wait)} s."
            raise OnlineError(text, "limit")
        elif kind == "host":
            if wait := self._hosted.wait(address):
                text = f"Too many rooms were opened from your address. Wait {math.ceil(wait)} s."
                raise OnlineError(text, "limit")
            self._hosted.spend(address)

    def _check_token(self, address: str, token: str | None) -> None:
        if self._token and not secrets.compare_digest((token or "").encode(), self._token):
            self._address_misses.spend(address)
            problem = messages.WRONG_TOKEN if token else messages.NO_TOKEN
            advice = "Ask whoever runs it, then pass token= or set BOARDWIDGET_TOKEN."
            raise OnlineError(f"{problem} {advice}", "token")
