"""A lesson for any game, made of telling moments from seeded random games."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from ...rules import Game, State
from .goals import is_safe, winning_moves
from .step import Step

GAMES, PLIES = 60, 80
FORESIGHT = 60  # positions in which to look for a defence, which costs two plies of search


def steps(game: Game) -> list[Step]:
    start = game.start()
    first = start.legal_moves()[len(start.legal_moves()) // 2]
    rules = " ".join(game.summary)
    opening = Step(start, f"{rules} Begin with {first}.", first, marks=first, topic="Moving")
    # Emptier boards make clearer examples.
    met = sorted(dict.fromkeys(_random_play(game)), key=lambda pair: _crowding(pair[0]))
    return [opening, *_effects(met), *_wins(met), *_defence(met)]


def _random_play(game: Game) -> Iterator[tuple[State, str]]:
    chance = Random(0)
    for _ in range(GAMES):
        state = game.start()
        for _ in range(PLIES):
            if state.outcome:
                break
            move = chance.choice(state.legal_moves())
            yield state, move
            state = state.play(move)


def _crowding(state: State) -> int:
    return sum(len(state.pieces(side)) for side in state.game.sides)


def _effects(met: list[tuple[State, str]]) -> Iterator[Step]:
    """A prediction for each kind of thing that a move does to the pieces already there."""
    shown = {"placed"}
    for state, move in met:
        events = state.events(move)
        kinds = {event.kind for event in events}
        if kinds - shown and "placed" not in {
            each.kind for each in events if state.at(each.square)
        }:
            shown |= kinds
            touched = [event.square for event in events if state.at(event.square)]
            others = [square for square in state.game.squares if state.at(square)]
            if pieces := [*dict.fromkeys(touched + others)][: len(touched) + 1]:
                text = f"{state.turn.title()} is about to play {move}."
                yield Step(
                    state, text, predict=move, pieces=sorted(pieces), topic="What a move does"
                )


def _wins(met: list[tuple[State, str]]) -> Iterator[Step]:
    """A win in one for each way to win."""
    reasons = set()
    for state, move in met:
        outcome = state.play(move).outcome
        if not outcome or outcome.winner != state.turn or outcome.reason in reasons:
            continue
        if len(winning_moves(state)) < len(state.legal_moves()):
            reasons.add(outcome.reason)
            text = f"{state.turn.title()} to play and win."
            hint = f'It can end like this: "{state.game.verdict(outcome)}"'
            yield Step(state, text, "win", hint=hint, topic="Winning")


def _defence(met: list[tuple[State, str]]) -> Iterator[Step]:
    """A threat that most moves overlook."""
    overlooked = (state for state, move in met if not is_safe(state, state.play(move)))
    for state in islice(overlooked, FORESIGHT):
        safe = [move for move in state.legal_moves() if is_safe(state, state.play(move))]
        if 0 < 2 * len(safe) < len(state.legal_moves()) and not winning_moves(state):
            them = state.game.opponent(state.turn).title()
            yield Step(state, f"{them} is about to win. Stop that.", safe, topic="Defending")
            return
