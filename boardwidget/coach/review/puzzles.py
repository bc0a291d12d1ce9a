"""Puzzles made of the slips in played games."""

from collections.abc import Iterable, Iterator
from itertools import islice
from threading import Event

from ...lessons.step import Step
from ...lessons.tasks import Find, Picks, Task
from ...record import Match
from ...record.notation import move_name
from ...rules import State
from .lookahead import LONG_DEFENCE, SHORT_WIN, Forced, Lookahead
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
                wanted = side in (None, state.turn) and state not in seen
                if wanted and (step := puzzle(look, match, index)):
                    seen.add(state)
                    yield step

    return list(islice(steps(), limit))


def puzzle(look: Lookahead, match: Match, index: int) -> Step | None:
    """The puzzle in `moves[index]`, if that was a slip whose cure can be proved."""
    state, move = match.states[index], match.moves[index]
    best, played = look.at(state), look.after(state, move)
    history = f" The game went {move_name(index, move)}."
    if look.misses_win(state, move):
        return Step._of(dict(_win(look, state, best.plies, (), history)), "Missed wins")
    if look.knowledge.is_solved and best.plies > SHORT_WIN and played.plies <= 0:
        return Step._of({(): _keep_the_win(look, state, history)}, "Missed wins")
    if look.allows_loss(state, move) or (
        look.knowledge.is_solved and best.plies >= 0 > played.plies
    ):
        task = _defend(look, state, history)
        return Step._of({(): task}, "Defences") if task else None
    return None


def _options(look: Lookahead, state: State, plies: int | None = None) -> dict[str, Forced]:
    return {move: look.after(state, move, plies) for move in state.legal_moves()}


def _find(state: State, options: dict[str, Forced], goal: list[str], text: str, *said: str) -> Find:
    """One move to find. A wrong one is answered by what the solver proved of it."""
    lines = {move: () if move in goal else each.line[1:] for move, each in options.items()}
    success, advice = said
    return Find(
        state=state, text=text, goal=tuple(goal), lines=lines, success=success, advice=advice
    )


def _win(
    look: Lookahead, state: State, plies: int, path: Picks, history: str = ""
) -> Iterator[tuple[Picks, Task]]:
    """Every position on the way to a win within `plies`, against the longest resistance."""
    options = _options(look, state, plies)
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
    text = f"{state.turn.title()} to play and win in {moves}.{history}"
    yield (
        path,
        Find(
            state=state,
            text=f"Keep going: win in {moves}." if path else text,
            goal=tuple(goal),
            lines=lines,
            advice=f"Look for a win in {moves}.",
        ),
    )


def _keep_the_win(look: Lookahead, state: State, history: str) -> Find:
    options = _options(look, state)
    goal = [move for move, each in options.items() if each.plies > 0]
    text = f"{state.turn.title()} can win by force. Find a move that keeps the win.{history}"
    return _find(state, options, goal, text, "That keeps the win.", "That lets the win go.")


def _defend(look: Lookahead, state: State, history: str) -> Find | None:
    options = _options(look, state, LONG_DEFENCE)
    goal = [move for move, each in options.items() if each.plies >= 0]
    goal = goal or [move for move, each in options.items() if not each.loses_within(LONG_DEFENCE)]
    if not goal:  # the position was searched less deeply than its moves
        return None
    goal.sort(key=lambda move: -options[move].plies)
    text = f"{state.turn.title()} to play. Find a move that holds.{history}"
    return _find(state, options, goal, text, "That holds out.", "Look for a move that stops it.")
