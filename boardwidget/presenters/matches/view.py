"""What the page is told of the saved games."""

from typing import Literal, TypedDict

from ...storage.saved.row import Result, Row

PAGE = 8

How = Literal["replay", "review", "resume", "copy"]


class Item(TypedDict):
    key: str
    played: float  # seconds since 1970, for the page to show in its own time zone
    room: str  # four digits, or "" for a local game
    game: str
    title: str
    side: str | None
    plies: int
    status: str
    result: Result
    practice: bool


class Filters(TypedDict):
    """A choice of "" keeps every game."""

    game: str
    opponent: str
    result: str


class LevelRecord(TypedDict):
    game: str
    level: str
    won: int
    drawn: int
    lost: int


class Shown(TypedDict):
    key: str
    how: How | Literal["puzzles"]
    title: str
    resumable: bool  # it is the replay of an unfinished game


class Question(TypedDict):
    """What stands between a person and their room."""

    needs: Literal["token", "side", "copy"]
    text: str
    sides: list[str]


class MatchesView(TypedDict):
    items: list[Item]
    first: int
    found: int
    total: int
    games: list[str]
    opponents: list[str]
    filters: Filters
    record: list[LevelRecord]
    canPractise: bool
    autosave: bool
    shown: Shown | None
    deleted: str  # the title of the game that Undo would bring back
    note: str
    waiting: bool


def item(row: Row) -> Item:
    return {
        "key": row.key,
        "played": row.played.timestamp(),
        "room": row.id[:4],
        "game": row.game,
        "title": title(row),
        "side": row.side,
        "plies": row.plies,
        "status": row.status,
        "result": row.result,
        "practice": row.practice,
    }


def title(row: Row) -> str:
    if row.side:
        return f"You v {row.opponent}" if row.opponent else "No opponent yet"
    return row.players if row.id or row.first or row.second else "Pass and play"
