"""The messages between a player and a referee. docs/relay.md describes them."""

import hashlib
import json
import logging
import re
import reprlib
import secrets
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

import fastjsonschema

from ...files import BOOLEAN, TEXT, list_of, object_with
from ...storage.errors import StorageError
from ..errors import OnlineError
from . import MAX_NAME

VERSION = 1
MAX_REQUEST_BYTES = 4096
PAGE = 200  # entries in one `log` message
PING = (10.0, 20.0)  # seconds between pings, and until an unanswered one ends the connection

NO_TOKEN, WRONG_TOKEN = "This relay needs a token.", "That is not this relay's token."

WIRE = logging.getLogger("boardwidget.online.wire")
WIRE.setLevel(logging.CRITICAL)  # at DEBUG, websockets would log the secrets that it carries

Json = dict[str, Any]


def _hex(digits: int) -> Json:
    return {"type": "string", "pattern": f"^[0-9a-f]{{{digits}}}$"}


def _or_null(schema: Json) -> Json:
    return schema | {"type": [schema["type"], "null"]}


def _pair(item: Json) -> Json:
    return {"type": "array", "items": item, "minItems": 2, "maxItems": 2}


_KEY, _SECRET, _PROOF = _hex(32), _hex(64), _hex(32)
_ID = {"type": "string", "pattern": "^[0-9]{4}$"}
_REF = {"type": "string", "pattern": "^[0-9A-Za-z_-]{1,32}$"}
_COUNT = {"type": "integer", "minimum": 0}
_OBJECT = {"type": "object"}
_NAME = {"type": "string", "pattern": rf"^[^\x00-\x1f\x7f-\x9f]{{1,{MAX_NAME}}}$"}
_SEAT = {"type": "integer", "minimum": 0, "maximum": 1}
_OFFER = {"type": "string", "enum": ["undo", "rematch"]}

# Other fields are ignored, so that one can be added without a new version.
_SHAPES: dict[str, dict[str, Json]] = {
    "request": {
        "hello": object_with(ref=_REF, protocol=_COUNT, client=_REF, token=_or_null(TEXT)),
        "find": object_with(ref=_REF, id=_ID),
        "look": object_with(ref=_REF, room=_KEY),
        "host": object_with(ref=_REF, room=_KEY, secret=_SECRET, name=_NAME, match=_OBJECT),
        "sit": object_with(ref=_REF, room=_KEY, secret=_SECRET, name=_NAME),
        "enter": object_with(ref=_REF, room=_KEY, secret=_or_null(_SECRET), since=_COUNT),
        "move": object_with(ref=_REF, revision=_COUNT, move=TEXT),
        "forfeit": object_with(ref=_REF, revision=_COUNT),
        "offer": object_with(ref=_REF, revision=_COUNT, what=_OFFER),
        "answer": object_with(ref=_REF, revision=_COUNT, what=_OFFER, accept=BOOLEAN),
        "free": object_with(ref=_REF, proof=_PROOF),
        "dispute": object_with(ref=_REF),
        "player": object_with(ref=_REF, name=_NAME, program=_or_null(_NAME)),
    },
    "reply": {
        "welcome": object_with(ref=_REF, protocol=_COUNT, store=_KEY),
        "room": object_with(
            ref=_REF,
            room=_KEY,
            id=_or_null(_ID),
            game=TEXT,
            finished=BOOLEAN,
            sides=_pair(TEXT),
            players=_pair(_or_null(object_with(name=_NAME, proof=_PROOF))),
        ),
        "ok": object_with(ref=_REF),
        "refused": object_with(ref=_or_null(_REF), code=TEXT, text=TEXT),
        "log": object_with(
            since=_COUNT,
            entries=list_of(_OBJECT),
            head=_COUNT,
            present=_pair(BOOLEAN),
        ),
    },
    "entry": {
        "open": object_with(id=_ID, match=_OBJECT),
        "number": object_with(id=_or_null(_ID)),
        "sit": object_with(seat=_SEAT, name=_NAME, proof=_PROOF),
        "player": object_with(seat=_SEAT, name=_NAME, program=_or_null(_NAME)),
        "free": object_with(),
        "move": object_with(seat=_SEAT, move=TEXT),
        "forfeit": object_with(seat=_SEAT),
        "offer": object_with(seat=_SEAT, what=_OFFER),
        "decline": object_with(seat=_SEAT),
        "undo": object_with(ply=_COUNT),
        "rematch": object_with(),
        "dispute": object_with(seat=_SEAT),
    },
}


