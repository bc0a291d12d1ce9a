"""Where a visitor is in the app. It is kept in their folder, and so outlives their kernel."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self

from ...files import BOOLEAN, INTEGER, TEXT, Format, object_with, write_whole
from ...games import FEATURED_GAME
from ...home import home, location
from .screens import Page

FILE = "app.json"
_CHOICES = {"game": TEXT, "level": INTEGER, "name": TEXT}
_V1 = object_with(**_CHOICES, mode={}, at_menu=BOOLEAN, game_id=TEXT, room=TEXT)
_V2 = object_with(**_CHOICES, screen=TEXT, invited=TEXT, page={"type": ["object", "null"]})
PLACE_FILE = Format(None, "app file", {1: object_with(place=_V1), 2: object_with(place=_V2)})

Screen = Literal["menu", "friend", "page"]  # "friend" asks for a name, on the way to a room


@dataclass(frozen=True)
class Place:
    screen: Screen = "menu"
    game: str = FEATURED_GAME  # this and the next two are what the menu is set to
    level: int = 2
    name: str = ""
    invited: str = ""  # the room that the visitor's link was for, until they join or decline
    page: Page | None = None  # what was opened last. It stays open behind the menu

    @classmethod
    def load(cls) -> Self:
        """A file that can't be read costs only the way back: the games are saved apart."""
        try:
            data = PLACE_FILE.read(location() / FILE)
        except (OSError, ValueError):
            return cls()
        place = _migrate_from_1(data["place"]) if data["version"] == 1 else data["place"]
        return cls(**{each.name: place[each.name] for each in fields(cls)})

    def save(self) -> None:
        with suppress(OSError):
            write_whole(home() / FILE, json.dumps(PLACE_FILE.header | {"place": asdict(self)}))


def _migrate_from_1(old: dict[str, Any]) -> dict[str, Any]:
    page = {name: old[name] for name in ("mode", "game", "level")}
    page["state"] = {"room": old["room"], "saved": old["game_id"]}
    screen = "menu" if old["at_menu"] else "page"
    return old | {"screen": screen, "invited": "", "page": page if old["mode"] else None}
