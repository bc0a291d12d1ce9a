"""What the engine proves, against the rules solved backwards and against another solver."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

import boardwidget as bw
from boardwidget.coach.analysis.values import evaluations
from boardwidget.examples import ConnectFour
from boardwidget.learning.exam import proved
from boardwidget.search.budget import Budget
from boardwidget.search.score import win_in
from boardwidget.solver.knowledge import knowledge_of
from boardwidget.solver.retrograde import distance_by, preference, solve_all
from tests.search.positions import assert_is_a_true_tree

pytestmark = pytest.mark.slow  # whichever comes first compiles the engine
GAME, TESTS = ConnectFour(), Path(__file__).parents[2]
ROWS = (TESTS / "cases/connect-four-scores.txt").read_text().splitlines()[1:]
SCORED = [(bw.Match.from_moves(GAME, row.split()[0]), int(row.split()[1])) for row in ROWS]


def result_of(number):
    return "win" if number > 0 else "loss" if number < 0 else "draw"


def signed(solution):
    return {"win": 1, "draw": 0, "loss": -1}[solution.result] * (solution.plies or 0)


def quiet_game(plies, chance):
    """The end of random play in which nobody could ever win at once."""
    state = GAME.start()
    for _ in range(plies):
        options = [*map(state.play, state.legal_moves())]
        chance.shuffle(options)
        quiet = (s for s in options if not any(s.play(m).outcome for m in s.legal_moves()))
        if not (state := next(quiet, None)):
            return quiet_game(plies, chance)
    return state


@cache
def endings():
    """Positions with up to 13 empty squares, and the distance of every one that can follow."""
    chance, distances = Random(1), {}
    for _ in range(8):
        distances |= solve_all(quiet_game(29, chance), lambda same: same, Budget())
    return chance.sample(list(distances), 1500), distances


def test_every_ending_has_its_true_distance_and_a_line_that_keeps_to_it():
    states, distances = endings()
    assert {result_of(distances[state]) for state in states} == {"win", "draw", "loss"}
    for state in states:
        solution = bw.solve(state)
        assert solution.is_exact and signed(solution) == distances[state]
        assert knowledge_of(GAME).result(state, Budget()) == solution.result
        for move in solution.line:
            assert distance_by(state, state.play(move), distances.get) == distances[state]
            state = state.play(move)
        assert state.outcome


@pytest.mark.parametrize("depth", [1, 2, 3, 6])
def test_a_depth_finds_just_the_wins_within_it(depth):
    states, distances = endings()
    for state in states[:400]:
        solution, truth = bw.solve(state, depth=depth), distances[state]
        if solution.result:
            assert signed(solution) == truth and len(solution.line) <= depth
        else:
            assert solution.depth == depth and not 0 < abs(truth) <= depth


def test_hard_and_analysis_know_each_move_of_an_ending():
    states, distances = endings()
    for state in states[:200]:
        truth = {m: distance_by(state, state.play(m), distances.get) for m in state.legal_moves()}
        *_, evaluation = evaluations(state, Budget())
        assert evaluation.settled
        assert {line.move: line.win_in or 0 for line in evaluation.lines} == truth
        search = bw.AI("hard", seed=1, lines=2).search(state)
        assert_is_a_true_tree(search)
        assert (search.win_in or 0) == truth[search.move] == distances[state]
        for child in search.root.children:
            if not (search.solved or win_in(child.score)):
                continue
            shown, real = preference(win_in(child.score) or 0), truth[child.move]
            assert preference(real) <= shown
            assert preference(real) == shown or child.bound != "exact"


def test_the_middle_game_has_the_scores_of_another_solver():
    for match, score in SCORED:
        solution, search = bw.solve(match.state), bw.AI("hard", seed=1).search(match.state)
        assert solution.result == result_of(score) and search.root.bound == "exact"
        assert not score or (44 - len(match.moves) - solution.plies) // 2 == abs(score)
        assert (search.win_in or 0) == signed(solution) and (search.solved or search.win_in)


@pytest.mark.parametrize("nodes", [1, 300, 3_000, 30_000])
def test_whatever_is_claimed_on_a_small_budget_is_true(nodes):
    for match, score in SCORED[:30]:
        plies = signed(bw.solve(match.state))
        found = bw.solve(match.state, nodes=nodes)
        assert found.result in (None, result_of(score))
        assert not plies or found.depth <= abs(plies) <= (found.within or 42)
        assert found.result or not 0 < abs(plies) <= found.depth

        search = bw.AI("hard", nodes=nodes, seed=1).search(match.state)
        assert_is_a_true_tree(search)
        assert search.nodes <= nodes + 50
        if search.win_in or search.solved:
            assert result_of(search.win_in or 0) == result_of(score)
            assert abs(plies) <= abs(search.win_in or 0)
            assert bw.solve(match.state.play(search.move)).result == result_of(-score)


def test_the_last_positions_of_the_exam_have_their_true_results():
    exam = proved.loads(GAME, knowledge_of(GAME).data_file(proved.FILE_NAME).read_text())
    late = [each for each in exam if len(each.state.pieces("yellow")) >= 16]
    assert len(exam) >= 3000 and len(late) > 50
    for state, plies, results in late:
        distances = solve_all(state, lambda same: same, Budget())
        assert (plies or 0) == distances[state]
        for move, result in results.items():
            assert result_of(distance_by(state, state.play(move), distances.get)) == result_of(
                result
            )


def test_a_proof_from_the_middle_game_passes_the_checker(capsys):
    state = next(match.state for match, score in SCORED if 0 < score < 6 and len(match.moves) > 17)
    proof = bw.proof(state)
    assert proof.check().passed and proof.plies == bw.solve(state).plies > 10
    assert bw.proof(state, nodes=100) is None and "may be a draw" in capsys.readouterr().out
    drawn = next(match.state for match, score in SCORED if not score)
    assert bw.proof(drawn) is None and "this is a draw" in capsys.readouterr().out


def test_a_proof_from_before_the_mirror_was_known_still_passes():
    proof = bw.Proof.load(TESTS / "solver/proofs/samples/connect-four-v1.proof")
    assert proof.check().passed and proof.move(proof.start) == "d1"
    assert [each["b2"] for each in knowledge_of(GAME).symmetries] == ["b2", "f2"]


def test_a_review_by_theory_blames_just_the_moves_that_worsen_the_result():
    chance, results = Random(2), set()
    for start, _ in SCORED[2:30:6]:
        match = bw.Match.from_moves(start.state)
        while not match.outcome:
            match = match.play(bw.AI(chance.choice([3, 4]), seed=1)(match.state))
        for judged in bw.review(match, theory=True).moves:
            before = bw.solve(judged.state).result
            reply = bw.solve(judged.state.play(judged.move)).result
            played = {"win": "loss", "draw": "draw", "loss": "win"}[reply]
            assert judged.proved == (before, played)
            assert (judged.grade == "blunder") == (before != played)
            results.add((before, played))
    assert len(results) >= 5
