"""What the page is told about a table."""

import traceback
from collections.abc import Iterable
from typing import Literal, TypedDict

from ...draw.position import Drawing
from ...play.local import resigning_side
from ...play.snapshot import Action, Snapshot
from ...record.notation import move_name
from ...rules import IllegalMove, caption, describe
from ...solver.levels import level_of, next_level, offered_levels
from ..scene import Scene, scene

_BEHIND, _AHEAD = 80, 40  # plies listed around the cursor, so that a long game costs no more


class SeatView(TypedDict):
    kind: Literal["person", "program", "remote"]
    name: str | None
    level: str | None


class Failure(TypedDict):
    text: str
    details: str


class Suggestion(TypedDict):
    """The level to try next, in the seat of the one just played."""

    side: str
    level: str
    won: bool


class Timeline(TypedDict):
    revision: int
    ply: int
    plies: int
    movers: list[int]  # the side that made each of `moves`
    moves: list[str]  # those around the cursor
    first: int  # the index of the first of them


class BoardView(Timeline):
    title: str
    summary: list[str]
    levels: list[list[str]]  # those that each side's menu offers
    scene: Scene
    seats: list[SeatView]
    status: str
    note: str
    error: Failure | None
    over: bool
    replay: bool
    thinking: bool
    waiting: bool
    paused: bool
    previews: bool
    can: list[Action]
    resigner: str
    ownStart: bool  # a new game would not begin at the usual start
    suggestion: Suggestion | None


def board_view(now: Snapshot, drawings: Iterable[Drawing], previews: bool) -> BoardView:
    match, ply = now.match, now.ply
    game = match.game
    if now.hint and isinstance(now.hint, str) and now.at_end:
        drawings = [*drawings, Drawing(now.hint)]
    before, move = (match.states[ply - 1], match.moves[ply - 1]) if ply else (None, None)
    playable = "play" in now.allowed and now.at_end
    first = max(0, ply - ply % 2 - _BEHIND)  # a row of the list holds two plies
    moves = match.moves[first : max(ply, _BEHIND) + _AHEAD]  # a short game is always whole
    note, replay = _note(now), not (now.origin or now.room)
    return {
        "revision": now.revision,
        "title": game.title,
        "summary": list(game.summary),
        "levels": [list(offered_levels(game, side)) for side in game.sides],
        "scene": scene(
            now.shown, before, move, playable=playable, previews=previews, drawings=drawings
        ),
        "seats": [
            {"kind": seat.kind, "name": seat.name, "level": level_of(seat.player)}
            for seat in now.seats.values()
        ],
        "status": _status(now),
        "note": note,
        "error": _error(now),
        "over": bool(match.outcome),
        "replay": replay,
        "thinking": now.thinking,
        "waiting": bool(now.on_turn and not (playable or now.paused or replay)) or bool(note),
        "paused": now.paused,
        "previews": previews,
        "can": sorted(now.allowed),
        "resigner": resigning_side(now),
        "ownStart": now.start != game.start(),
        "suggestion": _suggestion(now),
        "ply": ply,
        "plies": len(match.moves),
        "movers": [
            game.sides.index(each.turn) for each in match.states[first : first + len(moves)]
        ],
        "first": first,
        "moves": list(moves),
    }


def _status(now: Snapshot) -> str:
    match = now.match
    if not now.at_end:
        last = now.ply - 1
        where = f"After {move_name(last, match.moves[last])}" if now.ply else "At the start"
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
    news = " ".join(filter(None, [now.room_note, now.note, _hint(now)]))
    return news or tie or (search.note if search else "") or _credits(now)


def _credits(now: Snapshot) -> str:
    """Who played a finished local game, where somebody else is seated."""
    if not (now.origin and now.match.outcome):
        return ""
    names = zip(now.seats.items(), now.match.players, strict=True)
    others = [(side, name) for (side, seat), name in names if name and name != seat.name]
    return " ".join(f"{side.title()} was played by {name}." for side, name in others)


def _hint(now: Snapshot) -> str:
    if now.hint is None or not now.at_end:
        return ""
    if isinstance(now.hint, BaseException):
        return f"The hint failed. {type(now.hint).__name__}: {now.hint}"
    return f"Try {now.hint}." if now.hint else "Looking for a good move…"


def _suggestion(now: Snapshot) -> Suggestion | None:
    outcome, game = now.match.outcome, now.match.game
    if not (outcome and outcome.winner and len(now.people) == 1 and "restart" in now.allowed):
        return None
    side, won = game.opponent(now.people[0]), outcome.winner == now.people[0]
    level = now.level and now.level == now.seats[side].level and next_level(game, now.level, won)
    return {"side": side, "level": level, "won": won} if level else None


def _error(now: Snapshot) -> Failure | None:
    if now.error is None:
        return None
    side = now.match.state.turn
    who = f"{now.seats[side].name or 'The program'} ({side.title()})"
    if isinstance(now.error, IllegalMove):
        return {"text": f"{who} chose an illegal move: {now.error}", "details": ""}
    frames = traceback.format_tb(now.error.__traceback__)[2:]  # after the job's and the table's
    text = f"{who} raised {type(now.error).__name__}: {now.error}"
    return {"text": text[:500], "details": "".join(frames[-6:])}
