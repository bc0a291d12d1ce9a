"""What is saved, when, and how it comes back."""

import json
import subprocess
import sys
import threading

import pytest

import boardwidget as bw
from boardwidget.home import home
from boardwidget.presenters.board.autosave import flush_all
from boardwidget.presenters.board.presenter import BoardPresenter
from boardwidget.presenters.matches.matches import Matches
from boardwidget.storage.saved.store import Store
from tests.online.rig import until
from tests.storage.play import X_WINS, click, clicked_out, resume

GAMES = ["tictactoe", "oustwit", "connectfour", "othello", "breakthrough"]


def last_played():
    return next(iter(bw.matches().rows), None)


def test_what_a_cell_plays_is_not_saved_and_touches_no_file():
    board = bw.Board("tictactoe", ("human", "easy"))
    board.play("b2")
    board.wait(60)
    board.close()
    assert list(home().iterdir()) == []


def test_a_click_is_saved_unasked_and_so_is_all_that_follows():
    board = click(bw.Board(), "a1")
    until(lambda: list(Matches(home(), []).reloaded()) == [board.match])
    board.play("b1")
    board.undo()
    board.play("c3")
    assert list(bw.matches()) == [board.match]


def test_each_new_game_has_its_own_place_once_it_is_clicked_in():
    board = click(bw.Board(), X_WINS)
    board.restart()
    assert len(bw.matches()) == 1
    click(board, "c3").restart()
    assert [len(each.moves) for each in bw.matches()] == [1, 5]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_resumes_with_its_opponent_and_saves_in_its_place(game):
    opponent = bw.AI(1, seed=7, lines=2)
    board = bw.Board(game, (opponent, "human"), names=(None, "Łucja"))
    board.wait(60)
    match = click(board, board.state.legal_moves()[0]).match
    assert resume(last_played()) is board
    board.close()

    again = resume(last_played())
    first, second = again._table.snapshot.seats.values()
    assert (again.match, first.player, second.kind) == (match, opponent, "person")
    click(again, again.state.legal_moves()[0])
    assert list(bw.matches()) == [again.match]
    assert again.match.players == ("Level 1", "Łucja")
    assert (last_played().side, last_played().opponent) == (match.game.sides[1], "Level 1")


def test_a_program_of_your_own_keeps_its_seat_until_another_is_chosen():
    def mine(state):
        return state.legal_moves()[0]

    click(bw.Board("tictactoe", ("human", mine)), "b2").close()
    board = resume(last_played())
    with pytest.raises(ValueError, match="Choose a player for O"):
        click(board, "c3")
    assert last_played().opponent == "mine"
    board.attach("o", "random")
    board.wait(60)
    assert last_played().plies == 4


def test_looking_at_a_finished_game_leaves_its_date():
    click(bw.Board(), X_WINS).close()
    row = last_played()
    resume(row).close()
    assert bw.matches().rows == [row]


def test_two_kernels_that_play_on_from_one_game_both_keep_theirs():
    one = click(bw.Board(), "a1")
    flush_all()
    other = bw.Board._of(BoardPresenter.from_dict(one._presenter.to_dict()))
    flush_all()
    for board, move in [(one, "b1"), (other, "c3"), (one, "a2"), (other, "b2")]:
        click(board, move)
        flush_all()
    assert list(bw.matches()) == [other.match, one.match]


def test_a_slow_disk_never_holds_up_a_click(monkeypatch):
    writing, go_on, save = threading.Event(), threading.Event(), Store.save_local

    def slowly(*arguments):
        writing.set()
        assert go_on.wait(60)
        return save(*arguments)

    monkeypatch.setattr(Store, "save_local", slowly)
    board = click(bw.Board(), "a1")
    assert writing.wait(60)
    assert click(board, "b1 a2").plies == 3
    go_on.set()
    until(lambda: list(Matches(home(), []).reloaded()) == [board.match])


def test_a_failed_save_is_a_note_and_catches_up_later():
    obstacle = home() / "matches.sqlite3"
    obstacle.write_text("junk" * 999)
    board = click(bw.Board(), "a1")
    assert f"not saved. Cannot open {obstacle}" in until(lambda: board._table.snapshot.note)
    click(board, "b1").restart()
    flush_all()
    obstacle.unlink()
    assert [each.moves for each in bw.matches()] == [("a1", "b1")]


def test_it_is_switched_off_for_one_board_or_for_all():
    click(bw.Board(autosave=False), "a1").close()
    widget = bw.matches()._display_()
    widget._presenter._on_autosave(False)
    board = click(bw.Board(), "b2")
    assert len(bw.matches()) == 0
    widget._presenter._on_autosave(True)
    widget.close()
    assert list(bw.matches()) == []
    assert [click(board, "c3").match] == list(bw.matches())


def test_each_home_has_its_own_games(monkeypatch, tmp_path):
    click(bw.Board(), "a1")
    monkeypatch.setenv("BOARDWIDGET_HOME", str(tmp_path / "visitor"))
    assert last_played() is None


