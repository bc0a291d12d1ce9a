"""What the menu opens, as data and back. A new page and a restored one take the same path.

The list of saved games is imported when it is opened, since a static site has no database.
"""

from typing import TYPE_CHECKING, Any, Literal, TypedDict, cast

from ...record import Match
from ..base import Presenter
from ..board.presenter import BoardPresenter
from ..lesson.presenter import LessonPresenter, puzzle_lesson, rules_lesson
from ..matches.entry import matches, resume
from ..room.entrance import Entrance
from ..room.presenter import room_of

if TYPE_CHECKING:
    from ..matches.presenter import MatchesPresenter

Mode = Literal["computer", "pass", "friend", "learn", "puzzles", "games"]
ScreenState = dict[str, Any]  # from `describe`. Any of its fields may be missing


class Page(TypedDict):
    """What was chosen on the menu, and what has become of it since."""

    mode: Mode
    game: str
    level: int
    state: ScreenState


def describe(screen: Presenter | None) -> ScreenState:
    if isinstance(screen, LessonPresenter):
        return {"step": screen.tutor.index}
    if screen and screen.bundle == "matches":
        view, inner = screen.view(), describe(screen.panels.get("shown"))
        return {"filters": view["filters"], "shown": view["shown"], "inner": inner}
    if not isinstance(screen, BoardPresenter):
        return {}
    now, room = screen.table.snapshot, room_of(screen.table)
    return {
        "room": room and room.long_id,
        "watching": bool(now.room and now.room.seat is None and not now.room.unseated),
        "board": screen.to_dict() if now.origin else None,  # only a local game has an origin
        "ply": None if now.at_end else now.ply,
        "panels": list(screen.panels),
    }


def open_page(page: Page, name: str | None = None) -> Presenter:
    """Raises ValueError. `name` is for a room that is hosted."""
    screen = _board_of(page["state"]) or _new(page, name)
    _restore(screen, page["state"])
    return screen


def _new(page: Page, name: str | None) -> Presenter:
    mode, game = page["mode"], page["game"]
    if mode in ("learn", "puzzles"):
        lesson = LessonPresenter(*(rules_lesson if mode == "learn" else puzzle_lesson)(game))
        lesson.resume()
        return lesson
    if mode == "games":
        from ..matches.presenter import MatchesPresenter

        return MatchesPresenter(matches())
    if mode == "friend":
        return Entrance(buttons=True).host(Match.from_moves(game), name)
    return BoardPresenter.local(game, ("human", page["level"] if mode == "computer" else "human"))


def _board_of(state: ScreenState) -> BoardPresenter | None:
    if room := state.get("room"):
        entrance = Entrance(buttons=True)
        return entrance.watch(room) if state.get("watching") else entrance.join(room, new=False)
    if state.get("board"):
        return BoardPresenter.from_dict(state["board"])
    rows = matches().rows if state.get("saved") else []  # version 1 named a local game's row
    return next((resume(row) for row in rows if row.room == state["saved"]), None)


def _restore(screen: Presenter, state: ScreenState) -> None:
    """Ask again for what the visitor had asked of the screen. What it refuses is let go."""

    def ask(type: str, **arguments: object) -> None:
        screen.answer({"id": "", "type": type, "args": arguments})

    if "step" in state:
        ask("go", index=state["step"])
    if state.get("ply") is not None:
        ask("seek", ply=state["ply"])
    for name in state.get("panels", ()):
        ask("panel", name=name, open=True)
    if "filters" in state:
        ask("filter", **state["filters"])
    if (shown := state.get("shown")) and screen.bundle == "matches":
        if board := _board_of(state["inner"]):
            cast("MatchesPresenter", screen)._show(shown, board)
        elif shown["how"] == "puzzles":
            ask("practise")
        else:
            ask("open", key=shown["key"], how=shown["how"], token="", side="")
        if inner := screen.panels.get("shown"):
            _restore(inner, state["inner"])