def new_ref() -> str:
    return secrets.token_hex(8)


def proof_of(secret: str) -> str:
    """What a log holds in place of a seat's secret. Anyone may see it."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def encode(message: Any) -> str:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":"))


def sendable(request: Json) -> str:
    """The text of a request, unless the referee would hang up on it."""
    text = encode(check("request", request))
    if len(text.encode(errors="replace")) > MAX_REQUEST_BYTES:
        raise OnlineError(f"A request takes at most {MAX_REQUEST_BYTES:,} bytes.")
    return text


def refusal(ref: object, error: OnlineError | StorageError) -> Json:
    return {"type": "refused", "ref": ref, "code": error.code, "text": str(error)[:500]}


class Malformed(OnlineError):
    """A message that breaks the protocol, with its `ref` if that much could be read."""

    def __init__(self, text: str, message: object = None, code: str = "malformed") -> None:
        super().__init__(text, code)
        ref = message.get("ref") if isinstance(message, dict) else None
        self.ref = ref if isinstance(ref, str) and re.fullmatch(_REF["pattern"], ref) else None


def decode(family: str, text: str | bytes) -> Json:
    """The "request", "reply" or "entry" in `text`. Raises Malformed."""
    try:
        message = json.loads(text)
        encode(message).encode()  # half a surrogate pair is JSON, but can be neither sent nor kept
    except (ValueError, RecursionError):
        raise Malformed("This message is not JSON text.") from None
    # Before the shape, which another version may have changed.
    greeting = isinstance(message, dict) and message.get("type") in ("hello", "welcome")
    if greeting and (theirs := message.get("protocol")) != VERSION:
        versions = [reprlib.repr(theirs), VERSION]
        kernel, relay = versions if family == "request" else reversed(versions)
        raise Malformed(
            f"This kernel speaks protocol {kernel}, and the relay speaks protocol {relay}. "
            "Upgrade boardwidget at the older end.",
            message,
            "protocol",
        )
    return check(family, message)


def check(family: str, message: Any) -> Json:
    """`message`, if it has the shape of a "request", a "reply" or an "entry"."""
    kind = message.get("type") if isinstance(message, dict) else None
    if not (isinstance(kind, str) and kind in _SHAPES[family]):
        raise Malformed(f"There is no {family} of type {reprlib.repr(kind)}.", message)
    try:
        checked: Json = _validator(family, kind)(message, name_prefix=kind)
    except ValueError as error:
        raise Malformed(f"This {family} is malformed: {error}.", message) from None
    # To JSON Schema, 1.0 is an integer, but it cannot index a list.
    if any(isinstance(checked[field], float) for field in _SHAPES[family][kind]["required"]):
        raise Malformed(f"This {family} is malformed: write numbers without a point.", message)
    return checked


def clean_name(name: object) -> str:
    """A name as one line of text that cannot hide or reorder what is around it."""
    if not isinstance(name, str):
        raise OnlineError(f"name takes text, not {reprlib.repr(name)}.")
    text = "".join(filter(_is_shown, " ".join(name[:1000].split()))).strip()
    if not 0 < len(text) <= MAX_NAME or len(name) > 1000:
        raise OnlineError(f"A name takes 1 to {MAX_NAME} characters.")
    return text


def _is_shown(letter: str) -> bool:
    joiners = "\u200c\u200d"  # Persian words and some emoji need these
    return letter in joiners or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")


@cache
def _validator(family: str, kind: str) -> Callable[..., Any]:
    validator: Callable[..., Any] = fastjsonschema.compile(_SHAPES[family][kind])
    return validator