def test_a_click_in_a_room_is_saved_once():
    board = click(bw.host(), "a1")
    assert [row.id for row in until(lambda: bw.matches().rows)] == [board.room.long_id]


@pytest.mark.slow
def test_the_last_click_before_python_exits_is_saved():
    code = "import boardwidget as bw; bw.Board()._presenter._on_play(0, 'b2')"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stderr, [each.moves for each in bw.matches()]) == ("", [("b2",)])


def test_only_a_fair_game_counts_in_the_record():
    clicked_out("tictactoe", ("human", 2))
    clicked_out("tictactoe", (2, "human"))
    clicked_out("tictactoe", ("human", "easy"))
    clicked_out("oustwit", ("human", 1))
    won = click(bw.Board("tictactoe", ("human", 1)), "b2")
    won.resign("o")
    drawn = click(bw.Board("tictactoe", ("human", 1), move_limit=2), "b2")
    assert drawn.outcome.winner is None

    click(bw.Board("tictactoe", ("human", 2)), "b2")  # unfinished
    clicked_out("tictactoe", ("human", bw.AI(2, nodes=1)))
    clicked_out("tictactoe", ("human", "random"))
    clicked_out(bw.TicTacToe().position("a1", "c3"), ("human", 2))
    swapped = click(bw.Board("tictactoe", ("human", 1)), "b2")
    swapped.attach("o", 8)
    swapped.resign("o")
    helped = bw.Board("tictactoe", (8, "human"))
    helped.wait(60)
    helped.attach("x", "human")
    helped.attach("o", 2)
    helped.wait(60)
    click(helped, helped.state.legal_moves()[0]).resign("o")

    title = bw.TicTacToe().title
    assert bw.matches().record() == [
        ("Oustwit", "Level 1", 0, 0, 1),
        (title, "Level 1", 1, 1, 0),
        (title, "Level 2", 0, 0, 2),
        (title, "Easy", 0, 0, 1),
    ]


def test_practice_never_counts_even_from_the_start_or_after_resuming():
    for moves in ("", "a1 b1"):
        match = bw.Match.from_moves("tictactoe", moves)
        board = bw.Board._of(BoardPresenter.local(match, ("human", 1), practice=True))
        click(board, "c3").close()
        resume(last_played()).resign()
    assert [(row.finished, row.practice) for row in bw.matches().rows] == [(True, True)] * 2
    assert bw.matches().record() == []


def test_a_game_that_is_taken_up_in_the_middle_does_not_count():
    click(bw.Board(bw.Match.from_moves("tictactoe", "a1 b1 a2 b2"), ("human", "perfect")), "a3")
    assert (last_played().result, bw.matches().record()) == ("won", [])


def test_undoing_the_end_keeps_the_finished_game():
    board = bw.Board("tictactoe", ("human", "perfect"))
    while not board.outcome:
        click(board, board.state.legal_moves()[0])
    lost = board.match
    board.undo()
    assert len(board.searches) == board.plies // 2
    click(board, board.state.legal_moves()[-1])
    if not board.outcome:
        board.resign()
    assert list(bw.matches()) == [board.match, lost]
    assert bw.matches().record() == [(board.game.title, "Perfect", 0, 0, 1)]


def test_choosing_the_next_opponent_leaves_the_finished_game_as_it_was():
    board = clicked_out("tictactoe", ("human", 2))
    board.attach("x", 3)
    assert (last_played().side, last_played().level, last_played().result) == (
        "x",
        "Level 2",
        "lost",
    )


@pytest.mark.parametrize("names", [("1", "2"), ("Hard", "Level 3"), ("A, then B", "random")])
def test_people_may_have_any_names(names):
    click(bw.Board(names=names), "a1 b1").close()
    click(resume(last_played()), "a2 b2 a3")
    [match] = bw.matches()
    assert (match.players, match.people, bw.matches().record()) == (names, ("x", "o"), [])


def test_who_moved_survives_being_stored_as_data():
    board = click(bw.Board("oustwit", ("human", 1), names=("A, then B", None)), "a1")
    counted = json.loads(json.dumps(board._presenter.to_dict()))
    board.attach("blue", 2)
    click(board, board.state.legal_moves()[0]).close()
    again = resume(last_played())
    click(again, again.state.legal_moves()[0]).close()
    assert bw.matches()[0].players == ("A, then B", "Level 1, then Level 2")
    bw.Board._of(BoardPresenter.from_dict(counted)).resign()
    assert (len(bw.matches()), bw.matches().record()) == (1, [("Oustwit", "Level 1", 0, 0, 1)])
    for damage in ({"seats": [{"kind": "level"}] * 2}, {"movers": [1]}, {"origin": None}):
        with pytest.raises(ValueError, match="damaged"):
            BoardPresenter.from_dict(counted | damage)


def test_a_game_of_no_moves_is_not_listed():
    click(bw.Board(), "a1").undo()
    bw.host()
    assert bw.matches().rows == []
