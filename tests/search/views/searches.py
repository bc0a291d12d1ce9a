"""Random searches of every game, students' own searches, and a minimax to judge them by."""

import math
from dataclasses import dataclass
from functools import cache
from random import Random

import boardwidget as bw
from boardwidget.examples import Breakthrough, ConnectFour, Othello
from tests.search.positions import wander

WIN = 10**15


class Encore(bw.Game):
    """Fill the board. A corner gives another move, and more pieces on rank 1 win."""

    name, size, sides = "encore", (3, 2), ("gold", "green")

    def start(self):
        return EncoreState(self, (), "gold")

    def evaluate(self, state, side):
        return sum((1 if own == side else -1) * ord(at[0]) % 5 for at, own in state.held)


@dataclass(frozen=True, repr=False)
class EncoreState(bw.State):
    game: Encore
    held: tuple
    turn: str

    @property
    def outcome(self):
        if len(self.held) < 6:
            return None
        owners = [own for at, own in self.held if at[1] == "1"]
        return bw.Outcome(max(owners, key=owners.count), "rank 1")

    def at(self, square):
        return dict(self.held).get(square)

    def legal_moves(self):
        return tuple(at for at in self.game.squares if not self.at(at))

    def play(self, move):
        move = self.parse_move(move)
        turn = self.game.opponent(self.turn) if move[0] == "b" else self.turn
        return EncoreState(self.game, tuple(sorted([*self.held, (move, self.turn)])), turn)


# Each with the depth at which a full minimax is cheap.
GAMES = {
    bw.TicTacToe(): 4,
    bw.Oustwit(4, 4): 3,
    ConnectFour(): 3,
    Othello(): 2,
    Breakthrough(): 2,
    Encore(): 4,
}


def positions(game, count, seed=0):
    return Random(seed).sample(wander(game, 200, seed), count)


def must_pass():
    """A position of Othello whose only move is a pass."""
    return next(each for each in wander(Othello(), 3000, 1) if each.legal_moves() == ("pass",))


@cache
def minimax(state, side, ply, depth, evaluate):
    if state.outcome:
        winner = state.outcome.winner
        return 0 if winner is None else (WIN - ply) * (1 if winner == side else -1)
    if ply >= depth:
        return evaluate(state, side) if evaluate else 0
    below = [minimax(state.play(m), side, ply + 1, depth, evaluate) for m in state.legal_moves()]
    return max(below) if state.turn == side else min(below)


def students_alphabeta(state, depth, alpha=-math.inf, beta=math.inf, side=None):
    """It notes what it returns, bounds too, and has an evaluation of its own."""
    side = side or state.turn
    if state.outcome or not depth:
        return bw.note(state, sum(ord(at[0]) % 3 for at in state.pieces(side)))
    for move in state.legal_moves():
        value = students_alphabeta(state.play(move), depth - 1, alpha, beta, side)
        alpha, beta = (max(alpha, value), beta) if state.turn == side else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return bw.note(state, alpha if state.turn == side else beta)


def students_mcts(root, rounds, counts, replays=False):
    """UCT as students write it. `counts` gets the rounds through each path.

    It keeps a state in each node, or else `replays` the path from the root in every round.
    """
    chance, states, visits = Random(1), {(): root}, {}
    for _ in range(rounds):
        path, state = (), root
        while not state.outcome and (not path or path in visits):
            moves = list(state.legal_moves())
            path += (
                min(moves, key=lambda m: visits.get((*path, m), 0) * (1 + len(m) + ord(m[0]) % 3)),
            )
            if replays or path not in states:
                states[path] = state.play(path[-1])
            state = states[path]
        for _ in range(40):
            if not state.outcome:
                state = state.play(chance.choice(state.legal_moves()))
        for length in range(len(path) + 1):
            visits[path[:length]] = visits.get(path[:length], 0) + 1
            counts[path[:length]] = counts.get(path[:length], 0) + 1
    return max(root.legal_moves(), key=lambda move: visits.get((move,), 0))
