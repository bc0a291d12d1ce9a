"""A table's snapshot as the board's renderer wants it. See js/board/view.ts."""

import traceback
from collections.abc import Iterable

from ...ai.levels import levels_for
from ...draw.position import Drawing
from ...play.snapshot import Snapshot
from ...rules import IllegalMove, caption, describe
from ..base import Json
from ..scene import scene

_PAGE = 40  # the move list is sent a few pages at a time, so that a long game costs no more


def board_view(
    now: Snapshot, allowed: set[str], drawings: Iterable[Drawing], previews: bool
) -> Json:
    match, ply = now.match, now.ply
    game = match.game
    if now.hint and now.at_end:
        drawings = [*drawings, Drawing(now.hint)]
    before, move = (match.states[ply - 1], match.moves[ply - 1]) if ply else (None, None)
    playable = "play" in allowed and now.at_end
    first = max(0, (ply // _PAGE - 1) * _PAGE)
    return {
        "revision": now.revision,
        "title": game.title,
        "summary": list(game.summary),
        "levels": list(levels_for(game)),
        "scene": scene(
            now.shown, before, move, playable=playable, previews=previews, drawings=drawings
        ),
        "seats": [{"kind": seat.kind, "name": seat.name} for seat in now.seats.values()],
        "status": _status(now),
        "note": _note(now),
        "error": _error(now),
        "over": bool(match.outcome),
        "thinking": now.thinking,
        "waiting": bool(now.on_turn and not playable and not now.paused) or bool(now.note),
        "paused": now.paused,
        "previews": previews,
        "can": sorted(allowed),
        "ply": ply,
        "plies": len(match.moves),
        "opener": game.sides.index(match.states[0].turn),
        "first": first,
        "moves": list(match.moves[first : first + 3 * _PAGE]),
    }


def _status(now: Snapshot) -> str:
    match = now.match
    if not now.at_end:
        where = f"After move {now.ply} of {len(match.moves)}" if now.ply else "At the start"
        return f"{where}. {caption(now.shown)}"
    if now.thinking:
        return f"{match.state.turn.title()} is thinking…"
    if now.paused and now.on_turn and now.on_turn.kind == "program":
        return f"Paused. {match.status}"
    return match.status


def _note(now: Snapshot) -> str:
    search = now.pondering or now.searches.get(now.ply - 1)
    match, last = now.match, now.ply - 1
    events = match.states[last].events(match.moves[last]) if now.ply else ()
    tie = describe(event for event in events if event.kind == "cleared")
    return now.note or tie or (search.note if search else "")


def _error(now: Snapshot) -> Json | None:
    if now.error is None:
        return None
    side = now.match.state.turn
    who = f"{now.seats[side].name or 'The program'} ({side.title()})"
    if isinstance(now.error, IllegalMove):
        return {"text": f"{who} chose an illegal move: {now.error}", "details": ""}
    frames = traceback.format_tb(now.error.__traceback__)[1:]  # the first is the table's own
    text = f"{who} raised {type(now.error).__name__}: {now.error}"
    return {"text": text[:500], "details": "".join(frames[-6:])}
