"""An exercise from a cell and from its page."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import boardwidget as bw
from boardwidget.lessons import saved
from tests.widgets.page import ask

TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
A, B, C, LEAF_5, LEAF_6, D = 0, 1, 5, 7, 8, 9  # in the drawing
SAMPLE = Path(__file__).parents[1] / "samples" / "progress-v2-exercise.json"


def opened(**options):
    return bw.exercise("alphabeta", tree=TREE, **options)


def view(exercise):
    return exercise._presenter.view()


def check(exercise):
    ask(exercise, "check")
    return view(exercise)["checked"]


def solve(exercise):
    for node, text in {A: "3", B: "3", C: "<= 2", D: "3"}.items():
        ask(exercise, "write", node=node, text=text)
    for node in LEAF_5, LEAF_6:
        ask(exercise, "cut", node=node, cut=True)


@pytest.mark.parametrize(
    "pruned",
    [
        [6, 5],
        {5, 6},
        "5, 6",
        "5 and 6.",
        "5–6",
        "leaves 5 to 6",
        ["leaf 5", "6"],
        np.array([5, 6.0]),
    ],
)
def test_leaves_as_people_type_them(pruned):
    assert opened().mark(value=" 3,0 ", pruned=pruned).passed


def test_part_marks():
    exercise = opened()
    assert exercise.mark(3).parts == {"value": 1, "pruning": 0}
    assert exercise.mark(4, [5, 6]).score == 0.5
    assert exercise.mark(3, "C").parts["pruning"] == 2 / 3
    marks = exercise.mark(3, [5, 6], {"b": 3, "C": "≥2", "D": None})
    assert marks.parts["nodes"] == 1 / 3 and marks.slip.node == "C" and not marks
    assert "77%" in repr(marks)
    assert not bw.exercise("minimax", tree=TREE).mark(3, [5, 6]).passed


def test_an_expectation_may_be_a_fraction_or_rounded():
    exercise = bw.exercise("expectimax", tree=[[1, 2, 4], [0, 1]])
    passed = [exercise.mark(each).passed for each in ("7/3", 2.33, "2,333", 2.3, 2, "≤7/3")]
    assert passed == [True] * 3 + [False] * 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bw.exercise("mcts"), "'alphabeta'"),
        (lambda: bw.exercise("minimax", depth=5), "243 leaves"),
        (lambda: bw.exercise("minimax", depth=10**9), "depth"),
        (lambda: bw.exercise("minimax", prune_equal=False), "never prunes"),
        (lambda: bw.exercise("alphabeta", depth=2, branching=2, ties=True), "4 leaves"),
        (lambda: bw.exercise("alphabeta", TREE), "tree="),
        (lambda: bw.exercise("alphabeta", None), "seed"),
        (lambda: bw.exercise("alphabeta", "x", tree=TREE), "Leave them out"),
        (lambda: opened().mark("three"), "three"),
        (lambda: opened().mark("1/0"), "1/0"),
        (lambda: opened().mark(True), "True"),
        (lambda: opened().mark(3, [0]), "from 1"),
        (lambda: opened().mark(3, [-5]), "from 1"),
        (lambda: opened().mark(3, "9-99"), "to 9"),
        (lambda: opened().mark(3, values={"Z": 1}), "'Z'"),
        (lambda: opened().mark(3, values={"A": 4}), "two values"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises((ValueError, TypeError), match=re.escape(cause)):
        call()


def test_the_rule_is_named_wherever_it_matters(tmp_path):
    for equal, rule, tex in [(True, "α ≥ β", r"$\ge$"), (False, "α > β", ">")]:
        exercise = bw.exercise("Alpha-Beta", "x", ties=True, prune_equal=equal)
        bw.export(exercise, tmp_path / "q.tex")
        assert f"$\\alpha$ {tex}" in (tmp_path / "q.tex").read_text(encoding="utf-8")
        texts = [repr(exercise), repr(exercise.answer), view(exercise)["instruction"]]
        texts += [repr(exercise.mark(0, [])), exercise.answer.worksheet().text]
        assert all(rule in text for text in texts)


def test_the_page_learns_nothing_of_the_key_from_a_blank_or_unfinished_tree():
    """The trees differ in one leaf, and so in C's value and cuts. All else that is sent agrees."""
    sent = []
    for leaf in 1, 7:
        exercise = bw.exercise("alphabeta", tree=[[3, 12, 8], [[leaf], [4], [6]]])
        seen = [view(exercise), check(exercise)]
        for node, text in {1: "3", 6: str(leaf)}.items():
            ask(exercise, "write", node=node, text=text)
            seen += [check(exercise), view(exercise), exercise._presenter.picture()]
        sent.append(re.sub(r"\b[17]\b", "?", repr(seen)))
        assert exercise.progress.mistakes == 0 and bool(exercise.answer.pruned) == (leaf == 1)
    assert sent[0] == sent[1]


