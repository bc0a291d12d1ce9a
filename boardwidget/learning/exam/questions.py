"""The exam's questions: the positions in which some move would not keep the true result."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ...rules import Game, State, encoding
from ...search.budget import Budget
from ...solver.knowledge import Knowledge, knowledge_of
from ...solver.retrograde import Distance, distance_by, solve_all
from ...solver.solved import SolvedKnowledge
from ..batch import symmetries
from . import proved
from .proved import Proved

SMALL_GAME = 100_000  # a game with no solver of its own is solved here, if it has so few moves

# A position, and the numbers of the symmetries that give its distinct images.
Family = tuple[Proved, Sequence[int]]


class Questions:
    """Arrays with a row for each question. Mirror images are made from one position, for speed."""

    def __init__(self, knowledge: Knowledge, families: Sequence[Family]) -> None:
        self.game, self._symmetries = knowledge.game, knowledge.symmetries
        self._states = [position.state for position, _ in families]
        self.family = np.repeat(range(len(families)), [len(images) for _, images in families])
        self._image = np.array([image for _, images in families for image in images])

        observations, masks = encoding.observe(self._states)
        results, action_of = np.zeros(masks.shape, np.int8), encoding.action_of(self.game)
        for row, (position, _) in enumerate(families):
            for move, result in position.results.items():
                results[row, action_of[move]] = result

        sources = zip(*symmetries(self.game), strict=True)
        squares, actions = (np.array(each)[self._image] for each in sources)
        rows, planes = self.family[:, None], observations.shape[-1]
        by_square = observations.reshape(len(families), -1, planes)
        self.observations = by_square[rows, squares].reshape(-1, *observations.shape[1:])
        self.masks = masks[rows, actions]
        self.results = results[rows, actions]  # for the side to move: 1, 0 or -1
        best = np.where(self.masks, self.results, proved.LOSS).max(axis=1, keepdims=True)
        self.right = self.masks & (self.results == best)
        self.plies = np.array([each.plies or 0 for each, _ in families])[self.family]  # 0: a draw

    def __len__(self) -> int:
        return len(self.family)

    def state(self, row: int) -> State:
        state = self._states[int(self.family[row])]
        if not self._image[row]:
            return state
        turned = self._symmetries[self._image[row]]
        first, second = ([turned[at] for at in state.pieces(side)] for side in self.game.sides)
        return self.game.position(first, second, state.turn)


@lru_cache(maxsize=8)
def questions_of(game: Game) -> Questions:
    """Those in the game's file of proved positions, or else all of them, if it can be solved."""
    knowledge = knowledge_of(game)
    families: list[Family]
    if knowledge.has_usual_options and (file := knowledge.data_file(proved.FILE_NAME)):
        families = [(each, [0]) for each in proved.loads(game, file.read_bytes())]
    elif isinstance(knowledge, SolvedKnowledge):
        families = list(_every_position(game, knowledge.distance, _images(knowledge)))
    elif table := solve_all(game.start(), lambda state: state, Budget(nodes=SMALL_GAME)):
        families = list(_every_position(game, table.__getitem__, lambda state: {state: 0}))
    else:
        options = "" if knowledge.has_usual_options or not game.options else " with these options"
        raise ValueError(
            f"{game.title}{options} has no proved positions, and is too big to solve here. "
            "bw.tournament measures a player in any game."
        )
    if not (families := [each for each in families if each[0].has_wrong_move]):
        raise ValueError(f"In {game.title}, no move ever changes the result.")
    return Questions(knowledge, families)


def _every_position(
    game: Game, distance: Callable[[Any], Distance], images: Callable[[State], dict[Hashable, int]]
) -> Iterator[Family]:
    """Each unfinished position that a game can reach, once for all its images."""
    pending, seen = [game.start()], set[Hashable]()
    while pending:
        state = pending.pop()
        if not seen.isdisjoint(family := images(state)):
            continue
        seen.update(family)
        results = {}
        for move in state.legal_moves():
            plies = distance_by(state, after := state.play(move), distance)
            results[move] = (plies > 0) - (plies < 0)
            if not after.outcome:
                pending.append(after)
        yield Proved(state, abs(distance(state)) or None, results), list(family.values())


def _images(knowledge: Knowledge) -> Callable[[State], dict[Hashable, int]]:
    """Gives a position's distinct images, each with the number of a symmetry that makes it."""
    if not knowledge.is_symmetric:
        return lambda state: {state: 0}
    arrange = tuple if knowledge.marks_vanish else frozenset
    first, second = knowledge.game.sides

    @cache
    def turned(squares: tuple[str, ...]) -> list[Hashable]:
        return [arrange(each[at] for at in squares) for each in knowledge.symmetries]

    def images(state: State) -> dict[Hashable, int]:
        pairs = zip(turned(state.pieces(first)), turned(state.pieces(second)), strict=True)
        return {(pair, state.turn): number for number, pair in enumerate(pairs)}

    return images
