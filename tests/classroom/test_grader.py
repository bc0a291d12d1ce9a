import os
import re
from base64 import b64decode
from functools import reduce
from importlib.util import module_from_spec, spec_from_file_location
from xml.etree import ElementTree

import pytest

import boardwidget as bw
from tests.classroom.corpus.right import BASES, RIGHT
from tests.classroom.corpus.wrong import WRONG
from tests.classroom.flip import Flip

pytestmark = pytest.mark.slow
negamax, unpruned = BASES["fail_soft"].load(), BASES["negamax"].load()


def test_a_fresh_window_for_each_root_move_passes_with_advice():
    lazy = RIGHT["no alpha at the root"].load()
    report = bw.check(lazy, "Alpha-Beta", game="tictactoe", workers=0)
    assert report.passed and report.score == 1
    assert "could prune more" in str(report)


def test_a_game_of_your_own_tells_right_from_wrong():
    assert bw.check(negamax, "alphabeta", game=Flip(), workers=0).passed
    assert not bw.check(unpruned, "alphabeta", game=Flip(), workers=0).passed


def test_a_wide_game_alone_is_searched_deep_enough_to_show_pruning():
    assert not bw.check(unpruned, "alphabeta", game="oustwit", workers=0).passed
    assert bw.check(negamax, "alphabeta", game="oustwit", workers=0).passed


def test_parts_give_partial_credit_and_can_be_required():
    report = bw.check(unpruned, "alphabeta", game="tictactoe", workers=0)
    assert [name for name, share in report.parts.items() if share < 1] == ["pruning"]
    assert report.score == 0.6
    report.require("Legal_Moves", "best move")
    with pytest.raises(AssertionError, match="prun"):
        report.require("pruning")
    with pytest.raises(ValueError, match="not a part"):
        report.require("style")
    for picture in re.findall(r"base64,([^\"]+)", report._repr_html_()):
        ElementTree.fromstring(b64decode(picture))


@pytest.mark.parametrize("name", ["negamax", "with_a_table"])
def test_a_search_that_never_prunes_earns_nothing_for_pruning(name):
    report = bw.check(BASES[name].load(), "alphabeta", workers=0)
    assert (report.parts["pruning"], report.score) == (0, 0.6)


def test_parts_are_earned_only_on_evidence():
    def marks(function):
        return bw.check(function, "alphabeta", workers=0)

    assert marks(lambda state, *_: state.legal_moves()[0]).score == 0.1
    one_ply = marks(lambda state, _, evaluate: negamax(state, 1, evaluate))
    assert one_ply.parts["pruning"] == 0 and one_ply.score < 0.2
    assert marks(WRONG["the window is not swapped"].load()).parts["pruning"] < 0.5
    for name in ("a draw is my win", "takes a bound for a tie"):
        marks(WRONG[name].load()).require("legal moves", "depth", "pruning")


@pytest.mark.parametrize(
    "borrowed",
    [
        lambda state, depth, _: bw.AlphaBeta(depth=depth)(state),
        lambda state, *_: bw.AI("perfect")(state),
        lambda state, *_: bw.solve(state).move,
        lambda state, depth, f: bw.Minimax(depth)(state) if depth > 2 else negamax(state, depth, f),
    ],
)
def test_a_built_in_search_earns_nothing(borrowed):
    report = bw.check(borrowed, "alphabeta", workers=0)
    assert report.score == 0 and "boardwidget's own" in report.failure.problem


@pytest.mark.parametrize("weights", [{"Pruning": 3, "best_move": 1}, " pruning = 75;Best-Move:25,"])
def test_weights_set_the_score(weights):
    report = bw.check(unpruned, "alphabeta", game="tictactoe", workers=0, weights=weights)
    assert (report.score, report.passed) == (0.25, False)


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ({"whole tree": 1}, "not a part"),
        ({"depth": -1}, "from 0 up"),
        ("depth", "from 0 up"),
        ("depth=1, Depth=2", "twice"),
        ({"depth": 0}, "more than 0"),
    ],
)
def test_bad_weights_are_refused(weights, words):
    with pytest.raises(ValueError, match=words):
        bw.check(negamax, "alphabeta", weights=weights)


