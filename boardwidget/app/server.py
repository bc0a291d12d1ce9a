"""Voilà, cut down to the one page, with a relay for its visitors' rooms."""

import asyncio
import hashlib
import logging
import secrets
import socket
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil
import segno
from jupyter_client.kernelspec import KernelSpecManager
from tornado.ioloop import IOLoop
from voila.app import Voila
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from ..draw.text import plural
from ..home import home
from ..online.server.hosting import allow_open_files, is_loopback
from ..online.server.hub import Hub
from ..online.server.relay import Relay
from . import speed
from .kernels import Kernels
from .pages import AppPage, KernelSocket, ShutdownRequest

FOLDER = Path(__file__).parent
EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]
EVERYWHERE = ("", "0.0.0.0", "::")
FILES_FOR_SERVER, FILES_PER_VISITOR = 80, 24  # open files, a page's requests included


def serve(address: str, port: int, token: str | None, most: int, options: Sequence[str]) -> None:
    """Until Ctrl-C. With a `token`, the app is shared. `options` go to Voilà."""
    if (room_for := max(1, (allow_open_files() - FILES_FOR_SERVER) // FILES_PER_VISITOR)) < most:
        most = room_for
        print(f"The limit on open files (ulimit -Hn) leaves room for {plural(most, 'visitor')}.")
    with Hub(home() / "app-rooms.sqlite3") as hub:
        server = Server(ip=address, port=port, token=token, log_level=logging.ERROR)
        server.hub, server.most_visitors = hub, most
        if token:  # so that open pages stay signed in for as long as the token stays the same
            server.cookie_secret = hashlib.sha256(f"cookie {token}".encode()).digest()
        server.initialize([str(FOLDER / "app.ipynb"), *options])
        logging.getLogger("tornado").setLevel(server.log_level)  # or each refusal gets a line
        server.start()


class _ThisPython(KernelSpecManager):
    """Offers only the Python that has boardwidget, whatever kernels the host has installed."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class Server(Voila):  # type: ignore[misc]
    hub: Hub
    template_paths: list[str]
    most_visitors: int

    def setup_template_dirs(self) -> None:
        settings = self.voila_configuration
        settings.allow_template_override = settings.allow_theme_override = "NO"
        settings.kernel_spec_manager_class = _ThisPython
        settings.extension_allowlist = EXTENSIONS
        settings.prelaunch_hook = lambda page, notebook, cwd: page.write_cell(notebook)
        super().setup_template_dirs()
        self.template_paths = [str(FOLDER), *self.template_paths]
        speed.configure(self.config, self.template_paths)

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        self._kernels = Kernels(self.kernel_manager, self.most_visitors)
        self._environment: dict[str, str] = {}
        IOLoop.current().add_callback(self._run)
        return settings | {
            "kernels": self._kernels,
            # Milliseconds. A pong is looked for at the next ping, so the timeout must be longer.
            "ws_ping_interval": 10_000,
            "ws_ping_timeout": 25_000,
            "mathjax_url": "",  # or each page would load a megabyte of it, for no formula
            "kernel_environment": lambda: self._environment,
            "allow_remote_access": bool(self.token) or not is_loopback(self.ip),
        }

    def init_handlers(self) -> list[Any]:
        own = {
            TornadoVoilaHandler: AppPage,
            VoilaShutdownKernelHandler: ShutdownRequest,
            VoilaKernelWebsocketHandler: KernelSocket,
        }
        return [
            (pattern, own.get(handler, handler), *rest)
            for pattern, handler, *rest in super().init_handlers()
            if handler is not AllowListFileHandler
        ]

    @property
    def link(self) -> str:
        host = network_address() if self.ip in EVERYWHERE else self.ip
        host = f"[{host}]" if ":" in host else host
        query = f"?{urlencode({'token': self.token})}" if self.token else ""
        return f"http://{host}:{self.port}{self.base_url}{query}"

    def launch_browser(self) -> None:
        IOLoop.current().run_in_executor(None, webbrowser.open, self.link)

    async def _run(self) -> None:
        token = secrets.token_hex(16)
        async with Relay(self.hub, token=token).listening("127.0.0.1", 0) as relay:
            self._environment = {
                "BOARDWIDGET_APP": self.link,
                "BOARDWIDGET_SERVER": relay,
                "BOARDWIDGET_TOKEN": token,
            }
            if self.token:
                with suppress(UnicodeEncodeError):  # the link below does without it
                    segno.make_qr(self.link).terminal(sys.stdout, compact=True)
            print(f"Play at {self.link}\nCtrl-C stops the app.", flush=True)
            with suppress(asyncio.CancelledError):
                await self._kernels.tend()


def network_address() -> str:
    """This machine's likeliest address on a home or campus network."""
    stats = psutil.net_if_stats()
    found = [
        (name.startswith(("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in stats and stats[name].isup
        if not (is_loopback(each.address) or ip_address(each.address).is_link_local)
    ]
    return min(found, key=lambda each: each[0])[1] if found else socket.gethostname()
