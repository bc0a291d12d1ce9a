import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardwidget as bw
from boardwidget.search.player import Cancelled, name_of
from boardwidget.solver.knowledge import knowledge_of
from boardwidget.solver.levels import as_player, levels_for
from tests.search.positions import Rook, after, assert_is_a_true_tree, wander

OUSTWIT = bw.Oustwit()
MIDDLE = after(OUSTWIT.start(), "c3 d4 e2 b5")
GAMES = [
    OUSTWIT,
    bw.Oustwit(size=4, pieces=5, double_win="draw"),
    bw.Oustwit(pieces=5),
    bw.TicTacToe(),
    bw.TicTacToe(mark_limit=None),
    bw.TicTacToe(mark_limit=None, on_full="draw"),
    Rook(),
]


def engine_threads():
    return [each for each in threading.enumerate() if each.name.startswith("boardwidget-engine")]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_level_plays_every_game_and_takes_a_win_in_one(game):
    for state in wander(game, 14)[::2]:
        can_win = bw.solve(state, depth=1).plies == 1 and bw.solve(state).result == "win"
        for level in levels_for(game):
            search = bw.AI(level, nodes=1500).search(state)
            assert_is_a_true_tree(search)
            assert (search.win_in == 1) == can_win
            assert search.name == level.title()
            assert 0 <= search.win_chance <= 1


@pytest.mark.parametrize("game", [bw.Oustwit(size=4, pieces=5), bw.TicTacToe(), Rook()], ids=repr)
def test_the_plain_search_equals_minimax(game):
    def evaluate(state, side):
        return knowledge_of(game).rule_of_thumb()(state) * (1 if state.turn == side else -1)

    for state in wander(game, 12):
        search = bw.AI("medium").search(state)
        assert search.score == bw.AlphaBeta(depth=4, evaluate=evaluate).search(state).score


def test_easy_blocks_an_open_pair_but_misses_tactics():
    def loses_at_once(level, state, seed=0):
        return bw.solve(state.play(bw.AI(level, seed=seed)(state)), depth=1).result == "win"

    open_pair = OUSTWIT.position("f6", "a1 b1", turn="red")
    assert not any(loses_at_once("easy", open_pair, seed) for seed in range(8))
    tenable = [state for state in wander(OUSTWIT, 150) if not bw.solve(state, depth=2).result]
    missed = [state for state in tenable if loses_at_once("easy", state)]
    assert missed
    assert not any(loses_at_once("medium", state) for state in missed)


def test_perfect_wins_by_the_shortest_way_and_resists_longest():
    for seed in range(5):
        state, perfect = bw.TicTacToe().start(), bw.AI("perfect", seed=seed)
        for left in range(13, 0, -1):
            search = perfect.search(state)
            assert search.win_in == (left if state.turn == "x" else -left)
            state = state.play(search.move)
        assert state.outcome.winner == "x"


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_games_vary_unless_seeded(level):
    def openings(seed):
        ai = bw.AI(level, nodes=300, seed=seed)
        return {ai.search(OUSTWIT.start()).line for _ in range(25)}

    assert len(openings(None)) > 1
    assert len(openings(1)) == 1


def test_one_seeded_ai_serves_two_boards_and_survives_pickling():
    ai, states = bw.AI("hard", nodes=60_000, seed=3), wander(OUSTWIT, 4)
    alone = [ai.search(state).iterations for state in states]
    copy = pickle.loads(pickle.dumps(ai))
    with ThreadPoolExecutor(2) as pool:
        assert [each.iterations for each in pool.map(copy.search, states)] == alone
    assert (copy, copy.name, repr(copy)) == (ai, "Hard", "AI('hard', nodes=60000, seed=3)")


@pytest.mark.parametrize("state", [MIDDLE, bw.TicTacToe().start()])
def test_each_pass_is_reported_and_reporting_changes_nothing(state):
    ai, reports = bw.AI("hard", nodes=35_000, seed=1, traps=False), []
    search = ai.search(state, report=reports.append)
    assert [each.depth for each in reports] == list(range(1, search.depth + 1))
    assert [each.iterations[-1] for each in reports] == list(search.iterations)
    assert search.iterations == ai.search(state).iterations
    assert search.nodes <= 35_000


@pytest.mark.parametrize("state", [MIDDLE, bw.Oustwit(size=5).start()])
def test_lines_gives_that_many_exact_scores(state):
    children = bw.AI("hard", nodes=4000, seed=1, lines=4).search(state).root.children
    ranked = sorted(children, key=lambda child: (-child.score, child.bound))
    assert [child.bound for child in ranked[:4]] == ["exact"] * 4
    assert "upper" in {child.bound for child in children}


@pytest.mark.parametrize("state", [OUSTWIT.start(), bw.Oustwit(size=7).start()])
def test_a_long_search_ends_by_the_clock_a_stop_or_an_error(state):
    patient, stop = bw.AI(seconds=10_000), threading.Event()
    patient.warm_up(state.game)
    assert bw.AI(seconds=0.05).search(state).note == ""

    with pytest.raises(Cancelled):
        patient.search(state, stop=stop, report=lambda search: search.depth > 2 and stop.set())
    with pytest.raises(Cancelled):
        bw.AI("easy").search(state, stop=stop)
    with pytest.raises(ZeroDivisionError):
        patient.search(state, report=lambda search: 1 / (3 - search.depth))
    for thread in engine_threads():
        thread.join(60)
    assert not engine_threads()


def test_players_by_name():
    assert as_player(" HARD\n", seed=4) == bw.AI("hard", seed=4)
    assert as_player(len) is len
    assert name_of(as_player("Random")) == "Random"
    assert as_player("random", 1)(MIDDLE) == as_player("random", 1)(MIDDLE) in MIDDLE.legal_moves()
    assert levels_for(bw.Oustwit(size=5))[8:] == ("easy", "medium", "hard")
    assert levels_for(bw.TicTacToe())[-1] == "perfect"


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: as_player("expert"), ValueError, "'expert' is not a level. The levels are 'easy'"),
        (lambda: as_player(3.5), TypeError, "a level's name or number, or a function"),
        (lambda: as_player(bw.MCTS), TypeError, r"MCTS\(\)"),
        (lambda: bw.AI(seconds=float("nan")), ValueError, "seconds takes"),
        (lambda: bw.AI(nodes=-5), ValueError, "nodes takes"),
        (lambda: bw.AI("perfect")(bw.Oustwit(size=5).start()), ValueError, "Oustwit is not solved"),
        (lambda: bw.AI()(OUSTWIT.position("a1 a2 a3", turn="blue")), ValueError, "game is over"),
    ],
)
def test_mistakes_are_explained(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()
