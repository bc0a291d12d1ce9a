"""What to play when best play loses: the move after which an opponent most likely goes wrong.

Most Oustwit positions are won for one side, and the longest defence is seldom the hardest to
beat. So this grows a tree of our attempts and of the replies that a panel of greedy opponents
would choose, and lets the real search say where those replies throw the win away. It spends
its visits on the attempts that look best, as UCT does.
"""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ....search.budget import OutOfBudget
from .alphabeta import search
from .greedy import greedy, successor
from .workspace import PLY, PROVEN, UNSEARCHED, WIN


class Opponent(NamedTuple):
    after: int  # it is asked once an attempt has had this many visits
    votes: int
    depth: int
    style: tuple[int, int, int, int]  # see workspace.STYLE


# The shallow opponents answer every attempt, and the deep ones only those that look promising.
PANEL = (
    Opponent(0, 1, 5, (3, 6, 2, 4)),
    Opponent(2, 1, 7, (3, 4, 3, 5)),
    Opponent(5, 2, 8, (4, 8, 2, 4)),
    Opponent(10, 2, 7, (6, 6, 1, 6)),
    Opponent(20, 2, 9, (4, 6, 3, 4)),
    Opponent(40, 2, 8, (6, 5, 2, 5)),
    Opponent(80, 2, 7, (10, 7, 3, 5)),
)
BEST_MOVE_VOTES = 2  # votes for "the opponent finds the best move, whatever the panel says"
OVERLOOKED = {9: 0.05, 11: 0.2, 13: 0.5, 15: 0.8}  # how often a win of this length is missed
DISCOUNT = 0.8  # the share of our chance that survives a good reply
QUICK_LOSS = -WIN + 8  # any shorter win is always seen
CLOSE = -600  # a score above this deserves a second look
FIRST_ATTEMPTS, EXPLORATION = 4, 0.08
MAX_IDLE_VISITS = 300  # visits in a row that search nothing new, before the tree counts as finished


def estimate(score: int) -> float:
    """A first guess at our chances against a fallible opponent, from the true score."""
    if score < -PROVEN:
        return 0.004 * max(score - QUICK_LOSS, 0)
    return 0.5 + 0.3 * math.tanh((score + 250) / 300) + 0.2 * math.tanh((score + 900) / 1000)


@dataclass(slots=True)
class Turn:
    """A position in which we are to move."""

    position: tuple[int, int]
    score: int
    chance: float
    votes: int = 0  # for the reply that leads here
    visits: int = 0
    untried: list[int] = field(default_factory=list)  # the most promising last
    attempts: list[Attempt] = field(default_factory=list)


@dataclass(slots=True)
class Attempt:
    """One of our moves, and the replies to it."""

    move: int
    position: tuple[int, int]
    floor: float  # our chance after the best reply
    chance: float = 0
    overlooked: float = 1
    visits: int = 0
    asked: int = 0
    replies: dict[int, Turn] = field(default_factory=dict)


class TrapSearch:
    def __init__(self, work: Any, table: Any) -> None:
        self.work, self.table = work, table

    def best_trap(self, own: int, other: int, score: int) -> int | None:
        """The move of the best attempt that the budget finds, or None if none gives any chance."""
        self.work["selective"], self.work["excluded"] = True, 0
        root, idle = Turn((own, other), score, estimate(score)), 0
        with suppress(OutOfBudget):
            while idle < MAX_IDLE_VISITS:
                before = self.work["nodes"]
                self._visit_turn(root)
                idle = idle + 1 if self.work["nodes"] == before else 0
        best = max(root.attempts, key=lambda attempt: attempt.chance, default=None)
        return best.move if best and best.chance else None

    def _visit_turn(self, turn: Turn) -> None:
        if not turn.visits:
            self._list_moves(turn)
        turn.visits += 1
        attempts, reach = turn.attempts, math.sqrt(turn.visits)
        alive = [attempt for attempt in attempts if attempt.chance]
        if turn.untried and (not alive or len(attempts) < FIRST_ATTEMPTS + reach):
            move = turn.untried.pop()
            if position := successor(*turn.position, move):
                attempts.append(Attempt(move, position, DISCOUNT * estimate(turn.score)))
                self._visit_attempt(attempts[-1])
        elif alive:
            bonus = EXPLORATION * reach
            self._visit_attempt(
                max(alive, key=lambda each: each.chance + bonus / (1 + each.visits))
            )
        unexplored = estimate(turn.score) if turn.untried and len(attempts) < FIRST_ATTEMPTS else 0
        turn.chance = max([unexplored, *(attempt.chance for attempt in attempts)])

    def _visit_attempt(self, attempt: Attempt) -> None:
        attempt.visits += 1
        still_lost = [turn for turn in attempt.replies.values() if turn.score < 0 < turn.chance]
        if attempt.asked < len(PANEL) and (
            attempt.visits > PANEL[attempt.asked].after or not still_lost
        ):
            if attempt.asked in (1, 4):  # a shallow search early on, and a deeper one later
                self._look_for_a_win(attempt)
            if attempt.overlooked:
                self._ask(PANEL[attempt.asked], attempt)
        elif still_lost:
            self._visit_turn(max(still_lost, key=lambda turn: turn.votes / (1 + turn.visits)))
        turns = attempt.replies.values()
        expected = BEST_MOVE_VOTES * attempt.floor + sum(turn.votes * turn.chance for turn in turns)
        attempt.chance = (
            attempt.overlooked * expected / (BEST_MOVE_VOTES + sum(turn.votes for turn in turns))
        )

    def _look_for_a_win(self, attempt: Attempt) -> None:
        score = -self._search(attempt.position, 5 + attempt.asked)
        attempt.overlooked = OVERLOOKED.get(WIN + score, 1) if score > QUICK_LOSS else 0
        attempt.floor = min(DISCOUNT * estimate(score), 2 * attempt.floor)

    def _ask(self, opponent: Opponent, attempt: Attempt) -> None:
        attempt.asked += 1
        self.work["style"] = opponent.style
        seen = self._checked(greedy(self.work, *attempt.position, opponent.depth, -WIN, WIN, 0))
        reply = int(self.work["lines"]["moves"][0, 0])
        if seen > PROVEN or not (position := successor(*attempt.position, reply)):
            attempt.overlooked = 0
            return
        if reply not in attempt.replies:
            score = self._search(position, 2)
            attempt.replies[reply] = Turn(position, score, estimate(score))
        turn = attempt.replies[reply]
        turn.votes += opponent.votes
        if turn.score > CLOSE:  # the reply looks like a mistake, so a deeper search checks it
            turn.score = self._search(position, 4 + attempt.asked)
            turn.chance = turn.chance if turn.visits and turn.score < 0 else estimate(turn.score)
        attempt.floor = min(attempt.floor, DISCOUNT * estimate(turn.score))

    def _list_moves(self, turn: Turn) -> None:
        """The moves that do not lose quickly."""
        root = self.work["root"]
        root["bound"] = UNSEARCHED
        score = self._search(turn.position, 3)
        turn.score = score if turn.score <= CLOSE else turn.score
        playable = (root["bound"] != UNSEARCHED) & (root["score"] > QUICK_LOSS)
        turn.untried = [
            move for move in root["score"].argsort(kind="stable").tolist() if playable[move]
        ]

    def _search(self, position: tuple[int, int], depth: int) -> int:
        return self._checked(search(self.work, self.table, *position, depth * PLY, -WIN, WIN, 0))

    def _checked(self, score: int) -> int:
        if self.work["nodes"] > self.work["node_limit"]:
            raise OutOfBudget
        return score
