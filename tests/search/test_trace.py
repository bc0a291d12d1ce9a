import copy
import dataclasses
import math
import pickle
from functools import cache
from threading import Event

import pytest

import boardwidget as bw
from boardwidget.search.evaluate import open_lines
from boardwidget.search.player import Cancelled
from boardwidget.search.tracer.trace import Traced, Tracer
from tests.search.positions import Rook, after

START = bw.TicTacToe().start()


def negamax(state, depth, alpha=-math.inf, beta=math.inf):
    """As a student writes it, with the one optional call."""
    best = open_lines(state, state.turn), None
    if depth:
        best = -math.inf, None
        for move in state.legal_moves():
            value = -negamax(state.play(move), depth - 1, -beta, -max(alpha, best[0]))[0]
            best = max(best, (value, move), key=lambda pair: pair[0])
            if best[0] >= beta:
                break
    bw.note(state, best[0], side=state.turn)
    return best


def summary(search):
    return [(ply, node.state, node.score, node.pruned) for ply, node in search.root.walk()]


def test_a_students_alphabeta_has_the_tree_of_ours():
    state = START.play("a2")
    traced, ours = bw.trace(negamax, state, depth=3), bw.AlphaBeta(3).search(state)
    assert summary(traced) == summary(ours)
    assert (traced.line, traced.by_depth, traced.depth) == (ours.line, ours.by_depth, 3)
    assert traced.finished and traced.result == negamax(state, 3) and traced.name == "negamax"


def test_a_function_needs_no_change():
    def greedy(state):
        return max(state.legal_moves(), key=lambda move: open_lines(state.play(move), "x"))

    search = bw.trace(greedy, "tictactoe")
    assert (search.move, search.line, search.nodes) == ("b2", ("b2",), 10)
    assert search.score is search.win_chance is None
    assert bw.trace(lambda state: " B2", START).move == "b2"
    assert bw.trace(lambda state: 4, START).score == 4
    assert "cannot be played" in bw.trace(lambda state: "z9", START).note


@pytest.mark.parametrize("plain", [START, bw.Oustwit().start(), Rook().start()], ids=type)
def test_the_traced_state_passes_for_the_real_one(plain):
    move = plain.legal_moves()[0]

    def probe(state):
        assert state == plain and plain == state and state == state.game.start()
        assert isinstance(state, type(plain)) and isinstance(state, bw.State)
        assert {plain: 1}[state] == {state: 1}[plain] and state != plain.play(move)
        assert (repr(state), str(state)) == (repr(plain), str(plain))
        assert state.events(move) == plain.events(move)
        assert pickle.loads(pickle.dumps(state)) == plain
        with pytest.raises(bw.IllegalMove):
            state.play("nonsense")
        copy.deepcopy(state).play(move.upper())
        return copy.copy(state).play(move)

    search = bw.trace(probe, plain)
    assert [child.move for child in search.root.children] == [move]
    assert type(search.result) is type(plain)


def test_a_state_that_outlives_its_trace_leaves_it_alone():
    remember = cache(lambda state: [state])
    search = bw.trace(remember, START)
    (kept,) = remember(START)
    assert type(kept.play("a1")) is type(START) and bw.note(kept, 5) == 5
    assert not search.root.children and search.score is None


def test_runaway_recursion_ends_in_a_message_and_a_partial_tree():
    def forever(state):
        return [forever(after) for after in map(state.play, state.legal_moves())]

    search = bw.trace(forever, START)
    assert "recursed too deep" in search.note and not search.finished and search.depth > 100
    assert not search.root.pruned  # it never got to its other moves
    assert pickle.loads(pickle.dumps(search)).rows() == search.rows()
    assert "recursed too deep" in search.text() and "recursed" in search.svg()
    assert len(search.text().splitlines()) > 20  # it has no best line, yet it shows open


def test_the_budget_stops_even_a_function_that_catches_errors():
    def stubborn(state):
        while True:
            try:
                state.play("a1")
            except Exception:
                continue

    assert "budget of 50 nodes" in bw.trace(stubborn, START, budget=50).note
    search = bw.trace(negamax, START, 4, budget=50)
    assert (search.nodes, search.move, search.finished) == (51, "", False)
    assert bw.trace(negamax, START, 1, budget=9).finished


