import os
import re
from base64 import b64decode
from importlib.util import module_from_spec, spec_from_file_location
from xml.etree import ElementTree

import pytest

import boardwidget as bw
from tests.classroom.corpus.right import BASES, RIGHT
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
    assert 0.8 <= report.score < 1
    report.require("legal moves", "best move")
    with pytest.raises(AssertionError, match="prun"):
        report.require("pruning")
    with pytest.raises(ValueError, match="not a part"):
        report.require("style")
    for picture in re.findall(r"base64,([^\"]+)", report._repr_html_()):
        ElementTree.fromstring(b64decode(picture))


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
    with pytest.raises(ValueError, match="'minimax' or 'alphabeta'"):
        bw.check(negamax, "mcts")
    with pytest.raises(TypeError, match="your function itself"):
        bw.check("b2", "minimax")
