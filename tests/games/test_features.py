"""Every feature on every game. Rooms are in tests/online/test_games.py, beside their relays."""

import json
import re
from xml.etree import ElementTree

import pyspiel
import pytest

import boardwidget as bw
from boardwidget.adapters import openspiel, pettingzoo
from boardwidget.presenters.inspector.presenter import InspectorPresenter
from boardwidget.rules import encoding
from boardwidget.solver.levels import levels_for
from tests.games.played import samples, winners
from tests.widgets import page


@pytest.fixture
def opened():
    """Keeps a widget, and closes it after the test."""
    widgets = []
    yield lambda widget: widgets.append(widget) or widget
    for widget in widgets:
        widget.close()


def ask(widget, kind, **args):
    """The reply to a request, as the page would get it."""
    reply = page.ask(widget, kind, **args)
    assert not reply.get("error"), reply
    return reply["result"]


def minimax(state, depth, evaluate):
    """A student's, which asks whose turn it is."""
    me = state.turn

    def value(state, depth):
        if state.outcome:
            return {me: 1000, None: 0}.get(state.outcome.winner, -1000)
        if depth == 0:
            return evaluate(state, me)
        values = [value(state.play(move), depth - 1) for move in state.legal_moves()]
        return max(values) if state.turn == me else min(values)

    return max(state.legal_moves(), key=lambda move: value(state.play(move), depth - 1))


def level(state, side):
    return 0


def test_it_conforms(game):
    report = bw.check_game(game, games=1)
    assert report.passed, report


def test_a_match_comes_back_from_a_file_and_from_text(match, tmp_path):
    for each in match, match.until(3), bw.Match.from_moves(match.states[2], match.moves[2:3]):
        start = each.states[0]
        if start == each.game.position(*map(start.pieces, each.game.sides), start.turn):
            each.save(tmp_path / "match.json")
            assert bw.Match.load(tmp_path / "match.json") == each
            assert bw.Match.from_text(each.to_text()) == each
    typed = re.sub(r"(\d)([a-z]\d)", r"\1-\2", match.text).upper()
    assert bw.Match.from_moves(match.game, typed) == match


def test_pictures_and_exports(match, tmp_path):
    for ply in range(len(match.moves) + 1):
        assert (
            match.until(ply).status
            in ElementTree.fromstring(match.until(ply)._repr_svg_()).itertext()
        )
    assert str(match).endswith(match.text)
    bw.export(match, tmp_path / "match.svg")
    pieces = ElementTree.parse(tmp_path / "match.svg").iterfind(".//{*}animateTransform/..")
    shown = sum(piece.get("opacity") != "0" for piece in pieces)
    assert shown == sum(len(match.state.pieces(side)) for side in match.game.sides)
    bw.export(match, tmp_path / "match.html")
    page = (tmp_path / "match.html").read_text(encoding="utf-8")
    replay = json.loads(re.search(r'id="match">(.*?)</script>', page)[1])
    assert [scene["last"]["move"] for scene in replay["scenes"][1:]] == list(match.moves)


def test_the_board_plays_a_match_and_takes_it_back(match, opened):
    board = opened(bw.Board(match.game))
    for state, move in zip(match.states, match.moves, strict=False):
        assert list(board._presenter.view()["scene"]["legal"]) == list(state.legal_moves())
        board.play(move)
    assert board.outcome == match.outcome
    board.undo()
    assert board.state == match.states[-2]


def test_a_hint_and_a_level_at_the_board(match, opened):
    state = match.states[-2]
    wins = winners(state, 1)[1]
    board = opened(bw.Board(state))
    assert board.hint() in wins
    board.attach(state.turn, "medium")
    board.wait(60)
    assert board.moves[0] in wins


