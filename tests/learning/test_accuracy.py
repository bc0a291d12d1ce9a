"""The exam, against answers that are worked out here from the rules alone."""

import pickle
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest

import boardwidget as bw
from boardwidget.learning.exam import proved
from boardwidget.learning.exam.questions import questions_of
from boardwidget.presenters.accuracy import AccuracyPresenter
from boardwidget.rules import as_game, encoding
from boardwidget.search.evaluate import winning_move
from boardwidget.solver.knowledge import knowledge_of
from scripts.prove_positions import prove
from tests.widgets.page import ask

CLASSIC = bw.TicTacToe(mark_limit=None, on_full="draw")
SHIPPED = ["connect-four", "oustwit"]
NAMES = {1: "win", 0: "draw", -1: "loss"}


@cache
def truth(game):
    """Each unfinished position's result for each move, by value iteration over every state."""
    numbers, states, edges = {game.start(): 0}, [game.start()], []
    for number, state in enumerate(states):
        for move in state.legal_moves():
            after = state.play(move)
            if (child := numbers.setdefault(after, len(states))) == len(states):
                states.append(after)
            edges.append((number, child, move))
    parents, children, _ = map(np.array, zip(*edges, strict=True))
    lost = np.array([bool(each.outcome and each.outcome.winner) for each in states])
    values = np.where(lost, -1, 0)
    for _ in range(30):
        updated = values.copy()
        updated[parents] = -1
        np.maximum.at(updated, parents, -values[children])
        values = updated
    results = defaultdict(dict)
    for parent, child, move in edges:
        results[parent][move] = -int(values[child])
    return {states[at]: moves for at, moves in results.items() if len(set(moves.values())) > 1}


def arbitrary_network(game):
    """It has no symmetry, so a position that is turned wrongly gets another answer."""
    size = np.prod(encoding.shape(game)), len(encoding.action_names(game))
    weights = np.random.default_rng(1).random(size)

    def network(observations):
        priors = observations.reshape(len(observations), -1) @ weights % 1
        return priors, np.zeros(len(observations))

    return network


def as_a_player(network):
    def player(state):
        priors = network(encoding.planes(state, state.turn)[None])[0][0]
        moves = encoding.legal_moves(state)
        return moves[max(moves, key=priors.__getitem__)]

    return player


@pytest.mark.parametrize(
    "game", [CLASSIC, pytest.param(bw.TicTacToe(), marks=pytest.mark.slow)], ids=repr
)
def test_every_position_is_asked_once_and_marked_rightly(game):
    results, network = truth(game), arbitrary_network(game)
    observations, masks = encoding.observe(list(results))
    actions = np.where(masks, network(observations)[0], -1).argmax(axis=1)
    best = [max(moves.values()) for moves in results.values()]
    rows = list(zip(results.values(), actions, best, strict=True))
    report = bw.accuracy(network, game, positions=None)
    assert report.positions == len(results)
    assert report.score == np.mean([moves[game.squares[at]] == top for moves, at, top in rows])
    by_chance = [[*moves.values()].count(top) / len(moves) for moves, _, top in rows]
    assert report.random == pytest.approx(np.mean(by_chance))
    assert report.by_distance[None].positions == best.count(0)

    for mistake in report.worst:
        moves = results[mistake.state]
        top = max(moves.values())
        assert (mistake.result, mistake.after) == (NAMES[top], NAMES[moves[mistake.move]])
        assert set(mistake.right) == {move for move in moves if moves[move] == top}
        assert (mistake.result, mistake.after, mistake.plies) == ("win", "loss", 1)
    assert len({knowledge_of(game).keys.of(each.state)[0] for each in report.worst}) == 8


def test_the_distances_are_those_of_solve():
    asked = []

    def player(state):
        asked.append(state)
        return state.legal_moves()[0]

    report = bw.accuracy(player, "tictactoe", positions=300, seed=4)
    counts = Counter(bw.solve(state).plies for state in asked[-300:])
    assert {plies: share.positions for plies, share in report.by_distance.items()} == counts
    assert list(report.by_distance) == [*sorted(filter(None, counts)), None]


