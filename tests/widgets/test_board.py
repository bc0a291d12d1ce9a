import gc
import json
import threading
import weakref

import ipywidgets
import pytest
import traitlets

import boardwidget as bw
from boardwidget.play.throttle import Rate, Throttle
from tests.strategies import endless
from tests.widgets.page import ask


@pytest.fixture
def board():
    board = bw.Board("tictactoe")
    yield board
    board.close()


def test_observers_hear_each_change_of_moves(board):
    heard = []
    board.observe(lambda change: heard.append((change.old, change.new)), "moves")
    board.play("A1")
    board.ply = 0
    board.undo()
    assert heard == [((), ("a1",)), (("a1",), ())]


def test_a_slider_scrubs_without_changing_the_game(board):
    slider = ipywidgets.IntSlider()
    ipywidgets.dlink((board, "plies"), (slider, "max"))
    ipywidgets.link((board, "ply"), (slider, "value"))
    for move in ("a1", "b2", "c3"):
        board.play(move)
    assert slider.value == 3
    slider.value = 1
    assert (board.shown, board.moves) == (board.match.states[1], ("a1", "b2", "c3"))
    board.restart()
    assert (slider.value, slider.max) == (0, 0)


def test_a_linked_slider_follows_two_programs():
    board, slider = bw.Board("oustwit", pace=0, seed=2), ipywidgets.IntSlider(max=200)
    ipywidgets.link((board, "ply"), (slider, "value"))
    for side in board.game.sides:
        board.attach(side, "easy")
    board.wait(60)
    assert slider.value == board.plies > 4
    assert board._table.snapshot.note == ""
    board.close()


def test_the_game_cannot_be_assigned(board):
    with pytest.raises(traitlets.TraitError):
        board.moves = ("a1",)
    with pytest.raises(traitlets.TraitError, match="whole number"):
        board.ply = "2"


