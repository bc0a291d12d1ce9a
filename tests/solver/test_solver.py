from collections import Counter
from itertools import permutations

import pytest

import boardwidget as bw
from boardwidget.solver.knowledge import knowledge_of
from boardwidget.solver.retrograde import distance_by, preference
from tests.search.positions import TACTICS, Rook, RookState, after, wander

pytestmark = pytest.mark.slow


def distance_of(state):
    return knowledge_of(state.game).distance(state)


def unfinished_states(game):
    seen, unvisited = {game.start()}, [game.start()]
    while unvisited:
        state = unvisited.pop()
        new = {each for each in map(state.play, state.legal_moves()) if not each.outcome} - seen
        seen |= new
        unvisited += new
    return seen


def assert_line_ends_as_claimed(state, solution):
    assert len(solution.line) == solution.plies
    winner = after(state, solution.line).outcome.winner
    assert winner == (state.turn if solution.result == "win" else state.game.opponent(state.turn))


def test_the_known_values_of_tictactoe():
    distances = [distance_of(state) for state in unfinished_states(bw.TicTacToe())]
    signs = Counter((each > 0) - (each < 0) for each in distances)
    assert signs == {1: 78_613, -1: 24_268, 0: 13_193}
    assert max(distances) == 17


def test_x_wins_in_13_from_an_edge_only():
    start = bw.TicTacToe().start()
    assert repr(bw.solve("tictactoe")) == "<Solution: win in 13 plies, by a2>"
    assert_line_ends_as_claimed(start, bw.solve(start))
    for move in start.legal_moves():
        reply = bw.solve(start.play(move))
        edge = move in ("a2", "b1", "b3", "c2")
        assert (reply.result, reply.plies) == (("loss", 12) if edge else ("draw", None))


@pytest.mark.parametrize("on_full", ["clear", "draw"])
def test_without_a_mark_limit_every_value_is_that_of_its_best_move(on_full):
    game = bw.TicTacToe(mark_limit=None, on_full=on_full)
    assert bw.solve(game).result == "draw"
    for state in unfinished_states(game):
        ways = [distance_by(state, state.play(m), distance_of) for m in state.legal_moves()]
        assert distance_of(state) == max(ways, key=preference)


def test_positions_that_no_game_reaches_are_solved_too():
    game, solved = bw.TicTacToe(), 0
    for marks in permutations(game.squares, 6):
        if marks[0] in ("a1", "a2", "b2"):  # the rest are their turns and reflections
            try:
                state = game.position(marks[:3], marks[3:], turn="o")
            except ValueError:
                continue
            solved += not state.outcome and abs(distance_of(state)) <= 17
    assert solved > 16_000


def test_the_table_agrees_with_a_search():
    for state in wander(bw.TicTacToe(), 60):
        solution, search = bw.solve(state), bw.AI("hard", nodes=3000, seed=0).search(state)
        within_sight = solution.plies and solution.plies <= search.depth
        assert abs(search.win_in or 0) == (solution.plies if within_sight else 0)


def test_oustwit_tactics_and_their_losing_sides():
    for case in TACTICS:
        state = after(bw.Oustwit().start(), case["moves"])
        win = bw.solve(state)
        assert (win.result, win.plies) == ("win", case["win_in_plies"])
        assert win.move in case["fastest_wins"]
        assert_line_ends_as_claimed(state, win)
        loss = bw.solve(state.play(win.move))
        assert (loss.result, loss.plies) == ("loss", win.plies - 1)
        assert_line_ends_as_claimed(state.play(win.move), loss)


@pytest.mark.parametrize("game", [bw.Oustwit(double_win="draw"), bw.Oustwit(size=7)])
@pytest.mark.parametrize("budget", [{"nodes": 1}, {"nodes": 5e3}, {"seconds": 0.02}, {"depth": 2}])
def test_it_says_when_it_has_proved_nothing(game, budget):
    solution = bw.solve(game, **budget)
    assert (solution.result, solution.plies, solution.move) == (None, None, None)
    assert "nothing proved" in repr(solution)
    assert solution.depth >= 1


def test_a_users_game():
    for square in Rook().squares[1:]:
        state = RookState(Rook(), square, "white")
        file, rank = "abcde".index(square[0]), int(square[1]) - 1
        solution = bw.solve(state)
        expected = ("loss", 2 * file) if file == rank else ("win", 2 * min(file, rank) + 1)
        assert (solution.result, solution.plies) == expected


@pytest.mark.parametrize("on_full", ["clear", "draw"])
def test_a_draw_is_proved_in_a_game_that_has_no_table(on_full):
    class Variant(bw.TicTacToe):
        pass

    assert bw.solve(Variant(None, on_full).position("b2", "a1"), nodes=80_000).result == "draw"


@pytest.mark.parametrize(
    "budget", [{"nodes": 0}, {"nodes": 2.5}, {"seconds": -1}, {"seconds": "1"}, {"depth": True}]
)
def test_a_bad_budget_is_named(budget):
    with pytest.raises(ValueError, match=f"^{next(iter(budget))} takes"):
        bw.solve("oustwit", **budget)
