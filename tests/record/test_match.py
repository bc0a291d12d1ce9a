from contextlib import suppress
from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardwidget as bw
from tests.strategies import endless, matches


@pytest.mark.parametrize(
    "typed",
    [
        "1. c3 d4 2. e2",
        "1.C3,D4;2.E2",
        "1) c3 d4\r\n2) e2\r\n",
        "\ufeff1. c3 1... d4\t2. e2.",
        "c3\u00a0-\u00a0d4 -> e2",
        "c3. d4. e2.",
        "1 c3 d4\n2 e2",
        "1 c3 d4 2 e2",
        "c3d4e2",
        "['c3', 'd4', 'e2']",
        ["C3", " d4 ", "e2"],
        "c3!? d4?? e2+",
        "1. c3 $1 d4 +- 2. e2# 1-0",
        "c3 d4 e2 ½–½",
        "c3 d4 e2 1/2 - 1/2 (agreed)",
        "c3 d4 e2 *",
        "c3\u2014d4 \u2212 e2",
        "[\u2018c3\u2019, “d4”, «e2»]",
        "\uff11\uff0e\uff43\uff13\u3000\uff24\uff14、\uff45\uff12。",
        "c\u200b3 d4\u200e e2",
        "1. c3 {better than a1;\n 1-0 (surely)} d4 2. e2",
        "1. c3 ; a fine start, unlike a1\nd4 // and so on\n2. e2 # f6 next",
        "% by me\n1. c3 d4 (1... a1 2. b2 (2. f6)) 2. e2 (f6 was better)",
        "(1. c3 d4) (2. e2)",
        "c3; d4; e2",
        "1. c3 d4 (e4) 2. e2",
        "1. c3 d4 ({Better is} 1... e4 2. a1 1-0) 2. e2 (?)",
        "```text\n> **c3** _d4_ `e2`\n```",
    ],
)
def test_moves_are_read_as_typed(typed):
    assert bw.Match.from_moves("oustwit", typed).moves == ("c3", "d4", "e2")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1. a1 b2 2. a1", "Move 3 .* a1 is occupied by X"),
        ("a1 d4", "Move 2 .* off the board"),
        ("a1 banana", "Move 2 .* 'banana' is not a square"),
        ("a1; banana; b2", "Move 2 .* 'banana' is not a square"),
        ("a1 {never closed b2", "Move 2 .* '{never' is not a square"),
        ("a1 b2 1-0 1. c3", "More moves follow the result"),
        ('[Game "oustwit"] a1', "Match.from_text"),
        ("a1 pass", "Move 2 .* O can't pass"),
        ("a1xb2", "Move 1 .* names two squares"),
        ("5 1 9", "Move 1 .* '5' is not a square"),
        ("a1 b1 a2 b2 a3 c3", "Move 6 .* The game is over. X wins"),
    ],
)
def test_a_bad_record_names_the_move(typed, cause):
    with pytest.raises(bw.IllegalMove, match=cause):
        bw.Match.from_moves("tictactoe", typed)


