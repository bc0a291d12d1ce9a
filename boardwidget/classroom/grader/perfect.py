"""CS50's assignment: a function of the state alone that plays a small game perfectly.

It is tried in every position, so for a function that does not use chance, a pass is a proof.
"""

import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from ...games import SMALL_GAME
from ...rules import State, as_game
from .assignment import Assignment, Call, Function, Marks, Steps, borrowed, part_mark
from .depth.hints import DRAW, SIGNS, WINNER
from .depth.tree import ExamNode, Tree, Values
from .report import Failure

_VERBS = {1: "wins", 0: "draws", -1: "loses"}
_WATCHED, _WATCH_EVERY = 200, 50  # the largest tree to watch for a built-in search, and how often


class Mistake(NamedTuple):
    """Minimax for `side` with one rule changed. `results` has its values for win, draw and loss."""

    symptom: str
    cure: str
    results: Callable[[str], tuple[int, int, int]] = lambda side: (1, 0, -1)
    minimises: bool = True
    depth: int | None = None


def _for_the_first_side(side: str) -> tuple[int, int, int]:
    return (1, 0, -1) if side == _tree().side else (-1, 0, 1)


_RIGHT = Mistake("", "")
_MISTAKES = [
    Mistake("a draw were a loss", DRAW, lambda side: (1, -1, -1)),
    Mistake("a draw were a win", DRAW, lambda side: (1, 1, -1)),
    Mistake("wins were losses", WINNER, lambda side: (-1, 0, 1)),
    Mistake("both sides took the highest value", SIGNS, minimises=False),
    Mistake("its own result were always the first side's", SIGNS, _for_the_first_side),
    *(
        Mistake(f"it looked just {depth} deep", "Search to the end of the game.", depth=plies)
        for plies, depth in ((4, "four plies"), (2, "two plies"), (1, "one ply"))
    ),
]


@dataclass(frozen=True)
class PerfectAssignment(Assignment):
    arguments = ("state",)
    weights = {"legal moves": 10, "wins": 45, "draws": 45}  # noqa: RUF012
    patience = 4  # plain minimax visits half a million positions from the empty board

    def __post_init__(self) -> None:
        if self.game not in (None, as_game(SMALL_GAME)):
            raise ValueError(f"Perfect play is checked in {SMALL_GAME!r} only. Leave out game=.")

    @property
    def title(self) -> str:
        return f"player of {as_game(SMALL_GAME).title.lower()}"

    def first(self) -> Failure:
        return Failure(_positions()[0].state)

    def steps(self, function: Function) -> Steps:
        calls: dict[ExamNode, Call] = {}
        for index, at in enumerate(_positions()):
            yield Failure(at.state)
            watch = at.size <= _WATCHED and index % _WATCH_EVERY == 0
            calls[at] = call = Call(partial(function, at.state), watch=watch)
            if call.built_in:
                yield borrowed(Failure(at.state), call.built_in)
                return
        yield _marks(calls)


@cache
def _tree() -> Tree:
    game = as_game(SMALL_GAME)
    return Tree(game.start(), len(game.squares))


@cache
def _positions() -> list[ExamNode]:
    """Every unfinished position, smallest first."""
    return sorted((at for at in _tree().positions if at.children), key=lambda at: at.size)


def _ending(state: State, side: str, mistake: Mistake) -> float:
    assert state.outcome
    win, draw, loss = mistake.results(side)
    return {side: win, None: draw}.get(state.outcome.winner, loss)


@cache
def _values(side: str, mistake: Mistake) -> Values:
    return _tree().values(
        lambda _: 0,
        lambda at: _ending(at.state, side, mistake),
        lambda at: at.state.turn == side or not mistake.minimises,
    )


def _worth(at: ExamNode, mistake: Mistake = _RIGHT) -> dict[str, float]:
    """Each move's value for the side to move, to a search that makes `mistake`."""
    side = at.state.turn

    def value(at: ExamNode, depth: int | None) -> float:
        if depth is None or not at.children:
            return _values(side, mistake)[at]
        pick = max if at.state.turn == side else min
        return pick(value(each, depth - 1) for each in at.children.values()) if depth else 0

    below = mistake.depth and mistake.depth - 1
    return {move: value(child, below) for move, child in at.children.items()}


def _best(at: ExamNode, mistake: Mistake = _RIGHT) -> list[str]:
    worth = _worth(at, mistake)
    return [move for move in worth if worth[move] == max(worth.values())]


def _marks(calls: Mapping[ExamNode, Call]) -> Marks:
    moves = {at: move for at, call in calls.items() if (move := call.move(at.state))}
    best = {at: _best(at) for at in calls}
    right = {at for at in moves if moves[at] in best[at]}
    parts = [part_mark(len(moves), len(calls), faulty=len(moves) < len(calls))]
    for result in (1, 0):
        asked = [at for at in calls if _values(at.state.turn, _RIGHT)[at] == result]
        # Only what it gets right beyond a random player's share shows anything.
        luck = sum(len(best[at]) / len(at.children) for at in asked)
        shown = len(right.intersection(asked))
        earned = max(shown - luck, 0) / (len(asked) - luck)
        parts.append(part_mark(earned, 1, faulty=shown < len(asked)))
    failure = None
    if at := next((at for at in calls if at not in moves), None):
        failure = _no_move(at, calls[at], [at for at in calls if at not in moves])
    elif at := next((at for at in calls if at not in right), None):
        failure = _wrong_move(at, moves)
    return Marks(len(right), failure, parts)


def _no_move(at: ExamNode, call: Call, unanswered: list[ExamNode]) -> Failure:
    if call.error:
        return Failure(at.state, problem=f"It raised {call.error}.")
    lost = all(max(_worth(each).values()) < 0 for each in unanswered)
    hint = "Every move loses here, and it must still choose one." if lost else ""
    if not isinstance(call.result, str | None):
        hint = f"Return a square's name, such as {next(iter(at.children))!r}."
    problem = f"It returned {reprlib.repr(call.result)}, which is not a legal move."
    return Failure(at.state, problem=problem, hint=hint)


def _wrong_move(at: ExamNode, moves: Mapping[ExamNode, str]) -> Failure:
    worth, chosen, better = _worth(at), moves[at], _best(at)[0]
    line, _ = _tree().best_play(chosen, _values(at.state.turn, _RIGHT))
    problem = f"It chose {chosen}, which {_VERBS[int(worth[chosen])]}"
    problem += f" (best play is {' '.join(line)})" if line[1:] else ""
    problem += f", but {better} {_VERBS[int(worth[better])]}."
    for mistake in _MISTAKES:
        if _accounts_for(mistake, moves):
            hint = f"In every position it chose as if {mistake.symptom}. {mistake.cure}"
            return Failure(at.state, problem=problem, hint=hint)
    return Failure(at.state, problem=problem)


def _accounts_for(mistake: Mistake, moves: Mapping[ExamNode, str]) -> bool:
    """Whether `mistake` allows every move, and is seen in a good share of the chances to see it.

    A mistake that makes many moves tie would otherwise account for a single slip.
    """
    if not all(move in _best(at, mistake) for at, move in moves.items()):
        return False
    chances = [at for at in moves if not set(_best(at, mistake)) <= set(_best(at))]
    return 10 * sum(moves[at] not in _best(at) for at in chances) > len(chances)
