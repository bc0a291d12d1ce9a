"""`Step`: what an instructor writes, checked when it is made."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from ..draw.board import picture
from ..draw.text import printable
from ..rules import Game, IllegalMove, State, as_state, drawable
from ..rules.game import Squares, split_words
from ..search.evaluate import winning_moves
from ..search.player import Player
from ..solver.levels import as_player
from .tasks import Find, Picks, Point, Predict, Task

Goal = Squares | Callable[[State, State], object]
Reply = str | Mapping[str, str] | Player

MAX_POSITIONS = 2_000  # in one step, over all the ways through it


class Step:
    """One question in a lesson. It takes exactly one of `goal`, `predict` and `point`.

    A step that cannot be solved raises ValueError.

    Args:
        state: The position, or a game for its start.
        text: One short instruction.
        goal: The moves to accept, "win", or a function of the states before and after the move.
        predict: A move. The learner says where it leaves each of `pieces`.
        pieces: The squares that a prediction asks about. By default, all that the move touches.
        point: The squares to accept for a click that plays nothing.
        reply: The answer to a right move: a move, a level or a player. A dictionary from the
            learner's moves to replies can script wrong moves too.
        hint: One hint, or several.
        success: What to say on a right answer. By default, what the move did.
        wrong: What to add on any wrong answer, or a dictionary for particular ones.
        marks: Squares to ring.
        topic: A heading for this step and those after it.

    >>> corner = bw.Oustwit().position("", "a1")
    >>> bw.Step(corner, "Push Blue off the board.", goal="b2 a2 b1").solution
    ('b2',)
    """

    def __init__(
        self,
        state: State | Game | str,
        text: str,
        goal: Goal | None = None,
        *,
        predict: str | None = None,
        pieces: Squares | None = None,
        point: Squares | None = None,
        reply: Reply | None = None,
        hint: str | Sequence[str] | None = None,
        success: str | None = None,
        wrong: str | Mapping[str, str] | None = None,
        marks: Squares | None = None,
        topic: str | None = None,
    ) -> None:
        state = as_state(state)
        game = state.game
        if sum(each is not None for each in (goal, predict, point)) != 1:
            raise ValueError("A step takes exactly one of goal=, predict= and point=.")
        if (reply is not None and goal is None) or (pieces is not None and predict is None):
            raise ValueError("reply= goes with goal=, and pieces= with predict=.")
        remarks = wrong if isinstance(wrong, Mapping) else {}
        own_hints = hint if isinstance(hint, Iterable) and not isinstance(hint, str) else [hint]
        try:
            words: dict[str, Any] = {
                "state": state,
                "text": _words("The instruction", text),
                "own_hints": tuple(_words("A hint", each) for each in own_hints if each),
                "success": _words("success", success),
                "advice": "" if isinstance(wrong, Mapping) else _words("wrong", wrong),
                "remarks": {_pick(state, at): _words("wrong", say) for at, say in remarks.items()},
                "marks": game.read_squares(marks or ()),
            }
            task: Task
            if goal is not None:
                accepted = _accepted(state, goal)
                task = Find(goal=accepted, lines=_replies(state, accepted, reply), **words)
            elif predict is not None:
                move = state.parse_move(predict)
                task = Predict(move=move, pieces=_followed(state, move, pieces), **words)
            else:
                task = Point(targets=game.read_squares(point or ()), **words)
                if not task.solution:
                    raise IllegalMove("point= names no square.")
        except IllegalMove as error:
            raise ValueError(f"The step {text!r} cannot be solved: {error}") from None
        self.topic = _words("topic", topic)
        self._tasks: dict[Picks, Task] = {(): task}  # by the right answers that lead there

    @classmethod
    def _of(cls, tasks: dict[Picks, Task], topic: str) -> Step:
        step = cls.__new__(cls)
        step._tasks, step.topic = tasks, topic
        return step

    def then(self, text: str, goal: Goal | None = None, **options: Any) -> Step:
        """A longer step, which goes on from wherever a right answer and its reply lead.

        Args:
            text: The next instruction.
            goal: As for Step. It must be solvable in every one of those positions.
            options: Any of Step's other arguments.
        """
        endings = list(islice(self._endings(), MAX_POSITIONS))
        if len(self._tasks) + len(endings) > MAX_POSITIONS:
            raise ValueError(f"A step holds at most {MAX_POSITIONS:,} positions. Narrow its goals.")
        tasks = dict(self._tasks)
        for path, state in endings:
            try:
                tasks[path] = Step(state, text, goal, **options)._tasks[()]
            except ValueError as error:
                raise ValueError(f"After {' '.join(path)}: {error}") from None
        return Step._of(tasks, self.topic)

    @property
    def state(self) -> State:
        return self._tasks[()].state

    @property
    def text(self) -> str:
        return self._tasks[()].text

    @property
    def solution(self) -> tuple[str, ...]:
        """One way through: what to give to the lesson's `play`, in order."""
        path: Picks = ()
        while task := self._tasks.get(path):
            path += task.solution
        return path

    def _endings(self) -> Iterator[tuple[Picks, State]]:
        for path, task in self._tasks.items():
            for picks in task.answers:
                if path + picks not in self._tasks:
                    yield path + picks, task.after(task.judge(picks).moves)

    def __repr__(self) -> str:
        return printable(f"<Step: {self.text}>")

    def _repr_svg_(self) -> str:
        return picture(drawable(self.state, drawings=self._tasks[()].drawings(())))


