"""Positions and games that the tests of the levels, the solvers and the engine share."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

import boardwidget as bw

RULINGS = ("mover", "opponent", "draw")
TACTICS = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "cases/oustwit-tactics.jsonl").read_text().splitlines()
]


def after(state, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        state = state.play(move)
    return state


def wander(game, count, seed=0):
    """Unfinished positions from random games that put off their end, so the board gets crowded."""
    chance, state, found = Random(seed), game.start(), []
    while len(found) < count:
        onward = [each for each in map(state.play, state.legal_moves()) if not each.outcome]
        state = chance.choice(onward) if onward and chance.random() < 0.97 else game.start()
        found.append(state)
    return found


def assert_is_a_true_tree(search):
    """Each child is its parent's move, and the scores back up to the root."""
    for _, node in search.root.walk():
        for child in node.children:
            assert child.state == node.state.play(child.move)
        if node.children:
            choose = max if node.state.turn == search.state.turn else min
            assert node.score == choose(each.score for each in node.children)
            assert node.score == node.best.score or "traps" in search.coverage
        if node.children and not node.cut:
            moves = [child.move for child in node.children] + list(node.pruned)
            assert sorted(moves) == sorted(node.state.legal_moves())
    assert search.line[0] == search.move
    assert search.root.nodes == 1 + sum(child.nodes for child in search.root.children)
    assert search.root.nodes <= search.nodes


class Rook(bw.Game):
    """A user's own game: move the rook left or down, and win by reaching a1."""

    name, size, sides = "rook", 5, ("white", "black")

    def start(self):
        return RookState(self, "e3", "white")


@dataclass(frozen=True)
class RookState(bw.State):
    game: Rook
    rook: str
    turn: str

    @property
    def outcome(self):
        return bw.Outcome(self.game.opponent(self.turn)) if self.rook == "a1" else None

    def at(self, square):
        return self.turn if square == self.rook else None

    def legal_moves(self):
        file, rank = self.rook
        return tuple(s for s in self.game.squares if s < self.rook and (file in s or rank in s))

    def play(self, move):
        return RookState(self.game, self.parse_move(move), self.game.opponent(self.turn))
