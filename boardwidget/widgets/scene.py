"""A position as the renderer wants it, since the renderer knows no rules."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Literal, TypedDict, cast

from ..draw.position import Drawing
from ..rules import State, describe
from ..rules.events import Kind

Shape = Literal["cross", "ring", "disc", "diamond"]
Side = Literal[0, 1]  # an index in `game.sides`


class Mark(TypedDict):
    square: str
    to: str | None
    color: str
    label: str


Events = list[tuple[Kind, Side, str, str | None]]
Move = TypedDict("Move", {"from": str, "move": str, "events": Events, "story": str})


class Scene(TypedDict):
    id: str
    size: int
    sides: tuple[str, str]
    shapes: tuple[Shape, Shape]
    pieces: dict[str, Side]
    hands: tuple[int | None, int | None]
    turn: Side
    blinking: str | None
    winning: list[str]
    legal: dict[str, Events]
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
) -> Scene:
    """`state`, and how `move` made it from `before`. A `playable` scene invites a move."""
    game = state.game
    legal = state.legal_moves() if playable else ()
    drawn = {
        "id": _identity(state),
        "size": game.size,
        "sides": list(game.sides),
        "shapes": list(game.shapes),
        "pieces": {
            square: at for at, side in enumerate(game.sides) for square in state.pieces(side)
        },
        "hands": [state.in_hand(side) for side in game.sides],
        "turn": game.sides.index(state.turn),
        "blinking": state.blinking,
        "winning": list(state.outcome.squares) if state.outcome else [],
        "legal": {each: _preview(state, each) if previews else [] for each in legal},
        "drawings": [asdict(drawing) for drawing in drawings],
        "last": before
        and move
        and {
            "from": _identity(before),
            "move": move,
            "events": events(before, move),
            "story": describe(before.events(move)),
        },
    }
    return cast(Scene, drawn)


def _identity(state: State) -> str:
    """The renderer animates a move only when it is showing the position before it."""
    return "/".join([*(" ".join(state.pieces(side)) for side in state.game.sides), state.turn])


def _preview(state: State, move: str) -> list[tuple[Kind, int, str, str | None]]:
    try:
        return events(state, move)
    except Exception:  # a fault in a user's own rules is reported when that move is played
        return []


def events(state: State, move: str) -> list[tuple[Kind, int, str, str | None]]:
    sides = state.game.sides
    return [
        (each.kind, sides.index(each.side), each.square, each.to) for each in state.events(move)
    ]
