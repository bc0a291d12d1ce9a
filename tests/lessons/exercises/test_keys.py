"""Keys, marks and reasons against an independent search, and what makes questions fair."""

import hashlib
import random
from collections import Counter

import pytest

import boardwidget as bw
from boardwidget.lessons.exercises.attempt import Attempt
from boardwidget.lessons.exercises.marking import mark
from boardwidget.lessons.exercises.question import NAMES, Answer, Question
from tests.lessons.exercises.oracle import Run, build, fail_hard

SHAPES = [(2, 2), (2, 3), (3, 2), (3, 3), (4, 2), (2, 5), (4, 3), (6, 2), (2, 9)]


def random_tree(dice, depth, chance, top=True):
    """Uneven, with many ties."""
    if not depth or (not top and dice.random() < 0.15):
        return dice.randint(-4, 5)
    below = [random_tree(dice, depth - 1, chance, False) for _ in range(dice.choice([1, 2, 2, 3]))]
    if chance and dice.random() < 0.3:
        return bw.Chance(below, [dice.randint(1, 3) for _ in below])
    return below


def questions(dice, count):
    """Half are made from seeds, and half are a lecturer's own."""
    for number in range(count):
        algorithm = dice.choice(["alphabeta"] * 4 + ["minimax", "expectimax"])
        equal = algorithm != "alphabeta" or dice.random() < 0.5
        if number % 2:
            first, chance = dice.choice(["max", "min"]), dice.random() < 0.2
            tree = bw.GameTree(random_tree(dice, dice.randint(2, 4), chance), first)
            yield Question.of(algorithm, tree=tree, prune_equal=equal), first, chance
        else:
            shape = dice.choices(SHAPES, [5, 30, 30, 20, 8, 5, 0.5, 0.5, 0.5])[0]
            ties = algorithm == "alphabeta" and shape != (2, 2) and dice.random() < 0.15
            question = Question.of(algorithm, number, *shape, prune_equal=equal, ties=ties)
            yield question, "max", algorithm == "expectimax"


def written(number):
    return f"{float(number):g}".replace("-", "−").replace("inf", "∞")


@pytest.mark.slow
def test_keys_and_marks_on_ten_thousand_trees():
    dice, seen = random.Random(1), Counter()
    for question, first, chance in questions(dice, 10_000):
        root = build(question.tree.to_list(), first, question.algorithm == "expectimax")
        rule = (">=" if question.prune_equal else ">") if question.prunes else None
        run, answer = Run(root, rule), Answer(question)
        values, pruned = {name: float(each) for name, each in run.values.items()}, set(run.pruned)

        def marks(values, pruned, question=question):
            return mark(question, Attempt.read(question, None, pruned, values))

        assert answer.value == pytest.approx(Run(root, None).value)
        assert list(answer.pruned) == run.pruned
        assert answer.values == pytest.approx(values)
        right = marks(values, pruned)
        assert (right.passed, right.score, right.slip) == (True, 1, None)

        if rule == ">=" and not chance:
            fail_hard(root, hard := {})
            assert answer.fail_hard == hard and marks(hard, pruned).passed
            seen["fail-hard differs"] += hard != values
        if rule:
            other = Run(root, ">" if rule == ">=" else ">=").pruned
            assert marks(values, other).passed == (other == run.pruned)
            seen["the rules differ"] += other != run.pruned

        # Two steps are spoilt. The earlier is named, and each costs its own share.
        steps = [each for each in run.steps if each[0] == "value" or rule]
        steps = [each for each in steps if each[0] != "search" or len(each[2].children) > 1]
        spoilt = sorted(dice.sample(range(len(steps)), min(2, len(steps))))
        kind, spot, parent, alpha, beta = steps[spoilt[0]]
        given, cut = dict(values), set(pruned)
        for what, where, *_ in [steps[at] for at in spoilt][:1] + [
            steps[at] for at in spoilt[1:] if steps[at][0] == "value"
        ]:
            if what == "value":
                given[where.name] += 0.37
            else:
                cut = cut - {*where.leaves} if what == "cut" else cut | {*where.leaves}
        wrong = marks(given, cut)
        inner = [given[name] == values[name] for name in values if name != "A"]
        expected = {"value": float(given["A"] == values["A"])}
        expected |= {"nodes": sum(inner) / len(inner)} if inner else {}
        if rule:
            expected["pruning"] = len(cut & pruned) / len(cut | pruned) if cut | pruned else 1
        assert wrong.parts == pytest.approx(expected) and not wrong.passed and wrong.score < 1
        if kind == "search" and set(parent.leaves) <= cut:
            continue  # with its siblings pruned, that is a cut higher up
        assert wrong.slip[:2] == (spot.name, "value" if kind == "value" else "cut")
        if parent and spot is not parent.children[0] and not (parent.weights or chance):
            assert f"At {parent.name}, " in wrong.slip.why
            assert f"α = {written(alpha)} and β = {written(beta)}." in wrong.slip.why
        if kind == "value" and not spot.weights:
            assert ("highest" if spot.maximizing else "lowest") in wrong.slip.why
        seen[kind] += 1
    assert len(seen) == 5 and min(seen.values()) > 300, seen


@pytest.mark.parametrize(("depth", "branching"), SHAPES)
def test_questions_of_one_shape_are_about_equally_hard(depth, branching):
    looked_at, trees = [], set()
    for seed in range(12):
        question = Question.of("alphabeta", seed, depth, branching)
        root = build(question.tree.to_list())
        pruned = Run(root, ">=").pruned
        assert pruned and pruned == Run(root, ">").pruned
        looked_at.append(branching**depth - len(pruned))
        trees.add(repr(question.tree))
    assert max(looked_at) - min(looked_at) <= max(1, branching**depth / 10) and len(trees) == 12


def test_ties_part_the_two_rules_on_one_tree():
    for seed in range(10):
        one, other = (
            Question.of("alphabeta", seed, ties=True, prune_equal=it) for it in (True, False)
        )
        assert one.tree == other.tree
        assert set() < set(Answer(other).pruned) < set(Answer(one).pruned)


def test_expectations_are_whole_numbers():
    for seed, shape in enumerate(SHAPES):
        run = Run(build(Question.of("expectimax", seed, *shape).tree.to_list()), None)
        assert all(value == int(value) for value in run.values.values())


def test_a_seed_gives_the_same_question_in_every_release():
    """Sheets that were printed, and work that was saved, depend on these trees."""
    made = [Question.of(name, "Zoë 7", *shape) for name in NAMES for shape in SHAPES]
    made += [Question.of("alphabeta", 7, *shape, ties=True) for shape in SHAPES[1:]]
    text = repr([each.tree.to_list() for each in made])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "3e1e2b1b2b3febf7"


@pytest.mark.parametrize(
    "seeds",
    [
        ("s12", " S12 ", "\uff33\uff11\uff12"),
        (123, "123", "00123", 123.0),
        ("Zoë  Li", "zoe\u0308 li"),
    ],
)
def test_a_seed_is_the_same_however_it_is_typed(seeds):
    assert len({repr(Question.of("minimax", seed).tree) for seed in seeds}) == 1
