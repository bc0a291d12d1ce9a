"""A tree of variations. Nothing here recurses, since a line may be as long as any match."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from ...record.file import position
from ...rules import State

MAX_COMMENT = 5_000


@dataclass(eq=False, repr=False, slots=True)
class Variation:
    """The position after `move`, and all that follows. The first child continues the line."""

    state: State
    move: str = ""
    parent: Variation | None = None
    ply: int = 0
    comment: str = ""
    children: list[Variation] = field(default_factory=list)
    id: int = field(init=False)

    def __post_init__(self) -> None:
        # It follows from the moves, so a view that was stored in a page names the same positions.
        name = f"{self.parent.id} {self.move}" if self.parent else str(position(self.state))
        self.id = int.from_bytes(blake2b(name.encode(), digest_size=6).digest())

    def add(self, move: str) -> Variation:
        """The child by `move`, which comes last if it is new."""
        move = self.state.parse_move(move)
        for child in self.children:
            if child.move == move:
                return child
        self.children.append(Variation(self.state.play(move), move, self, self.ply + 1))
        return self.children[-1]

    @property
    def siblings(self) -> list[Variation]:
        """This and the other moves from the same position."""
        return self.parent.children if self.parent else [self]

    def path(self) -> list[Variation]:
        """From the root to here."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def end(self) -> Variation:
        """The last position of this line."""
        node = self
        while node.children:
            node = node.children[0]
        return node

    def alternative(self, step: int) -> Variation | None:
        """The next or previous sibling of the latest move on the way here that has any."""
        for node in reversed(self.path()):
            if len(siblings := node.siblings) > 1:
                return siblings[(siblings.index(node) + step) % len(siblings)]
        return None

    def branches(self) -> list[Variation]:
        """Each move on the way here that leaves a line for a variation."""
        return [node for node in self.path() if node.siblings[0] is not node]


class Entry(NamedTuple):
    node: Variation
    level: int  # 0 on the main line, 1 in a variation of it, and so on
    opens: bool  # it is the first move of its variation


def entries(root: Variation) -> Iterator[Entry]:
    """Every move in the order of a book: a move, its alternatives in full, then what follows it."""
    stack = [(Entry(root, 0, False), True)]
    while stack:
        entry, descend = stack.pop()
        node, level, _ = entry
        if not descend:
            yield entry
        elif node.children:
            main, *others = node.children
            stack.append((Entry(main, level, False), True))
            for other in reversed(others):
                stack += [(Entry(other, level + 1, True), step) for step in (True, False)]
            stack.append((Entry(main, level, False), False))


def restore(root: Variation, deleted: Variation, place: int) -> Variation:
    """Put a deleted variation back, merged with whatever has been played there since."""
    parent = root
    for step in deleted.path()[1:-1]:
        parent = parent.add(step.move)
    top = parent.add(deleted.move)
    parent.children.remove(top)
    parent.children.insert(place, top)
    pending = [(top, deleted)]
    while pending:
        node, old = pending.pop()
        comments = filter(None, dict.fromkeys([old.comment, node.comment]))
        node.comment = "\n".join(comments)[:MAX_COMMENT]
        pending += [(node.add(child.move), child) for child in old.children]
    return top


def checked_comment(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"A comment is text, not {type(text).__name__}.")
    if len(text) > MAX_COMMENT:
        raise ValueError(f"A comment holds at most {MAX_COMMENT:,} characters.")
    return "\n".join(text.strip().splitlines()).encode(errors="replace").decode()
