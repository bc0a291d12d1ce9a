"""A search as text, as Graphviz source and as rows."""

import csv
import io
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...rules.options import whole
from ..node import Node
from ..playouts import Tally
from ..result import SearchResult
from ..score import proves
from . import phrases
from .excerpt import Twig, excerpt

ROWS = 100_000  # the most that the inspector downloads


def text(search: SearchResult, depth: int | None = None) -> str:
    def branch(twig: Twig, indent: str) -> Iterator[str]:
        items: list[tuple[str, Twig | None]] = [
            (_label(child.node, search) + " *" * (child.node is twig.node.best), child)
            for child in twig.children
        ]
        items += [(extra, None) for extra in _extras(twig, search)]
        for place, (label, child) in enumerate(items, 1):
            last = place == len(items)
            yield f"{indent}{'└─' if last else '├─'} {label}"
            if child:
                yield from branch(child, indent + ("   " if last else "│  "))

    side = search.state.turn.title()
    lines = [
        f"{phrases.headline(search)}. {phrases.facts(search)}.",
        search.note,
        f"{search.coverage} Values are for {side}, and * marks the search's choice.",
        _label(search.root, search),
        *branch(excerpt(search.root, depth), ""),
    ]
    return "\n".join(filter(None, lines))


def dot(search: SearchResult, depth: int | None = None) -> str:
    def statements(twig: Twig, best: bool) -> Iterator[str]:
        name, node = _name(twig), twig.node
        shape = "box" if node.state.turn == search.state.turn else "ellipse"
        label = _quoted(_label(node, search, "\n"))
        yield f"{name} [label={label}, shape={shape}{', penwidth=2' * best}];"
        for child in twig.children:
            on_line = best and child.node is node.best
            yield from statements(child, on_line)
            yield f"{name} -> {_name(child)}{' [penwidth=3]' * on_line};"
        for place, extra in enumerate(_extras(twig, search)):
            other = _quoted(f"{' '.join(twig.path)}#{place}")
            label = _quoted(extra.replace(": ", ":\n"))
            yield f"{other} [label={label}, shape=plaintext];"
            yield f"{name} -> {other} [style=dashed];"

    title = _quoted(f"{phrases.headline(search)}. {phrases.facts(search)}.")
    body = [f"label={title};", "labelloc=t;", "ordering=out;"]
    body += statements(excerpt(search.root, depth), True)
    return "digraph search {\n" + "".join(f"  {line}\n" for line in body) + "}\n"


def rows(search: SearchResult, depth: int | None = None) -> Iterator[dict[str, Any]]:
    deepest = math.inf if depth is None else whole("depth", depth)
    blank = dict.fromkeys(("turn", "score", "bound", "win_in", "visits", "mean", "alpha", "beta"))
    windows, skipped = search.kind == "alphabeta", phrases.skipped_word(search)
    stack: list[tuple[Node, str, int, bool]] = [(search.root, "", 0, True)]
    while stack:
        node, path, ply, best = stack.pop()
        yield {
            "path": path,
            "ply": ply,
            "move": node.move,
            "status": "cut" if node.cut else "searched",
            "best": best,
            "nodes": node.nodes,
            "turn": node.state.turn,
            "score": node.score,
            "bound": _sort_of_value(node, search),
            "win_in": None if search.kind == "trace" else proves(node.score, node.bound),
            "visits": node.visits,
            "mean": node.mean if isinstance(node, Tally) else None,
            "alpha": node.alpha if windows else None,
            "beta": node.beta if windows else None,
        }
        if ply < deepest:
            for move in node.pruned:
                place = {"path": f"{path} {move}".lstrip(), "ply": ply + 1, "move": move}
                yield place | {"status": skipped, "best": False, "nodes": 0} | blank
            stack += [
                (child, f"{path} {child.move}".lstrip(), ply + 1, best and child is node.best)
                for child in reversed(node.children)
            ]


def _sort_of_value(node: Node, search: SearchResult) -> str | None:
    look = phrases.look(node, search)
    return None if look == "none" else look if look in ("sampled", "noted") else node.bound


def table(search: SearchResult) -> tuple[int, str]:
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
    """A spreadsheet would take text such as "-inf" for a formula."""
    textual = isinstance(value, str) or value == -math.inf
    return f"'{value}" if textual and str(value).startswith(tuple("=+-@")) else value


def _label(node: Node, search: SearchResult, gap: str = "  ") -> str:
    parts = [
        node.move or f"{node.state.turn.title()} to move",
        phrases.value(node, search),
        "" if node.visits is None else phrases.count(node.visits, "visit"),
        "(not kept further)" * (node.cut and not node.children and node.nodes > 1),
    ]
    return gap.join(filter(None, parts))


def _extras(twig: Twig, search: SearchResult) -> Iterator[str]:
    """What stands at the end of a row for the moves that it does not show."""
    if twig.folded:
        yield f"{twig.folded} more searched"
    if twig.open and (pruned := twig.node.pruned):
        moves = " ".join(pruned) if len(pruned) <= 8 else f"{len(pruned)} moves"
        why = phrases.why_pruned(twig.node, search)[0]
        yield f"{moves} {phrases.skipped_word(search)}: {why}"


def _name(twig: Twig) -> str:
    return _quoted(" ".join(twig.path) or "root")


def _quoted(words: str) -> str:
    escaped = words.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return '"' + escaped.replace("\n", "\\n") + '"'
