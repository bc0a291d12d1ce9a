"""The options of an assignment, from `check` and from the shell."""

import csv
from functools import reduce

import pytest

import boardwidget as bw
from boardwidget.cli import main
from tests.classroom.corpus.mcts.tuning_edits import nodes
from tests.classroom.corpus.right import BASES, RIGHT

pytestmark = pytest.mark.slow
SEARCHES = {True: BASES["textbook"], False: RIGHT["strict"]}


@pytest.mark.parametrize("prune_equal", [True, False])
def test_a_course_can_require_its_convention(prune_equal):
    def check(program):
        options = {"game": "tictactoe", "prune_equal": prune_equal, "workers": 0}
        return bw.check(program.load(), "alphabeta", **options)

    assert check(SEARCHES[prune_equal]).passed
    report = check(SEARCHES[not prune_equal])
    assert report.score == 0.8 and "equality" in report.algorithm
    failure = report.failure
    assert ("α ≥ β" if prune_equal else "α > β") in failure.hint
    # The built-in search, under each convention, agrees about the move that the report names.
    for convention, shown in ((prune_equal, failure.right), (not prune_equal, failure.yours)):
        search = bw.AlphaBeta(failure.depth, failure.evaluate, prune_equal=convention)
        for root in (search.search(failure.state).root, shown):
            node = reduce(bw.Node.child, failure.difference[:-1], root)
            assert (failure.difference[-1] in node.pruned) == convention


@pytest.mark.parametrize(
    ("algorithm", "value", "words"),
    [("mcts", False, "no option prune_equal"), ("alphabeta", "no", "takes True, False or None")],
)
def test_an_option_that_does_not_apply_is_refused(algorithm, value, words):
    with pytest.raises(ValueError, match=words):
        bw.check(print, algorithm, prune_equal=value)


@pytest.mark.parametrize(
    ("arguments", "ann", "bob"),
    [
        (["MCTS"], nodes, nodes.edited("", "range(playouts)", "range(99)")),
        (["alphabeta", "--no-prune-equal", "--game=tictactoe"], SEARCHES[False], SEARCHES[True]),
    ],
)
def test_a_class_is_marked_from_the_shell(tmp_path, arguments, ann, bob):
    (folder := tmp_path / "class").mkdir()
    (folder / "ann.py").write_text(ann.source)
    (folder / "bob.py").write_text(bob.source)
    output = tmp_path / "marks.csv"
    options = ["--function", ann.function, "--output", str(output), "--workers=1", "--quiet"]
    assert main(["grade", str(folder), *arguments, *options]) == 0
    rows = csv.DictReader(output.read_text("utf-8-sig").splitlines())
    assert {row["student"]: float(row["score"]) == 1 for row in rows} == {"ann": True, "bob": False}
