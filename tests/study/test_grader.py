import math
import os
import random
import re
from base64 import b64decode
from functools import partial
from xml.etree import ElementTree

import pytest

import boardwidget as bw
from tests.study.flip import Flip

INF = math.inf


def searcher(
    *,
    prune=True,
    strict=False,
    hard=False,
    win=lambda depth: 1000 + depth,
    moves=lambda state: state.legal_moves(),
    root_alpha=True,
    fault=None,
):
    """A textbook search with a max and a min half, written in one of many ways."""

    def search(state, depth, evaluate):
        me = state.turn

        def value(state, depth, alpha, beta):
            if fault == "finished" and (depth == 0 or not state.legal_moves()):
                return evaluate(state, me)
            if fault == "finished at the horizon" and depth == 0:
                return evaluate(state, me)
            if state.outcome:
                winner = state.game.opponent(state.turn) if fault == "mover wins" else None
                return win(depth) * (1 if (winner or state.outcome.winner) == me else -1)
            if depth == 0:
                side = {"players": state.game.opponent(me), "turn": state.turn}.get(fault, me)
                return evaluate(state, state.game.sides[0] if fault == "first side" else side)
            maximising = state.turn == me or fault == "both maximise"
            best = -INF if maximising else INF
            for move in moves(state):
                score = value(state.play(move), depth - 1, alpha, beta)
                if maximising:
                    best = max(best, score)
                    alpha = alpha if fault == "alpha" else max(alpha, best)
                else:
                    best = min(best, score)
                    beta = beta if fault == "beta" else min(beta, best)
                if prune and (alpha > beta if strict else alpha >= beta):
                    break
                if fault == "eager" and alpha >= beta - 0.25:
                    break
            return (alpha if maximising else beta) if hard else best

        choice, best = None, -INF
        depth += {"deep": 1, "shallow": -1}.get(fault, 0) if depth > 1 or fault == "deep" else 0
        for move in moves(state):
            score = value(state.play(move), depth - 1, best if root_alpha else -INF, INF)
            if choice is None or (score >= best if fault == "tie" else score > best):
                choice, best = move, score
        return choice

    return search


def negamax(state, depth, evaluate, sign=-1, prune=True):
    def visit(state, depth, alpha, beta):
        if state.outcome:
            return (1 if state.outcome.winner == state.turn else -1), None
        if depth == 0:
            return evaluate(state, state.turn), None
        best = -INF, None
        for move in state.legal_moves():
            score = sign * visit(state.play(move), depth - 1, -beta, -alpha)[0]
            if score > best[0]:
                best = bw.note(state, score, side=state.turn), move
            alpha = max(alpha, score)
            if prune and alpha >= beta:
                break
        return best

    return visit(state, depth, -INF, INF)[1]


def successors_first(state, depth, evaluate, sort=False):
    def visit(state, depth, alpha, beta):
        if state.outcome:
            return (INF if state.outcome.winner == state.turn else -INF), None
        if depth == 0:
            return evaluate(state, state.turn), None
        children = [(move, state.play(move)) for move in state.legal_moves()]
        if sort:
            children.sort(key=lambda pair: evaluate(pair[1], pair[1].turn))
        best = -INF, children[0][0]
        for move, child in children:
            score = -visit(child, depth - 1, -beta, -max(alpha, best[0]))[0]
            best = (score, move) if score > best[0] else best
            if best[0] >= beta:
                break
        return best

    return visit(state, depth, -INF, INF)


def remembering_minimax(state, depth, evaluate):
    table = {}

    def value(state, depth):
        if state.outcome:
            return 9 if state.outcome.winner == state.turn else -9
        if (state, depth) not in table:
            moves = state.legal_moves() if depth else ()
            scores = [-value(state.play(move), depth - 1) for move in moves]
            table[state, depth] = max(scores) if scores else evaluate(state, state.turn)
        return table[state, depth]

    return max(reversed(state.legal_moves()), key=lambda move: -value(state.play(move), depth - 1))


def shuffled(state):
    return random.Random(repr(state)).sample(state.legal_moves(), len(state.legal_moves()))


