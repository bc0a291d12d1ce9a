"""What a review says of a move. Play that did not happen is told with "can" and "would"."""

from collections.abc import Sequence
from typing import NamedTuple

from ...lessons.explain import deeds, effect
from ...record import Match
from ...rules import State
from ...rules.moves import PASS
from ...solver.coaching import Pattern
from ...solver.knowledge import knowledge_of
from .grading import Facts
from .lookahead import LONG_DEFENCE, Forced
from .move import Fault


class Comment(NamedTuple):
    why: str
    advice: str = ""
    pattern: str = ""
    tip: str = ""
    fault: Fault | None = None


def praise(facts: Facts) -> Comment:
    """Of a good move."""
    state, move, played = facts.state, facts.move, facts.played
    if played.plies == 1 or move == PASS:
        return Comment(effect(state, move))
    if "only-move" in facts.tags:
        if not knowledge_of(state.game).is_solved:
            return Comment(f"{move} is the only move: every other loses by force. Well found.")
        keeps = "keeps the win" if played.plies else "holds the draw"
        return Comment(f"{move} is the only move that {keeps}. Well found.")
    if played.plies > 0:
        said = f"{move} forces a win {_when(state, played)}."
        if 0 < facts.best.plies < played.plies:
            said += f" {facts.best.line[0]} would have won {_when(state, facts.best)}."
        return Comment(said)
    if facts.best.loses_within(LONG_DEFENCE) and played.plies < -1:
        return Comment(f"{_deed(state, move)} By now every move loses to best play.")
    if "theory" in facts.tags:
        return Comment(f"{_deed(state, move)} {_too_deep(facts.verdict.best.line[0])}")
    return Comment(_deed(state, move))


def criticise(facts: Facts, better: str, refutation: Sequence[str]) -> Comment:
    """Of a slip: what it missed, what it allowed, and what `better` would have done."""
    state, move, best, played = facts.state, facts.move, facts.best, facts.played
    them = state.game.opponent(state.turn).title()
    said, pattern = [], None
    if trap := knowledge_of(state.game).coaching.trap(state, move, f"{state.turn.title()}'s"):
        said.append(f"{move} {trap}.")
    if facts.gave_up_win:
        pattern, story = _story(state, best, best.line[0])
        said.append(f"{'It' if said else move} misses a {'forced ' * (best.plies > 1)}win{story}")
    if played.plies == -1:
        own = _finish(state, played)[0]
        said.append(effect(state, move) + (f" That is {own.name}." if own else ""))
        pattern = pattern or own
    elif played.plies < 0:
        allowed, story = _story(state, played, played.line[1])
        subject = "It also" if facts.gave_up_win else "It" if said else move
        said.append(f"{subject} lets {them} win {_when(state, played)}{story}")
        pattern = pattern or allowed
    elif facts.gave_up_win and knowledge_of(state.game).is_solved and not played.plies:
        said.append(f"{them} can now hold the draw.")
    elif not facts.gave_up_win:
        said.append(_quiet(facts, better, refutation))
    fault: Fault = "missed" if facts.gave_up_win else "allowed" if played.plies < 0 else "quiet"
    name, tip = pattern or ("", "")
    return Comment(" ".join(said), _advice(facts, better), name, tip, fault)


def _story(state: State, forced: Forced, first: str) -> tuple[Pattern | None, str]:
    """The pattern of a forced win that starts with `first`, and the end of a sentence on it."""
    pattern, deed = _finish(state, forced)
    if forced.plies in (1, -2) and _winner_moves_last(state, forced):
        return pattern, f": {first} would {deed}." if pattern else f", with {first}."
    ending = f" Best play ends in {pattern.name}." if pattern else ""
    return pattern, f", starting with {first}.{ending}"


def _finish(state: State, forced: Forced) -> tuple[Pattern | None, str]:
    states = Match.from_moves(state, forced.line).states
    return knowledge_of(state.game).coaching.finish(states, forced.line[-1])


def _quiet(facts: Facts, better: str, refutation: Sequence[str]) -> str:
    """Of a slip with nothing forced in sight."""
    state, move, verdict = facts.state, facts.move, facts.verdict
    after, them = state.play(move), state.game.opponent(state.turn).title()
    if "theory" in facts.tags:
        return f"{_deed(state, move)} {_too_deep(better)}"
    if verdict.played.chance == 0:
        return f"{move} lets {them} win by force, though not soon."
    if not refutation or after.turn == state.turn or refutation[0] == PASS:
        return effect(state, move)
    reply = refutation[0]
    taken = [each.square for each in after.events(reply) if each.kind == "captured"]
    capture = f", which would capture {taken[0]}" if taken else ""
    return f"{move} loses ground. {them} can answer with {reply}{capture}."


def _advice(facts: Facts, better: str) -> str:
    state, best = facts.state, facts.best
    if best.plies > 0:
        return f"{better} would have won {_when(state, best)}."
    if facts.verdict.best.chance == 1 and facts.verdict.best.line[0] == better:
        return f"{better} would have won by force."
    if knowledge_of(state.game).is_solved and not best.plies:
        return f"{better} would have held the draw."
    if facts.hastened_loss:
        return f"{better} would have held out longer."
    return f"{better} was better."


def _deed(state: State, move: str) -> str:
    if state.play(move).outcome or deeds(state, move):
        return effect(state, move)
    return f"{state.turn.title()} plays {move}."


def _too_deep(better: str) -> str:
    return f"The engine prefers {better}, for a reason too deep to see over the board."


def _when(state: State, forced: Forced) -> str:
    """How soon the winner wins, in their own moves."""
    if forced.plies in (1, -2) and _winner_moves_last(state, forced):
        return "at once"
    count = own_moves(state, forced)
    return "in one move" if count == 1 else f"in {count} moves"


def own_moves(state: State, forced: Forced) -> int:
    """How many moves of a forced line are the winner's."""
    movers = [each.turn for each in Match.from_moves(state, forced.line).states[:-1]]
    return sum((side == state.turn) == (forced.plies > 0) for side in movers)


def _winner_moves_last(state: State, forced: Forced) -> bool:
    last = Match.from_moves(state, forced.line).states[-2].turn
    return (last == state.turn) == (forced.plies > 0)
