"""A second opinion on a search, which shares no code with the grader."""

import math
import random
import re
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from io import StringIO

import boardwidget as bw
from tests.classroom.corpus.programs import impatient

CLASSIC = bw.TicTacToe(mark_limit=None, on_full="draw")
GAMES = [CLASSIC, bw.TicTacToe(), bw.Oustwit(size=4, pieces=4), bw.Oustwit(size=4, pieces=3)]
GAMES += [bw.Oustwit(size=3, pieces=4), bw.Oustwit(size=4, pieces=5, double_win="draw")]


class TooDeep(BaseException):
    pass


@dataclass
class Walked:
    """A state that knows the moves that led to it."""

    state: bw.State
    line: tuple

    def __post_init__(self):
        self.turn, self.outcome = self.state.turn, self.state.outcome

    def __getattr__(self, name):
        return getattr(object.__getattribute__(self, "state"), name)

    def play(self, move):
        if len(self.line) > 12:
            raise TooDeep
        return Walked(self.state.play(move), (*self.line, move))

    def __eq__(self, other):
        return self.state == other.state

    def __hash__(self):
        return hash(self.state)

    def __repr__(self):
        return repr(self.state)


@cache
def value(state, depth, evaluate, side):
    if state.outcome:
        return {side: 1, None: 0}.get(state.outcome.winner, -1)
    if depth == 0:
        return evaluate(state, side)
    pick = max if state.turn == side else min
    return pick(value(state.play(move), depth - 1, evaluate, side) for move in state.legal_moves())


def fault(function, algorithm, state, depth, evaluate, *, lenient=False):
    """What `function` does wrong in this position, or "".

    A `lenient` look forgives all the extra work that some right search does.
    """
    lines = []

    def watched(state, side):
        if len(getattr(state, "line", ())) > depth:
            raise TooDeep
        if not state.outcome:
            lines.append(getattr(state, "line", None))
        return evaluate(getattr(state, "state", state), side)

    try:
        with redirect_stdout(StringIO()):
            answer = function(Walked(state, ()), depth, watched)
        pair = answer if isinstance(answer, tuple) else [answer]
        move = next(each for each in pair if isinstance(each, str))
        worth = value(state.play(move), depth - 1, evaluate, state.turn)
    except TooDeep:
        return "too deep"
    except Exception as error:
        return f"no move ({type(error).__name__})"
    if worth < value(state, depth, evaluate, state.turn):
        return "a worse move"
    if None in lines:
        return ""
    leaves = [line for line in lines if len(line) == depth]
    if algorithm == "minimax":
        seen = {_after(state, line) for line in leaves}
        unseen = not lenient and _leaves(state, depth) - seen
        return "a line not searched" if unseen else ""
    if lenient and len(set(lines)) < len(lines):  # it sorts, or searches twice
        return ""
    needless = set(leaves) - _laziest_pruning(state, depth, evaluate, leaves, lenient)
    return "a line not pruned" if needless else ""


def _after(state, line):
    return _after(state.play(line[0]), line[1:]) if line else state


def _leaves(state, depth):
    if state.outcome or not depth:
        return set() if state.outcome else {state}
    return set().union(*(_leaves(state.play(move), depth - 1) for move in state.legal_moves()))


def _laziest_pruning(root, depth, evaluate, leaves, hard):
    """The leaves of an alpha-beta that goes in the order of `leaves`, and prunes no ties.

    Each move at the root has a fresh window.
    """
    order, reached = {}, set()
    for line in leaves:
        for ply in range(depth):
            order.setdefault(line[: ply + 1], len(order))

    def search(state, line, alpha, beta):
        if state.outcome or len(line) == depth:
            reached.add(line)
            return value(state, 0, evaluate, state.turn)
        best = -math.inf
        for move in sorted(state.legal_moves(), key=lambda m: order.get((*line, m), math.inf)):
            best = max(best, -search(state.play(move), (*line, move), -beta, -max(alpha, best)))
            if best > beta:
                break
        return min(max(best, alpha), beta) if hard else best

    for move in root.legal_moves():
        search(root.play(move), (move,), -math.inf, math.inf)
    return reached


def noise(seed):
    rng, steps = random.Random(seed), (4, 9, 90)[seed % 3]
    worth = cache(lambda state: rng.randint(-steps, steps) / (10 if steps < 10 else 100))
    return lambda state, side: worth(state) if side == state.turn else -worth(state)


@cache
def positions(count):
    """(state, depth, evaluate) from random games, smallest first. None was chosen for the exam."""
    rng, found = random.Random("oracle"), []
    while len(found) < count:
        states = [rng.choice(GAMES).start()]
        while not states[-1].outcome and len(states) < 40:
            states.append(states[-1].play(rng.choice(states[-1].legal_moves())))
        state, depth = rng.choice(states[:-1]), rng.randint(1, 6)
        if (size := len(state.legal_moves()) ** depth) <= 1_500:
            value(state, depth, evaluate := noise(len(found)), state.turn)
            found.append((size, len(found), state, depth, evaluate))
    return [each[2:] for each in sorted(found)]


def hunt(function, algorithm, count=1_000):
    """The first fault in `count` random positions, and where. Or ""."""
    for state, depth, evaluate in positions(count):
        if found := fault(function, algorithm, state, depth, evaluate, lenient=True):
            return f"{found} in {state!r} at depth {depth}"
    return ""


def witness(program, report):
    """The fault in the position that a failed report shows. "" if the oracle finds none there."""
    failure, function = report.failure, impatient(program.load())
    where = failure.state, failure.depth
    if "one call to the next" in failure.hint:
        for seed in range(12):  # what it keeps from these calls is to mislead it
            function = impatient(program.load())
            fault(function, program.algorithm, *where, noise(seed))
            if found := fault(function, program.algorithm, *where, failure.evaluate):
                return found
    return fault(function, program.algorithm, *where, failure.evaluate)


def objection(program, report, right):
    """What is false in the report, or ""."""
    if right is not None and report.passed != right:
        return "false pass" if report.passed else "false failure"
    if report.passed:
        found = right is None and hunt(impatient(program.load()), program.algorithm)
        return f"false pass: {found}" if found else ""
    said = f"{report.failure.problem} {report.failure.hint}".strip()
    if not re.search(program.words, said):
        return f"wrong cause: not {program.words!r}"
    if report.score == 1:
        return "full marks for a failure"
    return "" if "boardwidget's own" in said or witness(program, report) else "no witness"
