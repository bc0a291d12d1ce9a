from collections import Counter

import pytest

import boardwidget as bw

GAME = bw.TicTacToe()
TIED_ROUND = "a1 b2 c3 a2 c2 c1 a3 b3 b1"


def reachable(game):
    seen = frontier = {game.start()}
    while frontier:
        frontier = {state.play(move) for state in frontier for move in state.legal_moves()} - seen
        seen = seen | frontier
    return seen


def test_reachable_states():
    states = reachable(GAME)
    assert len(states) == 128_170
    assert sum(state.outcome is not None for state in states) == 12_096


def test_the_classic_game_has_its_known_states():
    assert len(reachable(bw.TicTacToe(mark_limit=None, on_full="draw"))) == 5_478


def test_move_sequences():
    ways, counts = Counter([GAME.start()]), []
    for _ in range(9):
        following = Counter()
        for state, count in ways.items():
            for move in state.legal_moves():
                following[state.play(move)] += count
        ways = following
        counts.append(ways.total())
    assert counts == [9, 72, 504, 3_024, 15_120, 54_720, 148_176, 396_576, 1_059_984]


def test_only_the_movers_oldest_mark_blinks_and_only_at_six():
    match = bw.Match.from_moves(GAME, "b1 c3 b2 b3 a3 c1 a1 a2 c3 b2 c2 b3 c1")
    blinking = [state.blinking for state in match.states]
    assert blinking == [None] * 6 + ["b1", "c3", "b2", "b3", "a3", "c1", "a1", None]
    assert match.outcome == bw.Outcome("x", "line", ("c1", "c2", "c3"))


def test_the_blinking_square_cannot_be_played():
    state = GAME.position("a1 b1 c3", "a2 b2 a3")
    assert "a1" not in state.legal_moves()
    with pytest.raises(bw.IllegalMove, match="a1 is still occupied: its mark vanishes after"):
        state.play("a1")


def test_a_line_that_needs_the_vanished_mark_is_no_win():
    state = GAME.position("a1 b1 c3", "a2 b2 a3")
    assert state.events("c1") == (bw.Event("placed", "x", "c1"), bw.Event("vanished", "x", "a1"))
    assert state.play("c1").outcome is None
    assert state.play("c1").pieces("x") == ("b1", "c3", "c1")


def test_a_tied_round_clears_and_the_next_side_starts():
    game = bw.TicTacToe(mark_limit=None)
    match = bw.Match.from_moves(game, TIED_ROUND)
    assert match.state == game.position(turn="o")
    assert match.outcome is None
    assert [event.kind for event in match.states[-2].events("b1")] == ["placed", "cleared"]


def test_a_full_board_can_be_a_draw():
    match = bw.Match.from_moves(bw.TicTacToe(None, " Draw"), TIED_ROUND)
    assert match.outcome == bw.Outcome(None, "full board")


def test_a_ninth_mark_that_makes_a_line_wins():
    match = bw.Match.from_moves(bw.TicTacToe(None), "a1 b1 c1 a2 b2 c2 b3 a3 c3")
    assert match.outcome.winner == "x"


@pytest.mark.parametrize(
    ("x", "o", "turn", "cause"),
    [
        ("a1", "a1", None, "a1 holds more than one"),
        ("a1 a2 b1 c3", "b2 c1 c2", None, "at most three"),
        ("a1 a2", "", None, "X has 2 marks and O has 0"),
        ("a1", "b2", "o", "O cannot be on turn"),
        ("a1 a2 a3", "b1 b2 b3", "x", "X has a line"),
        ("d1", "", None, "d1 is off the board"),
        ("a1", "", "red", "not a side"),
    ],
)
def test_impossible_positions(x, o, turn, cause):
    with pytest.raises(ValueError, match=cause):
        GAME.position(x, o, turn=turn)


@pytest.mark.parametrize("name", ["classic-tictactoe", " Classic Tic-Tac-Toe", "classic_tictactoe"])
def test_the_classic_game_has_a_name(name):
    match = bw.Match.from_moves(name, "b2 a1 c1 a3 a2 c2 b1 b3 c3")
    assert match.game == bw.TicTacToe(mark_limit=None, on_full="draw")
    assert match.outcome.winner is None
    assert bw.Match.from_text(match.to_text()).game == match.game
    assert bw.Match.from_text(f'[Game "{name}"] b2').game == match.game
    assert bw.solve(name).result == "draw"


def test_an_unknown_name_is_answered_with_the_classic_games():
    with pytest.raises(ValueError, match="'classic-tictactoe'"):
        bw.solve("classic")
