"""Ratings as a plot."""

from collections.abc import Sequence

from .svg import Svg, escape, sheet
from .theme import FRAME, MUTED, SIDE_COLORS

_WIDTH, _ROW, _LONGEST_LABEL = 520, 28, 18
_TICK_STEPS = (10, 25, 50, 100, 200, 500, 1000, 2000, 5000)


def plot(ratings: Sequence[tuple[str, int, int, int]], title: str) -> Svg:
    """A dot on a bar for each player: its name, its rating, and the two ends of its interval."""
    names, _, lows, highs = zip(*ratings, strict=True)
    least, most = min(lows), max(highs)
    step = next((each for each in _TICK_STEPS if most - least <= 6 * each), _TICK_STEPS[-1])
    ticks = range(least // step * step, most + step + 1 - most % step, step)
    labels = [n if len(n) <= _LONGEST_LABEL else n[: _LONGEST_LABEL - 1] + "…" for n in names]
    left, bottom = 24 + 8 * max(map(len, labels)), 16 + _ROW * len(ratings)

    def x(elo: int) -> int:
        return round(left + (elo - ticks[0]) / (ticks[-1] - ticks[0]) * (_WIDTH - left - 28))

    parts = [
        f'<path d="M{x(tick)} 10V{bottom}" stroke="{FRAME if tick else MUTED}"/>'
        f'<text x="{x(tick)}" y="{bottom + 14}" font-size="11">{tick}</text>'
        for tick in ticks
    ]
    for row, ((_, elo, low, high), label) in enumerate(zip(ratings, labels, strict=True)):
        y, color = 30 + _ROW * row, SIDE_COLORS[1]
        parts.append(
            f'<text x="{left - 12}" y="{y + 4}" text-anchor="end">{escape(label)}</text>'
            f'<path d="M{x(low)} {y}H{x(high)}" stroke="{color}" stroke-width="6" '
            f'stroke-linecap="round" opacity=".35"/>'
            f'<circle cx="{x(elo)}" cy="{y}" r="5" fill="{color}"/>'
            f'<text x="{x(elo)}" y="{y - 8}" font-size="10">{elo:+}</text>'
        )
    height = bottom + 40
    parts.append(f'<text x="{(left + _WIDTH - 28) // 2}" y="{height - 9}">{title}</text>')
    content = f'<g font-size="12" text-anchor="middle">{"".join(parts)}</g>'
    return Svg(sheet(_WIDTH, height, title, content))
