"""Play in the browser or on a phone, with no code in sight.

Serves the games, their lessons and their puzzles with Voilà. Options after -- go to Voilà.
"""

import os
import secrets
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from .serve import port


def configure(parser: ArgumentParser) -> None:
    option = parser.add_argument
    option("--share", action="store_true", help="let in those on your network who have the link")
    option("--address", help="the address to listen on (this machine only; with --share, all)")
    option(
        "--port", type=port, default=8866, help="(default: %(default)s, or the next that is free)"
    )
    option("--max-visitors", type=int, default=30, metavar="N", help="at a time (default: 30)")
    option("--no-browser", action="store_true", help="do not open the app in a browser")
    option("options", nargs="*", metavar="-- OPTION", help="for Voilà")


def run(arguments: Namespace) -> int:
    if not (find_spec("voila") and find_spec("segno")):
        raise ImportError("The app needs two more packages. Install them: pip install voila segno")
    from ..app.server import serve
    from ..online.server.hosting import is_loopback

    address = arguments.address or ("0.0.0.0" if arguments.share else "127.0.0.1")
    if not (arguments.share or is_loopback(address)):
        raise ValueError(f"Others could reach {address}. Add --share, which gives the app a token.")
    if arguments.max_visitors < 1 or not arguments.port:
        raise ValueError("--max-visitors and --port take a number above 0.")
    token = os.environ.get("BOARDWIDGET_APP_TOKEN", "").strip() or secrets.token_hex(12)
    options = ["--no-browser", *arguments.options] if arguments.no_browser else arguments.options
    serve(
        address, arguments.port, token if arguments.share else None, arguments.max_visitors, options
    )
    return 0
