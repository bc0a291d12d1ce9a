"""Puzzles made of the slips in played games."""

from collections.abc import Iterable, Iterator
from itertools import islice
from threading import Event

from ...lessons.step import Step
from ...lessons.tasks import Find, Picks, Task
from ...record import Match
from ...record.notation import move_name
from ...rules import State
from ...solver.retrograde import preference
from .lookahead import AT_ONCE, IN_SIGHT, Lookahead, Tactics
from .sentences import own_moves

MOST_PUZZLES = 20


def slip_puzzles(
    games: Iterable[tuple[Match, str | None]],
    limit: int = MOST_PUZZLES,
    stop: Event | None = None,
) -> list[Step]:
    """A step for each slip of the given side, or of both for None, up to `limit`, in order.

    A position that comes up twice gives one. Setting `stop` raises Cancelled.
    """

    def steps() -> Iterator[Step]:
        seen: set[State] = set()
        for match, side in games:
            look, side = Lookahead(match.game), side and match.game.side(side)
            look.stop = stop
            for index, state in enumerate(match.states[:-1]):
                if side not in (None, state.turn) or state in seen:
                    continue
                if has_puzzle(look, tactics := look.tactics(state, match.moves[index])):
                    seen.add(state)
                    history = f" The game went {move_name(index, tactics.move)}."
                    yield _puzzle(look, tactics, history)

    return list(islice(steps(), limit))


def has_puzzle(look: Lookahead, tactics: Tactics) -> bool:
    """Whether the move is a slip whose cure can be proved."""
    if look.knowledge.is_solved and (tactics.gave_up_win or tactics.walked_into_loss):
        return True
    curable = tactics.allowed_short_loss and not tactics.best.loses_within(AT_ONCE)
    return tactics.missed_short_win or curable


def _puzzle(look: Lookahead, tactics: Tactics, history: str) -> Step:
    state = tactics.state
    if tactics.missed_short_win:
        return Step._of(dict(_win(look, state, tactics.best.plies, (), history)), "Missed wins")
    topic = "Missed wins" if tactics.gave_up_win and look.knowledge.is_solved else "Defences"
    return Step._of({(): _one_move(look, tactics, history)}, topic)


def _win(
    look: Lookahead, state: State, plies: int, path: Picks, history: str = ""
) -> Iterator[tuple[Picks, Task]]:
    """Every position on the way to a win within `plies`, against the longest resistance."""
    options = look.options(state, plies)
    lines = {move: each.line[1:] for move, each in options.items()}
    goal = [move for move, each in options.items() if each.wins_within(plies)]
    for move in goal:
        after, replies = state.play(move), 0
        while not after.outcome and after.turn != state.turn:
            after, replies = after.play(lines[move][replies]), replies + 1
        lines[move] = lines[move][:replies]
        if not after.outcome:
            yield from _win(look, after, options[move].plies - 1 - replies, (*path, move))
    count = max(own_moves(state, options[move]) for move in goal)
    moves = "one move" if count == 1 else f"{count} moves"
    first = f"{state.turn.title()} to play and win in {moves}.{history}"
    text, advice = f"Keep going: win in {moves}." if path else first, f"Look for a win in {moves}."
    yield path, Find(state=state, text=text, goal=tuple(goal), lines=lines, advice=advice)


def _one_move(look: Lookahead, tactics: Tactics, history: str) -> Find:
    """A move that keeps the win, or a defence. A wrong one is answered by the solver's line."""
    state, options = tactics.state, look.options(tactics.state, IN_SIGHT)
    text = f"{state.turn.title()} to play. Find a move that"
    success, advice = "That holds out.", "Look for a move that stops it."
    if tactics.gave_up_win and look.knowledge.is_solved:
        goal, aim = [move for move, each in options.items() if each.plies > 0], "keeps the win"
        success, advice = "That keeps the win.", "That lets the win go."
    elif goal := [move for move, each in options.items() if not each.loses_within(IN_SIGHT)]:
        aim = "holds"
    else:
        goal = [move for move, each in options.items() if not each.loses_within(AT_ONCE)]
        aim = "does not lose at once"
    goal.sort(key=lambda move: -preference(options[move].plies))
    lines = {move: () if move in goal else each.line[1:] for move, each in options.items()}
    text = f"{text} {aim}.{history}"
    return Find(
        state=state, text=text, goal=tuple(goal), lines=lines, success=success, advice=advice
    )
