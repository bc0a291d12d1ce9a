"""Every sentence about a node is read back, and checked against the rules and a plain minimax."""

import re
from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

import boardwidget as bw
from boardwidget.search.engine import EngineSearch, Lookup
from boardwidget.search.score import number
from boardwidget.search.textbook.depth_first import DepthFirstSearch
from tests.search.views.searches import (
    GAMES,
    WIN,
    minimax,
    must_pass,
    positions,
    students_alphabeta,
)

CHECKS = {}
SIGNED = r"[+−]?[\d.e+-]+"


def reads(pattern):
    return lambda check: CHECKS.setdefault(re.compile(pattern), check)


@dataclass
class At:
    """A node, and those above it."""

    search: bw.Search
    way: tuple

    def __post_init__(self):
        self.node, self.ply, self.side = self.way[-1], len(self.way) - 1, self.search.state.turn
        self.state = self.node.state
        self.textbook = isinstance(self.search, DepthFirstSearch)

    def true(self, state=None, ply=None):
        """The value at the search's own depth, by its own evaluation."""
        state, ply = state or self.state, self.ply if ply is None else ply
        return minimax(state, self.side, ply, self.search.depth, self.search.evaluate)

    def sign(self, name):
        assert name.lower() in self.state.game.sides
        return 1 if name.lower() == self.side else -1

    def wins(self, name, plies):
        """Whether that side forces a win by then. None where it is too far to check."""
        if plies - self.ply > GAMES.get(self.state.game, 3):
            return None
        return self.sign(name) * minimax(self.state, self.side, self.ply, plies, None) > 0

    def elsewhere(self, name):
        """The best that a side had from the moves which it tried before it came this way."""
        return self.sign(name) * max(
            self.sign(name) * self.true(child.state, ply + 1)
            for ply, (node, taken) in enumerate(zip(self.way, self.way[1:], strict=False))
            for child in node.children[: node.children.index(taken)]
            if node.state.turn == name.lower()
        )


@reads(r"(\w+) to move")
def _(at, name):
    return at.state.turn == name.lower()


@reads(r"Proven: (\w+) wins within (\d+) pl\w+ of the root")
def _(at, name, plies):
    return at.wins(name, int(plies)) is not False


@reads(r"The search found that (\w+) cannot force a win before ply (\d+)")
def _(at, name, plies):
    return int(plies) - 1 < at.ply or not at.wins(name, int(plies) - 1)


@reads(r"Proven: neither side can force a win")
def _(at):
    return bw.solve(at.state).result == "draw"


@reads(rf"Worth ({SIGNED}) to (\w+)(?:: the (highest|lowest) value below, from (\w+))?")
def _(at, worth, name, pick, move):
    assert at.sign(name) == 1 and worth == number(at.true() if at.textbook else at.node.score)
    if not pick:
        return True
    source, scores = at.node.child(move), [child.score for child in at.node.children]
    assert (pick == "highest") == (at.state.turn == at.side) and source.bound == "exact"
    return at.node.score == source.score == (max if pick == "highest" else min)(scores)


@reads(rf"Worth at (most|least) ({SIGNED}) to (\w+)")
def _(at, end, worth, name):
    gap = at.true() - at.node.score if at.textbook else 0
    return (
        at.sign(name) == 1 and worth == number(at.node.score) and gap * (end == "most" or -1) <= 0
    )


@reads(r"It did not need the exact value")
def _(at):
    return at.ply and at.node.bound != "exact"


@reads(rf"At the depth limit, the evaluation gives (\w+) ({SIGNED})")
def _(at, name, worth):
    return at.ply == at.search.depth and worth == number(at.search.evaluate(at.state, name.lower()))


@reads(rf"(\w+) averaged ({SIGNED}) over (\d+) playouts? through here")
def _(at, name, mean, count):
    path = tuple(node.move for node in at.way[1:])
    results = [each.result for each in at.search.playouts if each.path[: at.ply] == path]
    return (at.sign(name), int(count), mean) == (1, len(results), number(sum(results) / int(count)))


@reads(rf"The function's value for (\w+) is ({SIGNED})")
def _(at, name, worth):
    noted = [each[1] for each in at.search.log if isinstance(each, tuple) and each[0] is at.node]
    return at.sign(name) == 1 and worth == number(noted[-1])


@reads(
    r"(The search saw|The tree grew|The function reached|The last pass saw) (\S+) \w+ below here"
)
def _(at, who, count):
    count, kept = int(count.replace(",", "")), [node for _, node in at.node.walk()]
    assert ("pass" in who) == isinstance(at.search, EngineSearch)
    whole = not any(node.cut for node in kept) and not isinstance(at.search, EngineSearch | Lookup)
    return count == len(kept) - 1 if whole else count < at.search.nodes


@reads(r"(Only part of what follows is|What follows is not) kept")
def _(at, part):
    return at.node.cut and bool(at.node.children) == part.startswith("Only")