def _words(what: str, text: object) -> str:
    if not isinstance(text, str | None):
        raise TypeError(f"{what} must be text, not {reprlib.repr(text)}.")
    return " ".join((text or "").split())


def _pick(state: State, text: str) -> str:
    """A move, or else a square."""
    try:
        return state.parse_move(text)
    except IllegalMove:
        return state.game.square(text)


def _accepted(state: State, goal: Goal) -> tuple[str, ...]:
    if state.outcome:
        raise IllegalMove(f"The game is over. {state.game.verdict(state.outcome)}")
    if callable(goal):
        moves = tuple(move for move in state.legal_moves() if goal(state, state.play(move)))
    elif isinstance(goal, str) and goal.strip().lower() == "win":
        moves = winning_moves(state)
    elif isinstance(goal, Iterable):
        moves = tuple(dict.fromkeys(map(state.parse_move, split_words(goal))))
    else:
        raise TypeError(f'goal takes moves, "win" or a function, not {reprlib.repr(goal)}.')
    if not moves:
        raise IllegalMove(f"No move of {state.turn.title()}'s meets its goal.")
    return moves


def _replies(
    state: State, accepted: tuple[str, ...], reply: Reply | None
) -> dict[str, tuple[str, ...]]:
    """Players are asked now, so that every learner meets the same, checked, replies."""
    if reply is None:
        return {}
    if callable(reply) or (isinstance(reply, str) and reply.strip().isalpha()):  # not a square
        reply = as_player(reply, seed=0)
    if isinstance(reply, Mapping):
        script = {state.parse_move(move): answer for move, answer in reply.items()}
    else:
        going = {move: after for move in accepted if not (after := state.play(move)).outcome}
        script = {move: reply(after) if callable(reply) else reply for move, after in going.items()}
    lines: dict[str, tuple[str, ...]] = {}
    for move, answer in script.items():
        try:
            lines[move] = (state.play(move).parse_move(answer),)
        except IllegalMove as error:
            raise IllegalMove(f"The reply to {move} cannot be played. {error}") from None
    return lines


def _followed(state: State, move: str, pieces: Squares | None) -> tuple[str, ...]:
    if pieces is None:
        pieces = [each.square for each in state.events(move) if state.at(each.square)]
    followed = tuple(dict.fromkeys(state.game.read_squares(pieces)))
    if not followed:
        raise IllegalMove(f"{move} touches no piece. Name some to follow with pieces=.")
    for square in followed:
        if not state.at(square):
            raise IllegalMove(f"There is no piece on {square} to follow.")
    return followed
