"""The app on loopback, and its visitors. Benchmarks use it too."""

import os
from contextlib import contextmanager
from unittest.mock import patch

import psutil

from tests.browser.lab import TIMEOUT, serving

TOKEN = "open-sesame"


@contextmanager
def shared_app(folder, *options, port=None):
    """Yields the link that it prints."""
    options = "--share", "--address=127.0.0.1", "--port={port}", "--no-browser", *options
    with (
        patch.dict(os.environ, BOARDWIDGET_APP_TOKEN=TOKEN),
        serving(folder, "boardwidget", "app", *options, port=port) as url,
    ):
        yield f"{url}/?token={TOKEN}"


def phone(browser, link, width=390):
    """A visitor with a browser of their own."""
    screen = {"width": width, "height": 568 if width == 320 else 720}
    page = browser.new_context(viewport=screen, has_touch=True, is_mobile=True).new_page()
    page.set_default_timeout(TIMEOUT * 1000)
    page.goto(link)
    return page


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).tap()


def processes(folder):
    """The server that runs in `folder`, and then its kernels."""
    [server] = [each for each in psutil.Process().children() if _runs_in(each, folder)]
    return [server, *server.children(recursive=True)]


def _runs_in(process, folder):
    return process.status() != psutil.STATUS_ZOMBIE and process.cwd() == str(folder)
