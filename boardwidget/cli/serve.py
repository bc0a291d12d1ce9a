"""Run a relay, so that kernels on different machines can play.

Players pass its address as server="ws://HOST:PORT", or set BOARDWIDGET_SERVER. GET /health says
whether it can reach its database. Ctrl-C or SIGTERM stops it, and no match is lost.
"""

import asyncio
import errno
import gc
import importlib
import logging
import os
import signal
from argparse import ArgumentParser, ArgumentTypeError, Namespace


def configure(parser: ArgumentParser) -> None:
    option = parser.add_argument
    option("--host", default="127.0.0.1", help="address to listen on (default: this machine only)")
    option("--port", type=port, default=8765, help="0 picks a free one (default: %(default)s)")
    option(
        "--database",
        metavar="URL",
        default=os.environ.get("BOARDWIDGET_DATABASE"),
        help="a postgresql:// URL or a SQLite file "
        "(default: BOARDWIDGET_DATABASE, or relay.sqlite3 in the data folder)",
    )
    option(
        "--token",
        default=os.environ.get("BOARDWIDGET_TOKEN"),
        help="admit only those who give this token (default: BOARDWIDGET_TOKEN, which unlike "
        "this option is hidden from the machine's other users; or, if other machines can reach "
        "the relay, one that it makes, keeps and prints)",
    )
    option("--open", action="store_true", help="let anyone in with no token, from anywhere")
    option(
        "--idle-hours",
        type=hours,
        default=24,
        metavar="HOURS",
        help="free a room's ID after this long without a player (default: %(default)s)",
    )
    option(
        "--games",
        action="append",
        default=[],
        metavar="MODULE",
        help="also referee the games that this module defines (may be repeated)",
    )
    option(
        "--behind-proxy",
        action="store_true",
        help="take a client's address from the X-Forwarded-For header of your own proxy",
    )
    option("--quiet", action="store_true", help="log only warnings and errors")


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ArgumentTypeError(f"a port is 0 to 65535, not {text}")
    return int(text)


def hours(text: str) -> float:
    if not 0 < float(text) <= 1_000_000:
        raise ArgumentTypeError(f"give a positive number of hours, not {text}")
    return float(text)


def run(arguments: Namespace) -> int:
    level = logging.WARNING if arguments.quiet else logging.INFO
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(message)s")
    for module in arguments.games:
        importlib.import_module(module)
    try:
        asyncio.run(_serve(arguments))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise OSError(f"Port {arguments.port} is in use. Choose another --port.") from None
    return 0


def token_for(arguments: Namespace) -> tuple[str | None, bool]:
    """The token that the relay asks for, and whether the relay chose it itself."""
    from ..online.server.hosting import is_loopback, own_token

    given = (arguments.token or "").strip()
    if given and arguments.open:
        raise ValueError("An --open relay has no token. Drop --token and unset BOARDWIDGET_TOKEN.")
    reachable = arguments.behind_proxy or not is_loopback(arguments.host)
    if reachable and not (given or arguments.open):
        return own_token(), True
    return given or None, False


async def _serve(arguments: Namespace) -> None:
    from ..home import home
    from ..online.errors import using_storage
    from ..online.server.hosting import allow_open_files
    from ..online.server.hub import Hub
    from ..online.server.relay import Relay

    token, is_own = token_for(arguments)
    allow_open_files()
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    with using_storage():
        database = arguments.database or home() / "relay.sqlite3"
    with Hub(database, idle=arguments.idle_hours * 3600) as hub:
        relay = Relay(hub, token=token, behind_proxy=arguments.behind_proxy)
        async with relay.listening(arguments.host, arguments.port) as address:
            # A full collection stops every room for a tenth of a second: make it smaller and rarer.
            gc.freeze()
            gc.set_threshold(*gc.get_threshold()[:2], 100)
            print(f"The relay is at {address}", flush=True)
            if is_own:
                print(f"Its players need this token: BOARDWIDGET_TOKEN={token}", flush=True)
            await stop.wait()