def test_every_player_takes_a_win_and_moves_legally(match):
    levels = [bw.AI(each, nodes=300, seed=1) for each in levels_for(match.game)]
    searches = [bw.Minimax(2), bw.AlphaBeta(2), bw.MCTS(150, seed=1)]
    for player in *searches[:2], *levels:
        assert all(player(state) in state.legal_moves() for state in samples(match))
    state = match.states[-2]
    assert {player(state) for player in (*searches, levels[-1])} <= set(winners(state, 3)[1])


def test_solve_agrees_with_brute_force(match):
    for state in match.states[-4:-1]:
        solution, (winner, _) = bw.solve(state, depth=3), winners(state, 3)
        expected = winner and ("win" if winner == state.turn else "loss")
        assert (solution.result if 0 < (solution.plies or 0) <= 3 else None) == expected


def test_trace_and_compare_see_the_tree_that_minimax_does(match):
    for state in samples(match):
        traced, textbook = bw.trace(minimax, state, 2, level), bw.Minimax(2).search(state)
        assert traced.nodes == textbook.nodes
        assert str(bw.compare(traced, bw.AlphaBeta(2).search(state)))


@pytest.mark.parametrize("player", [bw.AlphaBeta(2), bw.MCTS(30, seed=1)], ids=["depth", "visits"])
def test_the_inspector(match, player, opened):
    for state in samples(match):
        search = player.search(state)
        inspector = opened(InspectorPresenter(search))
        key = inspector.view()["key"]
        branches = ask(inspector, "branch", key=key, path="", paired=False, step=None)
        assert search.move in json.dumps(branches)
        assert ask(inspector, "step", key=key, index=1)
        assert search.move in inspector.picture()


@pytest.mark.slow
def test_the_grader_passes_a_right_search_and_fails_a_shallow_one(game):
    def shallow(state, depth, evaluate):
        return minimax(state, 1, evaluate)

    report = bw.check(minimax, "minimax", game=game, workers=0)
    assert report.passed, report
    assert not bw.check(shallow, "minimax", game=game, workers=0).passed


def test_review_finds_a_win_that_was_thrown_away(match, opened):
    state = match.states[-2]
    wins = winners(state, 1)[1]
    if not (slips := [each for each in state.legal_moves() if each not in winners(state, 3)[1]]):
        slips = wins  # nothing can go wrong here
    review = opened(bw.review(bw.Match.from_moves(state, slips[:1]), nodes=500))
    assert review.moves[0].best in wins
    assert (review.moves[0].grade == "good") == (slips == wins)


@pytest.mark.slow
def test_review_of_a_whole_match(match, opened):
    review = opened(bw.review(match, nodes=100))
    assert [each.move for each in review.moves] == list(match.moves)
    assert json.dumps(review._presenter.view(), allow_nan=False)


@pytest.mark.slow
def test_its_lesson_can_be_finished(game, opened):
    lesson = opened(bw.learn(game))
    for step in lesson.steps:
        assert all(lesson.play(answer).right is not False for answer in step.solution)
        lesson.next()
    assert lesson.progress.done


def test_a_tournament(game):
    players = {"search": bw.AlphaBeta(1), "random": "random"}
    result = bw.tournament(game, players, games=2, seed=1, workers=0, progress=False)
    assert [row["fault"] or None for row in result.rows()] == [None] * 2


def test_both_adapters_play_a_match(match):
    game, actions = match.game, map(encoding.action_of(match.game).get, match.moves)
    env, state = pettingzoo.env(game), openspiel.load(game).new_initial_state()
    env.reset()
    for before, action in zip(match.states, actions, strict=False):
        assert env.agent_selection == game.sides[state.current_player()] == before.turn
        assert list(env.last()[0]["action_mask"].nonzero()[0]) == state.legal_actions()
        env.step(action)
        state.apply_action(action)
    assert env.rewards[match.outcome.winner] == 1
    assert state.returns()[game.sides.index(match.outcome.winner)] == 1
    assert state.current_player() == pyspiel.PlayerId.TERMINAL
