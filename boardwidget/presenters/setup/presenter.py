"""Arranging a position by hand."""

from typing import Any, TypedDict

from ...play.table import Table
from ...rules import State
from ...rules.catalog import entry_of
from ...solver.knowledge import knowledge_of
from ..base import Presenter
from ..requests import request
from ..scene import Scene, scene


class SetupView(TypedDict):
    scene: Scene
    marksVanish: bool
    fault: str  # why no game can start from it
    code: str  # the Python that makes it
    replaces: bool  # the board has a game under way, which starting from here would end


class SetupPresenter(Presenter):
    """Stands in for a board while its position is arranged, and then restarts it from there.

    The draft need not be a possible position until then.
    """

    bundle = "setup"

    def __init__(self, table: Table) -> None:
        shown = table.snapshot.shown
        self._table, self._game = table, shown.game
        self._turn = shown.turn
        # In the order of placing, which gives marks their ages.
        self._owners = {square: side for side in self._game.sides for square in shown.pieces(side)}
        super().__init__()

    def _squares(self, side: str) -> list[str]:
        return [square for square, owner in self._owners.items() if owner == side]

    def _position(self) -> State:
        first, second = map(self._squares, self._game.sides)
        state = self._game.position(first, second, self._turn)
        if state.outcome:
            raise ValueError(f"The game is already over here. {self._game.verdict(state.outcome)}")
        return state

    def view(self) -> SetupView:
        try:
            state, fault = self._position(), ""
        except ValueError as error:
            state, fault = self._game.start(), str(error)
        sides, vanish = self._game.sides, knowledge_of(self._game).marks_vanish
        ages = {at: age for side in sides for age, at in enumerate(self._squares(side), 1)}
        draft: Any = {
            "id": repr(self._owners),
            "pieces": {square: sides.index(side) for square, side in self._owners.items()},
            "ages": ages if vanish else {},
            "hands": [None, None],
            "turn": sides.index(self._turn),
        }
        match, code = self._table.snapshot.match, repr(state)
        if entry := entry_of(self._game):
            code = code.replace(entry.class_name, entry.constructor, 1)
        return {
            "scene": scene(state) | draft,
            "marksVanish": vanish,
            "fault": fault,
            "code": "" if fault else code,
            "replaces": bool(match.moves and not match.outcome),
        }

    @request
    def _on_put(self, square: str, side: str | None) -> None:
        """Put a piece on a square. Putting the same one again, or none, empties it."""
        square, side = self._game.square(square), side and self._game.side(side)
        if self._owners.pop(square, None) != side and side:
            self._owners[square] = side
        self.refresh()

    @request
    def _on_turn(self, side: str) -> None:
        self._turn = self._game.side(side)
        self.refresh()

    @request
    def _on_clear(self) -> None:
        self._owners, self._turn = {}, self._game.start().turn
        self.refresh()

    @request
    def _on_start(self) -> None:
        """The new game makes the board close this panel."""
        self._table.restart(self._position())
        self._table.resume()