def test_the_picture_opens_the_branch_that_the_hint_names_in_the_students_order():
    swapped = WRONG["the window is not swapped"]
    backwards = swapped.edited("", "state.legal_moves()", "state.legal_moves()[::-1]")
    report = bw.check(backwards.load(), "alphabeta", workers=0)
    failure, named = report.failure, " ".join(report.failure.difference)
    assert len(failure.difference) > 1 and f"skipped {named}," in failure.hint
    assert reduce(bw.Node.child, failure.difference, failure.right)
    for tree in (failure.yours, failure.right):
        assert tuple(each.move for each in tree.children) == failure.state.legal_moves()[::-1]
        assert all(node.visits is None for _, node in tree.walk())


@pytest.mark.parametrize("game", [None, "oustwit", "connect four", Flip()])
def test_the_code_in_a_report_runs_as_shown(game):
    report = bw.check(lambda *_: None, "minimax", game=game, workers=0)
    assert report.failure.code in str(report)
    assert eval(report.failure.code, {"bw": bw, "Flip": Flip}) == report.failure.state


def test_an_error_gets_no_hint_that_the_evidence_does_not_support():
    report = bw.check(lambda *_: eval("valu"), "minimax", game="tictactoe", workers=0)
    assert "NameError" in report.failure.problem and "finished" not in report.failure.hint


def test_a_function_loaded_by_its_path_is_checked(tmp_path):
    (tmp_path / "ann.py").write_text(BASES["negamax"].source)
    spec = spec_from_file_location("ann", tmp_path / "ann.py")
    spec.loader.exec_module(module := module_from_spec(spec))
    assert bw.check(module.negamax, "minimax", game="tictactoe", timeout=120).passed


def test_a_game_too_wide_to_test_is_refused():
    with pytest.raises(ValueError, match="smaller board"):
        bw.check(negamax, "alphabeta", game=bw.Oustwit(size=8), workers=0)


def test_a_value_in_place_of_a_move_is_named():
    report = bw.check(lambda state, depth, evaluate: 0.5, "minimax", workers=0)
    assert "returned 0.5, which is not a legal move" in report.failure.problem


def test_a_failure_is_small_and_marks_where_the_trees_part():
    report = bw.check(unpruned, "alphabeta")
    failure = report.failure
    assert failure.yours.nodes <= 80
    *before, move = failure.difference
    yours, right = failure.yours, failure.right
    for each in before:
        yours, right = yours.child(each), right.child(each)
    assert yours.child(move)
    assert move in right.pruned
    assert report._repr_html_().count("<img") == 2
    assert str(report) == str(bw.check(unpruned, "alphabeta", workers=0))


def test_a_right_search_passes_in_another_process_and_its_prints_are_dropped(capfd):
    def chatty(*given):
        print("thinking")
        return negamax(*given)

    assert bw.check(chatty, "alphabeta", game="tictactoe", timeout=120).passed
    assert capfd.readouterr() == ("", "")


def test_a_hang_is_reported_with_its_place():
    def stuck(state, depth, evaluate):
        while True:
            pass

    report = bw.check(stuck, "minimax", game="tictactoe", timeout=2)
    assert re.search(r"still running after 2 s \(in stuck, line \d+\)", report.failure.problem)
    assert "<img" in report._repr_html_()


def test_a_crash_is_reported():
    report = bw.check(lambda *_: os._exit(3), "minimax", game="tictactoe")
    assert "killed the process" in report.failure.problem


def test_an_errors_words_stay_text():
    def rude(*_):
        raise ValueError("<script>alert(1)</script>")

    assert "<script>" not in bw.check(rude, "minimax", game="tictactoe", workers=0)._repr_html_()


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="'minimax', 'alphabeta'"):
        bw.check(negamax, "bogosort")
    with pytest.raises(TypeError, match="your function itself"):
        bw.check("b2", "minimax")
