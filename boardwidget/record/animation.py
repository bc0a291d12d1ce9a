"""A match as one SVG that plays itself, with no script, so that it shows wherever images do."""

from dataclasses import dataclass, field

from ..rules import Event, picture
from .match import Match

MAX_PLIES = 1_000
# Times are in plies: move n begins at time n, and the start position has the first one.
_LANDED, _SLID, _GONE, _FINAL_PAUSE = 0.15, 0.5, 0.95, 3

Point = tuple[float, float]


@dataclass
class _Piece:
    """One piece, from its landing to its leaving."""

    side: str
    places: list[tuple[float, Point]]
    opacities: list[tuple[float, float]] = field(default_factory=list)

    def glide(self, time: float, *points: Point) -> None:
        self.places.append((time + _LANDED, self.places[-1][1]))
        for index, point in enumerate(points, 1):
            self.places.append((time + _LANDED + (_SLID - _LANDED) * index / len(points), point))

    def fade(self, start: float, end: float, opacity: float) -> None:
        self.opacities += [(start, self.opacities[-1][1]), (end, opacity)]


def animation(match: Match, pace: float) -> str:
    """The match on a loop, with a move every `pace` seconds."""
    if len(match.moves) > MAX_PLIES:
        raise ValueError(f"An animation holds at most {MAX_PLIES:,} plies. Export HTML instead.")
    start, length = match.states[0], len(match.states) + _FINAL_PAUSE

    def track(tag: str, keys: list[tuple[float, str]]) -> str:
        keys = [(0, keys[0][1]), *keys, (length, keys[-1][1])]
        times = ";".join(f"{time / length:.5g}" for time, _ in keys)
        values = ";".join(value for _, value in keys)
        loop = f'dur="{length * pace:g}s" repeatCount="indefinite"'
        return f'<{tag} keyTimes="{times}" values="{values}" {loop}/>'

    def during(ply: int, content: str) -> str:
        last = ply == len(match.moves)
        keys = [(0.0, "0"), (ply, "1")] + [(ply + 1, "0")] * (not last)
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
            + f"{picture.piece(start, piece.side)}</g>"
        )

    tints, legends = "", ""
    for ply, state in enumerate(match.states):
        status = match.status if ply == len(match.moves) else picture.caption(state)
        tints += during(ply, picture.tints(state, match.moves[ply - 1] if ply else None))
        legends += during(ply, picture.legend(state, status))
    size = match.game.size
    board = picture.squares(size, tints) + "".join(map(drawn, _pieces(match)))
    scaled = f'<g transform="scale({picture.WIDTH / (100 * size):.4g})">{board}</g>'
    return picture.sheet(start, f"{match.game.title}. {match.status}", scaled + legends)


def _pieces(match: Match) -> list[_Piece]:
    """Every piece that was ever on the board, each followed through the moves' events."""
    start, size = match.states[0], match.game.size

    def toward(origin: str, square: str, share: float) -> Point:
        """The point `share` of a step beyond `square`, going away from `origin`."""
        (from_x, from_y), (x, y) = picture.centre(origin, size), picture.centre(square, size)
        return x + (x - from_x) * share, y + (y - from_y) * share

    standing = {
        square: _Piece(side, [(0, picture.centre(square, size))], [(0, 1)])
        for side in match.game.sides
        for square in start.pieces(side)
    }
    everything = list(standing.values())

    def happen(event: Event, move: str, time: int, arrivals: dict[str, _Piece]) -> None:
        here = picture.centre(event.square, size)
        if event.kind == "placed":
            arrivals[event.square] = _Piece(
                event.side, [(0, here)], [(time, 0), (time + _LANDED, 1)]
            )
            everything.append(arrivals[event.square])
        elif event.kind == "pushed" and event.to:
            arrivals[event.to] = standing.pop(event.square)
            arrivals[event.to].glide(time, picture.centre(event.to, size))
        elif event.kind == "blocked":
            standing[event.square].glide(time, toward(move, event.square, 0.2), here)
        elif event.kind == "cleared":
            for pieces in (standing, arrivals):
                while pieces:
                    pieces.popitem()[1].fade(time + 0.7, time + _GONE, 0)
        else:
            if event.kind == "returned":
                standing[event.square].glide(time, toward(move, event.square, 0.7))
            standing.pop(event.square).fade(time + _LANDED, time + _SLID, 0)

    for time, (before, move) in enumerate(zip(match.states, match.moves, strict=False), 1):
        if before.blinking:
            standing[before.blinking].fade(time - _SLID, time, 0.3)
        arrivals: dict[str, _Piece] = {}
        for event in before.events(move):
            happen(event, move, time, arrivals)
        standing |= arrivals
    return everything
