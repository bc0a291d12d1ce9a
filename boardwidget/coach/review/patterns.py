"""The ways in which games are won, by name. Each is read off the rules, at a line's last move."""

from collections.abc import Sequence
from typing import NamedTuple

from ...games.oustwit.rules import Oustwit
from ...games.tictactoe.rules import TicTacToe
from ...lessons.explain import listed
from ...record import Match
from ...rules import State, grid

OPEN_PAIR, PUSH, GAP = "the open pair", "the push into line", "the filled gap"
EIGHTH_PIECE, LAST_PIECE = "the eighth piece", "the last piece"
VANISHING_BLOCK, VANISHING_LINE = "the block that vanishes", "the line that vanishes"

TIPS = {
    OPEN_PAIR: "Two pieces in a line, with its third square free, win on the next move.",
    PUSH: "A piece that lands pushes its neighbours, and a push can finish a line for either side.",
    GAP: "A piece with another behind it can't be pushed, so the gap beside it can be filled.",
    EIGHTH_PIECE: "Count the hands: a side with one piece left wins by placing it.",
    LAST_PIECE: "Count the hands: a side with one piece left wins by placing it.",
    VANISHING_BLOCK: "A side's oldest mark goes when that side moves, and then it blocks nothing.",
    VANISHING_LINE: "Your oldest mark goes before lines are judged, so it can't be part of one.",
}


class Pattern(NamedTuple):
    name: str  # "" in a game whose patterns have no names
    deed: str  # what the last move does, to follow "would": "complete the open pair a1 and a2"


def final_pattern(state: State, line: Sequence[str]) -> Pattern:
    """How the last move of `line`, which ends the game, decides it."""
    states = Match.from_moves(state, line).states
    game, move, before, outcome = state.game, line[-1], states[-2], states[-1].outcome
    if not (outcome and outcome.winner and type(game) in (Oustwit, TicTacToe)):
        return Pattern("", "win")
    rows = [row for row in grid.lines(game.size) if set(row) <= set(outcome.squares)]
    if not rows:
        eight = len(outcome.squares) == 8
        name = EIGHTH_PIECE if eight else LAST_PIECE
        return Pattern(name, f"place {name}")
    pushes = {each.to: each.square for each in before.events(move) if each.kind == "pushed"}
    row = min(rows, key=lambda row: sum(square in pushes for square in row))
    if pushed := [f"{pushes[square]} to {square}" for square in row if square in pushes]:
        return Pattern(PUSH, f"move {listed(pushed)}, {PUSH}")
    pair = listed(sorted(square for square in row if square != move))
    if len(line) > 1 and states[-3].blinking == move:
        return Pattern(VANISHING_BLOCK, f"join {pair}, through {VANISHING_BLOCK}")
    if type(game) is Oustwit and move == row[1]:
        return Pattern(GAP, f"join {pair}, {GAP}")
    return Pattern(OPEN_PAIR, f"complete {OPEN_PAIR} {pair}")
