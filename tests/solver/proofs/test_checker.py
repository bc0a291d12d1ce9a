"""The checker passes true proofs, and says where a damaged one fails."""

import ast
from dataclasses import replace
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.solver.proofs import checker
from boardwidget.solver.proofs.strategy import key_of
from tests.search.positions import after
from tests.solver.proofs.small import small_proof

pytestmark = pytest.mark.slow

SHIPPED = bw.proof("oustwit")
START = SHIPPED.start


@pytest.mark.timeout(1200)
def test_the_whole_shipped_proof():
    report = SHIPPED.check()
    assert repr(report) == "Passed: Red wins within 25 plies, against every defence."
    assert report.positions > len(SHIPPED.entries)


def test_it_imports_only_the_rules():
    tree = ast.parse(Path(checker.__file__).read_text())
    ours = [n.module for n in ast.walk(tree) if isinstance(n, ast.ImportFrom) and n.level]
    assert ours == ["rules"]


def test_a_changed_move():
    report = SHIPPED.with_move(after(START, "c3 a1"), "f6").check()
    assert not report.passed and not report
    assert report.line[:3] == ("c3", "a1", "f6")
    assert repr(report).startswith("Failed after c3 a1 f6")


def test_a_missing_reply():
    report = SHIPPED.with_move(after(START, "c3 a1"), None).check()
    assert repr(report) == "Failed after c3 a1: the proof has no move for Red."


def test_every_stored_move_of_a_proof_is_needed():
    proof = small_proof(7)
    assert proof.check().passed and len(proof.entries) > 3
    for key in list(proof.entries)[:12]:
        report = replace(
            proof, entries={k: v for k, v in proof.entries.items() if k != key}
        ).check()
        assert key_of(after(proof.start, report.line))[0] == key


def test_an_illegal_move():
    entries = dict(SHIPPED.entries) | {key_of(START)[0]: ("z9", 25)}
    assert "'z9', which is not legal" in replace(SHIPPED, entries=entries).check().reason


def test_a_circle():
    """The defender can always block, and with marks that vanish the position comes round."""
    game = bw.TicTacToe()

    def keep_the_draw(state):
        return bw.solve(state).move, 100

    drawn = after(game.start(), "b2 a1")
    assert bw.solve(drawn).result == "draw"

    class Stubborn(type(drawn)):
        def legal_moves(self):
            return (keep_the_draw(bare(self))[0],)

        def play(self, move):
            return recast(bare(self).play(move), Stubborn)

    def bare(state):
        return recast(state, type(drawn))

    def recast(state, kind):
        return kind(**{name: getattr(state, name) for name in state.__dataclass_fields__})

    report = checker.check(recast(drawn, Stubborn), "x", 200, lambda s: keep_the_draw(bare(s)))
    assert "circle" in report.reason
    states = [after(drawn, report.line[:ply]) for ply in range(len(report.line) + 1)]
    assert states[-1] in states[:-1]


def test_a_false_length():
    proof = small_proof()
    assert "should be over by now" in replace(proof, plies=3).check().reason
    assert "is 7 plies, not 5" in replace(proof, plies=7).check().reason
    key, (move, _) = next(each for each in proof.entries.items() if each[1][1] == 3)
    report = replace(proof, entries=dict(proof.entries) | {key: (move, 5)}).check()
    assert "is 5 plies, not 3" in report.reason
    assert key_of(after(proof.start, report.line))[0] == key


def test_the_wrong_winner():
    proof = small_proof()
    assert not replace(proof, winner=proof.game.opponent(proof.winner)).check().passed
    lost = bw.Oustwit().position("a1 a2 a3", "f6", turn="blue")
    assert "Blue has not won" in bw.Proof(lost, "blue", 0, {}).check().reason
