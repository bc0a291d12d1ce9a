"""A room's link, which only the app has."""

import os
from functools import lru_cache
from typing import TypedDict
from urllib.parse import urlsplit

_SHARED = "Send this link to a friend on your network, or let them scan the code."
_UNSHARED = (
    "This link works only on this computer, in another browser. "
    "To let a phone in, the app must be started with --share."
)


class Link(TypedDict):
    url: str
    qr: str  # a data URI
    advice: str


def app_address() -> str:
    """Where visitors reach the app that started this kernel. Empty in a notebook."""
    return os.environ.get("BOARDWIDGET_APP", "")


def link_to(room_id: str) -> Link | None:
    return _link(address, room_id) if (address := app_address()) else None


@lru_cache(maxsize=1)
def _link(address: str, room_id: str) -> Link:
    import segno

    shared = bool(urlsplit(address).query)  # its token
    url = f"{address}{'&' if shared else '?'}room={room_id}"
    qr = segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True) if shared else ""
    return {"url": url, "qr": qr, "advice": _SHARED if shared else _UNSHARED}
