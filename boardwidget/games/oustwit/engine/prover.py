"""Runs the proof-number search within a budget, on one core or several."""

import math
from concurrent.futures import FIRST_COMPLETED, wait
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from ....search.budget import Budget
from ....search.evaluate import winning_moves
from ....solver.compiled.threads import INLINE_NODES, POLL, in_background
from ..rules import OustwitState
from . import network
from .bitboard import DOUBLE_WINS, SQUARES, bitboards
from .proofnumbers import NEVER, WORKSPACE, search
from .prooftable import MAX_PLIES, PLACE_VALUES, SLOT
from .strategy import ENTRY, FORGOTTEN, FULL, gather
from .workspace import aligned_zeros, allocate

NODES_A_SECOND, NODES_A_SLOT = 4_000_000, 6  # roughly; they only size the table
MAX_SLOTS = 1 << 24  # 512 MB
SLACK = 2.5  # see `slack` in proofnumbers.WORKSPACE
SHORT = 7  # wins of up to this many plies are looked for first, so that none is dragged out
LIMITS = (40, MAX_PLIES - 1)  # the lower is tried first: most wins fit, and come out shorter
ENDLESS = 1 << 62


class Prover:
    """Proof searches of positions in one game, which share a table and a budget.

    A distance is a number of plies within which the game ends: the side to move wins if it is
    odd, and loses if it is even.
    """

    def __init__(
        self,
        state: OustwitState,
        budget: Budget,
        cores: int = 1,
        max_slots: int = MAX_SLOTS,
    ) -> None:
        self.game, self.budget = state.game, budget
        slots = min(budget.nodes, cores * budget.seconds * NODES_A_SECOND) / NODES_A_SLOT
        self.table = aligned_zeros(_power_of_two(min(slots, max_slots)), SLOT)
        self.works = [allocate(network.shipped(), WORKSPACE) for _ in range(cores)]
        for work in self.works:
            work["double_win"] = DOUBLE_WINS.index(self.game.double_win)

    @property
    def nodes(self) -> int:
        return sum(int(work["nodes"]) for work in self.works)

    def ends_within(self, state: OustwitState, plies: int) -> bool | None:
        """Whether `plies` is a distance of the position; None if the budget ran out.

        This searches depth first, which is the quicker way to show that there is no such win.
        """
        distance = self._search(bitboards(state), plies, math.inf, self.budget)
        return None if distance is None else _fits(distance, plies)

    def distance(self, state: OustwitState, limit: int | None = None) -> int | None:
        """Some distance of the position, up to `limit` and for the same winner; or else None."""
        position = bitboards(state)
        if limit:
            distance = self._search(position, limit, SLACK, self.budget)
            return distance if distance and _fits(distance, limit) else None
        proof, disproof, _ = search(self.works[0], self.table, *position, MAX_PLIES, 0, 0)
        guess = (1, 0) if proof < disproof else (0, 1)  # try the likelier winner first
        for plies in (*range(1, SHORT + 1), *(each + odd for each in LIMITS for odd in guess)):
            distance = self._search(position, plies, SLACK, self.budget)
            if distance != 0:
                return distance
        return None

    def win(self, state: OustwitState) -> int | None:
        """Some distance in which the side to move wins; None if it loses, or none was found."""
        for plies in (*range(1, SHORT + 1, 2), LIMITS[0] + 1):
            distance = self._search(bitboards(state), plies, SLACK, self.budget)
            if distance != 0:
                return distance if distance and distance % 2 else None
        return None

    def shorten(self, state: OustwitState, distance: int) -> tuple[int, bool]:
        """The least distance that the budget finds, given one; and whether it is exact."""
        while distance > 2:
            shorter = self._search(bitboards(state), distance - 2, math.inf, self.budget)
            if shorter is None or not _fits(shorter, distance - 2):
                return distance, shorter is not None
            distance = shorter
        return distance, True

    def best_line(self, state: OustwitState, plies: int) -> tuple[str, ...]:
        """The quickest win against the longest resistance, given the exact distance."""
        line = []
        for left in range(plies, 0, -1):
            line.append(self.best_move(state, left))
            state = state.play(line[-1])
        return tuple(line)

    def best_move(self, state: OustwitState, plies: int) -> str:
        """A move that keeps to the exact distance, which must be `plies`."""
        options = {move: state.play(move) for move in state.legal_moves()}
        if plies == 1:
            return winning_moves(state)[0]
        # A loser's best move is one that is not lost any sooner. The table nearly always knows
        # of a best move, so each gets a short search before any gets a long one.
        asked, wanted = (plies - 1, True) if plies % 2 else (plies - 3, False)
        for nodes in (10**power for power in count()):
            for move, after in options.items():
                if after.outcome:
                    continue
                brief = Budget(nodes=self.nodes + nodes, stop=self.budget.stop)
                distance = (
                    self._search(bitboards(after), asked, math.inf, brief) if asked > 0 else 0
                )
                if distance is not None and _fits(distance, asked) == wanted:
                    return move
        raise AssertionError

    def entries(self, state: OustwitState, distance: int) -> dict[str, tuple[str, int]]:
        """The winner's move and the plies left, in each position that a proved win can reach.

        The keys are those of `solver.keys`, and wins in one are left out.
        """
        starts = [state] if distance % 2 else map(state.play, state.legal_moves())
        positions = [bitboards(each) for each in starts if not each.outcome]
        plies = distance if distance % 2 else distance - 1
        # The draft may hold lengths that a later, shorter win outdated. Its copy holds none.
        draft = self._gather(positions, plies, np.zeros(2, ENTRY))
        entries = self._gather(positions, plies, draft)
        entries = entries[entries["plies"] > 0]
        letters = np.frombuffer(b".ox", np.uint8)[entries["code"][:, None] // PLACE_VALUES % 3]
        keys = letters.view(f"S{SQUARES}").ravel().astype(str).tolist()
        moves = np.array(self.game.squares)[entries["move"]].tolist()
        return dict(zip(keys, zip(moves, entries["plies"].tolist(), strict=True), strict=True))

    def _gather(self, positions: list[tuple[int, int]], plies: int, draft: Any) -> Any:
        entries = np.zeros(max(len(draft), _power_of_two(self.nodes / 50)), ENTRY)
        work, pending = self.works[0], list(positions)
        while pending:
            found = gather(work, self.table, draft, entries, *pending[-1], plies)
            if found == FULL:
                entries, pending = np.zeros(2 * len(entries), ENTRY), list(positions)
            elif found == FORGOTTEN:
                own, other, left = work["forgotten"].tolist()
                again = self._search((own, other), left, SLACK, Budget(stop=self.budget.stop))
                assert again and _fits(again, left), "a proved win was not found again"
            else:
                pending.pop()
        return entries

    def _search(
        self, position: tuple[int, int], plies: int, slack: float, budget: Budget
    ) -> int | None:
        """A distance, 0 if `plies` is not one and no other was found, or None if out of budget."""

        def run(work: Any) -> int | None:
            proof, disproof, distance = search(work, self.table, *position, plies, NEVER, NEVER)
            return None if proof and disproof else distance

        share = min(budget.nodes - self.nodes, ENDLESS) // len(self.works)
        for work in self.works:
            work["slack"], work["node_limit"] = slack, work["nodes"] + min(share, INLINE_NODES)
        if (distance := run(self.works[0])) is not None or share <= INLINE_NODES:
            return distance
        for work in self.works:
            work["node_limit"] += share - INLINE_NODES
        running = [in_background("prover", partial(run, work)) for work in self.works]
        try:
            while (left := budget.time_left()) and not wait(
                running, min(left, POLL), FIRST_COMPLETED
            ).done:
                self.budget.progress(self.nodes)
        finally:
            for work in self.works:
                work["node_limit"] = 0
        return next((found for each in running if (found := each.result()) is not None), None)


def _fits(distance: int, plies: int) -> bool:
    return 0 < distance <= plies and distance % 2 == plies % 2


def _power_of_two(least: float) -> int:
    return 1 << int(max(least, 1024) - 1).bit_length()