RIGHT = {
    "minimax": ("minimax", searcher(prune=False)),
    "minimax as negamax": ("minimax", partial(negamax, prune=False)),
    "minimax with a table, last of ties": ("minimax", remembering_minimax),
    "textbook": ("alphabeta", searcher()),
    "strict": ("alphabeta", searcher(strict=True)),
    "strict, last of ties": ("alphabeta", searcher(strict=True, fault="tie")),
    "fail-hard": ("alphabeta", searcher(hard=True)),
    "fail-hard and strict": ("alphabeta", searcher(hard=True, strict=True)),
    "infinite wins": ("alphabeta", searcher(win=lambda depth: INF)),
    "shuffled": ("alphabeta", searcher(moves=shuffled)),
    "negamax": ("alphabeta", negamax),
    "successors first": ("alphabeta", successors_first),
    "sorted": ("alphabeta", partial(successors_first, sort=True)),
}
WRONG = {
    "alpha never updated": ("alphabeta", searcher(fault="alpha"), "α"),
    "beta never updated": ("alphabeta", searcher(fault="beta"), "β"),
    "no pruning": ("alphabeta", searcher(prune=False), "pruned nothing"),
    "prunes too soon": ("alphabeta", searcher(fault="eager"), "[Pp]rune"),
    "takes a bound for a tie": ("alphabeta", searcher(fault="tie"), "is better"),
    "pruning minimax": ("minimax", searcher(), "Minimax searches every move"),
    "players swapped": ("alphabeta", searcher(fault="players"), "signs"),
    "evaluates for the turn": ("minimax", searcher(prune=False, fault="turn"), "signs"),
    "always the first side": ("alphabeta", searcher(fault="first side"), "signs"),
    "both maximise": ("minimax", searcher(prune=False, fault="both maximise"), "signs"),
    "negamax without the minus": ("alphabeta", partial(negamax, sign=1), "signs"),
    "too deep": ("alphabeta", searcher(fault="deep"), "2 plies deep, past depth 1"),
    "too shallow": ("minimax", searcher(prune=False, fault="shallow"), "at depth 1, not 2"),
    "misses the end": ("alphabeta", searcher(fault="finished"), "on a finished game"),
    "misses a late end": ("alphabeta", searcher(fault="finished at the horizon"), "on a finished"),
    "the mover always wins": ("alphabeta", searcher(fault="mover wins"), "side that won"),
    "no search": ("minimax", lambda state, *_: state.legal_moves()[0], "at depth 0, not 1"),
    "no move": ("minimax", lambda *given: negamax(*given, prune=False) and None, "returned None"),
    "endless": ("minimax", lambda state, _, evaluate: negamax(state, -1, evaluate), "past depth"),
    "wrong arguments": ("minimax", lambda state: "a1", "cannot be called with"),
    "raises": ("minimax", lambda *_: 1 / 0, r"ZeroDivisionError.*\(in <lambda>, line \d+\)"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_right_solutions_pass(name):
    algorithm, function = RIGHT[name]
    report = bw.check(function, algorithm, workers=0)
    assert report.passed, report
    assert report.positions > 100
    assert not report.advice or "strict" in name


@pytest.mark.parametrize("name", WRONG)
def test_classic_faults_fail_with_a_fitting_hint(name):
    algorithm, function, words = WRONG[name]
    report = bw.check(function, algorithm, workers=0)
    assert not report.passed
    assert not report
    assert re.search(words, f"{report.failure.problem} {report.failure.hint}"), report
    for picture in re.findall(r"base64,([^\"]+)", report._repr_html_()):
        ElementTree.fromstring(b64decode(picture))


def test_a_fresh_window_for_each_root_move_passes_with_advice():
    report = bw.check(searcher(root_alpha=False), "Alpha-Beta", game="tictactoe", workers=0)
    assert report.passed
    assert "could prune more" in str(report)


def test_a_game_of_your_own_tells_right_from_wrong():
    assert bw.check(negamax, "alphabeta", game=Flip(), workers=0).passed
    assert not bw.check(searcher(prune=False), "alphabeta", game=Flip(), workers=0).passed


@pytest.mark.parametrize("fault", ["alpha", "beta"])
def test_a_wide_game_alone_is_searched_deep_enough_to_show_pruning(fault):
    wrong = searcher(root_alpha=False, fault=fault)
    assert not bw.check(wrong, "alphabeta", game="oustwit", workers=0).passed
    assert bw.check(negamax, "alphabeta", game="oustwit", workers=0).passed


def test_a_game_too_wide_to_test_is_refused():
    with pytest.raises(ValueError, match="smaller board"):
        bw.check(negamax, "alphabeta", game=bw.Oustwit(size=8), workers=0)


def test_a_value_in_place_of_a_move_is_named():
    report = bw.check(lambda state, depth, evaluate: 0.5, "minimax", workers=0)
    assert "returned 0.5, which is not a legal move" in report.failure.problem


def test_a_failure_is_small_and_marks_where_the_trees_part():
    report = bw.check(searcher(prune=False), "alphabeta")
    failure = report.failure
    assert failure.yours.nodes <= 40
    *before, move = failure.difference
    yours, right = failure.yours, failure.right
    for each in before:
        yours, right = yours.child(each), right.child(each)
    assert yours.child(move)
    assert move in right.pruned
    assert report._repr_html_().count("<img") == 2
    assert str(report) == str(bw.check(searcher(prune=False), "alphabeta", workers=0))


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
