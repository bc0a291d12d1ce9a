"""What a review says of a move. Play that did not happen is told with "can" and "would".

Both sides read a review, so no sentence says "you".
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ...lessons.explain import deeds, effect
from ...lessons.tasks import is_safe
from ...record import Match
from ...rules import State
from ...rules.moves import PASS
from ...solver.coaching import Pattern
from ...solver.knowledge import knowledge_of
from .lookahead import AT_ONCE, IN_SIGHT, SHORT_LOSS, SLOW_WIN, Forced, Tactics
from .move import Fault, Tag
from .theory import Comparison


class Comment(NamedTuple):
    why: str
    advice: str = ""
    pattern: str = ""
    tip: str = ""
    fault: Fault | None = None


def describe(tactics: Tactics, tags: Sequence[Tag], better: str) -> Comment:
    """Of a move that is no slip."""
    state, move, best, played = tactics.state, tactics.move, tactics.best, tactics.played
    if "lost" in tags:
        return Comment(f"{_deed(state, move)} {_lost(tactics)}".lstrip())
    if state.play(move).outcome or move == PASS:
        return Comment(effect(state, move, to_mover=False))
    if played.wins_within(SLOW_WIN):
        said = f"{move} forces a win {_when(state, played)}."
        if own_moves(state, best) < own_moves(state, played):
            said += f" {better} would have won {_when(state, best)}."
    elif "only-move" in tags and played.is_draw:
        return Comment(f"{move} is the only move that holds the draw.")
    elif played.plies > 0:
        said = f"{move} wins with perfect play, though the win is too long to see."
    elif "only-move" in tags:
        return Comment(f"{move} is the only move: every other loses by force.")
    elif "theory" in tags:
        said = f"{_deed(state, move) or _safe(tactics)} {_too_deep(better)}"
    else:
        said = f"{_deed(state, move)} {_threat(state, move)}".strip() or _safe(tactics)
    return Comment(said)


def criticise(
    tactics: Tactics,
    tags: Sequence[Tag],
    theory: Comparison,
    better: str,
    refutation: Sequence[str],
) -> Comment:
    """Of a slip: what it missed, what it allowed, and what `better` would have done."""
    state, move, best, played = tactics.state, tactics.move, tactics.best, tactics.played
    them, said, pattern = _opponent(state), list[str](), None
    if trap := knowledge_of(state.game).coaching.trap(state, move, f"{state.turn.title()}'s"):
        said.append(f"{move} {trap}.")
    if missed := tactics.gave_up_win or tactics.delayed_win:
        pattern, story = _story(state, best, better)
        kind = "a quicker win" if played.plies > 0 else "a forced win"
        said.append(f"{'It' if said else move} misses {kind if best.plies > 1 else 'a win'}{story}")
    if played.plies == -1:
        said.append(effect(state, move, to_mover=False))
        pattern = pattern or _finish(state, played)[0]
    elif played.loses_within(tactics.sight):
        allowed, story = _story(state, played, played.line[1])
        subject = "It also" if tactics.gave_up_win else "It" if said else move
        said.append(f"{subject} lets {them} win {_when(state, played)}{story}")
        pattern = pattern or allowed
    elif tactics.delayed_win:
        said.append(f"{state.turn.title()} can still win {_when(state, played)}.")
    elif tactics.gave_up_win and played.is_draw:
        ended = state.play(move).outcome
        said.append("The game is drawn." if ended else f"{them} can now hold the draw.")
    elif "theory" in tags:
        said += [] if trap else [_deed(state, move) or f"{move} loses ground."]
        said.append(_too_deep(better))
    elif not tactics.gave_up_win:
        said.append(_lost_ground(state, move, theory, refutation))
    fault: Fault = "missed" if missed else "allowed" if tactics.hastened_loss else "quiet"
    name, tip = pattern or ("", "")
    advice = "" if "theory" in tags else _advice(tactics, theory, better)
    return Comment(" ".join(said), advice, name, tip, fault)


def own_moves(state: State, forced: Forced) -> int:
    """How many moves of a forced line are the winner's."""
    movers = [each.turn for each in Match.from_moves(state, forced.line).states[:-1]]
    return sum((side == state.turn) == (forced.plies > 0) for side in movers)


