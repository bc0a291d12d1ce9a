"""What the list says of a saved game."""

import re
from datetime import datetime
from typing import Literal, NamedTuple

Result = Literal["won", "lost", "drawn", "unfinished", "finished"]


class Row(NamedTuple):
    """It is known without the game's rules. `bw.join(row.id, row.server)` resumes a room's."""

    room: str  # the room's key, or a local game's own
    round: int  # how many matches came before it in the room
    played: datetime
    id: str  # the long ID, which never names another room; "" for a local game
    server: str  # "" for a local game
    game: str
    first: str | None
    second: str | None
    plies: int
    status: str
    finished: bool
    side: str | None  # the user's, unless they played both
    opponent: str | None
    result: Result  # "finished" for a win by either side, when both were the user's
    level: str | None  # the level whose record this game counts in
    practice: bool  # it began with Try again, or by undoing the end of another game

    @property
    def key(self) -> str:
        return f"{self.room}-{self.round}"

    @property
    def players(self) -> str:
        nameless = "(nobody)" if self.id else "Human"
        return f"{self.first or nameless} v {self.second or nameless}"

    @property
    def filename(self) -> str:
        game = re.sub(r"\W+", "", self.game.lower())
        return f"{game}-{self.room[:8]}-{self.round + 1}.json"
