"""The review of one match, a move at a time from the last. A grade, once given, never changes."""

import threading
from collections.abc import Sequence
from functools import cached_property

from ...record import Match
from ...rules import State
from ...search.anytime.deepening import MAX_DEPTH
from ...solver.knowledge import knowledge_of
from .chances import practical_chance
from .grading import COACH, THEORY, agreed_chance, best_line, grade_of, tags_of
from .lookahead import IN_SIGHT, Forced, Lookahead
from .move import Result, ReviewedMove
from .puzzles import has_puzzle
from .sentences import criticise, describe
from .summary import Summary
from .theory import Comparison, Prospect, Theory, points_lost

MAX_PLIES = 2_000


class Reviewer:
    """Any thread may `step` it; it comes out the same every time."""

    def __init__(
        self,
        match: Match,
        nodes: int | None = None,
        theory: bool = False,
        judged: Sequence[ReviewedMove] = (),
    ) -> None:
        """`judged` is every move, from a review that was finished elsewhere."""
        if len(match.moves) > MAX_PLIES:
            raise ValueError(
                f"A review takes at most {MAX_PLIES:,} plies, and this has {len(match.moves):,}. "
                "Review a part of it with match.until(ply)."
            )
        self.match, self.by_theory, self.solved = match, theory, knowledge_of(match.game).is_solved
        self._judge, self._look = Theory(match.game, nodes), Lookahead(match.game)
        self._lock = threading.RLock()  # on a page, jobs take turns in one thread
        self._backwards: list[ReviewedMove] = list(reversed(judged))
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
        return Summary(self.match, self.judged)

    def step(self, stop: threading.Event | None = None) -> None:
        """Judge one more move, if any is left. Setting `stop` raises Cancelled."""
        with self._lock:
            if self.done:
                return
            self._look.stop = stop
            states, moves, index = self.match.states, self.match.moves, self.left - 1
            state, move = states[index], moves[index]
            if index:  # judging the move before may prove more of `state`, so do that first
                self._look.tactics(states[index - 1], moves[index - 1])
            ahead = self._ahead or self._judge.prospect(self.match.state, stop)
            theory = self._judge.compare(state, move, ahead, stop)
            reviewed = self._reviewed(state, move, theory)
            if index == self.left - 1:  # or else it was judged in another's turn
                self._ahead = theory.best._replace(line=theory.best.trusted(state))
                self._backwards.append(reviewed)

    def _reviewed(self, state: State, move: str, theory: Comparison) -> ReviewedMove:
        look = self._look
        tactics = look.tactics(state, move, MAX_DEPTH if self.by_theory else IN_SIGHT)
        line = best_line(look, tactics, theory)
        if line[0] == move and theory.drop:  # the solver's proof outranks theory's estimate
            theory = Comparison(theory.played, theory.played)
        if self.by_theory:
            before, after = theory.best.chance, theory.played.chance
        else:
            after = self._chance_after(state, move)
            before = agreed_chance(look, tactics, theory, practical_chance(look, state), after)
        grade = grade_of(tactics, points_lost(before, after), THEORY if self.by_theory else COACH)
        tags = tags_of(look, tactics, theory, grade)
        played = tactics.played.line if tactics.played.plies else theory.played.trusted(state)
        if grade == "good":
            comment = describe(tactics, tags, line[0])
        else:
            comment = criticise(tactics, tags, theory, line[0], played[1:])
        proved = _result(tactics.best, theory.best), _result(tactics.played, theory.played)
        puzzle = has_puzzle(look, look.tactics(state, move))
        return ReviewedMove(
            state, move, before, after, line, played[1:], grade, tags, *comment, proved, puzzle
        )

    def _chance_after(self, state: State, move: str) -> float:
        """The mover's. The next move's review has already settled that position's chance."""
        child = state.play(move)
        later = self._backwards[-1].before if self._backwards else None
        chance = practical_chance(self._look, child) if later is None else later
        return chance if child.turn == state.turn else 1 - chance


def _result(forced: Forced, prospect: Prospect) -> Result | None:
    if forced.plies or prospect.decided:
        return "win" if (forced.plies or prospect.chance) > 0 else "loss"
    return "draw" if forced.is_draw or prospect.drawn else None
