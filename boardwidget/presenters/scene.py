"""A position as the renderer wants it, since the renderer knows no rules."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from ..draw.looks import Looks
from ..draw.position import Drawing
from ..rules import State, describe, grid, looks_of, moves
from ..rules.events import Kind
from ..solver.knowledge import knowledge_of

Shape = str  # one of the theme's, or a glyph
Side = Literal[0, 1]  # an index in `game.sides`
SIDES: tuple[Side, Side] = (0, 1)


class Mark(TypedDict):
    square: str  # or "pass"
    to: str | None
    color: str
    label: str


Events = list[tuple[Kind, Side, str, str | None]]
Move = TypedDict("Move", {"from": str, "move": str, "events": Events, "story": str})


class Scene(Looks):
    id: str
    files: int
    ranks: int
    gravity: bool
    sides: tuple[str, str]
    pieces: dict[str, Side]
    ages: dict[str, int]  # numbers to write on pieces
    hands: tuple[int | None, int | None]
    counted: bool  # the number of each side's pieces is shown
    turn: Side
    blinking: str | None
    winning: list[str]
    legal: dict[str, Events]  # the moves that are invited, each with the events to preview
    drawings: list[Mark]
    last: Move | None


def scene(
    state: State,
    before: State | None = None,
    move: str | None = None,
    *,
    playable: bool = False,
    previews: bool = True,
    drawings: Iterable[Drawing] = (),
    ages: bool = False,
) -> Scene:
    """`state`, and how `move` made it from `before`. A `playable` scene invites a move."""
    game = state.game
    (files, ranks), (first, second) = grid.dimensions(game.size), game.sides
    legal = state.legal_moves() if playable else ()
    return {
        **looks_of(game),
        "id": _identity(state),
        "files": files,
        "ranks": ranks,
        "gravity": game.gravity,
        "sides": (first, second),
        "pieces": {square: side for side in SIDES for square in state.pieces(game.sides[side])},
        "ages": mark_ages(state) if ages else {},
        "hands": (state.in_hand(first), state.in_hand(second)),
        "counted": game.counted,
        "turn": SIDES[game.sides.index(state.turn)],
        "blinking": state.blinking,
        "winning": list(state.outcome.squares) if state.outcome else [],
        "legal": {each: _preview(state, each) if previews else [] for each in legal},
        "drawings": [
            Mark(square=each.square, to=each.to, color=each.color, label=each.label)
            for each in map(moves.drawn, drawings)
        ],
        "last": _last(before, move) if before and move else None,
    }


def mark_ages(state: State) -> dict[str, int]:
    """Each side's marks numbered from its oldest, in a game where that one vanishes."""
    if not knowledge_of(state.game).marks_vanish:
        return {}
    return {at: age for side in state.game.sides for age, at in enumerate(state.pieces(side), 1)}


def events(state: State, move: str) -> Events:
    index = dict(zip(state.game.sides, SIDES, strict=True))
    return [(each.kind, index[each.side], each.square, each.to) for each in state.events(move)]


def _last(before: State, move: str) -> Move:
    story = describe(before.events(move))
    return {"from": _identity(before), "move": move, "events": events(before, move), "story": story}


def _identity(state: State) -> str:
    """The renderer animates a move only when it is showing the position before it."""
    return "/".join([*(" ".join(state.pieces(side)) for side in state.game.sides), state.turn])


def _preview(state: State, move: str) -> Events:
    try:
        return events(state, move)
    except Exception:  # a fault in a user's own rules is reported when that move is played
        return []
