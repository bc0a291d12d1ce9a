"""Where a visitor is in the app, kept so that a new kernel can bring them back there."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Literal

from ...files import write_whole
from ...home import home, location

VERSION, FILE = 1, "app.json"

GameName = Literal["oustwit", "tictactoe"]
Mode = Literal["computer", "pass", "friend", "learn", "puzzles", "games"]


@dataclass(frozen=True)
class Place:
    mode: Mode | None = None  # what was opened last
    at_menu: bool = True
    game: GameName = "oustwit"
    level: int = 2
    name: str = ""
    game_id: str = ""  # of a local game
    room: str = ""  # the long ID of an online one

    @classmethod
    def load(cls) -> "Place":
        """A file that can't be read costs only the way back: the games are saved apart."""
        with suppress(OSError, ValueError, TypeError, KeyError):
            data = json.loads((location() / FILE).read_bytes())
            if data["version"] == VERSION:
                return cls(**data["place"])
        return cls()

    def save(self) -> None:
        with suppress(OSError):
            data = {"version": VERSION, "place": asdict(self)}
            write_whole(home() / FILE, json.dumps(data).encode())
