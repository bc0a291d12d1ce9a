"""Whatever is printed suits the terminal, and nobody's text can command it."""

import io
from contextlib import ExitStack, closing, redirect_stdout
from xml.etree import ElementTree

import pytest

import boardwidget as bw

NAME = "Łu\x1b[2J"
MATCH = bw.Match.from_moves("tictactoe", "a1 a3 c1 a2 c3 b1 c2", players=(NAME, None))
STATE = bw.TicTacToe().position("a1 b2", "b1 c3")


def everything(stack):
    def opened(widget):
        return stack.enter_context(closing(widget))

    search, analysis = bw.AlphaBeta(3).search(STATE), opened(bw.analysis("oustwit", live=False))
    lesson = opened(bw.Lesson(NAME, [bw.Step(STATE, NAME, goal="a2", success=NAME)]))
    analysis.play("c3")
    analysis.comment = NAME
    values = analysis.evaluate(depth=1)
    yield from (STATE, MATCH, opened(bw.Board(MATCH)), opened(bw.review(MATCH)), analysis)
    yield from (search, [search], search.root.children, list(search.steps()), values, values.lines)
    yield from (bw.compare(bw.Minimax(3).search(STATE), search), bw.check_game("oustwit", games=1))
    yield from (lesson, lesson.steps, lesson.play("a3"), lesson.play("a2"))


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "utf-8"])
def test_everything_prints(encoding):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with ExitStack() as stack, redirect_stdout(terminal):
        print(*everything(stack))
    assert b"\x1b" not in terminal.buffer.getvalue()


def test_a_label_with_control_characters_makes_a_valid_picture():
    with closing(bw.Board()) as board:
        board.mark("a1", label="\x00<\x1b")
        assert "<" in "".join(ElementTree.fromstring(board._presenter.picture()).itertext())
