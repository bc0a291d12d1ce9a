"""What the stepper and a comparison say, against counts and values worked out apart from them."""

import math
import pickle
import re

import pytest

import boardwidget as bw
from boardwidget.search.score import amount, number, words
from tests.search.positions import after
from tests.search.views.searches import (
    GAMES,
    WIN,
    minimax,
    positions,
    students_alphabeta,
    students_mcts,
)

STATE = bw.TicTacToe().position("a1 b2", "c3 a3")
games = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


@games
@pytest.mark.parametrize("algorithm", [bw.Minimax, bw.AlphaBeta])
def test_a_step_tells_what_a_value_changed(game, algorithm):
    for root in positions(game, 3 if len(game.squares) < 20 else 1):
        search = algorithm(depth := min(3, GAMES[game])).search(root)

        def true(path, root=root, search=search, depth=depth):
            return minimax(after(root, path), root.turn, len(path), depth, search.evaluate)

        for step in search.steps()[:150]:
            state = after(root, step.path)
            if step.phase == "enter":
                aim = "highest" if state.turn == root.turn else "lowest"
                assert f"{state.turn.title()} is to move, and wants the {aim} value" in step.text
            if step.phase in ("enter", "cut off") or not step.path:
                continue
            *above, move = step.path
            parent = after(root, above)
            pick, moves = max if parent.turn == root.turn else min, parent.legal_moves()
            best = pick(moves[: moves.index(move) + 1], key=lambda each: true((*above, each)))
            value = true((*above, best))
            if "gains nothing" in step.text:
                edge = step.alpha if pick is max else step.beta
                assert pick(edge, true(step.path)) == edge
                assert step.text.endswith(f"stays at {amount(edge)}.")
            elif "keeps" in step.text:
                assert best != move and step.text.endswith(f"keeps {best} ({words(value)}).")
            else:
                assert f"That is {parent.turn.title()}'s best here so far" in step.text
                assert algorithm is bw.AlphaBeta or best == move
                assert ("α rises" in step.text) == (algorithm is bw.AlphaBeta and pick is max)


@games
def test_a_playout_tells_why_each_move_was_selected(game):
    for root in positions(game, 3 if len(game.squares) < 20 else 1):
        search = bw.MCTS(50, seed=1).search(root)
        steps, results, scores = search.steps(), {}, {}
        for index, playout in enumerate(search.playouts):
            phases = steps[4 * index : 4 * index + 4]
            assert [step.phase for step in phases] == ["select", "expand", "simulate", "back up"]
            told = re.findall(
                r"(\w+) (?:skips (\d+) .*? and )?picks (\w+): (.*?), is", phases[0].text
            )
            for ply, (mover, skips, move, sum_up) in enumerate(told):
                path = playout.path[:ply]
                state, total = after(root, path), len(results[path])
                sign, terms = 1 if state.turn == root.turn else -1, {}
                for each in state.legal_moves():
                    if abs(scores[*path, each]) < WIN / 2:
                        own = results[*path, each]
                        bonus = 1.4 * math.sqrt(math.log(total) / len(own))
                        terms[each] = sign * sum(own) / len(own), bonus
                assert (mover.lower(), move) == (state.turn, playout.path[ply])
                assert int(skips or 0) == len(state.legal_moves()) - len(terms)
                assert sum(terms[move]) == pytest.approx(max(map(sum, terms.values())))
                mean, bonus = terms[move]
                assert sum_up == f"own mean {number(mean)}, plus {bonus:.2f} for exploring"
            winner = phases[2].position.outcome and phases[2].position.outcome.winner
            result = 0 if winner is None else 1 if winner == root.turn else -1
            assert phases[2].text.endswith(f"That is {number(result)} for {root.turn.title()}.")
            for ply, score in enumerate(playout.scores):
                results.setdefault(playout.path[:ply], []).append(result)
                scores[playout.path[:ply]] = score


@games
@pytest.mark.parametrize("replays", [False, True])
def test_a_students_mcts_shows_its_own_visits(game, replays):
    counts = {}
    search = bw.trace(students_mcts, game.start(), 30, counts, replays)
    for path, visits in counts.items():
        node = search.root
        for move in path:
            node = node.child(move)
        # A random game may also pass through a node before that joins the student's tree.
        assert node.visits == visits if len(path) < 2 else node.visits >= visits
    assert "visit" in search.coverage and f"{search.root.visits} visits" in search.text()
    assert not re.search("exact|pruned", f"{search.text()} {search.rows()}")


@pytest.mark.parametrize("replays", [False, True])
def test_visits_are_true_or_else_are_said_to_be_unknown(replays):
    unknown = 0
    for state in positions(bw.TicTacToe(), 40):
        counts = {}
        search = bw.trace(students_mcts, state, 100, counts, replays)
        if search.root.visits is None:
            assert all(node.visits is None for _, node in search.root.walk())
            assert "visits can't be known" in search.note and search.note in search.text()
            unknown += 1
        else:
            visits = {(child.move,): child.visits for child in search.root.children}
            assert visits.items() <= counts.items() and search.root.visits == 100
    assert bool(unknown) != replays


@games
def test_a_students_alphabeta_has_no_visits(game):
    for state in positions(game, 8 if len(game.squares) < 20 else 1):
        for depth in range(1, max(4, GAMES[game] + 1)):
            search = bw.trace(students_alphabeta, state, depth)
            assert search.root.visits is None


def test_a_comparison_says_when_the_evaluations_differ():
    ours, theirs = bw.AlphaBeta(2).search(STATE), bw.trace(students_alphabeta, STATE, 2)
    assert theirs.compare(ours).summary.endswith(
        "students_alphabeta uses its own evaluation, "
        "and Alpha-beta (depth 2) the default evaluation."
    )
    same = pickle.loads(pickle.dumps(bw.Minimax(2).search(STATE)))
    assert same.compare(ours).summary.endswith("Both play b3, with the same value.")
    assert bw.Minimax(3).search(STATE).compare(ours).summary.endswith("3 and 2 plies ahead.")


@pytest.mark.slow
def test_a_part_that_was_not_kept_is_not_called_skipped():
    state = after(bw.Oustwit().start(), "c3 d4")
    hard, plain = bw.AI("hard", seed=1, nodes=50_000).search(state), bw.Minimax(2).search(state)
    assert any(child.nodes > 1 for child in hard.root.children)
    for first, _ in hard.compare(plain).skipped[0]:
        assert hard.root.child(first).nodes == 1
        assert "last pass" in hard.why_stopped
