"""What `solve` returns."""

from dataclasses import dataclass
from typing import Literal, Self

from ..draw.text import plies
from ..search.search import Search


@dataclass(frozen=True, repr=False)
class Solution:
    """The result of best play for the side to move, or None where nothing was proved.

    Where the winner is known and the distance is not, `plies` is None and `within` is a bound.
    """

    result: Literal["win", "loss", "draw"] | None
    plies: int | None = None  # to the end: by the shortest win, against the longest resistance
    line: tuple[str, ...] = ()
    depth: int = 0  # where nothing was proved, neither side can force a win in this many plies
    within: int | None = None  # the winner needs no more plies than this

    @classmethod
    def forced(cls, plies: int, line: tuple[str, ...], exact: bool = True) -> Self:
        """A win in so many plies, or within them unless `exact`. Negative plies give a loss."""
        distance = abs(plies) if exact else None
        return cls("win" if plies > 0 else "loss", distance, line, distance or 0, abs(plies))

    @classmethod
    def from_search(cls, search: Search) -> Self:
        """What a search that tried every move has proved."""
        if search.win_in:
            return cls.forced(search.win_in, search.line, search.root.bound == "exact")
        return cls("draw", line=search.line) if search.solved else cls(None, depth=search.depth)

    @property
    def move(self) -> str | None:
        """The first move of `line`."""
        return self.line[0] if self.line else None

    @property
    def is_exact(self) -> bool:
        """Whether the result is proved, and the distance too if somebody wins."""
        return self.result == "draw" or self.plies is not None

    def __repr__(self) -> str:
        if self.result is None:
            return f"<Solution: nothing proved; no forced win within {plies(self.depth)}>"
        word, move = "in" if self.plies else "within", f", by {self.move}" if self.move else ""
        distance = f" {word} {plies(self.within)}" if self.within else ""
        return f"<Solution: {self.result}{distance}{move}>"