@reads(r"(\w+) \((.+)\) was chosen as a trap: the hardest move to answer")
def _(at, move, value):
    return move == at.search.move and value == at.search.value(at.node.child(move))


@reads(rf"(\w+) (?:already has|can hold \w+ to) ({SIGNED}) elsewhere")
def _(at, name, worth):
    return worth == number(at.elsewhere(name))


@reads(r"(\w+) (already wins in|can last until ply) (\d+) elsewhere")
def _(at, name, verb, plies):
    return at.sign(name) * at.elsewhere(name) == (WIN - int(plies)) * ("wins" in verb or -1)


@reads(r"Here (\w+) can play (\w+) \(for \w+: .+\), which is no better for (\w+)")
def _(at, mover, move, other):
    loss = at.true(at.state.play(move), at.ply + 1) - at.elsewhere(other)
    return at.state.turn == mover.lower() != other.lower() and at.sign(other) * loss <= 0


@reads(r"Here (\w+) can play (\w+) \(for \w+: .+\), which keeps this position off the best line")
def _(at, mover, move):
    path = tuple(node.move for node in at.way[1:])
    assert at.state.turn == mover.lower() and at.node.child(move).score == at.node.score
    return at.search.line[: at.ply] != path


@reads(r"So (?:\w+ has no reason to come here, and )?the (\d+) other moves? cannot matter")
@reads(r"The (?:function|last pass) did not try the (\d+) other moves? from here")
@reads(r"With \d+ visits? here, no playout got to the (\d+) other moves?")
def _(at, count):
    return int(count) == len(at.state.legal_moves()) - len(at.node.children)


@reads(r"This search prunes on equality, which some courses do not")
def _(at):
    return at.node.score == at.elsewhere(at.state.game.opponent(at.state.turn))


@reads(r"A visit tries at most one new move")
def _(at):
    return len(at.node.children) <= at.node.visits


@reads(r"(\w+) already wins for (\w+), so the \d+ other moves? needed no try")
def _(at, move, name):
    below = At(at.search, (*at.way, at.node.child(move)))
    plies = round(WIN - abs(below.node.score))
    return at.state.turn == name.lower() and below.wins(name, plies) is not False


def check(search, chance):
    """Read the sentences of the top of the tree, and of some random ways down it."""
    ways, used = (
        {(search.root,), *((search.root, each) for each in search.root.children)},
        Counter(),
    )
    for _ in range(12):
        way = (search.root,)
        while way[-1].children:
            ways.add(way := (*way, chance.choice(way[-1].children)))
    for at in (At(search, way) for way in ways):
        text = search.about(at.node)
        if at.state.outcome:
            assert text == at.state.game.verdict(at.state.outcome)
            continue
        text += f" {search.why_pruned(at.node)[1]}" if at.node.pruned else ""
        for sentence in text.removesuffix(".").split(". "):
            found = [match for each in CHECKS if (match := each.fullmatch(sentence))]
            assert len(found) == 1, f"Nothing checks {sentence!r}"
            assert CHECKS[found[0].re](at, *found[0].groups()), (sentence, search, at.way)
            used[found[0].re] += 1
    return used


def searches(state, depth, seed):
    yield bw.Minimax(depth).search(state)
    yield bw.AlphaBeta(depth, order=(None, "best", "worst")[seed % 3]).search(state)
    yield bw.AlphaBeta(depth, keep=12).search(state)
    yield bw.AlphaBeta(depth).search(state).shortened("Short.")
    yield bw.MCTS(60 if len(state.game.squares) < 20 else 12, seed=seed).search(state)
    yield bw.AI(3, seed=seed, lines=1 + seed % 2).search(state)
    yield bw.trace(students_alphabeta, state, depth)
    if state.game == bw.TicTacToe():
        yield bw.AI("perfect", seed=seed).search(state)


@pytest.mark.slow
def test_every_sentence_is_true_in_every_game():
    chance, used = Random(0), Counter()
    for game, depth in GAMES.items():
        for seed, state in enumerate(positions(game, 12 if len(game.squares) < 20 else 3)):
            for search in searches(state, depth, seed):
                used += check(search, chance)
    for search in searches(must_pass(), 2, 0):
        used += check(search, chance)
    assert [each.pattern for each in CHECKS if not used[each] and "trap" not in each.pattern] == []


@pytest.mark.slow
def test_hard_tells_a_trap_from_its_best_score_and_says_what_it_counts():
    chance, traps = Random(0), 0
    for state in positions(bw.Oustwit(), 12):
        search = bw.AI("hard", seed=1, nodes=60_000).search(state)
        check(search, chance)
        if search.iterations:
            facts = search.facts()
            assert f"{search.nodes:,} positions in {len(search.iterations)} pass" in facts
            assert abs(search.win_in or 0) <= search.depth or "saw further" in facts
            if search.move != search.iterations[-1].line[0]:
                traps += 1
                assert "was chosen as a trap" in search.about(search.root)
                assert search.value(search.root.child(search.move)) in repr(search)
    assert traps
