import math

import pytest

import boardwidget as bw
from boardwidget.search.evaluate import open_lines
from boardwidget.search.score import final_score
from tests.search.positions import after, wander

START = bw.TicTacToe().start()


def narrated(root, depth):
    """The steps that an alpha-beta written apart from ours announces as it runs."""
    said = []

    def visit(state, path, alpha, beta):
        if state.outcome:
            return final_score(state.outcome, root.turn, len(path)), "evaluate"
        if len(path) == depth:
            return open_lines(state, root.turn), "evaluate"
        said.append(("enter", path, alpha, beta))
        values, pick = [], max if state.turn == root.turn else min
        for move in state.legal_moves():
            if alpha >= beta:
                said.append(("cut off", path, alpha, beta))
                break
            value, phase = visit(state.play(move), (*path, move), alpha, beta)
            values.append(value)
            alpha, beta = (max(alpha, value), beta) if pick is max else (alpha, min(beta, value))
            said.append((phase, (*path, move), alpha, beta))
        if not path:
            said.append(("back up", (), alpha, beta))
        return pick(values), "back up"

    visit(root, (), -math.inf, math.inf)
    return said


@pytest.mark.parametrize("state", wander(bw.TicTacToe(), 8), ids=repr)
def test_the_steps_are_what_alphabeta_does(state):
    steps = list(bw.AlphaBeta(3).search(state).steps())
    assert [(s.phase, s.path, s.alpha, s.beta) for s in steps] == narrated(state, 3)
    reached = set()
    for index, step in enumerate(steps):
        reached.add(step.path)
        assert len(list(step.root.walk())) == len(reached)  # nothing shows before its time
        later = (at for at in range(index + 1, len(steps)) if steps[at].phase == "cut off")
        assert step.jumps["Next cut-off"] == next(later, None)
        if (over := step.jumps["Finish branch"]) is not None:
            finished = step.path if step.phase in ("enter", "cut off") else step.path[:-1]
            assert (steps[over].phase, steps[over].path) == ("back up", finished)


def test_the_steps_say_what_changes():
    steps = bw.AlphaBeta(2).search(START).steps()
    assert steps[2].text == (
        "Try a2. At the depth limit, it evaluates to +1. "
        "That is O's best here so far, so β falls to +1."
    )
    assert "X already has −1 elsewhere" in steps[steps[0].jumps["Next cut-off"]].text
    assert steps[-1].text == "Every move is done. X plays b2: +1."
    assert (steps[-1].alpha, steps[-1].beta) == (1, math.inf)


def test_minimax_has_no_window_and_steps_over_what_is_not_kept():
    steps = bw.Minimax(2).search(START).steps()
    assert len(steps) == 2 + 9 * 2 + 72 and {step.alpha for step in steps} == {None}
    capped = bw.Minimax(4, keep=40).search(START).steps()
    assert any("does not keep the 400 positions below" in step.text for step in capped)


def test_mcts_plays_back_to_its_final_tree():
    search = bw.MCTS(60, seed=1).search(after(START, "a1 b2"))
    steps = search.steps()
    assert [step.phase for step in steps[4:8]] == ["select", "expand", "simulate", "back up"]
    assert [step.root.visits for step in steps[:8]] == [0, 0, 0, 1, 1, 1, 1, 2]
    select, expand, simulate, _ = steps[-4:]
    assert "for exploring" in select.text and simulate.position.outcome
    assert len(list(expand.root.walk())) > len(list(select.root.walk()))

    def tallies(root):
        return [(node.state, node.visits, node.score, node.nodes) for _, node in root.walk()]

    assert tallies(steps[-1].root) == tallies(search.root)


def test_a_trace_keeps_its_true_order():
    def zigzag(state):
        first, second = state.play("a1"), state.play("b2")
        bw.note(first.play("c3"), 2)
        second.play("a1")
        state.play("a1")

    steps = bw.trace(zigzag, START).steps()
    assert [(step.phase, " ".join(step.path)) for step in steps] == [
        *[("play", "a1"), ("play", "b2"), ("play", "a1 c3")],
        *[("note", "a1 c3"), ("play", "b2 a1"), ("play", "a1")],
    ]
    assert [step.root.child("a1").child("c3").score for step in steps[2:4]] == [None, 2]


def test_a_search_that_lost_its_order_has_no_steps():
    assert not bw.AlphaBeta(3).search(START).shortened("Short.").steps()
    assert not bw.AI("perfect").search(START).steps()
