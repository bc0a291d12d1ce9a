"""A search's tree as flat tuples, which become nodes only when somebody looks at them.

Python's cycle collector ignores a tuple of numbers, strings and bytes. A growing tree of objects,
or of tuples in tuples, would set off full collections instead, and those overrun the clock.
"""

import pickle
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from ...rules import State
from ..node import Node
from ..score import Bound

# A node's score, bound, move, alpha, beta, nodes and cut; its best move; and its packed children.
Packed = tuple[float, Bound, str | None, float, float, int, bool, str | None, bytes]


def pack(children: Sequence[Packed]) -> bytes:
    return pickle.dumps(children)


def unpack(packed: Packed, parent: State) -> Node:
    """The node, given the position that its move was played in."""
    score, bound, move, alpha, beta, nodes, cut, best, _ = packed
    state = parent if move is None else parent.play(move)
    node = Node(move, state, score, bound, (), None, cut, nodes, alpha, beta)
    if best:
        children = _children(packed)
        node.best = unpack(children[best], state)
        node.children = _Children(tuple(children.values()), state, node.best)
    return node


def best_line(packed: Packed, move: str | None, alpha: float, beta: float) -> Packed:
    """A node that was reached again, by `move`: only its best line is kept the second time."""
    score, bound, *_, best, line = packed
    if best:
        child = _children(packed)[best]
        line = pack([best_line(child, *child[2:5])])
    return score, bound, move, alpha, beta, 1, bool(best), best, line


def _children(packed: Packed) -> dict[str, Packed]:
    return {child[2]: child for child in pickle.loads(packed[-1])}


class _Children(Sequence[Node]):
    def __init__(self, packed: tuple[Packed, ...], parent: State, best: Node) -> None:
        self._packed, self._parent, self._best = packed, parent, best

    @cached_property
    def _nodes(self) -> list[Node]:
        best = self._best
        return [
            best if each[2] == best.move else unpack(each, self._parent) for each in self._packed
        ]

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, index: Any) -> Any:
        return self._nodes[index]

    def __reduce__(self) -> tuple[Callable[..., list[Node]], tuple[list[Node]]]:
        return list, (self._nodes,)
