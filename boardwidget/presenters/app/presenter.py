"""The app: a menu, and one board, lesson or list at a time."""

from dataclasses import replace
from functools import cache
from threading import RLock
from typing import Any, TypedDict
from weakref import WeakSet

from ...draw.board import board as draw_board
from ...draw.svg import Svg, sheet
from ...games import CATALOG
from ...online.protocol import MAX_NAME
from ...play.local import LocalAuthority
from ...record import Match
from ...rules import drawable
from ...rules.catalog import Entry
from ...solver.knowledge import knowledge_of
from ...solver.levels import numbered_levels
from ..base import Presenter
from ..board.presenter import BoardPresenter
from ..requests import request
from ..room.entrance import Entrance
from ..room.presenter import room_of
from .place import Place, Screen
from .screens import Mode, Page, describe, open_page

_TITLES = {"computer": "Against the computer", "pass": "Pass and play", "friend": "With a friend"}


class GameCard(TypedDict):
    name: str
    title: str
    picture: str  # a data URI
    example: bool
    levels: int
    hasPuzzles: bool


class AppView(TypedDict):
    screen: Screen
    games: list[GameCard]
    game: str
    level: int
    name: str
    invited: str
    title: str  # of the page
    canContinue: bool
    hasServer: bool  # without one, as on a static site, there are no rooms and no saved games
    note: str


class AppPresenter(Presenter):
    """Saves the visitor's `Place` on each change, and begins from the one that was saved."""

    bundle = "app"

    def __init__(self) -> None:
        super().__init__()
        self._place, self._lock, self._note = Place.load(), RLock(), ""
        self._followed: WeakSet[Presenter] = WeakSet()
        if page := self._place.page:
            try:
                self._show(open_page(page), page)
            except Exception as error:  # whatever the file holds, the menu must open
                self._note = f"Your game could not be opened again. {error}"
                self._change(page=None, screen="friend" if self._place.invited else "menu")

    def invite(self, id: str) -> None:
        """Follow a room's link. One to the room that the visitor sits in leads back to it."""
        board = self.panels.get("page")
        room = room_of(board.table) if isinstance(board, BoardPresenter) else None
        if room and room.side and id in (room.id, room.long_id):
            self._change(screen="page", invited="")
        else:
            self._change(screen="friend", invited=id)

    def view(self) -> AppView:
        place, page = self._place, self._place.page
        title = _TITLES.get(page["mode"], "") if page else ""
        if page and page["mode"] in ("learn", "puzzles"):
            title = next(card["title"] for card in game_cards() if card["name"] == page["game"])
        return {
            "screen": place.screen,
            "games": game_cards(),
            "game": place.game,
            "level": place.level,
            "name": place.name,
            "invited": place.invited,
            "title": title,
            "canContinue": bool(page and (page["mode"] != "games" or page["state"].get("shown"))),
            "hasServer": LocalAuthority.has_rooms,
            "note": self._note,
        }

    def _change(self, **changes: Any) -> None:
        with self._lock:
            if (place := replace(self._place, **changes)) == self._place:
                return
            self._place = place
            place.save()
        self.refresh()

    def _page_for(self, mode: Mode) -> Page:
        """What the menu opens, as it is set now."""
        return {"mode": mode, "game": self._place.game, "level": self._place.level, "state": {}}

    def _show(self, opened: Presenter, page: Page, **changes: Any) -> None:
        self.set_panel("page", opened)
        with self._lock:
            self._note = ""
            self._change(page=page, **changes)
            self._keep_page()

    def _keep_page(self) -> None:
        """Called whenever the page changes, or the game that it shows inside itself."""
        with self._lock:
            screen, page = self.panels.get("page"), self._place.page
            if screen and page:
                for each in {screen, screen.panels.get("shown", screen)} - set(self._followed):
                    self._followed.add(each)
                    each.subscribe(self._keep_page)
                self._change(page={**page, "state": describe(screen)})

    @request
    def _on_choose(self, game: str, level: int, name: str) -> None:
        if not (cards := [card for card in game_cards() if card["name"] == game]):
            raise ValueError("This app has no such game.")
        self._change(game=game, level=max(1, min(level, cards[0]["levels"])), name=name[:MAX_NAME])

    @request
    def _on_start(self, mode: Mode) -> None:
        page, name = self._page_for(mode), self._place.name.strip() or None
        self._show(open_page(page, name), page, screen="page", invited="")

    @request
    def _on_join(self, id: str) -> None:
        if not id.strip():
            raise ValueError("Type the room's four digits first.")
        board = Entrance(buttons=True).join(id, self._place.name.strip() or None)
        self._show(board, self._page_for("friend"), screen="page", invited="")

    @request
    def _on_go(self, to: Screen) -> None:
        """This declines any invitation. The page stays open, so a friend does not see you leave."""
        self._note = ""
        self._change(screen=to if self._place.page or to != "page" else "menu", invited="")


@cache
def game_cards() -> list[GameCard]:
    return [_card(entry) for entry in CATALOG]


def _card(entry: Entry) -> GameCard:
    game = entry.rules()()
    shown = drawable(Match.from_moves(game, entry.showcase).state)
    return {
        "name": game.name,
        "title": game.title,
        "picture": Svg(sheet(120, 120, game.title, draw_board(shown, 120))).uri,
        "example": entry.example,
        "levels": len(numbered_levels(game)),
        "hasPuzzles": bool(knowledge_of(game).data_file("puzzles.json")),
    }
