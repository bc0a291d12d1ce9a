"""What a seated player may do: each request becomes one entry for the log, or a refusal."""

from ...rules import IllegalMove
from ..errors import OnlineError
from .log import GUEST, HOST, Log, Offer, fingerprint
from .messages import Json, clean_name


def rule(log: Log, seat: int, request: Json) -> Json:
    """The entry to append for `request`. Raises OnlineError."""
    match request["type"]:
        case "dispute":
            return {"type": "dispute", "seat": seat}
        case _ if log.disagreement:
            raise OnlineError(log.disagreement, "rules-differ")
        case "move":
            return _move(log, seat, request)
        case "forfeit":
            return _forfeit(log, seat, request)
        case "offer":
            return _offer(log, seat, request)
        case "answer":
            return _answer(log, seat, request)
        case "free":
            return _free(log, seat, request)
    program = request["program"] and clean_name(request["program"])
    return {"type": "player", "seat": seat, "name": clean_name(request["name"]), "program": program}


def why_not_free(log: Log, seat: int | None) -> str | None:
    """Why this seat may not send the guest away now."""
    if seat != HOST:
        return "Only the host can free the other seat."
    if log.players[GUEST] is None:
        return "The other seat is free already."
    if log.guest_has_moved or log.earlier or log.match.outcome:
        return "The guest has played, so the seat is theirs."
    return None


def _move(log: Log, seat: int, request: Json) -> Json:
    _require_current(log, request)
    _require_unfinished(log)
    state = log.match.state
    if state.turn != log.sides[seat]:
        text = f"It is {state.turn.title()}'s turn, and you play {log.sides[seat].title()}."
        raise OnlineError(text, "turn")
    try:
        move = state.parse_move(request["move"])
    except IllegalMove as error:
        raise OnlineError(str(error), "illegal") from None
    entry = {"type": "move", "seat": seat, "move": move}
    return entry | fingerprint(state.play(move)) if "fingerprint" in log.entries[0] else entry


def _forfeit(log: Log, seat: int, request: Json) -> Json:
    if request["revision"] < log.began:  # any position will do, but not an earlier match
        raise OnlineError("That match is over, and a rematch has begun.", "stale")
    _require_unfinished(log)
    return {"type": "forfeit", "seat": seat}


def _offer(log: Log, seat: int, request: Json) -> Json:
    _require_current(log, request)
    what = request["what"]
    if log.offer == Offer(1 - seat, what):
        return _agreed(log, Offer(1 - seat, what))
    if log.players[1 - seat] is None:
        raise OnlineError("That needs your opponent's consent, and nobody has joined.")
    if what == "undo":
        _require_unfinished(log)
        if log.last_ply_of(seat) is None:
            raise OnlineError("You have no move to undo.")
    elif not log.match.outcome:
        raise OnlineError("Finish or forfeit this match before a rematch.")
    return {"type": "offer", "seat": seat, "what": what}


def _answer(log: Log, seat: int, request: Json) -> Json:
    offer = log.offer
    if not offer or offer.what != request["what"] or request["revision"] != log.revision:
        raise OnlineError("That offer no longer stands.", "stale")
    if not request["accept"]:
        return {"type": "decline", "seat": seat}
    if offer.seat == seat:
        raise OnlineError("Only your opponent can accept your offer.")
    return _agreed(log, offer)


def _agreed(log: Log, offer: Offer) -> Json:
    if offer.what == "undo":
        return {"type": "undo", "ply": log.last_ply_of(offer.seat)}
    return {"type": "rematch"}


def _free(log: Log, seat: int, request: Json) -> Json:
    if reason := why_not_free(log, seat):
        raise OnlineError(reason)
    if log.seat_of(request["proof"]) != GUEST:
        raise OnlineError("Someone else has that seat now.", "stale")
    return {"type": "free"}


def _require_current(log: Log, request: Json) -> None:
    if request["revision"] != log.revision:
        raise OnlineError("The position changed before that arrived.", "stale")


def _require_unfinished(log: Log) -> None:
    if log.match.outcome:
        raise OnlineError(f"The game is over. {log.match.status}", "illegal")
