import pickle
from dataclasses import dataclass

import pytest

import boardwidget as bw
from boardwidget.examples import Breakthrough, ConnectFour, Othello
from boardwidget.solver.knowledge import knowledge_of
from boardwidget.solver.levels import as_player, level_of, next_level
from tests.search.positions import wander

OUSTWIT, TICTACTOE = bw.Oustwit(), bw.TicTacToe()


@pytest.mark.parametrize("typed", [5, "5", " 5\n", "level 5", "Level5", "LEVEL-5", "\uff15"])
def test_a_number_is_a_level_however_it_is_typed(typed):
    ai = as_player(typed, seed=1)
    assert ai == bw.AI(typed, seed=1) == pickle.loads(pickle.dumps(bw.AI(5, seed=1)))
    assert (ai.name, repr(ai), level_of(ai)) == ("Level 5", "AI(5, seed=1)", "level 5")


@pytest.mark.parametrize("typed", [0, 9, -1, True, "level", "5.0", "level 55", "human"])
def test_anything_else_is_refused_with_the_choices(typed):
    assert level_of(typed) is None
    with pytest.raises(ValueError, match="'perfect', and 1 to 8"):
        as_player(typed)


def test_the_next_level():
    assert [next_level(OUSTWIT, "level 4", won) for won in (True, False)] == ["level 5", "level 3"]
    assert next_level(OUSTWIT, "level 8", True) is next_level(OUSTWIT, "level 1", False) is None
    assert next_level(OUSTWIT, "easy", True) == "level 2"
    assert next_level(OUSTWIT, "hard", False) == "level 8"
    assert next_level(TICTACTOE, "perfect", False) == "level 7"


@pytest.mark.parametrize("game", [OUSTWIT, TICTACTOE, ConnectFour()], ids=repr)
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_level_plays_the_best_move_that_it_can_see(game, level):
    for state in wander(game, 6, seed=level):
        search, judge = bw.AI(level, seed=1).search(state), knowledge_of(game).judge(state)

        def evaluate(position, side, judge=judge):
            return judge(position) * (1 if position.turn == side else -1)

        best = bw.AlphaBeta(search.depth, evaluate).search(state)
        assert search.root.child(search.move).score == best.score


@pytest.mark.slow
def test_tictactoe_errors_fall_with_each_level_to_none():
    rank = {"loss": 0, "draw": 1, "win": 2}
    states = [each for each in wander(TICTACTOE, 260) if each.blinking]

    def errs(state, level):
        after = bw.solve(state.play(bw.AI(level, seed=0)(state)))
        return 2 - rank[after.result] < rank[bw.solve(state).result]

    errors = [sum(errs(state, level) for state in states) for level in (1, 3, 5, 8)]
    assert errors[0] > errors[1] > errors[2] > errors[3] == 0


class Grab(bw.Game):
    """Take squares; a1 and b2 give another turn. The evaluation is not zero-sum."""

    name, size, sides = "grab", (3, 2), ("white", "black")

    def start(self):
        return GrabState(self, (), "white")

    def evaluate(self, state, side):
        return sum(1 + self.squares.index(square) ** 2 % 5 for square in state.pieces(side))


@dataclass(frozen=True)
class GrabState(bw.State):
    game: Grab
    taken: tuple
    turn: str

    @property
    def outcome(self):
        if len(self.taken) == 6:
            white, black = (self.game.evaluate(self, side) for side in self.game.sides)
            return bw.Outcome(None if white == black else "white" if white > black else "black")
        return None

    def at(self, square):
        return dict(self.taken).get(square)

    def legal_moves(self):
        return tuple(square for square in self.game.squares if not self.at(square))

    def play(self, move):
        turn = self.turn if move in ("a1", "b2") else self.game.opponent(self.turn)
        return GrabState(self.game, (*self.taken, (self.parse_move(move), self.turn)), turn)


def minimax(state, side, depth, ply=0):
    if state.outcome:
        winner = state.outcome.winner
        return 0 if winner is None else (10**15 - ply) * (1 if winner == side else -1)
    if ply == depth:
        return state.game.evaluate(state, side)
    scores = [minimax(state.play(move), side, depth, ply + 1) for move in state.legal_moves()]
    return max(scores) if state.turn == side else min(scores)


PASSING = bw.Match.from_moves(Othello(), "e6 f6 d3 e7 e8 d8 g6").state


@pytest.mark.parametrize(
    "state",
    [*wander(Grab(), 8), PASSING, *wander(Breakthrough(), 2)],
    ids=lambda each: each.game.name,
)
def test_every_search_uses_the_evaluation_whoever_moves_next(state):
    for player in bw.Minimax(2), bw.AlphaBeta(3, order="best"), bw.AI("easy"), bw.AI(4, seed=1):
        search = player.search(state)
        assert search.score == minimax(state, state.turn, search.depth)
    for player in bw.MCTS(5, seed=1), bw.AI("hard", nodes=300):
        assert player(state) in state.legal_moves()


def test_hard_and_mcts_find_the_true_result_when_a_side_moves_twice():
    for state in wander(Grab(), 20):
        truth = minimax(state, state.turn, 6)
        assert bw.AI("hard", seed=1).search(state).score == truth
        after = state.play(bw.MCTS(400, seed=1)(state))
        assert minimax(after, state.turn, 6, ply=1) > 0 or truth <= 0
