"""The app: a menu, and one board, lesson or list at a time."""

from contextlib import suppress
from dataclasses import replace
from threading import RLock
from typing import Any, TypedDict, get_args

from ...draw.board import board as draw_board
from ...draw.svg import Svg, sheet
from ...online.protocol.messages import MAX_NAME
from ...play.local import LocalAuthority
from ...play.snapshot import Snapshot
from ...play.table import Table
from ...record import Match
from ...rules import as_game, drawable
from ...solver.levels import NUMBERED
from ..base import Presenter
from ..board.presenter import BoardPresenter
from ..lesson.presenter import LessonPresenter, puzzle_lesson, rules_lesson
from ..matches.entry import matches, resume
from ..matches.presenter import MatchesPresenter
from ..requests import request
from ..room.entrance import Entrance
from ..room.presenter import room_of
from .place import GameName, Mode, Place

_SHOWCASE = {"oustwit": "c3 e5 b5 e2 a1 c5", "tictactoe": "b2 a1 c1 a3 a2"}


class GameCard(TypedDict):
    name: GameName
    title: str
    picture: str  # a data URI


class AppView(TypedDict):
    games: list[GameCard]
    game: GameName
    levels: int
    level: int
    name: str
    invited: str  # the room that the visitor's link is for, until they join or decline
    mode: Mode | None
    atMenu: bool
    note: str


class AppPresenter(Presenter):
    bundle = "app"

    def __init__(self) -> None:
        self._place, self._lock = Place.load(), RLock()
        self._invited = self._note = ""
        self._cards = [_card(name) for name in get_args(GameName)]
        super().__init__()
        if not self._place.at_menu:
            try:
                self._on_continue()
            except (ValueError, OSError) as error:
                self._note = f"Your game could not be opened again. {error}"
                self._move(at_menu=True)

    def invite(self, room: str) -> None:
        """A link to the room that the visitor is in already leads straight back to it."""
        if self._place.room.startswith(room):
            with suppress(ValueError):
                return self._on_continue()
        self._invited = room
        return self._on_menu()

    def _move(self, **changes: Any) -> None:
        with self._lock:
            if (place := replace(self._place, **changes)) != self._place:
                self._place = place
                place.save()
        self.refresh()

    def _show(self, screen: Presenter, mode: Mode, **changes: Any) -> None:
        self._invited = self._note = ""
        self.set_panel("page", screen)
        self._move(**{"mode": mode, "at_menu": False, "game_id": "", "room": ""} | changes)
        if isinstance(screen, BoardPresenter):
            screen.table.subscribe(lambda now: self._follow(screen, now))
            self._follow(screen, screen.table.snapshot)

    def _follow(self, board: BoardPresenter, now: Snapshot) -> None:
        if board is self.panels.get("page"):
            room = room_of(board.table)
            self._move(game_id="" if room else now.game_id, room=room.long_id if room else "")

    def _new(self, mode: Mode, game: str, level: int) -> Presenter:
        if mode in ("learn", "puzzles"):
            lesson = LessonPresenter(*(rules_lesson if mode == "learn" else puzzle_lesson)(game))
            lesson.resume()
            return lesson
        if mode == "games":
            return MatchesPresenter(matches())
        players = ("human", level if mode == "computer" else "human")
        return BoardPresenter(Table(LocalAuthority(Match.from_moves(game), players)))

    def _in_room(self, game: str, name: str, id: str = "") -> BoardPresenter:
        """Host a room, or join the one with that ID."""
        entrance, called = Entrance(buttons=True), name.strip() or None
        return entrance.join(id, called) if id else entrance.host(Match.from_moves(game), called)

    def view(self) -> AppView:
        place = self._place
        return {
            "games": self._cards,
            "game": place.game,
            "levels": len(NUMBERED),
            "level": place.level,
            "name": place.name,
            "invited": self._invited,
            "mode": place.mode,
            "atMenu": place.at_menu,
            "note": self._note,
        }

    @request
    def _on_start(self, mode: Mode, game: GameName, level: int, name: str) -> None:
        screen = self._in_room(game, name) if mode == "friend" else self._new(mode, game, level)
        self._show(screen, mode, game=game, level=level, name=name[:MAX_NAME])

    @request
    def _on_join(self, id: str, name: str) -> None:
        if not id.strip():
            raise ValueError("Type the room's four digits first.")
        self._show(self._in_room(self._place.game, name, id), "friend", name=name[:MAX_NAME])

    @request
    def _on_menu(self) -> None:
        """What was open stays open, out of sight, so a friend does not see you leave."""
        self._move(at_menu=True)

    @request
    def _on_decline(self) -> None:
        self._invited = ""
        self.refresh()

    @request
    def _on_continue(self) -> None:
        place = self._place
        if "page" in self.panels or not place.mode:
            self._invited = ""
            return self._move(at_menu=not place.mode)
        if place.room:
            return self._show(self._in_room(place.game, "", place.room), place.mode)
        saved = [row for row in matches().rows if row.room == place.game_id]
        screen = resume(saved[0]) if saved else self._new(place.mode, place.game, place.level)
        return self._show(screen, place.mode)


def _card(name: GameName) -> GameCard:
    title, shown = as_game(name).title, drawable(Match.from_moves(name, _SHOWCASE[name]).state)
    return {
        "name": name,
        "title": title,
        "picture": Svg(sheet(120, 120, title, draw_board(shown, 120))).uri,
    }
