"""The analysis file: versioned JSON around a match file. docs/analysis.md describes it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from ...files import refuse_newer
from ...record import Match, file
from ...rules import IllegalMove
from .tree import Variation, checked_comment, entries

FORMAT, VERSION = "boardwidget-analysis", 1
_INDEX = {"type": "integer", "minimum": 0}
_PAIRS = {
    "type": "array",
    "items": {"type": "array", "items": [_INDEX, {"type": "string"}], "minItems": 2, "maxItems": 2},
}
_FIELDS = {
    "version": {"enum": [VERSION]},
    "match": {"type": "object"},
    "variations": _PAIRS,
    "comments": _PAIRS,
    "cursor": _INDEX,
}


def content(match: Match, root: Variation, cursor: Variation) -> dict[str, Any]:
    """Positions are numbered from the start: along the main line, and then in the variations."""
    main = root.end().path()
    others = [each.node for each in entries(root) if each.level]
    index = {node: at for at, node in enumerate(main + others)}
    return {
        "format": FORMAT,
        "version": VERSION,
        "match": match.to_dict(),
        "variations": [[index[node.parent], node.move] for node in others if node.parent],
        "comments": [[at, node.comment] for node, at in index.items() if node.comment],
        "cursor": index[cursor],
    }


def match_in(data: Any) -> Match:
    """The main line of an analysis file, or the whole of a match file."""
    if not isinstance(data, dict) or data.get("format") not in (FORMAT, file.FORMAT):
        raise ValueError("This is neither a boardwidget analysis nor a match.")
    if data["format"] == file.FORMAT:
        return Match.from_dict(data)
    refuse_newer("This analysis", data.get("version"), VERSION)
    try:
        _validator()(data, name_prefix="file")
    except ValueError as error:
        raise ValueError(f"This analysis is damaged: {error}.") from None
    return Match.from_dict(data["match"])


def annotate(root: Variation, data: dict[str, Any]) -> Variation:
    """Add a checked file's variations and comments to its main line, and return its cursor."""
    nodes = root.end().path()
    if data["format"] != FORMAT:
        return nodes[-1]
    try:
        for parent, move in data["variations"]:
            nodes.append(nodes[int(parent)].add(move))
        for at, comment in data["comments"]:
            nodes[int(at)].comment = checked_comment(comment)
        return nodes[int(data["cursor"])]
    except IndexError:
        raise ValueError("This analysis is damaged: it names a position that it lacks.") from None
    except IllegalMove as error:
        cause = file.edited(root.state.game)
        raise ValueError(f"A variation of this analysis cannot be played: {error}{cause}") from None


@cache
def _validator() -> Callable[..., object]:
    import fastjsonschema

    schema = {"type": "object", "properties": _FIELDS, "required": list(_FIELDS)}
    validator: Callable[..., object] = fastjsonschema.compile(schema)
    return validator
