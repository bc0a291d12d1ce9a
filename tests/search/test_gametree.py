"""Trees of numbers, against a search written here on the bare lists, in exact fractions."""

import math
import pickle
import re
from fractions import Fraction
from itertools import count, pairwise
from random import Random
from xml.etree import ElementTree

import numpy
import pytest

import boardwidget as bw
from boardwidget.draw.gametree import WIDTH, lay_out
from boardwidget.search.views.gametree import about, marked

BOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def random_tree(chance, depth, luck=0.0, top=True):
    """Uneven, and with few values, so that ties are common."""
    if not depth or (not top and chance.random() < 0.15):
        return chance.randint(-4, 6)
    below = [random_tree(chance, depth - 1, luck, False) for _ in range(chance.randint(1, 3))]
    if chance.random() < luck:
        return bw.Chance(below, chance.choice([None, [chance.randint(1, 9) / 10 for _ in below]]))
    return below


def full_tree(depth, values):
    return [full_tree(depth - 1, values) for _ in range(3)] if depth else next(values)


def size(tree):
    below = tree.outcomes if isinstance(tree, bw.Chance) else tree
    return sum(map(size, below)) if isinstance(below, list) else 1


def oracle(tree, maximizing, prunes=None, random_min=False):
    """The value, and the numbers of the leaves that were looked at. `prunes(value, edge)` cuts."""
    seen = []

    def visit(node, first, maximizing, alpha, beta):
        if isinstance(node, int):
            seen.append(first)
            return Fraction(node)
        lucky = isinstance(node, bw.Chance)
        below = node.outcomes if lucky else node
        starts = [first + sum(map(size, below[:at])) for at in range(len(below))]
        turn = maximizing if lucky else not maximizing
        if lucky or (random_min and not maximizing):
            given = node.weights if lucky and node.weights else [1] * len(below)
            weights = [Fraction(str(each)) for each in given]
            pairs = zip(below, starts, strict=True)
            values = [visit(each, start, turn, -math.inf, math.inf) for each, start in pairs]
            return sum(w * v for w, v in zip(weights, values, strict=True)) / sum(weights)
        best = -math.inf if maximizing else math.inf
        for each, start in zip(below, starts, strict=True):
            best = (max if maximizing else min)(best, visit(each, start, turn, alpha, beta))
            if prunes and (prunes(best, beta) if maximizing else prunes(alpha, best)):
                break
            alpha, beta = (max(alpha, best), beta) if maximizing else (alpha, min(beta, best))
        return best

    return visit(tree, 1, maximizing, -math.inf, math.inf), seen


def looked_at(search):
    return [int(node.move.split()[1]) for _, node in search.root.walk() if node.state.outcome]


@pytest.mark.parametrize("luck", [0, 0.25])
@pytest.mark.parametrize("first", ["max", "min"])
def test_values_and_cuts_match_an_independent_search(first, luck):
    chance, conventions_differ = Random(1), 0
    searchers = [
        (bw.Minimax(), {}),
        (bw.Expectimax(), {"random_min": True}),
        (bw.AlphaBeta(), {"prunes": lambda value, edge: value >= edge}),
        (bw.AlphaBeta(prune_equal=False), {"prunes": lambda value, edge: value > edge}),
    ]
    for _ in range(500):
        nested = random_tree(chance, chance.randint(1, 5), luck)
        tree, leaves = bw.GameTree(nested, first), []
        for searcher, rules in searchers:
            search, (value, seen) = searcher.search(tree), oracle(nested, first == "max", **rules)
            assert search.score == pytest.approx(value, abs=1e-12) and looked_at(search) == seen
            drawn = [node for _, node in marked(search).walk() if not node.children]
            assert [int(each.name) for each in drawn if each.status == "searched"] == seen
            leaves.append(seen)
            for _, node in () if "random_min" in rules else search.root.walk():
                gap = node.state.true_value - node.score
                assert {"exact": gap == 0, "lower": gap >= 0, "upper": gap <= 0}[node.bound]
                assert (
                    node is not search.root
                    or not node.best
                    or node.best.state.true_value == node.score
                )
        conventions_differ += leaves[2] != leaves[3]
    assert conventions_differ > 20


