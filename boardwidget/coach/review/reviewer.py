"""The review of one match, a move at a time from the last. A grade, once given, never changes."""

import threading
from functools import cached_property

from ...record import Match
from ...rules import State
from ...solver.knowledge import knowledge_of
from .chances import practical_chance
from .grading import better_line, coach_grade, find_facts, theory_grade
from .lookahead import Forced, Lookahead
from .move import Result, ReviewedMove
from .sentences import criticise, praise
from .summary import Summary
from .theory import Comparison, Prospect, Theory, points_lost

MAX_PLIES = 2_000


class Reviewer:
    """Any thread may `step` it; it comes out the same every time."""

    def __init__(self, match: Match, nodes: int | None = None, theory: bool = False) -> None:
        if len(match.moves) > MAX_PLIES:
            raise ValueError(
                f"A review takes at most {MAX_PLIES:,} plies, and this has {len(match.moves):,}. "
                "Review a part of it with match.until(ply)."
            )
        self.match, self.by_theory, self.solved = match, theory, knowledge_of(match.game).is_solved
        self._theory, self._look = Theory(match.game, nodes), Lookahead(match.game)
        self._lock = threading.Lock()
        self._backwards: list[ReviewedMove] = []
        self._ahead: Prospect | None = None  # of the position after the next move to judge

    @property
    def judged(self) -> tuple[ReviewedMove, ...]:
        """The last moves of the match, in order: all of them, once it is `done`."""
        return tuple(self._backwards[::-1])

    @property
    def left(self) -> int:
        return len(self.match.moves) - len(self._backwards)

    @property
    def done(self) -> bool:
        return not self.left

    @cached_property
    def report(self) -> Summary:
        """What the grades add up to. Read it once the review is `done`."""
        assert self.done
        return Summary.of(self.match, self.judged, self.solved)

    def move(self, index: int) -> ReviewedMove:
        return self._backwards[len(self.match.moves) - 1 - index]

    def step(self, stop: threading.Event | None = None) -> None:
        """Judge one more move, if any is left. Setting `stop` raises Cancelled."""
        with self._lock:
            if self.done:
                return
            self._look.stop = stop
            state, move = self.match.states[self.left - 1], self.match.moves[self.left - 1]
            ahead = self._ahead or self._theory.prospect(self.match.state, stop)
            verdict = self._theory.compare(state, move, ahead, stop)
            reviewed = self._reviewed(state, move, verdict)
            self._ahead = Prospect(verdict.best.chance, verdict.best.trusted(state))
            self._backwards.append(reviewed)

    def _reviewed(self, state: State, move: str, verdict: Comparison) -> ReviewedMove:
        facts = find_facts(self._look, state, move, verdict)
        if self.by_theory:
            before, after, grade = verdict.best.chance, verdict.played.chance, theory_grade(verdict)
        else:
            before, after = self._chances(state, move)
            grade = coach_grade(facts, points_lost(before, after))
        line = better_line(self._look, facts)
        if line[0] == move:  # no move is known to be better
            grade = "good"
        played = facts.played.line if facts.played.plies else verdict.played.trusted(state)
        refutation = played[1:]
        comment = praise(facts) if grade == "good" else criticise(facts, line[0], refutation)
        proved = self._result(facts.best, verdict.best), self._result(facts.played, verdict.played)
        return ReviewedMove(
            state, move, before, after, line, refutation, grade, facts.tags, *comment, proved
        )

    def _chances(self, state: State, move: str) -> tuple[float, float]:
        child = state.play(move)
        after = practical_chance(self._look, child)
        return practical_chance(self._look, state), after if child.turn == state.turn else 1 - after

    def _result(self, forced: Forced, prospect: Prospect) -> Result | None:
        if forced.plies or prospect.decided:
            return "win" if (forced.plies or prospect.chance) > 0 else "loss"
        return "draw" if forced.is_draw else None
