"""A position as text."""

from .position import Position, name
from .text import printable


def diagram(position: Position) -> str:
    """A blinking mark is in lower case."""
    initials = [side[0].upper() for side in position.sides]
    letters = initials if len(set(initials)) == 2 else "XO"

    def letter(square: str) -> str:
        found = letters[position.pieces[square]] if square in position.pieces else "."
        return found.lower() if square == position.blinking else found

    span, ranks = range(position.size[0]), position.size[1]
    width = len(str(ranks))
    rows = [
        f"{rank + 1:>{width}} " + " ".join(letter(name(file, rank)) for file in span)
        for rank in reversed(range(ranks))
    ]
    files = " " * width + "".join(f" {name(file, 0)[0]}" for file in span)
    notes = [position.status]
    if position.blinking:
        notes.append(f"{position.blinking} is blinking.")
    if None not in position.hands:
        hands = zip(position.sides, position.hands, strict=True)
        notes.append(f"In hand: {', '.join(f'{side.title()} {count}' for side, count in hands)}.")
    return printable("\n".join([*rows, files, " ".join(notes)]))
