"""The analysis file: versioned JSON around a match file. docs/formats.md describes it."""

from typing import Any

from ...files import TEXT, Format, list_of, object_with
from ...record import Match
from ...record.file import MATCH_FILE, edited
from ...rules import IllegalMove
from .tree import Variation, checked_comment, entries


class _AnalysisFormat(Format):
    def check(self, data: Any, source: str = "") -> dict[str, Any]:
        """A match file is read as an analysis with no variations."""
        if isinstance(data, dict) and data.get("format") == MATCH_FILE.name:
            end = len(Match.from_dict(data).moves)
            return {**self.header, "match": data, "variations": [], "comments": [], "cursor": end}
        return super().check(data, source)


_INDEX = {"type": "integer", "minimum": 0}
_PAIRS = list_of({"type": "array", "items": [_INDEX, TEXT], "minItems": 2, "maxItems": 2})
_SCHEMA = object_with(
    match=object_with(moves=list_of(TEXT)), variations=_PAIRS, comments=_PAIRS, cursor=_INDEX
)
FORMAT = _AnalysisFormat("boardwidget-analysis", "analysis", {1: _SCHEMA})


def content(match: Match, root: Variation, cursor: Variation) -> dict[str, Any]:
    """Positions are numbered from the start: along the main line, and then in the variations."""
    main = root.end().path()
    others = [each.node for each in entries(root) if each.level]
    index = {node: at for at, node in enumerate(main + others)}
    return {
        **FORMAT.header,
        "match": match.to_dict(),
        "variations": [[index[node.parent], node.move] for node in others if node.parent],
        "comments": [[at, node.comment] for node, at in index.items() if node.comment],
        "cursor": index[cursor],
    }


def annotate(root: Variation, data: dict[str, Any]) -> Variation:
    """Add a checked file's variations and comments to its main line, and return its cursor."""
    nodes = root.end().path()
    try:
        for parent, move in data["variations"]:
            nodes.append(nodes[int(parent)].add(move))
        for at, comment in data["comments"]:
            nodes[int(at)].comment = checked_comment(comment)
        return nodes[int(data["cursor"])]
    except IndexError:
        raise ValueError("This analysis is damaged: it names a position that it lacks.") from None
    except IllegalMove as error:
        cause = edited(root.state.game)
        raise ValueError(f"A variation of this analysis cannot be played: {error}{cause}") from None