@pytest.mark.parametrize("name", ["tictactoe", *SHIPPED])
def test_a_network_gets_the_mark_of_the_player_that_it_makes(name):
    network = arbitrary_network(as_game(name))
    bare, player = (bw.accuracy(each, name, 300) for each in (network, as_a_player(network)))
    assert (bare.by_distance, bare.worst) == (player.by_distance, player.worst)


@pytest.mark.slow
def test_a_search_is_examined_in_batches_and_plays_as_it_does_alone():
    network, sizes = arbitrary_network(bw.TicTacToe()), []

    def counted(observations):
        sizes.append(len(observations))
        return network(observations)

    report = bw.accuracy(bw.PUCT(counted, playouts=20), "tictactoe", 100)
    assert max(sizes) == 100
    alone = bw.accuracy(lambda state: bw.PUCT(network, playouts=20)(state), "tictactoe", 100)
    assert (report.by_distance, report.worst) == (alone.by_distance, alone.worst)


def test_levels_and_seeds():
    perfect = bw.accuracy(" Perfect", "TicTacToe", 100)
    assert (perfect.score, perfect.worst) == (1, ())
    assert bw.accuracy(1, "tictactoe", 100).by_distance[1].score == 1
    first, again, other = (bw.accuracy("random", "tictactoe", seed=seed) for seed in (1, 1, 2))
    assert first == again != other and pickle.loads(pickle.dumps(first)) == first
    assert first.score == pytest.approx(first.random, abs=0.05)


def test_a_small_game_of_your_own_is_solved_for_its_exam():
    class Mine(bw.TicTacToe):
        pass

    own, built_in = (bw.accuracy(1, game, None) for game in (Mine(None, "draw"), CLASSIC))
    assert own.positions == built_in.positions and own.random == pytest.approx(built_in.random)


def test_what_cannot_be_examined_says_why():
    with pytest.raises(ValueError, match="with these options has no proved positions"):
        bw.accuracy("easy", bw.Oustwit(size=5))
    with pytest.raises(ValueError, match="positions takes"):
        bw.accuracy("easy", "tictactoe", positions=0)
    with pytest.raises(ValueError, match="shape"):
        bw.accuracy(lambda seen: (np.ones((len(seen), 8)), np.zeros(len(seen))), "tictactoe")
    with pytest.raises(TypeError, match="Given a state: ZeroDivisionError"):
        bw.accuracy(lambda state: len(state.legal_moves()) / 0, "tictactoe")
    with pytest.raises(bw.IllegalMove, match=r"The position was TicTacToe\(.*position\("):
        bw.accuracy(lambda state: "b2", "tictactoe")


def test_a_worst_position_opens_in_analysis():
    report = bw.accuracy("random", "tictactoe", 100)
    screen = AccuracyPresenter(report)
    for index in (0, 3):
        ask(screen, "open", index=index)
        assert screen.panels["analyse"].analysis.state == report.worst[index].state
        assert screen.view()["opened"] == index
    ask(screen, "open", index=99)
    assert not screen.panels and screen.view()["opened"] is None
    assert report.summary in screen.picture() and report.summary in str(report)


def test_the_first_version_of_the_file_opens_and_is_written_alike():
    text = (Path(__file__).parent / "samples/values-v1.json").read_text(encoding="utf-8")
    won, drawn = proved.loads(CLASSIC, text)
    assert (won.plies, drawn.plies) == (1, None)
    assert [won.results, drawn.results] == [truth(CLASSIC)[each.state] for each in (won, drawn)]
    assert proved.dumps([won, drawn]) == text


def test_the_script_proves_each_move_rightly():
    positions = list(prove(CLASSIC, 12, from_ply=1, nodes=1000, seed=1))
    assert [each.results for each in positions] == [truth(CLASSIC)[e.state] for e in positions]
    assert len(positions) >= 6 and max(Counter(each.plies for each in positions).values()) == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_positions_agree_with_two_plies_of_the_rules(name):
    questions = questions_of(as_game(name))
    assert len(questions) >= 2000
    for row in Random(1).sample(range(len(questions)), 200):
        state = questions.state(row)
        assert (questions.plies[row] == 1) == bool(winning_move(state))
        for action, move in encoding.legal_moves(state).items():
            after, result = state.play(move), questions.results[row, action]
            if after.outcome:
                assert result == {state.turn: 1, None: 0}.get(after.outcome.winner, -1)
            elif winning_move(after):
                assert result == -1
