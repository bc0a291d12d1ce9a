"""Games of the engine against itself, as examples to learn from."""

import math

import numpy as np
from numba import njit

from boardwidget.games.oustwit.engine import bitboard
from boardwidget.games.oustwit.engine.alphabeta import search
from boardwidget.games.oustwit.engine.bitboard import BITS, SQUARES
from boardwidget.games.oustwit.engine.network import UNIT
from boardwidget.games.oustwit.engine.workspace import PLY, PROVEN, WIN, allocate, empty_table

EXAMPLE = np.dtype([("planes", np.int64, 3), ("value", np.float32), ("move", np.int8)])
EXPLORATION = 0.06  # the share of random moves, which show it positions that it would avoid
HINDSIGHT = 0.6  # how much of a position's target comes from what followed it
MAX_PLIES = 120


@njit
def advance(own, other, move):
    """The next position, its threats, and whether the move or its reply ends the game."""
    other, own = bitboard.play(own, other, BITS[move])
    wins, threats = bitboard.winning_squares(own, other)
    return own, other, threats, wins != 0 or bitboard.has_line(own) or bitboard.has_won(other)


def think(work, table, own, other, nodes):
    """The best move and its score, from the first iteration to end past `nodes`."""
    work["nodes"], work["node_limit"] = 0, 1 << 60
    for depth in range(1, 30):
        score = search(work, table, own, other, depth * PLY, -WIN, WIN, 0)
        if work["nodes"] >= nodes or abs(score) > PROVEN:
            break
    return int(work["lines"][0]["moves"][0]), score


def play_game(work, table, nodes, rng):
    own = other = threats = 0
    opening, turns = rng.integers(2, 9), []
    for ply in range(MAX_PLIES):
        best, score = think(work, table, own, other, nodes if ply >= 2 else 0)
        move = best
        if ply < opening or rng.random() < EXPLORATION:
            choice = int(rng.integers(SQUARES))
            if not (own | other) & BITS[choice] and not advance(own, other, choice)[3]:
                move = choice
        turns.append(((own, other, threats), score, best, move))
        own, other, threats, over = advance(own, other, move)
        if over:
            break

    examples, later = [], None
    for planes, score, best, move in reversed(turns):
        value = 0.5 + 0.5 * math.tanh(score / UNIT / 2)
        if later is not None and move == best and abs(score) < PROVEN:
            value += HINDSIGHT * (1 - later - value)
        later = value
        examples.append((planes, value, -1 if score < -WIN + 3 else best))
    return examples[:-2]  # the first two positions recur in every game


def generate(network, count, nodes, rng):
    """At least `count` examples."""
    work, table, examples = allocate(network), empty_table(16 * nodes), []
    work["selective"] = True
    while len(examples) < count:
        work["salt"] = rng.integers(1 << 62)
        table.view(np.uint8).fill(0)
        examples += play_game(work, table, nodes, rng)
    return np.array(examples, EXAMPLE)