def test_a_board_takes_a_match_with_its_names_and_ending():
    match = bw.Match.from_moves("oustwit", "c3 d4", players=("host", "guest")).resign("red")
    board = bw.Board(match)
    assert (board.match, board.ply) == (match, 2)
    assert repr(board) == "<Board of oustwit at ply 2. Blue wins: Red resigned.>"
    board.close()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": "hard"}, "one player for each side"),
        ({"players": ("human", "perfect")}, "no player called 'perfect'.*'hard'"),
        ({"pace": -1}, "pace takes"),
        ({"move_limit": 0}, "move_limit takes"),
        ({"size": 5}, "no option 'size'"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        bw.Board(bw.Oustwit(size=5), **options)


def test_a_double_click_plays_once(board):
    for move in ("a1", "a1", "b2"):
        assert "error" not in ask(board, "play", revision=0, move=move)
    assert board.moves == ("a1",)
    assert ask(board, "play", revision=1, move="a1")["error"] == "a1 is occupied by X."


@pytest.mark.parametrize(
    "message",
    [
        None,
        "play",
        {"type": "play", "args": {"revision": 0, "move": "a1"}},
        {"id": "1", "type": ["play"]},
        {"id": "1", "type": "play", "args": [0, "a1"]},
        {"id": "1", "type": "play", "args": {"move": "a1"}},
        {"id": "1", "type": "play", "args": {"revision": None, "move": "a1"}},
        {"id": "1", "type": "act", "args": {"action": "close"}},
        {"id": "1", "type": "panel", "args": {"name": "os", "open": True}},
        {"id": "1", "type": "attach", "args": {"side": "x", "player": "__import__('os')"}},
    ],
)
def test_a_malformed_message_changes_nothing(board, message):
    before = board._table.snapshot
    board._handle_custom_msg(message, [])
    assert board._table.snapshot is before and not board._presenter.panels
    board.play("a1")


def test_the_page_can_set_only_the_cursor(board):
    board.play("a1")
    script = board._esm
    board.set_state({"_esm": "", "_view": {}, "moves": [], "ply": 0})
    assert (board._esm, board.moves, board._view["ply"]) == (script, ("a1",), 0)


def test_a_long_game_sends_no_more_than_a_short_one():
    boards = [bw.Board(bw.Match.from_moves("oustwit", endless(plies))) for plies in (120, 6_000)]
    short, long = (len(json.dumps(board._view)) for board in boards)
    assert long < 1.1 * short
    for board in boards:
        board.close()


def test_drawings_stay_with_their_position(board):
    board.mark("A1, b2", "Red")
    board.arrow("a1", "c3")
    board.play("c1")
    assert board._view["scene"]["drawings"] == []
    board.ply = 0
    assert [each["square"] for each in board._view["scene"]["drawings"]] == ["a1", "b2", "a1"]
    with pytest.raises(ValueError, match="color takes"):
        board.mark("a1", "url(x)")
    board.erase()
    assert board._view["scene"]["drawings"] == []


def test_a_hint_is_a_winning_move():
    board = bw.Board(bw.Match.from_moves("tictactoe", "a1 b1 a2 b2"))
    assert board.hint() == "a3"
    board.close()


def test_a_traced_bot_leaves_its_tree(board):
    def greedy(state):
        return max(state.legal_moves(), key=lambda move: bool(state.play(move).outcome))

    board.attach("x", greedy, trace=True)
    board.wait(60)
    assert len(board.searches[0].root.children) == 9


def test_a_closed_board_says_so_and_is_freed():
    board = bw.Board("oustwit")
    board.close()
    with pytest.raises(ValueError, match="closed"):
        board.play("a1")
    alive = weakref.ref(board), weakref.ref(board.layout)
    del board
    gc.collect()
    assert [each() for each in alive] == [None, None]


def test_a_flood_of_changes_ends_with_the_last_one():
    seen, counter, caught_up = [], [0], threading.Event()

    def publish():
        seen.append(counter[0])
        if seen[-1] == 9_999:
            caught_up.set()

    throttle = Throttle(publish, Rate(per_second=5, burst=3))
    for counter[0] in range(10_000):
        throttle()
    assert caught_up.wait(60)
    assert seen[:3] == [0, 1, 2] and len(seen) < 1_000
    throttle.close()


class Faulty(bw.TicTacToe):
    def start(self):
        return FaultyState(self, (), (), "x", None)


class FaultyState(type(bw.TicTacToe().start())):
    def play(self, move):
        raise KeyError(move)


def test_a_fault_in_the_rules_shows_for_people_and_programs():
    board = bw.Board(Faulty())
    assert ask(board, "play", revision=0, move="a1")["error"] == "KeyError: 'a1'"
    board.attach("x", "random")
    with pytest.raises(KeyError):
        board.wait(60)
    board.close()


def test_a_new_limit_lets_a_drawn_match_go_on():
    drawn = bw.Match.from_moves("oustwit", "a1 f6", players=("Easy", "Hard"), move_limit=2)
    kept, longer = bw.Board(drawn), bw.Board(drawn, move_limit=None)
    assert kept.outcome and not longer.outcome
    heard = []
    kept.observe(heard.append, "match")
    kept.restart()
    assert heard[0].new == bw.Match.from_moves("oustwit")  # without the programs' names or limit
    with pytest.raises(ValueError, match="the match has 2 plies"):
        bw.Board(drawn, move_limit=1)
    kept.close()
    longer.close()


def test_a_seed_reaches_players_that_have_none():
    players = bw.AI("easy"), bw.MCTS(10)
    boards = [bw.Board("oustwit", players, pace=0, move_limit=8, seed=1) for _ in range(2)]
    for board in boards:
        board.wait(60)
        board.close()
    assert boards[0].moves == boards[1].moves
    assert players[0].seed is players[1].seed is None


def test_the_collector_does_not_close_a_board_again():
    closings = []

    class Counted(bw.Board):
        def close(self):
            closings.append("closed")
            super().close()

    board = Counted("tictactoe")
    board.close()
    watched = weakref.ref(board)
    del board
    gc.collect()
    assert watched() is None
    assert closings == ["closed"]
