"""A game's class is edited in a notebook, and its cell is run again."""

import inspect
import sys
from types import ModuleType

import pytest

import boardwidget as bw
from tests.classroom import flip

SOURCE = inspect.getsource(flip).replace('"flip"', '"edited-flip"')
AGAIN = "before (the|its) class (Flip )?was defined again"


@pytest.fixture
def run_cell(monkeypatch):
    kernel = ModuleType("kernel")
    monkeypatch.setitem(sys.modules, "kernel", kernel)

    def run(*edits):
        source = SOURCE
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        exec(source, vars(kernel))
        return kernel.Flip()

    return run


def test_an_old_match_names_the_cause_wherever_it_fails(run_cell):
    old = bw.Match.from_moves(run_cell(), "a1 b1")
    with pytest.raises(bw.IllegalMove, match=r"a1 to c3\.$"):
        old.play("d4")
    new = run_cell((", 3, (", ", 4, ("), ("* 9", "* 16"))
    board = bw.Board(new)
    for fail in (
        lambda: old.play("d4"),
        old.to_dict,
        old.to_text,
        lambda: board.restart(old.state),
    ):
        with pytest.raises(ValueError, match=AGAIN):
            fail()
    board.close()
    assert "defined again" in repr(bw.check_game(old.game))
    assert repr(new) == "Flip()"


def test_a_cell_that_is_run_again_unchanged_harms_nothing(run_cell):
    old = bw.Match.from_moves(run_cell(), "a1 b1")
    new = run_cell()
    again = bw.Match.from_dict(old.play("c3").to_dict())
    assert again == bw.Match.from_moves(new, "a1 b1 c3")


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        (
            [(", 3, (", ", 5, ("), ("* 9", "* 25")],
            "saved on a 3×3 board, but Edited-flip is now 5×5",
        ),
        ([("== 3", "== 1")], "lead to another position"),
        ([('"black"', '"blue"')], "other sides"),
        ([("if not self.at(square)", "if square != 'b1'")], "Move 2"),
    ],
)
def test_a_saved_match_does_not_load_in_silence_under_other_rules(run_cell, edits, cause):
    saved = bw.Match.from_moves(run_cell(), "a1 b1").to_dict()
    run_cell(*edits)
    with pytest.raises(ValueError, match=f"{cause}.*class Flip was edited"):
        bw.Match.from_dict(saved)


def test_nor_does_its_text_on_another_board(run_cell):
    text = bw.Match.from_moves(run_cell(), "a1 b1").to_text()
    run_cell((", 3, (", ", 5, ("), ("* 9", "* 25"))
    with pytest.raises(ValueError, match="saved on a 3×3 board"):
        bw.Match.from_text(text)


@pytest.mark.parametrize("decorator", ["", "@functools.cache\n"])
def test_an_open_board_keeps_its_rules(run_cell, decorator):
    def with_reach(reach):
        helper = f"import functools\nREACH = {reach}\n{decorator}def reach():\n    return REACH\n"
        return run_cell(("class Flip(", f"{helper}class Flip("), ("== 3", "== reach()"))

    old = bw.Board(with_reach(3))
    old.play("a1")
    new = bw.Board(with_reach(1))
    new.play("a1")
    for board in old, new:
        board.play("b1")
        board.play("b2")
    assert [board.state.pieces("black") for board in (old, new)] == [("b2",), ("a1", "b1", "b2")]
    old.close()
    new.close()


def test_a_game_whose_own_cell_is_not_run_again_takes_the_new_states(run_cell):
    old = bw.Match.from_moves(run_cell(), "a1").state
    kernel = vars(sys.modules["kernel"])
    exec(SOURCE[SOURCE.index("@dataclass") :].replace("== 3", "== 1"), kernel)
    assert old.play("c3").play("c1").play("b1").at("a1") == "white"
    assert kernel["Flip"]().start().play("a1").play("b1").at("a1") == "black"
