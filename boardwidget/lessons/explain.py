"""What a move does and why it fails, in a sentence addressed to the side that plays it."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from ..rules import Event, Outcome, State, grid, moves
from ..rules.events import PLACEMENTS

_MOST_NAMED = 3  # a sentence that names more pieces than this is hard to follow


def explain(state: State, move: str, line: Sequence[str] = ()) -> str:
    """A sentence such as "c3 pushes your b2 off the board, and Blue then makes a line with d4."

    `line` is the best play after `move`. A reply that wins at once is found without it.
    """
    move = state.parse_move(move)
    you, after = state.turn, state.play(move)
    if after.outcome:
        return _last_move(state, move, after.outcome)
    if wins := _winning_moves(after):
        line = line[:1] if line and line[0] in wins else wins[:1]
    states = list(accumulate(line, lambda each, reply: each.play(reply), initial=after))
    ending = states[-1].outcome
    if not line or after.turn == you:
        return effect(state, move)
    deed = lost_line(state, move) or _deeds(state, move, you, ending.squares if ending else ())
    them, answer = after.turn.title(), _answer(states, line, you)
    if deed:
        return f"{move} {deed}, and {them} then {answer}."
    return f"After {move}, {them} {answer}."


def effect(state: State, move: str) -> str:
    """What `move` itself does, with no word on what follows."""
    move = state.parse_move(move)
    if outcome := state.play(move).outcome:
        return _last_move(state, move, outcome)
    if move == moves.PASS:
        return f"{state.turn.title()} passes."
    deed = lost_line(state, move) or _deeds(state, move, state.turn)
    return f"{move} {deed or 'changes nothing else on the board'}."


def _winning_moves(state: State) -> list[str]:
    endings = {move: state.play(move).outcome for move in state.legal_moves()}
    return [move for move, ending in endings.items() if ending and ending.winner == state.turn]


def _victory(outcome: Outcome) -> str:
    return "makes a line" if outcome.reason == "line" else "wins"


def _last_move(state: State, move: str, outcome: Outcome) -> str:
    if outcome.winner is None:
        result = "draws the game"
    elif outcome.winner == state.turn:
        result = _victory(outcome)
    else:
        prize = "a line" if outcome.reason == "pushed into a line" else "the game"
        result = f"gives {outcome.winner.title()} {prize}"
    if outcome.reason == "all pieces":
        return f"{move} puts your last piece on the board, and wins."
    decisive = [
        event
        for event in state.events(move)
        if event.kind == "pushed" and event.to in outcome.squares
    ]
    if decisive:
        return f"{move} {_phrases(decisive, state.turn)}, which {result}."
    return f"{move} {result}."


def _answer(states: Sequence[State], line: Sequence[str], you: str) -> str:
    """What the opponent does with `line`, as the rest of a sentence that begins with their name."""
    reply, ending = states[0].parse_move(line[0]), states[-1].outcome
    if ending and ending.winner not in (you, None):
        if len(line) == 1:
            if ending.reason == "all pieces":
                return f"wins by placing the last piece, on {reply}"
            return f"{_victory(ending)} with {reply}"
        if len(line) == 2:
            return f"plays {reply}, after which every move of yours loses"
        if len(line) == 3:
            threat = "a line" if ending.reason == "line" else "the win"
            return f"plays {reply}, after which you can't stop {threat}"
        return f"wins in {(len(line) + 1) // 2} moves, starting with {reply}"
    deed = _deeds(states[0], reply, you)
    return f"plays {reply}, which {deed}" if deed else f"plays {reply}"


def lost_line(state: State, move: str) -> str:
    """The trap of vanishing marks: the line that loses a mark as it is finished."""
    if not state.blinking:
        return ""
    own = {move, *state.pieces(state.turn)}
    lines = grid.lines(state.game.size)
    if any(state.blinking in line and move in line and own.issuperset(line) for line in lines):
        return f"would make a line, but your {state.blinking} vanishes first"
    return ""


def _deeds(state: State, move: str, you: str, decisive: Collection[str] = ()) -> str:
    """What `move` does to other pieces. Those that end on a `decisive` square are named first."""
    events = [event for event in state.events(move) if not _is_the_move(event, move)]
    moved = [event for event in events if event.kind != "blocked"]
    stuck = [event for event in events if event.kind == "blocked" and event.square in decisive]
    telling = stuck + moved or events
    telling.sort(key=lambda event: (event.to not in decisive, event.kind != "returned"))
    return _phrases(telling, you)


def _is_the_move(event: Event, move: str) -> bool:
    """Whether `event` says no more than the move's own name does."""
    if event.kind == "moved":
        return (event.square, event.to) == moves.squares(move)
    return event.kind == "passed" or (event.kind in PLACEMENTS and event.square == move)


def _phrases(events: Sequence[Event], you: str) -> str:
    objects: dict[str, list[str]] = {}
    for event in events[:_MOST_NAMED]:
        owner = "your" if event.side == you else f"{event.side.title()}'s"
        piece = f"{owner} {event.square}"
        verb, rest = {
            "pushed": ("pushes", f"{piece} to {event.to}"),
            "returned": ("pushes", f"{piece} off the board"),
            "blocked": ("can't push", f"{piece} (blocked by {event.to})"),
            "moved": ("moves", f"{piece} to {event.to}"),
            "flipped": ("flips", piece),
            "captured": ("captures", piece),
            "vanished": ("makes", f"{piece} vanish"),
            "dropped": ("puts", f"{owner} piece on {event.square}"),
            "passed": ("makes", f"{event.side.title()} pass"),
            "placed": ("puts", f"{owner} piece on {event.square}"),
            "cleared": ("fills", "the board with no line, so it clears"),
        }[event.kind]
        objects.setdefault(verb, []).append(rest)
    phrases = [f"{verb} {listed(rests)}" for verb, rests in objects.items()]
    if more := len(events[_MOST_NAMED:]):
        phrases.append(f"affects {more} more")
    return listed(phrases)


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
