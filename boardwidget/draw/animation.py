"""A match as one SVG that plays itself, with no script, so that it shows wherever images do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from . import board
from .position import Position

# Times are in plies: move n begins at time n, and the start position has the first one.
_LANDED, _SLID, _GONE, FINAL_PAUSE = 0.15, 0.5, 0.95, 3

Point = tuple[float, float]
Event = tuple[str, int, str, str | None]  # the kind, the side, its square, and where it goes


@dataclass
class _Piece:
    """One piece, from its landing to its leaving."""

    side: int
    places: list[tuple[float, Point]]
    opacities: list[tuple[float, float]] = field(default_factory=list)

    def glide(self, time: float, *points: Point) -> None:
        self.places.append((time + _LANDED, self.places[-1][1]))
        for index, point in enumerate(points, 1):
            self.places.append((time + _LANDED + (_SLID - _LANDED) * index / len(points), point))

    def fade(self, start: float, end: float, opacity: float) -> None:
        self.opacities += [(start, self.opacities[-1][1]), (end, opacity)]


def animation(
    title: str, positions: Sequence[Position], events: Sequence[Sequence[Event]], pace: float
) -> str:
    """The positions on a loop, one every `pace` seconds. `events` lead from each to the next."""
    start, length = positions[0], len(positions) + FINAL_PAUSE

    def track(tag: str, keys: list[tuple[float, str]]) -> str:
        keys = [(0, keys[0][1]), *keys, (length, keys[-1][1])]
        times = ";".join(f"{time / length:.5g}" for time, _ in keys)
        values = ";".join(value for _, value in keys)
        loop = f'dur="{length * pace:g}s" repeatCount="indefinite"'
        return f'<{tag} keyTimes="{times}" values="{values}" {loop}/>'

    def during(ply: int, content: str) -> str:
        last = ply == len(events)
        keys = [(0.0, "0"), (ply, "1")] + ([] if last else [(ply + 1, "0")])
        switch = track('animate attributeName="opacity" calcMode="discrete"', keys)
        return f'<g opacity="{last:d}">{switch}{content}</g>'

    def drawn(piece: _Piece) -> str:
        # The plain attributes hold the final position, for viewers that do not animate.
        places = [(time, f"{x:g} {y:g}") for time, (x, y) in piece.places]
        opacities = [(time, f"{opacity:g}") for time, opacity in piece.opacities]
        return (
            f'<g transform="translate({places[-1][1]})" opacity="{opacities[-1][1]}">'
            + track('animateTransform attributeName="transform" type="translate"', places)
            + track('animate attributeName="opacity"', opacities)
            + f"{board.pieces(start, piece.side)}</g>"
        )

    tints = "".join(during(ply, board.tints(each)) for ply, each in enumerate(positions))
    legends = "".join(during(ply, board.legend(each)) for ply, each in enumerate(positions))
    surface = board.squares(start, tints) + "".join(map(drawn, _pieces(positions, events)))
    return board.framed(start, title, surface, legends)


def _pieces(positions: Sequence[Position], events: Sequence[Sequence[Event]]) -> list[_Piece]:
    """Every piece that was ever on the board, each followed through the moves' events."""
    size = positions[0].size

    def toward(origin: str, square: str, share: float) -> Point:
        """The point `share` of a step beyond `square`, going away from `origin`."""
        (from_x, from_y), (x, y) = board.centre(origin, size), board.centre(square, size)
        return x + (x - from_x) * share, y + (y - from_y) * share

    standing = {
        square: _Piece(side, [(0, board.centre(square, size))], [(0, 1)])
        for square, side in positions[0].pieces.items()
    }
    everything = list(standing.values())

    def happen(event: Event, move: str, time: int, arrivals: dict[str, _Piece]) -> None:
        kind, side, square, to = event

        def appear(side: int, point: Point, start: float, end: float) -> _Piece:
            arrivals[square] = _Piece(side, [(0, point)], [(time + start, 0), (time + end, 1)])
            everything.append(arrivals[square])
            return arrivals[square]

        if kind == "passed":
            return
        here = board.centre(square, size)
        if kind == "placed":
            appear(side, here, 0, _LANDED)
        elif kind == "dropped":
            appear(side, (here[0], 50), 0, _LANDED).glide(time, here)
        elif kind == "flipped":
            standing.pop(square).fade(time + _LANDED, time + _SLID, 0)
            appear(1 - side, here, _LANDED, _SLID)
        elif kind in ("pushed", "moved") and to:
            arrivals[to] = standing.pop(square)
            arrivals[to].glide(time, board.centre(to, size))
        elif kind == "blocked":
            standing[square].glide(time, toward(move, square, 0.2), here)
        elif kind == "cleared":
            for pieces in (standing, arrivals):
                while pieces:
                    pieces.popitem()[1].fade(time + 0.7, time + _GONE, 0)
        else:
            if kind == "returned":
                standing[square].glide(time, toward(move, square, 0.7))
            standing.pop(square).fade(time + _LANDED, time + _SLID, 0)

    for time, (before, after) in enumerate(pairwise(positions), 1):
        if before.blinking:
            standing[before.blinking].fade(time - _SLID, time, 0.3)
        arrivals: dict[str, _Piece] = {}
        for event in events[time - 1]:
            happen(event, after.last[-1] if after.last else event[2], time, arrivals)
        standing |= arrivals
    return everything
