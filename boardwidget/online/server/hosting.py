"""What the machine that runs a relay or the app has to settle: who can reach it, and its limits."""

import json
import secrets
import sys
from contextlib import suppress
from ipaddress import ip_address

from ...files import Format, object_with, write_whole
from ...home import home
from ..errors import using_storage

_TOKEN = {"type": "string", "pattern": r"\S"}
TOKEN_FILE = Format(None, "relay token file", {1: object_with(token=_TOKEN)})


def is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ip_address(address).is_loopback
    return address.lower() == "localhost"


@using_storage()
def own_token() -> str:
    """The token of this user's relays. It is made once, and kept in the data folder."""
    path = home() / "relay-token.json"
    if not path.exists():
        content = TOKEN_FILE.header | {"token": secrets.token_hex(12)}
        write_whole(path, json.dumps(content), private=True)
    return str(TOKEN_FILE.read(path)["token"])


def allow_open_files(wanted: int = 10_000) -> int:
    """Raise the limit on open files, which is 256 on macOS and 1,024 on Linux. Returns it."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, wanted)), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