def test_a_functions_own_error_reaches_its_author():
    def broken(state):
        return state.play("a1").play("a1")

    with pytest.raises(bw.IllegalMove, match="occupied"):
        bw.trace(broken, START)
    tracer = Tracer(START, "broken")
    with pytest.raises(bw.IllegalMove):
        tracer.run(broken)
    assert tracer.search().nodes == 2
    with pytest.raises(ValueError, match="takes a number"):
        bw.trace(lambda state: bw.note(state, "high"), START)


def bot(state):
    return negamax(state, 4)[1]


def test_a_traced_bot_runs_on_past_the_cap_and_plays_the_same():
    state = after(START, "a2 b2")
    search = Traced(bot, keep=40).search(state)
    assert search.move == bot(state) and search.nodes == 41 and search.root.cut
    assert "first 40 plays" in search.coverage and not search.shortened("Short.").log
    assert pickle.loads(pickle.dumps(Traced(bot)))(state) == search.move
    with pytest.raises(bw.IllegalMove, match="occupied"):
        Traced(lambda state: "b2")(state)


def test_a_traced_bot_can_be_cancelled():
    stop = Event()

    def endless(state):
        stop.set()
        while True:
            state.play("a1")

    with pytest.raises(Cancelled):
        Traced(endless).search(START, stop=stop)


def test_a_bot_at_a_board_is_traced_on_every_move():
    board = bw.Board("tictactoe")
    board.attach("o", bot, trace=True)
    for _ in range(2):
        board.play(board.state.legal_moves()[0])
        board.wait(60)
    assert [(ply, each.move) for ply, each in board.searches.items()] == [
        (ply, board.moves[ply]) for ply in (1, 3)
    ]
    assert board.searches[3].depth == 4
    board.close()


def test_a_traced_state_can_be_replaced_like_a_dataclass():
    def passing(state):
        return dataclasses.replace(state.play("a1"), turn="red").turn

    assert bw.trace(passing, "oustwit").result == "red"


def test_a_level_that_a_bot_calls_is_not_passed_off_as_its_tree():
    traced = bw.trace(lambda state: bw.AI("perfect")(state), "tictactoe")
    assert traced.move in ("a2", "b1", "b3", "c2")
    assert traced.nodes == 1


def through(successors):
    """A full search that gets its children from `successors`."""

    def search(state, depth):
        if not state.outcome and depth:
            for child in successors(state):
                search(child, depth - 1)

    return search


def children(state):
    return [state.play(move) for move in state.legal_moves()]


def states(search):
    return [(ply, node.state) for ply, node in search.root.walk()]


@pytest.mark.parametrize("game", ["tictactoe", "connect-four", "othello", "breakthrough"])
@pytest.mark.parametrize(
    "copied",
    [lambda state: pickle.loads(pickle.dumps(state)), dataclasses.replace, copy.deepcopy],
    ids=["pickle", "replace", "deepcopy"],
)
def test_a_copy_is_followed(game, copied):
    traced = bw.trace(through(lambda state: children(copied(state))), game, 2)
    assert states(traced) == states(bw.Minimax(2).search(traced.state))
    assert not traced.note


def test_a_pickle_made_in_a_trace_is_a_plain_state_outside_it():
    assert type(pickle.loads(bw.trace(pickle.dumps, START).result)) is type(START)


def test_states_that_an_earlier_trace_cached_are_followed():
    search = through(cache(children))
    first, second = bw.trace(search, START, 3), bw.trace(search, START, 3)
    assert states(first) == states(second) and second.nodes == 586 and not second.note
    assert bw.trace(search, START.play("a1"), 3).nodes == 401


def test_a_cache_filled_before_the_trace_is_named():
    search = through(cache(children))
    search(START.play("a1"), 2)
    traced = bw.trace(search, START, 2)
    assert "cache from before this trace" in traced.note == traced.coverage
    assert [child.move for child in traced.root.children if child.cut] == ["a1"]


def test_states_built_anew_are_not_passed_off_as_a_whole_tree():
    def anew(state):
        return state.game.position(state.pieces("x"), state.pieces("o"))

    traced = bw.trace(lambda state: negamax(anew(state), 2), START)
    assert "played no move" in traced.coverage and traced.root.cut
    traced = bw.trace(lambda state: negamax(anew(state.play("a1")), 2)[0], START)
    assert "cannot follow" in traced.coverage and not traced.root.pruned
