"""A move's grade and tags, from what a person could have seen."""

from dataclasses import dataclass

from ...rules import State
from ...solver.knowledge import knowledge_of
from ...solver.retrograde import preference
from .lookahead import DEEPEST, LONG_DEFENCE, SHORT_LOSS, Forced, Lookahead
from .move import Grade, Tag
from .theory import Comparison

Drops = dict[Grade, float]  # the least points of chance lost, for each grade from the worst

_THEORY: Drops = {"blunder": 15, "mistake": 10, "inaccuracy": 5}
_SHORT_TACTIC: Drops = {"blunder": 20, "mistake": 0}
_LONG_TACTIC: Drops = {"blunder": 35, "mistake": 25, "inaccuracy": 10}
_POSITIONAL: Drops = {"mistake": 20, "inaccuracy": 10}
_TOO_DEEP: Drops = {"inaccuracy": 10}


@dataclass(frozen=True)
class Facts:
    """What the solver proved of a move, beside what theory makes of it."""

    state: State
    move: str
    best: Forced
    played: Forced
    verdict: Comparison
    tags: tuple[Tag, ...]

    @property
    def gave_up_win(self) -> bool:
        return "missed-win" in self.tags or self.best.plies > 0 >= self.played.plies

    @property
    def hastened_loss(self) -> bool:
        return self.best.outlasts(self.played)


def find_facts(look: Lookahead, state: State, move: str, verdict: Comparison) -> Facts:
    missed, allowed = look.misses_win(state, move), look.allows_loss(state, move)
    best, played = look.at(state), look.after(state, move)
    if played.depth > best.depth and played.plies:  # the move was looked at a ply further
        best = look.at(state, abs(played.plies))
    facts = Facts(state, move, best, played, verdict, ())
    deep = False
    if theory_grade(verdict) != "good" and look.is_compiled and not _is_tactical(facts):
        # To rule out an end this far off is slow, so it is sought only where theory has found one.
        best = look.at(state, DEEPEST) if verdict.best.chance == 1 else best
        if verdict.played.chance == 0 and (lost := look.after(state, move, DEEPEST)).plies:
            best, played = look.at(state, abs(lost.plies)), lost
        facts = Facts(state, move, best, played, verdict, ())
        deep = not (missed or played.plies > 0 or _is_tactical(facts))
    tags: dict[Tag, bool] = {
        "missed-win": missed,
        "allowed-loss": allowed,
        "only-move": not missed and _is_only_move(look, facts),
        "found-win": 1 < played.plies == best.plies and best.wins_within(LONG_DEFENCE),
        "theory": deep,
    }
    return Facts(state, move, best, played, verdict, tuple(tag for tag in tags if tags[tag]))


def theory_grade(verdict: Comparison) -> Grade:
    return _by_drop(verdict.drop, _THEORY)


def coach_grade(facts: Facts, drop: float) -> Grade:
    """`drop` is in points of practical chance."""
    game, short = facts.state.game, {"missed-win", "allowed-loss"}.intersection(facts.tags)
    if knowledge_of(game).is_solved:
        return "blunder" if facts.verdict.drop else "mistake" if short else "good"
    if short:
        return _by_drop(drop, _SHORT_TACTIC)
    if _is_tactical(facts):
        return _by_drop(drop, _LONG_TACTIC)
    if facts.played.plies or theory_grade(facts.verdict) == "good" or "only-move" in facts.tags:
        return "good"
    # One quick search can be wrong about a quiet move, so the deeper one must agree.
    agreed = min(drop, facts.verdict.drop)
    return _by_drop(
        agreed, _POSITIONAL if knowledge_of(game).coaching.trusts_evaluation else _TOO_DEEP
    )


def better_line(look: Lookahead, facts: Facts) -> tuple[str, ...]:
    """The best play: the solver's where it has a proof, and theory's unless that is refuted."""
    state, best = facts.state, facts.best
    if best.plies:
        return facts.played.line if facts.played.plies == best.plies else best.line
    line = facts.verdict.best.trusted(state) or facts.verdict.best.line[:1]
    if not facts.hastened_loss or look.after(state, line[0], best.depth).plies >= 0:
        return line
    options = (look.after(state, move, best.depth) for move in state.legal_moves())
    return max(options, key=lambda each: preference(each.plies)).line


def _is_tactical(facts: Facts) -> bool:
    return facts.gave_up_win or facts.hastened_loss


def _is_only_move(look: Lookahead, facts: Facts) -> bool:
    """It holds, and every other move loses soon; or in a solved game, worsens the result."""
    state, played = facts.state, facts.played
    others = [move for move in state.legal_moves() if move != facts.move]
    if not others or played.plies < 0 or played.plies == 1:
        return False
    if look.knowledge.is_solved:
        return all(look.after(state, move).plies < min(played.plies, 1) for move in others)
    return all(look.after(state, move, SHORT_LOSS).loses_within(SHORT_LOSS) for move in others)


def _by_drop(drop: float, drops: Drops) -> Grade:
    return next((grade for grade, least in drops.items() if drop >= least), "good")
