"""The app's handlers: who a visitor is, and what their kernel is told."""

import hashlib
import re
import secrets
from types import SimpleNamespace
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, authenticated
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from ..draw.page import headed_page
from ..home import location

COOKIE = "boardwidget-visitor"


class AppPage(TornadoVoilaHandler):  # type: ignore[misc]
    """Renders the app in this visitor's kernel, which a reload shares with the page before it."""

    @allow_unauthenticated
    async def get(self, path: str = "") -> None:
        if path:
            raise HTTPError(404)
        if not self.current_user:
            advice = "Ask whoever runs this app for the whole link, or scan its QR code."
            return self._notice(403, "You need the link", advice)
        kernels = self.settings["kernels"]
        self._visitor = self._identify()
        self._kernel_id = await kernels.of(self._visitor)
        if self._kernel_id is None:
            text = f"It has room for {kernels.most} at a time. This page tries again by itself."
            return self._notice(503, "The app is full", text, retry=True)
        await super().get(path)
        return None

    @property
    def kernel_manager(self) -> Any:
        """Voilà starts a kernel for each page. Here that gives the visitor's own."""
        get_kernel = self.settings["kernel_manager"].get_kernel
        return SimpleNamespace(start_kernel=lambda **_: self._kernel_id, get_kernel=get_kernel)

    def write_cell(self, notebook: Any) -> None:
        """Nothing that a visitor sent goes into the code, but for a room's digits."""
        home = {"BOARDWIDGET_HOME": str(location() / "visitors" / self._visitor)}
        room = self.get_argument("room", "")
        room = room if re.fullmatch(r"[0-9]{4}(-[0-9a-f]{8})?", room) else ""
        environment = self.settings["kernel_environment"]() | home
        notebook.cells[0].source = f"visit.arrive({environment!r}, {room!r})"

    def _identify(self) -> str:
        """The name of the visitor's folder: a hash of their cookie."""
        secret = self.get_cookie(COOKIE, "")
        secret = secret if re.fullmatch("[0-9a-f]{32}", secret) else secrets.token_hex(16)
        self.set_cookie(COOKIE, secret, expires_days=365, httponly=True, samesite="Lax")
        return hashlib.sha256(secret.encode()).hexdigest()[:32]

    def _notice(self, status: int, title: str, text: str, retry: bool = False) -> None:
        self.set_status(status)
        self.finish(headed_page(title, f"<p>{text}</p>", reload_after=10 if retry else 0))


class ShutdownRequest(JupyterHandler):
    """A page asks to end its kernel as it unloads, but it may be reloading. `Kernels` decides."""

    def check_xsrf_cookie(self) -> None:
        """It changes nothing, so there is nothing to forge."""

    @authenticated
    def post(self, kernel_id: str) -> None:
        self.set_status(204)


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    def on_close(self) -> None:
        super().on_close()
        self.settings["kernels"].disconnected(self.kernel_id)