def _lost(tactics: Tactics) -> str:
    """Of a position that is lost whatever is played."""
    state, best, them = tactics.state, tactics.best, _opponent(tactics.state)
    if best.loses_within(AT_ONCE):
        return "Nothing could be done: every move loses at once."
    if best.plies >= 0:  # the search did not get as far as to prove it of every move
        return f"{them} can force a win, and no defence was found."
    forces = f"{them} can force a win {_when(state, best)} whatever {state.turn.title()} plays"
    if best.loses_within(SHORT_LOSS):
        forces = f"Nothing could be done: {forces}"
    if tactics.played.plies and own_moves(state, tactics.played) < own_moves(state, best):
        return f"{forces}, and after {tactics.move}, {_when(state, tactics.played)}."
    return f"{forces}." if best.loses_within(SHORT_LOSS) else f"{forces}, but has yet to find it."


def _threat(state: State, move: str) -> str:
    """A sentence if the opponent is left with just one reply that does not lose at once."""
    after = state.play(move)
    if after.turn == state.turn or len(after.legal_moves()) == 1:
        return ""
    replies = (each for each in after.legal_moves() if is_safe(after, after.play(each)))
    if len(safe := list(islice(replies, 2))) != 1:
        return ""
    return f"After {move}, {_opponent(state)} must play {safe[0]}, or lose at once."


def _safe(tactics: Tactics) -> str:
    if tactics.played.lasts_past(SHORT_LOSS):
        return f"{tactics.move} gives {_opponent(tactics.state)} no quick win."
    return f"No fault was found in {tactics.move}."


def _lost_ground(state: State, move: str, theory: Comparison, refutation: Sequence[str]) -> str:
    """Of a slip with nothing forced in sight."""
    after, them = state.play(move), _opponent(state)
    if theory.played.chance == 0:
        return f"{move} lets {them} win by force, though not soon."
    if not refutation or after.turn == state.turn or refutation[0] == PASS:
        return f"{move} loses ground."
    deed = deeds(after, refutation[0])
    answer = f"{refutation[0]}, which {deed}" if deed else refutation[0]
    return f"{move} loses ground. {them} can answer with {answer}."


def _advice(tactics: Tactics, theory: Comparison, better: str) -> str:
    state, best = tactics.state, tactics.best
    if best.wins_within(tactics.sight):
        return f"{better} would have won {_when(state, best)}."
    if best.loses_within(IN_SIGHT):
        return f"{better} would have held out longer."
    if best.is_draw:
        return f"{better} would have held the draw."
    if tactics.hastened_loss:
        return f"{better} would have stopped that."
    if theory.best.chance == 1 and theory.best.line[0] == better:
        return f"{better} would have won by force."
    return f"{better} was better."


def _story(state: State, forced: Forced, first: str) -> tuple[Pattern | None, str]:
    """The pattern of a forced win that starts with `first`, and the end of a sentence on it."""
    pattern, deed = _finish(state, forced)
    if _is_next_move(state, forced):
        return pattern, f": {first} would {deed}." if pattern else f", with {first}."
    ending = f" Best play ends in {pattern.name}." if pattern else ""
    return pattern, f", starting with {first}.{ending}"


def _finish(state: State, forced: Forced) -> tuple[Pattern | None, str]:
    states = Match.from_moves(state, forced.line).states
    return knowledge_of(state.game).coaching.finish(states, forced.line[-1])


def _deed(state: State, move: str) -> str:
    """What the move does, if that is more than its name says."""
    telling = move == PASS or state.play(move).outcome or deeds(state, move)
    return effect(state, move, to_mover=False) if telling else ""


def _too_deep(better: str) -> str:
    return f"The engine prefers {better}, for a reason too deep to see over the board."


def _when(state: State, forced: Forced) -> str:
    """How soon the winner wins, in their own moves."""
    if forced.plies == -1 or _is_next_move(state, forced):
        return "at once"
    count = own_moves(state, forced)
    return "in one move" if count == 1 else f"in {count} moves"


def _is_next_move(state: State, forced: Forced) -> bool:
    """Whether the winner's very next move ends the game."""
    return forced.plies == 1 or (forced.plies == -2 and own_moves(state, forced) == 1)


def _opponent(state: State) -> str:
    return state.game.opponent(state.turn).title()
