from contextlib import closing
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.coach.analysis import Analysis
from tests.coach.review.games import EXAMPLES, MISSED_WIN, ending, forces_win, random_match
from tests.widgets.page import ask, eventually

SAMPLE = Path(__file__).with_name("samples") / "analysis-v1.json"
TEXT = "1. c3 d4 (1… e4 {Closer <b>} 2. a1) 2. e2"


@pytest.fixture
def tree():
    tree = Analysis(bw.Match.from_moves("oustwit", "c3 d4 e2"), ply=1)
    tree.play("e4")
    tree.comment = "Closer <b>"
    tree.play("a1")
    return tree


def test_variations_are_walked_promoted_and_deleted(tree):
    assert (tree.text, tree.match.moves) == (TEXT, ("c3", "e4", "a1"))
    tree.promote()
    assert tree.main_line.moves == ("c3", "e4", "a1")
    tree.back()
    tree.delete()
    assert (tree.text, tree.variations) == ("1. c3 d4 2. e2", ("d4",))
    tree.undelete()
    tree.go("c3")
    assert tree.variations == ("e4", "d4")
    with pytest.raises(bw.IllegalMove):
        tree.play("f6 f6")
    assert tree.variations == ("e4", "d4")


def test_it_comes_back_from_a_file_and_from_text(tree, tmp_path):
    tree.save(tmp_path / "mine.json")
    for path in tmp_path / "mine.json", SAMPLE:
        with closing(bw.analysis(path, live=False)) as loaded:
            assert (loaded.text, loaded.state) == (TEXT, tree.state)
    assert Analysis.from_text(tree.to_text()).text == TEXT
    tree.main_line.save(tmp_path / "match.json")
    assert Analysis.load(tmp_path / "match.json").main_line == tree.main_line


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "Upgrade"),
        ({"cursor": 99}, "position that it lacks"),
        ({"variations": [[1, "c3"]]}, "cannot be played"),
        ({"comments": 1}, "damaged"),
    ],
)
def test_a_damaged_file_is_refused(tree, change, words):
    with pytest.raises(ValueError, match=words):
        Analysis.from_dict(tree.to_dict() | change)


@pytest.mark.parametrize("game", [bw.TicTacToe(), bw.Oustwit(), *EXAMPLES], ids=repr)
def test_every_move_has_a_value_and_the_short_proofs_are_true(game):
    match = ending(game, 2, plies=2) if game in EXAMPLES else random_match(game, 2)
    for state in match.states[-3:-1]:
        lines = Analysis(state).evaluate(depth=3).lines
        assert sorted(line.move for line in lines) == sorted(state.legal_moves())
        for line in lines:
            after, them = state.play(line.move), game.opponent(state.turn)
            assert (line.win_in == 1) == forces_win(after, state.turn, 0)
            assert (line.win_in in (-1, -2)) == forces_win(after, them, 1)


@pytest.mark.slow
def test_the_values_follow_the_cursor_and_lead_to_the_inspector():
    with closing(bw.analysis(MISSED_WIN)) as board:
        ask(board, "walk", to="back")
        eventually(lambda: board.evaluation and board.evaluation.best.win_in == 5)
        assert board._presenter.view()["values"]["moves"]["a6"]["text"] == "Win 5"
        ask(board, "inspect", open=True)
        assert board._presenter.panels["inspect"].search.move == "a6"


def test_only_what_is_clicked_is_kept():
    with closing(bw.analysis(live=False)) as first, closing(bw.analysis(live=False)) as second:
        first.play("a1")
        assert ask(second, "kept")["result"] == []
        ask(first, "play", node=first.cursor.id, moves=["b2"])
        [kept] = ask(second, "kept")["result"]
        ask(second, "resume", name=kept["name"])
        assert second.text == "1. a1 b2"


def test_it_says_when_its_board_has_moved_on_and_follows_it():
    with closing(bw.Board("tictactoe")) as board, closing(bw.analysis(board, live=False)) as panel:
        view = panel._presenter.view
        panel.play("a1")
        assert view()["moved_on"] == ""
        board.play("b2")
        eventually(lambda: view()["moved_on"] == "The game has moved on, to 1. b2.")
        ask(panel, "follow")
        assert (panel.text, panel.state, view()["moved_on"]) == ("1. b2 (1. a1)", board.state, "")
        board.undo()
        eventually(lambda: "has changed" in view()["moved_on"])
        ask(panel, "follow")
        assert (panel.state, view()["moved_on"]) == (board.state, "")
