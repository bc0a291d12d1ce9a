"""The lesson on a game's rules: the one written for it, or else one found in random games.

A written one is `lesson.json` in the game's folder. Each step there has Step's arguments, with
`position` (the arguments of `game.position`) for the state, and perhaps `options` and `then`.
"""

import json
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from ..record import Match
from ..rules import Game, State, as_game, moves
from ..search.evaluate import winning_moves
from ..solver.knowledge import knowledge_of
from .step import Step
from .tasks import is_safe, wins

GAMES, PLIES = 60, 150
DEFENCE_BUDGET = 200_000  # the moves to play in looking for a defence, two plies deep


def rules_of(game: Game) -> list[Step]:
    """A written lesson holds under the game's usual options only."""
    knowledge = knowledge_of(game)
    if knowledge.has_usual_options and (file := knowledge.data_file("lesson.json")):
        return [_written(game, **step) for step in json.loads(file.read_bytes())]
    return _discovered(game)


def _written(game: Game, position: list[str], then: Any = None, **fields: Any) -> Step:
    step = Step(as_game(game.name, **fields.pop("options", {})).position(*position), **fields)
    return step.then(**then) if then else step


def _discovered(game: Game) -> list[Step]:
    legal = game.start().legal_moves()
    first = legal[len(legal) // 2]
    text = " ".join([*game.summary, f"Begin with {first}."])
    rng = Random(0)
    # Shorter games have emptier boards, which make clearer examples.
    played = sorted((_random_game(game, rng) for _ in range(GAMES)), key=lambda it: len(it.moves))
    won = [match for match in played if wins(*match.states[-2:])]
    opening = Step(game, text, first, marks=moves.squares(first), topic="Moving")
    return [opening, *_effects(played), *_wins(won), *_defence(won)]


def _random_game(game: Game, rng: Random) -> Match:
    match = Match.from_moves(game, move_limit=PLIES)
    while not match.outcome:
        match = match.play(rng.choice(match.state.legal_moves()))
    return match


def _positions(played: list[Match]) -> Iterator[tuple[State, str]]:
    """Each position with its move, the earliest first."""
    for ply in range(PLIES):
        yield from ((it.states[ply], it.moves[ply]) for it in played if ply < len(it.moves))


def _effects(played: list[Match]) -> Iterator[Step]:
    """A prediction for each kind of thing that a move does to the pieces already there."""
    shown = {"placed", "dropped", "passed"}
    for state, move in _positions(played):
        events = [event for event in state.events(move) if event.square]
        kinds = {event.kind for event in events}
        if kinds <= shown:
            continue
        shown |= kinds
        touched = [event.square for event in events if state.at(event.square)]
        after, side, topic = state.play(move), state.turn.title(), "What a move does"
        # "Where does it end up?" has no good answer for a piece that changes colour.
        if flips := [each for each in touched if _flips(state, after, each, move)]:
            text = f"{side} is about to play {move}. Click a piece that will change sides."
            yield Step(state, text, point=flips, marks=moves.squares(move), topic=topic)
            continue
        others = [each for each in state.game.squares if state.at(each) and each not in touched]
        if pieces := sorted(touched[:3] + others[:1]):
            text = f"{side} is about to play {move}."
            yield Step(state, text, predict=move, pieces=pieces, topic=topic)


def _flips(before: State, after: State, square: str, move: str) -> bool:
    """Whether a piece changes sides where it stands, as opposed to being replaced."""
    arrivals = {event.to for event in before.events(move)} | set(moves.squares(move))
    return square not in arrivals and after.at(square) not in (None, before.at(square))


def _wins(won: Iterable[Match]) -> Iterator[Step]:
    """A win in one for each way to win."""
    reasons = set()
    for match in won:
        state, outcome = match.states[-2], match.state.outcome
        if not outcome or outcome.reason in reasons:
            continue
        if winning_moves(state) != state.legal_moves():
            reasons.add(outcome.reason)
            hint = f'It can end like this: "{match.status}"'
            text = f"{state.turn.title()} to play and win."
            yield Step(state, text, "win", hint=hint, topic="Winning")


def _defence(won: Iterable[Match]) -> Iterator[Step]:
    """A threat that most moves overlook."""
    left = DEFENCE_BUDGET
    for state in (match.states[-3] for match in won if len(match.moves) > 1):
        legal = state.legal_moves()
        if (left := left - len(legal) ** 2) < 0:
            return
        safe = [move for move in legal if is_safe(state, state.play(move))]
        if 0 < 2 * len(safe) < len(legal) and not winning_moves(state):
            them = state.game.opponent(state.turn).title()
            yield Step(state, f"{them} is about to win. Stop that.", safe, topic="Defending")
            return
