"""`bw.proof`, against the checker, the definition of a win, and the other solver."""

import _thread
import signal
import threading
from random import Random

import nbclient
import nbformat
import pytest

import boardwidget as bw
from boardwidget.examples import Breakthrough, ConnectFour, Othello
from boardwidget.games.oustwit.engine.prover import Prover
from boardwidget.games.oustwit.proofs import search_with
from boardwidget.rules import grid
from boardwidget.search.budget import Budget
from boardwidget.search.evaluate import winning_move
from tests.search.positions import RULINGS, TACTICS, Rook, after, wander
from tests.solver.proofs.small import near_the_end, small_proof, tactic, wins_within

pytestmark = pytest.mark.slow

START = bw.Oustwit().start()
UNPROVED = after(START, "a1 a6 f1")


def test_the_shipped_proof_beats_random_defences_in_every_orientation():
    proof, chance = bw.proof("oustwit"), Random(0)
    assert repr(proof) == "<Proof: Red wins Oustwit within 25 plies>"
    for turn in grid.symmetries(6):
        state, left = START.play(turn[proof.move(START)]), 24
        while not state.outcome:
            assert proof.plies_left(state) <= left
            if state.turn == "blue":
                defences = proof.defences(state)
                move = chance.choices(list(defences), [n**3 for n in defences.values()])[0]
            state, left = state.play(move if state.turn == "blue" else proof(state)), left - 1
        assert state.outcome.winner == "red"
    assert len(proof.line) == 25 and after(START, proof.line).outcome.winner == "red"


def test_it_serves_blue_when_blue_has_the_same_position():
    proof = bw.proof(bw.Oustwit().position("", "c3"), nodes=1)
    assert (proof.winner, proof.plies) == ("blue", 24)


def test_the_start_is_proved_again_from_nothing():
    prover = Prover(START, Budget(nodes=25_000_000))
    proof = search_with(prover, START)
    assert proof.winner == "red" and after(START, proof.line).outcome.winner == "red"


@pytest.mark.parametrize("ruling", RULINGS)
def test_every_proof_found_passes_and_every_distance_is_the_other_solvers(ruling):
    checked = 0
    for state in wander(bw.Oustwit(double_win=ruling), 400, seed=3):
        if winning_move(state) or len(state.pieces("red")) < 3:
            continue
        exact, prover = bw.solve(state, depth=7), Prover(state, Budget(nodes=10**6))
        if not exact.result:
            assert not any(prover.ends_within(state, plies) for plies in (6, 7))
            continue
        assert prover.shorten(state, prover.distance(state)) == (exact.plies, True)
        proof = search_with(prover, state)
        assert proof.check().passed and proof.plies == exact.plies
        checked += exact.plies > 2
    assert checked > 10


def test_distances_agree_with_an_outside_program():
    for case in TACTICS:
        state, plies = after(START, case["moves"]), case["win_in_plies"]
        prover = Prover(state, Budget(nodes=5_000_000))
        assert prover.shorten(state, prover.distance(state)) == (plies, True)
        line = prover.best_line(state, plies)
        assert line[0] in case["fastest_wins"] and after(state, line).outcome.winner == state.turn


def test_a_proof_from_two_cores_passes():
    state = after(START, "a1 b1 c3 f6 d3 a6")
    assert bw.proof(state, seconds=200).check().passed


def test_tictactoe_is_proved_and_its_endless_draws_are_not():
    proof = bw.proof("tictactoe")
    assert (proof.winner, proof.plies, proof.check().passed) == ("x", 13, True)
    assert bw.proof(proof.start.play("b2")) is None

    class Unsolved(bw.TicTacToe):
        pass

    assert bw.proof(Unsolved().start().play("b2"), nodes=5_000) is None


@pytest.mark.parametrize("game", [ConnectFour(), Othello(), Breakthrough(), bw.Oustwit(size=4)])
def test_other_games(game):
    proved = 0
    for seed in range(6):
        state = near_the_end(game, seed)
        proof = bw.proof(state, nodes=4_000)
        if not proof:
            assert not any(wins_within(state, side, 2) for side in game.sides)
            continue
        assert proof.check().passed and len(proof.line) == proof.plies
        assert not wins_within(state, proof.winner, min(proof.plies - 1, 3))
        proved += 1
    assert proved >= 3


def test_a_game_of_your_own():
    proof = bw.proof(Rook())
    assert (proof.winner, proof.plies, proof.check().passed) == ("white", 5, True)


def test_a_finished_game_and_a_small_budget():
    won = bw.Oustwit().position("a1 a2 a3", "f6", turn="blue")
    assert (bw.proof(won).plies, bw.proof(won).check().passed) == (0, True)
    assert bw.proof(UNPROVED, nodes=1000) is None
    assert bw.proof(UNPROVED, seconds=0.01) is None
    assert bw.proof(tactic(5), nodes=100_000) == small_proof()


def test_no_proof_is_said_in_words(capsys):
    assert bw.proof(UNPROVED, nodes=1000, progress=False) is None
    assert bw.proof("tictactoe") and not capsys.readouterr().out
    assert bw.proof(UNPROVED, nodes=1000) is None
    assert "No proof was found" in capsys.readouterr().out
    assert bw.proof(bw.TicTacToe().start().play("b2")) is None
    assert "is a draw" in capsys.readouterr().out


@pytest.mark.slow
def test_a_notebook_keeps_only_text_of_a_search_that_found_nothing():
    cell = """import boardwidget as bw, boardwidget.solver.proofs.finding as finding
finding.QUIET_SECONDS = 0
bw.proof(bw.examples.Othello(), nodes=5000)"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
    outputs = nbclient.execute(notebook).cells[0].outputs
    assert {each.output_type for each in outputs} == {"stream"}
    text = "".join(each.text for each in outputs)
    assert "Proving: " in text and text.split("\r")[-1].startswith("No proof was found")


def test_an_interrupt_leaves_no_search_running(request):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))
    prover = Prover(UNPROVED, Budget(progress=lambda nodes: _thread.interrupt_main()), 2, 1 << 16)
    with pytest.raises(KeyboardInterrupt):
        prover.ends_within(UNPROVED, 41)
    for thread in threading.enumerate():
        if thread.name == "boardwidget-prover":
            thread.join()


def test_misuse_is_explained():
    proof = bw.proof("oustwit")
    for state, message in [
        (START.play("c3"), "Blue is to move, and this proof plays Red"),
        (after(START, "a1 a6"), "does not lead to this position"),
        (bw.TicTacToe().start(), "This proof is for Oustwit"),
        (after(START, proof.line), "The game is over"),
    ]:
        with pytest.raises(ValueError, match=message):
            proof.move(state)
    with pytest.raises(TypeError, match="Expected a position"):
        proof.move("c3")
    with pytest.raises(ValueError, match="seconds takes"):
        bw.proof(START, seconds=0)
