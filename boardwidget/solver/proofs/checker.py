"""Checks a proof by playing it out against every defence.

To trust a proof you need trust only this file and the rules. It shares nothing with the search
that found the proof. It does not even assume that the board is symmetrical: a position and its
mirror image are played out separately.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ...rules import State

# What a proof says in a position: the winner's move and the plies left, or None for nothing.
Answer = Callable[[State], tuple[str, int] | None]


@dataclass(frozen=True, repr=False)
class ProofReport:
    """What the checker found. If the proof fails, it does so after the moves in `line`."""

    passed: bool
    reason: str
    positions: int  # played out in full, leaving aside wins in one
    line: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if self.passed:
            return f"Passed: {self.reason}"
        return f"Failed {'after ' + ' '.join(self.line) if self.line else 'at once'}: {self.reason}"


class Flaw(Exception):
    """A reason why the proof proves nothing."""


def check(start: State, winner: str, plies: int, answer: Answer) -> ProofReport:
    """Whether `winner`, playing as `answer` says, always wins, and at worst in `plies`."""
    line: list[str] = []  # the moves that led to the current position
    passed_through: set[State] = set()  # the positions on the way
    checked: dict[State, int] = {}  # each position that has passed, with its longest game
    recent_wins: deque[str] = deque(maxlen=3)

    def longest_game(state: State) -> int:
        """The most plies that the winner can need from here."""
        if state.outcome:
            if state.outcome.winner != winner:
                raise Flaw(f"{winner.title()} has not won. {state.game.verdict(state.outcome)}")
            return 0
        if state in checked:
            return checked[state]
        if state in passed_through:
            raise Flaw("play has gone round in a circle, so it need never end.")
        if len(line) >= plies:
            raise Flaw(f"the game should be over by now, after {plies} plies.")
        if state.turn == winner and wins_at_once(state):
            return 1

        passed_through.add(state)
        checked[state] = follow_proof(state) if state.turn == winner else try_every_move(state)
        passed_through.remove(state)
        return checked[state]

    def wins_at_once(state: State) -> bool:
        """A proof leaves out these last moves. One that won just now will often win again."""
        moves = state.legal_moves()
        for move in (*(each for each in recent_wins if each in moves), *moves):
            outcome = state.play(move).outcome
            if outcome and outcome.winner == winner:
                if move not in recent_wins:
                    recent_wins.appendleft(move)
                return True
        return False

    def follow_proof(state: State) -> int:
        said = answer(state)
        if said is None:
            raise Flaw(f"the proof has no move for {winner.title()}.")
        move, claimed = said
        if move not in state.legal_moves():
            raise Flaw(f"the proof plays {move!r}, which is not legal.")
        return confirm(claimed, play(state, move))

    def try_every_move(state: State) -> int:
        if not state.legal_moves():
            raise Flaw("the game is not over, yet there is no legal move.")
        return max([play(state, move) for move in state.legal_moves()])

    def play(state: State, move: str) -> int:
        line.append(move)
        length = 1 + longest_game(state.play(move))
        line.pop()
        return length

    def confirm(claimed: int, length: int) -> int:
        if claimed != length:
            raise Flaw(f"the proof says that the longest game is {claimed} plies, not {length}.")
        return length

    try:
        confirm(plies, longest_game(start))
    except Flaw as flaw:
        return ProofReport(False, str(flaw), len(checked), tuple(line))
    within = f"within {plies} {'ply' if plies == 1 else 'plies'}"
    return ProofReport(
        True, f"{winner.title()} wins {within}, against every defence.", len(checked)
    )
