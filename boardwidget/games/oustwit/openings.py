"""The opening table: who wins Oustwit after each first move, and after each reply."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property, reduce
from importlib.resources import files
from typing import Any

from ...draw.position import coordinates, name
from ...draw.svg import sheet
from ...draw.theme import COLORS, MUTED, PAPER, SHAPES, SQUARE, mix
from ...files import TEXT, Format, object_with
from ...rules import State, grid
from ...solver.keys import PositionKeys
from .rules import Oustwit

FORMAT = Format(None, "opening table", {1: object_with(best_line=TEXT)})
KEYS = PositionKeys(Oustwit(), grid.symmetries(6), aged=False)
SIZE, GAP, SMALL = 6, 30, 26  # of a heat map: its squares a side, its margin, and one square
SHORTEST, LONGEST = 10, 44  # plies, for the deepest and the palest shade


@dataclass(frozen=True)
class Opening:
    """Who wins after `moves`, with at most `within` plies still to play. None is unproved."""

    moves: str
    winner: str | None = None
    within: int | None = None
    move: str | None = None  # the proof's next move: the winner's, or the longest defence to it


_Cells = Mapping[str, Opening]  # by the square of the last move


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
        def cells(first: str) -> dict[str, Opening]:
            return {move: self[f"{first} {move}"] for move in after(first).legal_moves()}

        firsts = [row.moves for row in self._rows if " " not in row.moves]
        return _heat_maps(cells(""), {first: cells(first) for first in firsts})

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


def _heat_maps(firsts: _Cells, replies: Mapping[str, _Cells]) -> str:
    """A map of Red's first moves, and under it, of Blue's replies to each distinct first move."""
    step = SIZE * SMALL + GAP
    parts = [_map(firsts, "Red's first move", GAP, GAP, None), _legend(GAP + step, GAP + 8)]
    for index, (first, cells) in enumerate(replies.items()):
        row, column = divmod(index, 3)
        place = GAP + column * step, GAP + (row + 1) * (step + 18)
        parts.append(_map(cells, f"Blue's reply to {first}", *place, first))
    height = GAP + (1 + -(-len(replies) // 3)) * (step + 18) - 18
    return sheet(GAP + 3 * step - 10, height, "Who wins each opening of Oustwit", "".join(parts))


def _map(cells: _Cells, title: str, x: int, y: int, piece: str | None) -> str:
    parts = [f'<text y="-8" font-size="12" font-weight="bold" text-anchor="start">{title}</text>']
    for at in range(SIZE):
        middle = at * SMALL + SMALL // 2
        parts.append(
            f'<g fill="{MUTED}"><text x="{middle}" y="{SIZE * SMALL + 12}">{name(at, 0)[0]}</text>'
            f'<text x="-8" y="{middle + 4}">{SIZE - at}</text></g>'
        )
    parts += [_square(*_corner(square), cell) for square, cell in cells.items()]
    if piece:
        left, top = _corner(piece)
        place = f"translate({left + SMALL // 2} {top + SMALL // 2}) scale({SMALL / 100})"
        parts.append(
            f'<path transform="{place}" d="M0 0{SHAPES["disc"].path}" fill="{COLORS["red"]}"/>'
        )
    return f'<g transform="translate({x} {y})" text-anchor="middle">{"".join(parts)}</g>'


def _square(x: int, y: int, cell: Opening) -> str:
    """Blue's wins are also framed, so that the map reads without colour."""
    fill, label = SQUARE, "?"
    if cell.winner and cell.within:
        slowness = min(max((cell.within - SHORTEST) / (LONGEST - SHORTEST), 0), 1)
        fill, label = mix(COLORS[cell.winner], 0.7 - 0.5 * slowness), str(cell.within)
    square = (
        f'<rect x="{x}" y="{y}" width="{SMALL}" height="{SMALL}" fill="{fill}" stroke="{PAPER}"/>'
    )
    if cell.winner == "blue":
        square += (
            f'<rect x="{x + 2}" y="{y + 2}" width="{SMALL - 4}" height="{SMALL - 4}" '
            f'fill="none" stroke="{COLORS["blue"]}" stroke-width="2"/>'
        )
    place = f'x="{x + SMALL // 2}" y="{y + SMALL // 2 + 4}"'
    return f'{square}<text {place} text-anchor="middle">{label}</text>'


def _legend(x: int, y: int) -> str:
    rows = {
        Opening("", "red", 24): "Red wins, with at most 24 plies still to play",
        Opening("", "blue", 31): "Blue wins, with at most 31 plies still to play",
        Opening(""): "Not proved",
    }
    keys = "".join(
        f'{_square(x, y + 34 * row, cell)}<text x="{x + 36}" y="{y + 34 * row + 17}">{text}</text>'
        for row, (cell, text) in enumerate(rows.items())
    )
    note = "That is the length of one proof. A shorter may exist."
    return f'{keys}<text x="{x}" y="{y + 122}" fill="{MUTED}">{note}</text>'


def _corner(square: str) -> tuple[int, int]:
    file, rank = coordinates(square)
    return file * SMALL, (SIZE - 1 - rank) * SMALL
