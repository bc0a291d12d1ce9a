"""An opening table as heat maps: who wins after a move on each square."""

from collections.abc import Mapping
from typing import NamedTuple

from ...draw.position import coordinates, name
from ...draw.svg import sheet
from ...draw.theme import COLORS, MUTED, PAPER, SHAPES, SQUARE, mix

SIZE, GAP, SMALL = 6, 30, 26
SHORTEST, LONGEST = 10, 44  # plies, for the deepest and the palest shade


class Cell(NamedTuple):
    winner: str | None  # "red", "blue", or None where nothing is proved
    within: int | None


def heat_maps(firsts: Mapping[str, Cell], replies: Mapping[str, Mapping[str, Cell]]) -> str:
    """A map of Red's first moves, and under it, of Blue's replies to each distinct first move."""
    step = SIZE * SMALL + GAP
    parts = [_map(firsts, "Red's first move", GAP, GAP, None), _legend(GAP + step, GAP + 8)]
    for index, (first, cells) in enumerate(replies.items()):
        row, column = divmod(index, 3)
        place = GAP + column * step, GAP + (row + 1) * (step + 18)
        parts.append(_map(cells, f"Blue's reply to {first}", *place, first))
    height = GAP + (1 + -(-len(replies) // 3)) * (step + 18) - 18
    return sheet(GAP + 3 * step - 10, height, "Who wins each opening of Oustwit", "".join(parts))


def _map(cells: Mapping[str, Cell], title: str, x: int, y: int, piece: str | None) -> str:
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


def _square(x: int, y: int, cell: Cell) -> str:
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
        Cell("red", 24): "Red wins, with at most 24 plies still to play",
        Cell("blue", 31): "Blue wins, with at most 31 plies still to play",
        Cell(None, None): "Not proved",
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
