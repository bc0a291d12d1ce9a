"""The app on a static site, where it has no rooms and no list of saved games."""

from typing import Any

from ...draw.board import picture
from ...games import FEATURED_GAME
from ...presenters.app.presenter import AppPresenter
from ...presenters.app.screens import Mode, Page, ScreenState
from ...presenters.board.presenter import BoardPresenter
from ...rules import as_game, drawable
from .subjects import Place, Subject

TITLE = "Small, deep games"


class SitePresenter(AppPresenter):
    """A game that is left unfinished comes back when the same choice is made on the menu again."""

    def __init__(self, unfinished: dict[str, ScreenState]) -> None:
        self.unfinished = unfinished
        super().__init__()

    def _page_for(self, mode: Mode) -> Page:
        board, left = self.panels.get("page"), self._place.page
        if left and isinstance(board, BoardPresenter):
            self.unfinished.pop(_choice(left), None)
            if (match := board.table.snapshot.match).moves and not match.outcome:
                self.unfinished[_choice(left)] = {"board": board.to_dict()}
        page = super()._page_for(mode)
        return {**page, "state": self.unfinished.pop(_choice(page), {})}

    def picture(self, first: bool = False) -> str:
        return picture(drawable(as_game(FEATURED_GAME).start()))

    def __repr__(self) -> str:
        return f"<{TITLE}>"


def _choice(page: Page) -> str:
    level = page["level"] if page["mode"] == "computer" else 0
    return f"{page['mode']} {page['game']} {level}"


class SiteSubject(Subject):
    """The app saves its own place, so all that is kept here is the games that were set aside."""

    restores_panels = True

    def open(self, place: Place | None) -> SitePresenter:
        return SitePresenter(dict(place["unfinished"]) if place else {})

    def place(self, presenter: Any) -> Place:
        return {"unfinished": presenter.unfinished}
