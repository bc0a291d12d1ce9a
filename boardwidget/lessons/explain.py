"""What a move does and why it fails, in a sentence."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from ..rules import Event, Outcome, State, moves
from ..rules.events import PLACEMENTS
from ..search.evaluate import winning_moves
from ..solver.knowledge import knowledge_of

_MOST_NAMED = 3  # a sentence that names more pieces than this is hard to follow


def explain(state: State, move: str, line: Sequence[str] = ()) -> str:
    """A sentence such as "c3 pushes your b2 off the board, and Blue then makes a line with d4."

    `line` is the best play after `move`. A reply that wins at once is found without it.
    """
    move = state.parse_move(move)
    you, after = state.turn, state.play(move)
    if wins := winning_moves(after):
        line = line[:1] if line and line[0] in wins else wins[:1]
    if after.outcome or not line or after.turn == you:
        return effect(state, move)
    states = list(accumulate(line, lambda each, reply: each.play(reply), initial=after))
    ending = states[-1].outcome
    deed = deeds(state, move, you, ending.squares if ending else ())
    them, answer = after.turn.title(), _answer(states, line, you)
    return (
        f"{move} {deed}, and {them} then {answer}." if deed else f"After {move}, {them} {answer}."
    )


def effect(state: State, move: str, to_mover: bool = True) -> str:
    """What `move` itself does. Only a sentence `to_mover` calls the mover's pieces "your"."""
    move, you = state.parse_move(move), state.turn if to_mover else None
    if outcome := state.play(move).outcome:
        return _last_move(state, move, outcome, you)
    if move == moves.PASS:
        return f"{state.turn.title()} passes."
    return f"{move} {deeds(state, move, you) or 'changes nothing else on the board'}."


def deeds(state: State, move: str, you: str | None = None, decisive: Collection[str] = ()) -> str:
    """What `move` does to other pieces, if anything. Those on `decisive` squares come first."""
    if trap := knowledge_of(state.game).coaching.trap(state, move, _whose(state.turn, you)):
        return trap
    events = [event for event in state.events(move) if not _is_the_move(event, move)]
    moved = [event for event in events if event.kind != "blocked"]
    stuck = [event for event in events if event.kind == "blocked" and event.square in decisive]
    telling = stuck + moved or events
    telling.sort(key=lambda event: (event.to not in decisive, event.kind != "returned"))
    return _phrases(telling, you)


def _last_move(state: State, move: str, outcome: Outcome, you: str | None) -> str:
    coaching = knowledge_of(state.game).coaching
    if outcome.winner is None:
        result = "draws the game"
    elif outcome.winner == state.turn:
        result = coaching.victory(outcome)
    else:
        result = f"gives {outcome.winner.title()} {coaching.prize(outcome)}"
    pushes = [event for event in state.events(move) if event.kind == "pushed"]
    decisive = _phrases([event for event in pushes if event.to in outcome.squares], you)
    return f"{move} {decisive}, which {result}." if decisive else f"{move} {result}."


def _answer(states: Sequence[State], line: Sequence[str], you: str) -> str:
    """What the opponent does with `line`, as the rest of a sentence that begins with their name."""
    reply, ending = states[0].parse_move(line[0]), states[-1].outcome
    if not ending or ending.winner in (you, None):
        deed = deeds(states[0], reply, you)
        return f"plays {reply}, which {deed}" if deed else f"plays {reply}"
    coaching = knowledge_of(states[0].game).coaching
    return {
        1: f"{coaching.victory(ending)} with {reply}",
        2: f"plays {reply}, after which every move of yours loses",
        3: f"plays {reply}, after which you can't stop {coaching.prize(ending)}",
    }.get(len(line), f"wins in {(len(line) + 1) // 2} moves, starting with {reply}")


def _is_the_move(event: Event, move: str) -> bool:
    """Whether `event` says no more than the move's own name does."""
    if event.kind == "moved":
        return (event.square, event.to) == moves.squares(move)
    return event.kind == "passed" or (event.kind in PLACEMENTS and event.square == move)


def _whose(side: str, you: str | None) -> str:
    return "your" if side == you else f"{side.title()}'s"


def _phrases(events: Sequence[Event], you: str | None) -> str:
    objects: dict[str, list[str]] = {}
    for event in events[:_MOST_NAMED]:
        owner = _whose(event.side, you)
        piece = f"{owner} {event.square}"
        verb, rest = {
            "pushed": ("pushes", f"{piece} to {event.to}"),
            "returned": ("pushes", f"{piece} off the board"),
            "blocked": ("can't push", f"{piece} (blocked by {event.to})"),
            "moved": ("moves", f"{piece} to {event.to}"),
            "flipped": ("flips", piece),
            "captured": ("captures", piece),
            "vanished": ("makes", f"{piece} vanish"),
            "cleared": ("fills", "the board with no line, so it clears"),
        }.get(event.kind, ("puts", f"{owner} piece on {event.square}"))
        objects.setdefault(verb, []).append(rest)
    phrases = [f"{verb} {listed(rests)}" for verb, rests in objects.items()]
    more = len(events[_MOST_NAMED:])
    return f"{listed(phrases)}, and affects {more} more" if more else listed(phrases)


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