def test_the_books_tree():
    tree = bw.GameTree(BOOK)
    search = bw.AlphaBeta(depth=2).search(tree)
    assert (search.score, search.nodes, search.line) == (3, 11, ("B", "leaf 1"))
    assert [search.value(each) for each in search.root.children] == ["3", "≤ 2", "2"]
    assert search.facts() == "Alpha-beta, 11 nodes, 7 of 9 leaves. It prunes when α ≥ β"
    assert "leaf 5, leaf 6 pruned: MAX already has 3 elsewhere" in search.text()
    assert search.dot().count("invtriangle") == 3 and len(search.rows()) == 13
    assert bw.compare(bw.Minimax().search(tree), search).summary.endswith(
        "Both play B, with the same value."
    )
    assert pickle.loads(pickle.dumps(search)).text() == search.text()
    assert tree.to_list() == BOOK and bw.GameTree(numpy.array(BOOK), " MAX") == tree


def test_named_moves_stay_text_and_are_read_however_typed():
    nested = {"go <left>": {"a&b": 1, 2: -0.125}, "Stay": bw.Chance({"rain": 0, "sun": 9}, (2, 1))}
    tree = bw.GameTree(nested, first="min")
    search = bw.Minimax().search(tree)
    assert (search.line, search.score) == (("go <left>", "a&b"), 1)
    assert tree.play(" stay").chances == {"rain": 2 / 3, "sun": 1 / 3}
    assert eval(repr(tree), {"GameTree": bw.GameTree, "Chance": bw.Chance}) == tree
    for svg in search.svg(), tree._repr_svg_():
        assert {"go <left>", "a&b", "−0.125", "rain 2/3"} <= {
            *ElementTree.fromstring(svg).itertext()
        }
    with pytest.raises(bw.IllegalMove, match="not a move from A"):
        tree.play("right")


def test_a_chance_node_takes_no_turn_unless_told():
    below = [[1, 5], [2, 4]]
    assert bw.Minimax().search(bw.GameTree([bw.Chance(below)])).score == 1.5
    assert bw.Minimax().search(bw.GameTree([bw.Chance(below, then="max")])).score == 4.5
    search = bw.AlphaBeta().search(bw.GameTree(bw.Chance(below)))
    assert (search.move, search.score, search.headline()) == ("", 4.5, "Chance decides")


def test_the_best_order_gives_the_minimal_tree_and_the_worst_keeps_the_value():
    chance = Random(2)
    for _ in range(30):
        tree = bw.GameTree(full_tree(4, (chance.randint(0, 99) for _ in count())))
        best, worst = (bw.AlphaBeta().search(tree.ordered(each)) for each in ("best", "worst"))
        assert len(looked_at(best)) == 3**2 + 3**2 - 1 < len(looked_at(worst))
        assert best.score == worst.score == oracle(tree.to_list(), True)[0]
        assert bw.AlphaBeta(order="best").search(tree).nodes == best.nodes


def fraction(text):
    return Fraction(text.replace("−", "-"))


@pytest.mark.parametrize(
    "searcher",
    [bw.Minimax(), bw.Expectimax(), bw.AlphaBeta(), bw.AlphaBeta(prune_equal=False)],
    ids=repr,
)
def test_each_step_is_true(searcher):
    chance, sums = Random(3), 0
    for _ in range(40):
        search = searcher.search(
            bw.GameTree(random_tree(chance, 4, 0.3), chance.choice(["max", "min"]))
        )
        leaves = []
        for step in search.steps():
            node = search.root
            for move in step.path:
                node = node.child(move)
            if step.phase == "evaluate":
                leaves.append(int(node.move.split()[1]))
                assert fraction(re.search(r"is worth (\S+)\.", step.text)[1]) == node.state.value
            elif step.phase == "cut off":
                assert step.alpha > step.beta or (step.alpha == step.beta and searcher.prune_equal)
                assert ("prunes on equality" in step.text) == (step.alpha == step.beta)
            elif step.phase == "enter" and node.state.turn == "chance":
                assert ("can't prune here" in step.text) == isinstance(searcher, bw.AlphaBeta)
            elif said := re.search(r"worth (\S+): the (expectation|average).*", step.text):
                terms = re.findall(r"(\S+) × (\S+?)\.?(?: |$)", said[0])
                listed = re.search(r"\((.*?)\)", said[0]) if not terms else None
                values = listed[1].split(", ") if listed else []
                terms = terms or [(f"1/{len(values)}", each) for each in values]
                total = sum(fraction(weight) * fraction(value) for weight, value in terms)
                assert total == pytest.approx(float(fraction(said[1])), abs=0.02)
                sums += 1
            drawn = [each for _, each in marked(search, step).walk()]
            assert [
                int(n.name) for n in drawn if not n.children and n.status == "searched"
            ] == leaves
            assert sum(each.current for each in drawn) == 1
    assert sums > 40


