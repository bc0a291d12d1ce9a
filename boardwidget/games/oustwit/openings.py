"""The opening table: who wins Oustwit after each first move, and after each reply."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property, reduce
from importlib.resources import files
from typing import Any

from ...files import TEXT, Format, object_with
from ...rules import State, grid
from ...solver.keys import PositionKeys
from .heatmaps import Cell, heat_maps
from .rules import Oustwit

FORMAT = Format(None, "opening table", {1: object_with(best_line=TEXT)})
KEYS = PositionKeys(Oustwit(), grid.symmetries(6), aged=False)


@dataclass(frozen=True)
class Opening:
    """Who wins after `moves`, with at most `within` plies still to play. None is unproved."""

    moves: str
    winner: str | None = None
    within: int | None = None
    move: str | None = None  # the proof's next move: the winner's, or the longest defence to it


class OpeningTable:
    """An `Opening` for each distinct first move and reply. It displays as heat maps."""

    def __init__(self, rows: Sequence[Opening], best_line: Sequence[str]) -> None:
        self._rows, self._best_line = rows, tuple(best_line)
        self._by_key = {}
        for row in rows:
            state = after(row.moves)
            key, orientation = KEYS.of(state)
            self._by_key[key, state.turn] = replace(
                row, move=row.move and orientation.to_key(row.move)
            )

    def __getitem__(self, moves: str | Sequence[str]) -> Opening:
        """The opening that one or two moves make, in any orientation."""
        squares = Oustwit().read_squares(moves)
        if len(squares) not in (1, 2):
            raise ValueError(f"The table has openings of one or two moves, not {len(squares)}.")
        text = " ".join(squares)
        return replace(self.find(after(text)) or Opening(text), moves=text)

    def __iter__(self) -> Iterator[Opening]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def rows(self) -> list[dict[str, Any]]:
        """A row for each opening, as pandas takes them."""
        return [asdict(row) for row in self._rows]

    def find(self, state: State) -> Opening | None:
        """The row for this position, if it has one, with `move` turned to suit it."""
        if state.game != Oustwit():
            return None
        key, orientation = KEYS.of(state)
        row = self._by_key.get((key, state.turn))
        return row and replace(row, move=row.move and orientation.to_board(row.move))

    def best_line(self, state: State) -> tuple[str, ...]:
        """The quickest win against the longest resistance, on the stored line or an image of it."""
        return self._best_lines.get(state, ())

    @cached_property
    def _best_lines(self) -> dict[State, tuple[str, ...]]:
        lines: dict[State, tuple[str, ...]] = {}
        for orientation in KEYS.orientations:
            line = tuple(map(orientation.to_key, self._best_line))
            for ply in range(len(line)):
                lines.setdefault(after(" ".join(line[:ply])), line[ply:])
        return lines

    def _repr_svg_(self) -> str:
        def cells(first: str) -> dict[str, Cell]:
            rows = {move: self[f"{first} {move}"] for move in after(first).legal_moves()}
            return {move: Cell(row.winner, row.within) for move, row in rows.items()}

        firsts = [row.moves for row in self._rows if " " not in row.moves]
        return heat_maps(cells(""), {first: cells(first) for first in firsts})

    def __repr__(self) -> str:
        replies = [row.winner for row in self._rows if " " in row.moves]
        return (
            f"<Opening table: of {len(replies)} two-move openings, Red wins {replies.count('red')}"
            f", Blue wins {replies.count('blue')}, and {replies.count(None)} are unproved>"
        )


def after(moves: str) -> State:
    start: State = Oustwit().start()
    return reduce(lambda state, move: state.play(move), moves.split(), start)


@cache
def openings() -> OpeningTable:
    """The proved values of Oustwit's first moves, and of the replies to them.

    >>> bw.openings()["a1"].winner
    'blue'
    """
    data = FORMAT.loads((files(__package__) / "openings.json").read_bytes())
    return OpeningTable([Opening(**row) for row in data["openings"]], data["best_line"].split())