@pytest.mark.parametrize(
    "typed",
    [
        "1. a2a3 b7b6 2. a3b4",
        "1. A2-A3 b7–b6 2. a3xb4!",
        "a2 - a3, b7 -> b6, a3 x b4",
        "a2-a3-b7-b6-a3-b4",
        "a2a3b7b6a3:b4",
        "1.a2→a3 1...b7b6 2.a3×b4 1-0",
        ["A2-a3", "b7 b6", "a3xb4"],
    ],
)
def test_two_squares_are_one_move_where_pieces_move(typed):
    assert bw.Match.from_moves("breakthrough", typed).moves == ("a2a3", "b7b6", "a3b4")


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        ("breakthrough", "a2-a4", "a2a4 is not a legal move. The piece on a2 can go to a3, b3."),
        ("breakthrough", "a1-a2", "The piece on a1 has no move"),
        ("breakthrough", "a7-a6", "a7 is Black's, and White is to move"),
        ("breakthrough", "a4-a5", "no piece on a4"),
        ("breakthrough", "a3", "A piece moves by two squares, as in a2a3"),
        ("breakthrough", "a2-a9", "a9 is off the board"),
        ("breakthrough", "Nf3", "'Nf3' is not a move. One here is a2a3"),
        ("connect-four", "d d d d d d d", "Move 7 .* Column d is full"),
        ("connect-four", "a7", "off the board, which runs from a1 to g6"),
        ("connect-four", "4480", "Move 3 .* numbered 1 to 7, not 8"),
        ("othello", "d3 c3 b3 b2 f5 a3 a1 c1 h8", "Move 10 .* h8 is not a legal move"),
        ("oustwit", "c3 d4 (e4 f1", "never closed"),
    ],
)
def test_an_illegal_move_of_any_kind_says_why(game, typed, cause):
    with pytest.raises(bw.IllegalMove, match=cause):
        bw.Match.from_moves(game, typed)


@given(st.text("abcdefC123456 .,;)-\r\n") | st.text())
def test_any_text_is_a_match_or_an_illegal_move(text):
    with suppress(bw.IllegalMove):
        match = bw.Match.from_moves("oustwit", text)
        assert len(match.states) == len(match.moves) + 1


@given(matches())
def test_a_match_reads_its_own_text(match):
    assert bw.Match.from_moves(match.game, match.text) == match


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (repeat("a1"), "100,000 plies"),
        ("a1 " * 100_001, "100,000 plies"),
        (" " * 5_000_001, "5 MB"),
    ],
    ids=["endless", "long", "large"],
)
def test_an_oversized_record_is_refused_before_it_is_played(moves, cause):
    with pytest.raises(ValueError, match=cause):
        bw.Match.from_moves("oustwit", moves)


def test_the_longest_record_takes_no_more():
    match = bw.Match.from_moves("oustwit", endless(100_000))
    with pytest.raises(bw.IllegalMove, match="100,000 plies"):
        match.play("f6")


def test_the_move_limit_draws_but_a_win_on_it_stands():
    drawn = bw.Match.from_moves("tictactoe", "a1 b1", move_limit=2)
    assert drawn.outcome == bw.Outcome(None, "move limit")
    with pytest.raises(bw.IllegalMove, match="move limit"):
        drawn.play("c1")
    assert bw.Match.from_moves("tictactoe", "a1 b1 a2 b2 a3", move_limit=5).outcome.winner == "x"


def test_a_match_prints_and_displays():
    match = bw.Match.from_moves("tictactoe", "a1 b2 c3").resign("O")
    assert repr(match) == "<Match of tictactoe at ply 3. X wins: O resigned.>"
    assert str(match).endswith("X wins: O resigned.\n1. a1 b2 2. c3")
    assert "X wins: O resigned." in match._repr_svg_()


@pytest.mark.parametrize(
    "typed",
    [
        "4453",
        "4453.",
        "4 4 5 3",
        "4,4,5,3",
        "4-4-5-3",
        "44 53",
        "1. 4 4 2. 5 3",
        "44(3)53 1-0",
        list("4453"),
    ],
)
def test_columns_may_be_numbered_where_pieces_drop(typed):
    assert bw.Match.from_moves("connect-four", typed).moves == ("d1", "d2", "e1", "c1")


def test_a_move_number_before_a_square_is_no_column():
    assert bw.Match.from_moves("connect-four", "2... e1 3 c1").moves == ("e1", "c1")


@pytest.mark.parametrize("passing", ["", " pass ", " PA ", " -- "])
def test_a_forced_pass_may_be_left_out(passing):
    match = bw.Match.from_moves("othello", f"d3c3b3b2f5a3a1c1{passing}e3")
    assert match.moves[7:] == ("c1", "pass", "e3")
