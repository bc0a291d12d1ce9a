"""What a board shows and offers belongs to the game that is on it."""

import random
from contextlib import ExitStack, closing

import pytest

import boardwidget as bw
from boardwidget.games import CATALOG
from boardwidget.solver.levels import levels_for
from tests.widgets.page import ask, eventually

WON = bw.Match.from_moves("tictactoe", "a1 b1 a2 b2 a3")


@pytest.fixture
def make():
    with ExitStack() as stack:
        yield lambda *given, **named: stack.enter_context(closing(bw.Board(*given, **named)))


@pytest.mark.parametrize("change", [bw.Board.restart, bw.Board.undo])
def test_a_review_closes_when_its_game_is_gone(make, change):
    board = make(WON)
    ask(board, "panel", name="review", open=True)
    review = board._presenter.panels["review"]
    change(board)
    assert not board._presenter.panels and review.closed
    board.resign()
    if board.moves:
        ask(board, "panel", name="review", open=True)
        assert board._presenter.panels["review"].match == board.match


def test_resigning_names_the_side_to_move_in_the_live_game(make):
    board = make(WON.until(3))
    board.ply = 2
    assert board._presenter.view()["resigner"] == "o"
    ask(board, "resign", side="o")
    assert board.outcome.winner == "x"


def test_after_a_set_up_either_start_can_be_chosen(make):
    board = make(WON.until(2))
    ask(board, "panel", name="setup", open=True)
    setup = board._presenter.panels["setup"]
    assert setup.view()["replaces"] and setup.view()["scene"]["ages"] == {
        "a1": 1,
        "b1": 1,
    }
    for square, side in [("a2", "x"), ("b2", "o"), ("a3", "x")]:
        ask(setup, "put", square=square, side=side)
    ask(setup, "turn", side="o")
    assert "already over" in ask(setup, "start")["error"] and len(board.moves) == 2
    ask(setup, "put", square="b2", side=None)
    ask(setup, "put", square="a3", side=None)
    ask(setup, "start")
    arranged = board.state
    assert arranged.pieces("x") == ("a1", "a2") and board._presenter.view()["ownStart"]
    board.play("c3")
    ask(board, "restart", usual=False)
    assert board.state == arranged
    ask(board, "restart", usual=True)
    assert board.state == board.game.start() and not board._presenter.view()["ownStart"]


def test_a_person_does_not_sit_under_a_programs_name(make):
    played = make("oustwit", ("human", lambda state: "f6"), names=("Hard", None))
    played.play("c3")
    played.wait(60)
    for match in (
        bw.Match.from_dict(played.match.to_dict()),
        bw.Match.from_text(played.match.to_text()),
    ):
        assert match.people == ("red",)
        assert [seat["name"] for seat in make(match)._presenter.view()["seats"]] == ["Hard", None]


def test_a_finished_game_says_who_played_it(make):
    played = make("oustwit", ("human", 3))
    played.resign()
    assert played._presenter.view()["note"] == ""
    assert make(played.match)._presenter.view()["note"] == "Blue was played by Level 3."


def test_a_pause_ends_when_a_person_sits_down(make):
    board = make("oustwit", ("easy", "easy"), pace=0, move_limit=4)
    board.wait(60)
    ask(board, "act", action="undo")
    assert board._presenter.view()["paused"]
    board.attach("blue", "human")
    ask(board, "restart", usual=True)
    board.wait(60)
    assert len(board.moves) == 1


def test_a_hint_is_told_only_at_its_position(make):
    board = make(WON.until(4))
    assert board.hint() == "a3" and board._presenter.view()["note"] == "Try a3."
    board.ply = 1
    assert (
        board._presenter.view()["note"] == "" and not board._presenter.view()["scene"]["drawings"]
    )


def test_the_record_names_every_level_that_moved(make):
    board = make("oustwit", ("human", "easy"))
    for move, level in [("a1", "medium"), (None, None)]:
        board.play(move or board.state.legal_moves()[0])
        board.wait(60)
        if level:
            board.attach("blue", level)
    assert board.match.players[1] == "Easy, then Medium"


def test_the_latest_board_can_be_found_again(make):
    older, newer = make(), make()
    assert bw.Board.latest() is newer
    newer.close()
    assert bw.Board.latest() is older
    ask(older, "play", revision=0, move="a1")
    make().play("a1")
    assert bw.Board.latest() is older


@pytest.mark.parametrize(("resigner", "level"), [("red", "level 2"), ("blue", "level 4")])
def test_the_next_level_is_suggested(make, resigner, level):
    board = make("oustwit", ("human", 3))
    board.play("c3")
    board.wait(60)
    board.resign(resigner)
    assert eventually(lambda: board._view["suggestion"])["level"] == level


@pytest.mark.slow
@pytest.mark.parametrize("entry", CATALOG, ids=lambda entry: entry.folder)
def test_a_game_that_ends_shows_its_result_at_every_level(make, entry):
    game = entry.rules()()
    chance, whole = random.Random(1), bw.Match.from_moves(game)
    while not whole.outcome:
        whole = whole.play(chance.choice(whole.state.legal_moves()))
    last = whole.until(len(whole.moves) - 1)
    for level in levels_for(game):
        players = ["human" if side == last.state.turn else level for side in game.sides]
        boards = [make(last, players), *(make(game, ("human", level)) for _ in game.sides)]
        boards[0].play(whole.moves[-1])
        for board, side in zip(boards[1:], game.sides, strict=True):
            board.resign(side)
        for board in boards:
            view = board._presenter.view()
            assert (view["over"], view["thinking"], view["status"]) == (
                True,
                False,
                board.match.status,
            )


@pytest.mark.parametrize("entry", CATALOG, ids=lambda entry: entry.folder)
def test_set_up_shows_code_that_runs_and_help_for_that_game(make, entry):
    board = make(bw.Match.from_moves(entry.rules()(), entry.showcase))
    ask(board, "panel", name="setup", open=True)
    view = board._presenter.panels["setup"].view()
    assert eval(view["code"], {"bw": bw}) == board.state
    assert view["marksVanish"] == bool(view["scene"]["ages"]) == (entry.folder == "tictactoe")


def test_pasting_keeps_the_players(make):
    board = make("tictactoe", ("human", "perfect"))
    ask(board, "paste", text="b2")
    board.wait(60)
    assert (board.plies, board.match.players) == (2, (None, "Perfect"))
    ask(board, "paste", text=bw.Match.from_moves("othello").to_text())
    view = board._presenter.view()
    assert (view["seats"][1]["level"], view["note"]) == (
        "hard",
        "Othello has no Perfect, so Hard plays.",
    )


def test_a_copied_match_is_pasted_whole(make):
    text = ask(make(WON.until(3), names=("Zoë", None)), "copy")["result"]
    board = make("oustwit")
    assert "z9" in ask(board, "paste", text="c3 z9")["result"] and board.game == bw.Oustwit()
    assert ask(board, "paste", text=text)["result"] == ""
    assert (board.moves, board.match.players[0]) == (WON.moves[:3], "Zoë")
