"""A game's `values.json`: positions in which every move's result has been proved.

`scripts/prove_positions.py` writes it. A row holds each side's pieces, the side to move, the plies
to the end under best play (null for a draw), the moves that win and the moves that draw. Every
other legal move loses.
"""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...files import TEXT, Format, list_of, object_with
from ...rules import Game, State

FILE_NAME = "values.json"
WIN, DRAW, LOSS = 1, 0, -1

_FIELDS = [TEXT, TEXT, TEXT, {"type": ["integer", "null"]}, TEXT, TEXT]
_ROW = {"type": "array", "items": _FIELDS, "minItems": len(_FIELDS), "maxItems": len(_FIELDS)}
FORMAT = Format(
    "boardwidget-values", "file of proved positions", {1: object_with(positions=list_of(_ROW))}
)


class Proved(NamedTuple):
    """A position, and the result of each legal move for the side that plays it."""

    state: State
    plies: int | None  # to the end under best play, or None in a draw
    results: Mapping[str, int]

    @property
    def has_wrong_move(self) -> bool:
        return len(set(self.results.values())) > 1


def dumps(positions: Iterable[Proved]) -> str:
    """The file's text, with a line for each position."""

    def row(proved: Proved) -> str:
        state, plies, results = proved
        pieces = [" ".join(state.pieces(side)) for side in state.game.sides]
        moves = [" ".join(m for m in results if results[m] == each) for each in (WIN, DRAW)]
        return json.dumps([*pieces, state.turn, plies, *moves], separators=(",", ":"))

    rows = ",\n".join(map(row, positions))
    return f'{json.dumps(FORMAT.header)[:-1]}, "positions": [\n{rows}\n]}}\n'


def loads(game: Game, text: str | bytes) -> list[Proved]:
    positions = []
    for first, second, turn, plies, wins, draws in FORMAT.loads(text, FILE_NAME)["positions"]:
        state = game.position(first, second, turn)
        results = dict.fromkeys(state.legal_moves(), LOSS)
        results |= dict.fromkeys(wins.split(), WIN) | dict.fromkeys(draws.split(), DRAW)
        positions.append(Proved(state, plies, results))
    return positions
