"""The exam's positions, judged by a minimax that shares no code with the grader."""

from itertools import product

import pytest

import boardwidget as bw
from boardwidget.classroom.grader.depth.cases import cases_for, standard_cases

# Each way to end a game, with the result for the side that moved.
OUSTWIT = [("line", 1), ("all pieces", 1), ("pushed into a line", -1)]
DOUBLE_WINS = [("double win", result) for result in (1, 0, -1)]


def deciding(case):
    """Each ending and wrong result for it with which a search would choose a worse move."""
    side, kinds = case.state.turn, set()

    def value(parent, move, depth, error):
        state = parent.play(move)
        if outcome := state.outcome:
            result = {parent.turn: 1, None: 0}.get(outcome.winner, -1)
            kind = outcome.reason, result, parent.turn, parent.turn == side, depth == 0
            kinds.add(kind)
            result = error[1] if kind == error[0] else result
            return result if parent.turn == side else -result
        if depth == 0:
            return case.evaluate(state, side)
        pick = max if state.turn == side else min
        return pick(value(state, each, depth - 1, error) for each in state.legal_moves())

    def best(error):
        moves = case.state.legal_moves()
        values = {move: value(case.state, move, case.tree.depth - 1, error) for move in moves}
        return {move for move in moves if values[move] == max(values.values())}

    true = best((None, 0))
    errors = [(kind, wrong) for kind in kinds for wrong in (1, 0, -1) if wrong != kind[1]]
    return {error for error in errors if not true & best(error)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "endings"), [(bw.TicTacToe(), [("line", 1)]), (bw.Oustwit(), OUSTWIT + DOUBLE_WINS)]
)
def test_every_ending_decides_for_each_side_at_the_horizon_and_above_it(game, endings):
    cases = [case for case in standard_cases() if case.state.game.name == game.name]
    found = set().union(*map(deciding, cases))
    both = (True, False)
    for ending, mover, own, horizon, wrong in product(endings, game.sides, both, both, (1, 0, -1)):
        assert wrong == ending[1] or ((*ending, mover, own, horizon), wrong) in found


@pytest.mark.parametrize("horizon", [True, False])
@pytest.mark.parametrize("side", ["x", "o"])
def test_a_full_board_is_the_best_result_in_some_position(side, horizon):
    """Its rivals are all wins and losses, so a wrong score for it makes a tie at worst."""
    cases = [
        case
        for case in standard_cases()
        if case.state.game == bw.TicTacToe(mark_limit=None, on_full="draw")
        and case.state.turn == side
        and case.tree.depth >= (free := len(case.state.legal_moves()))
        and (case.tree.depth == free) == horizon
        and bw.Minimax(free).search(case.state).score == 0
    ]
    first_or_last = {case.state.legal_moves()[at] in case.best for case in cases for at in (0, -1)}
    assert False in first_or_last


@pytest.mark.slow
def test_one_games_exam_has_its_endings_too():
    cases = [case for case in cases_for(bw.Oustwit()) if case.tree.depth < 3]
    found = set().union(*map(deciding, cases))
    for mover, horizon in product(("red", "blue"), (True, False)):
        assert (("pushed into a line", -1, mover, True, horizon), 1) in found