def test_check_rings_the_first_wrong_step_and_counts_it_once():
    exercise = opened()
    for node, text in {A: "14", B: "3", C: "2"}.items():
        ask(exercise, "write", node=node, text=text)
    assert check(exercise) == check(exercise) and exercise.progress.mistakes == 1
    assert view(exercise)["checked"]["node"] == LEAF_5
    ringed = [
        at for at, it in enumerate(view(exercise)["drawing"]["nodes"]) if "ringed" in it["label"]
    ]
    assert ringed == [LEAF_5]
    assert "abc" in ask(exercise, "write", node=B, text="abc")["error"]
    assert view(exercise)["typed"][B] == "3"
    solve(exercise)
    assert view(exercise)["checked"] is None and exercise.marks.passed
    assert check(exercise)["verdict"] == "right" and exercise.progress.stars == 2


def test_a_cut_hides_the_values_below_it_until_it_is_restored():
    exercise = opened()
    solve(exercise)
    ask(exercise, "cut", node=D, cut=True)
    assert view(exercise)["drawing"]["nodes"][D]["value"] == ""
    ask(exercise, "cut", node=D + 1, cut=False)
    assert exercise.marks.passed


@pytest.mark.parametrize("node", [-1, 13, 10**30])
def test_a_node_that_is_not_there(node):
    assert "no such node" in ask(opened(), "write", node=node, text="1")["error"]


def test_work_is_kept_shared_and_cleared():
    first, second = opened(), opened()
    blank = first._repr_svg_()
    ask(first, "write", node=B, text="3")
    ask(second, "write", node=D, text="2")
    later = opened()
    assert [view(later)["typed"][at] for at in (B, D)] == ["3", "2"]
    assert later._repr_svg_() == blank != later._presenter.picture()
    assert not view(opened(prune_equal=False))["begun"]
    ask(later, "clear")
    assert not view(opened())["begun"]
    ask(later, "undo")
    assert view(opened())["typed"][B] == "3"


def test_a_cell_saves_nothing():
    opened().mark(3, [5, 6])
    assert saved.everything() == ([], [])


def test_work_is_handed_in_with_the_lessons(tmp_path):
    exercise, begun = opened(title="Quiz"), bw.exercise("minimax", "S7")
    solve(exercise)
    check(exercise)
    assert view(opened(title="Quiz"))["checked"]["verdict"] == "right"
    ask(begun, "write", node=0, text="1")
    ask(bw.learn("tictactoe"), "play", revision=0, answer="b2")
    assert len(ask(begun, "contents")["result"]) == 3
    file = ask(begun, "hand_in", name="Ann")["result"]
    (tmp_path / file["name"]).write_text(file["text"], encoding="utf-8")
    rows = {row["lesson"]: row["stars"] for row in bw.class_progress(tmp_path).rows()}
    assert rows["Quiz (prune when α ≥ β)"] == 3
    assert rows["Minimax exercise (seed s7, depth 3, branching 3)"] == 0


def test_work_that_an_earlier_release_saved_opens():
    (lesson,) = json.loads(text := SAMPLE.read_text(encoding="utf-8"))["lessons"]
    (path := saved._path(lesson["id"])).parent.mkdir(parents=True)
    path.write_text(text, encoding="utf-8")
    exercise = opened()
    assert exercise.marks.passed and exercise.progress.mistakes == 1
    assert exercise.mark(None, None).score == 0  # a blank paper gains nothing from the screen