def test_a_tie_names_the_convention():
    tree = bw.GameTree([[3, 5], [3, 9]])
    usual, strict = bw.AlphaBeta().search(tree), bw.AlphaBeta(prune_equal=False).search(tree)
    assert "prunes on equality" in about(usual, ("C", "leaf 4"))
    assert any("does not prune on equality" in step.text for step in strict.steps())
    assert strict.name == "Alpha-beta (no pruning on equality)" and "α > β" in strict.text()


def test_a_students_search_of_a_tree_is_traced():
    def value(node, alpha=-math.inf, beta=math.inf):
        if node.outcome:
            return bw.note(node, node.value)
        for move in node.legal_moves():
            below = value(node.play(move), alpha, beta)
            alpha, beta = (
                (max(alpha, below), beta) if node.turn == "max" else (alpha, min(beta, below))
            )
            if alpha >= beta:
                break
        return bw.note(node, alpha if node.turn == "max" else beta)

    chance = Random(4)
    for first in ("max", "min") * 50:
        tree = bw.GameTree(random_tree(chance, 4), first)
        traced, ours = bw.trace(value, tree), bw.AlphaBeta().search(tree)
        assert (traced.score, looked_at(traced)) == (ours.score, looked_at(ours))
        assert traced.root.visits is None and not traced.note and traced.steps()[-1].text
        assert "may not compare" not in traced.compare(ours).summary


def test_81_leaves_fit_and_nothing_overlaps():
    chance = Random(5)
    trees = [random_tree(chance, 5, 0.3) for _ in range(100)]
    for nested in [*trees, full_tree(4, (chance.randint(0, 99) for _ in count()))]:
        top = bw.GameTree(nested).drawn()
        width, height = lay_out(top)
        nodes = sorted((node.y, node.x, not node.children) for _, node in top.walk())
        assert all(0 < x < width and 0 < y < height for y, x, _ in nodes)
        for (y, x, leaf), (next_y, next_x, next_leaf) in pairwise(nodes):
            assert y != next_y or next_x - x >= (14 if leaf or next_leaf else 28)
    assert width < 1.1 * WIDTH


CYCLE = [1]
CYCLE.append([2, CYCLE])
DOUBLING = DEEP = [1, 1]
for _ in range(18):
    DOUBLING = [DOUBLING, DOUBLING]
for _ in range(5000):
    DEEP = [DEEP]


@pytest.mark.parametrize(
    "nested, message",
    [
        ([], "tree needs at least one move"),
        (3, "not a number alone"),
        ([[1], [2, {}]], "tree[1][1] needs at least one move"),
        ({"a": [1, "2"]}, "tree['a'][1] must be a number"),
        ([1, None], "tree[1] must be a number"),
        ([[True]], "tree[0][0] must be a number"),
        ([1, [math.nan]], "tree[1][0] must lie within"),
        ([10**400], "tree[0] must lie within"),
        ({1: 1, "1": 2}, "moves at tree need names that differ"),
        ([bw.Chance([1, 2], [1])], "tree[0].weights must list 2 numbers"),
        ([bw.Chance([1, 2], [1, -1])], "tree[0].weights must be 0 or more"),
        ([bw.Chance(4)], "tree[0].outcomes needs at least one move"),
        ([bw.Chance([4], then="me")], "tree[0].outcomes, then takes"),
        (CYCLE, "tree[1][1] holds itself"),
        (DOUBLING, "limit of 10,000 nodes at tree[0]"),
        (range(10**12), "limit of 10,000 nodes at tree[9999]"),
        (DEEP, "limit of 20 levels at tree[0]"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_tree_is_refused_with_its_place(nested, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        bw.GameTree(nested)


def test_a_search_that_would_be_wrong_on_a_tree_is_refused():
    tree = bw.GameTree([[[[[1, 2]]]]])
    assert bw.Minimax().search(tree).score == bw.AlphaBeta(seconds=1).search(tree).score == 2
    with pytest.raises(ValueError, match="5 levels deep, and depth=2"):
        bw.AlphaBeta(2).search(tree)
    assert bw.AlphaBeta(2, lambda state, side: 7).search(tree).score == 7
    for searcher in bw.MCTS(10), bw.AI("easy"):
        with pytest.raises(TypeError, match="Minimax, AlphaBeta or Expectimax"):
            searcher.search(tree)
