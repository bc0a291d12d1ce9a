"""A search as text, as Graphviz source and as rows."""

import csv
import io
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from ...draw.text import plural, spreadsheet_text
from ...rules.options import whole
from ..gametree import GameTree
from ..node import Node
from ..score import win_in
from .description import DescribedSearch, listed, side_name
from .excerpt import ExcerptNode, excerpt, folded_word

ROWS = 100_000  # the most that the inspector downloads
_TREE_SHAPES = {"max": "triangle", "min": "invtriangle", "chance": "circle", "": "ellipse"}


def text(search: DescribedSearch, depth: int | None = None) -> str:
    def branch(part: ExcerptNode, indent: str) -> Iterator[str]:
        items: list[tuple[str, ExcerptNode | None]] = [
            (_label(child.node, search) + (" *" if child.node is part.node.best else ""), child)
            for child in part.children
        ]
        items += [(extra, None) for extra in _extras(part, search)]
        for place, (label, child) in enumerate(items, 1):
            last = place == len(items)
            yield f"{indent}{'└─' if last else '├─'} {label}"
            if child:
                yield from branch(child, indent + ("   " if last else "│  "))

    side = side_name(search.side)
    lines = [
        f"{search.headline()}. {search.facts()}.",
        search.note,
        f"{search.coverage} Values are for {side}, and * marks the search's choice.",
        _label(search.root, search),
        *branch(excerpt(search.root, depth), ""),
    ]
    return "\n".join(filter(None, lines))


def dot(search: DescribedSearch, depth: int | None = None) -> str:
    def statements(part: ExcerptNode, best: bool) -> Iterator[str]:
        name, node = _name(part), part.node
        shape = "box" if node.state.turn == search.side else "ellipse"
        if isinstance(node.state, GameTree):
            shape = "box" if node.state.outcome else _TREE_SHAPES[search.role(node.state)]
        label = _quoted(_label(node, search, "\n"))
        yield f"{name} [label={label}, shape={shape}{', penwidth=2' if best else ''}];"
        for child in part.children:
            on_line = best and child.node is node.best
            yield from statements(child, on_line)
            yield f"{name} -> {_name(child)}{' [penwidth=3]' if on_line else ''};"
        for place, extra in enumerate(_extras(part, search)):
            other = _quoted(f"{' '.join(map(quote, part.path))}#{place}")
            label = _quoted(extra.replace(": ", ":\n"))
            yield f"{other} [label={label}, shape=plaintext];"
            yield f"{name} -> {other} [style=dashed];"

    title = _quoted(f"{search.headline()}. {search.facts()}.")
    body = [f"label={title};", "labelloc=t;", "ordering=out;"]
    body += statements(excerpt(search.root, depth), True)
    return "digraph search {\n" + "".join(f"  {line}\n" for line in body) + "}\n"


def rows(search: DescribedSearch, depth: int | None = None) -> Iterator[dict[str, Any]]:
    deepest = math.inf if depth is None else whole("depth", depth)
    columns = ["turn", "score", "bound", "win_in", "visits", "mean", "alpha", "beta"]
    blank = dict.fromkeys([*columns, *search.columns(search.root)])
    stack: list[tuple[Node, str, int, bool]] = [(search.root, "", 0, True)]
    while stack:
        node, path, ply, best = stack.pop()
        look = search.look(node)
        yield {
            "path": path,
            "ply": ply,
            "move": node.move,
            "status": "cut" if node.cut else "searched" if node.nodes else search.skipped_word,
            "best": best,
            "nodes": node.nodes,
            **blank,
            "turn": node.state.turn,
            "score": node.score,
            "bound": {"none": None, "sampled": look, "noted": look}.get(look, node.bound),
            "win_in": win_in(node.score) if look in ("win", "loss") else None,
            "visits": node.visits,
            **search.columns(node),
        }
        if ply < deepest:
            for move in node.pruned:
                place = {"path": f"{path} {move}".lstrip(), "ply": ply + 1, "move": move}
                yield place | {"status": search.skipped_word, "best": False, "nodes": 0} | blank
            stack += [
                (child, f"{path} {child.move}".lstrip(), ply + 1, best and child is node.best)
                for child in reversed(node.children)
            ]


def table(search: DescribedSearch) -> tuple[int, str]:
    """The deepest ply that keeps the rows to `ROWS`, and the rows to there as CSV."""
    plies = Counter(ply for ply, _ in search.root.walk())
    widest, depth = max(len(search.state.game.squares), len(search.root.children)), 1
    while plies[depth + 1] and widest * sum(plies[ply] for ply in range(depth + 1)) <= ROWS:
        depth += 1
    found, out = list(rows(search, depth)), io.StringIO()
    writer = csv.DictWriter(out, found[0])
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in found)
    return depth, out.getvalue()


def _cell(value: object) -> object:
    return spreadsheet_text("-inf" if value == -math.inf else value)  # "-inf" is not a number there


def _label(node: Node, search: DescribedSearch, gap: str = "  ") -> str:
    parts = [
        node.move or search.to_move(node.state),
        search.value(node),
        "" if node.visits is None else plural(node.visits, "visit"),
        *(f"{name} {text}" for name, text in search.figure_texts(node).items()),
        "(not kept further)" if node.cut and not node.children and node.nodes > 1 else "",
    ]
    return gap.join(filter(None, parts))


def _extras(part: ExcerptNode, search: DescribedSearch) -> Iterator[str]:
    """Notes on the moves that a row does not show."""
    if part.folded:
        yield f"{part.folded} more {folded_word(part)}"
    if part.open and (pruned := part.node.pruned):
        moves = listed(pruned) if len(pruned) <= 8 else f"{len(pruned)} moves"
        why = search.why_pruned(part.node)[0]
        yield f"{moves} {search.skipped_word}: {why}"


def _name(part: ExcerptNode) -> str:
    return _quoted(" ".join(map(quote, part.path)) if part.path else "/")


def _quoted(words: str) -> str:
    escaped = words.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return '"' + escaped.replace("\n", "\\n") + '"'
