import sys
import threading

import pytest

import boardwidget as bw
from boardwidget.play import searches
from boardwidget.play.local import LocalAuthority
from boardwidget.play.table import StaleOffer, Table
from tests.strategies import endless

WAIT = 60
CYCLE = bw.Match.from_moves("oustwit", endless(30))


def first_move(state):
    return state.legal_moves()[0]


def never_wins(state):
    return CYCLE.moves[CYCLE.states.index(state)]


class Gate:
    """A bot that answers only when the test lets it."""

    def __init__(self):
        self.asked, self.open, self.thread = threading.Event(), threading.Event(), None

    def __call__(self, state):
        self.thread = threading.current_thread()
        self.asked.set()
        self.open.wait(WAIT)
        return first_move(state)


@pytest.fixture
def table():
    made = []

    def make(*players, game="tictactoe", moves=(), **options):
        match = bw.Match.from_moves(game, moves)
        made.append(Table(LocalAuthority(match, players or ("human", "human"), **options), 0))
        made[-1].open()
        return made[-1]

    yield make
    for each in made:
        each.close()


def test_a_stale_offer_is_refused_even_at_the_same_ply(table):
    table = table()
    revision = table.snapshot.revision
    table.offer(revision, "a1")
    table.undo()
    with pytest.raises(StaleOffer):
        table.offer(revision, "b2")
    assert table.snapshot.match.moves == ()


def test_a_person_cannot_move_for_a_program(table):
    gate = Gate()
    table = table(gate, "human")
    with pytest.raises(bw.IllegalMove, match="X's turn, and Gate plays X"):
        table.play("a1")
    with pytest.raises(TimeoutError):
        table.wait(0.01)
    gate.open.set()
    assert table.wait(WAIT).match.moves == ("a1",)


@pytest.mark.parametrize(
    "interrupt",
    [
        Table.undo,
        Table.restart,
        Table.close,
        Table.resign,
        lambda table: table.attach("o", "human"),
    ],
)
def test_a_late_answer_never_lands(table, interrupt):
    gate = Gate()
    table = table("human", gate)
    table.play("b2")
    assert gate.asked.wait(WAIT) and gate.thread.daemon
    interrupt(table)
    after = table.snapshot
    gate.open.set()
    gate.thread.join(WAIT)
    assert table.snapshot is after


def test_undo_against_a_program_returns_to_your_turn(table):
    table = table(first_move, "human")
    table.wait(WAIT)
    with pytest.raises(ValueError, match="no move to undo"):
        table.undo()
    table.play("b2")
    table.wait(WAIT)
    table.undo()
    assert table.snapshot.match.moves == ("a1",)


def test_the_lone_person_resigns_and_can_take_it_back(table):
    gate = Gate()
    table = table("human", gate)
    table.play("b2")
    table.resign()
    assert table.snapshot.match.outcome == bw.Outcome("o", "resignation")
    table.undo()
    gate.open.set()
    assert table.wait(WAIT).match.moves == ("b2", "a1")


@pytest.mark.parametrize(
    ("bot", "error"),
    [
        (lambda s: 1 / 0, ZeroDivisionError),
        (lambda s: "z9", bw.IllegalMove),
        (sys.exit, SystemExit),
    ],
)
def test_a_failed_bot_leaves_the_game_intact(table, bot, error):
    table = table("human", bot)
    table.play("b2")
    with pytest.raises(error):
        table.wait(WAIT)
    table.attach("o", first_move)
    assert table.wait(WAIT).match.moves == ("b2", "a1")


def test_two_programs_draw_at_200_plies_and_people_play_on(table):
    programs = table(never_wins, never_wins, game="oustwit")
    match = programs.wait(WAIT).match
    assert (len(match.moves), match.outcome) == (200, bw.Outcome(None, "move limit"))
    assert match.players == ("never_wins", "never_wins")
    assert table(game="oustwit", moves=endless(250)).snapshot.match.move_limit is None


def test_pause_step_and_resume(table):
    table = table()
    table.pause()
    for side in "xo":
        table.attach(side, first_move)
    with pytest.raises(TimeoutError, match="paused"):
        table.wait()
    table.step()
    now = table.wait(WAIT, until=lambda now: not now.stepping)
    assert (now.match.moves, now.thinking) == (("a1",), False)
    table.resume()
    assert table.wait(WAIT).match.outcome


def test_a_seed_repeats_the_game(table):
    one, other = (table("easy", "medium", game="oustwit", seed=1).wait(WAIT) for _ in range(2))
    assert one.match == other.match
    assert [search.move for search in one.searches.values()] == list(one.match.moves)


def test_the_cursor_follows_only_from_the_end(table):
    table = table(moves="a1 b2")
    table.seek(1)
    table.play("c3")
    assert table.snapshot.ply == 1
    table.seek(99)
    table.play("c1")
    assert table.snapshot.ply == 4


def test_a_listener_may_play_and_wait_and_hears_everything_in_order(table):
    table, heard = table("human", first_move), []

    def listener(now):
        heard.append(len(now.match.moves))
        if now.match.moves == ("b2", "a1"):
            table.play("c1")
            table.wait(WAIT)

    table.subscribe(listener)
    table.play("b2")
    table.wait(WAIT)
    assert heard == [1, 2, 3, 4]


def test_a_listeners_error_on_a_thread_is_shown(table):
    table = table("human", first_move)
    table.subscribe(lambda now: 1 / (len(now.match.moves) - 2))
    table.play("b2")
    assert "ZeroDivisionError" in table.wait(WAIT, until=lambda now: now.note).note


def test_old_trees_are_shortened(table, monkeypatch):
    monkeypatch.setattr(searches, "MAX_NODES", 100)
    kept = table(bw.Minimax(3), bw.Minimax(3), move_limit=3).wait(WAIT).searches
    assert [search.kept < 100 for search in kept.values()] == [True, True, False]
    assert kept[0].nodes > 500
