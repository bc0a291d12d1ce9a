import pickle

import numpy as np
import pytest

import boardwidget as bw
from boardwidget.examples import ConnectFour, Othello
from boardwidget.learning import selfplay
from boardwidget.learning.forest import search_all
from boardwidget.rules import encoding
from boardwidget.solver.knowledge import knowledge_of
from tests.games.played import GAMES, random_match, samples
from tests.games.race import Race

CLASSIC = bw.TicTacToe(None, "draw")


def uniform(game, value=0.0):
    actions = len(encoding.action_names(game))
    return lambda seen: (np.ones((len(seen), actions)), np.full(len(seen), value))


def arbitrary(game):
    """Opinions that vary with the position. Whole-number sums make them the same in any batch."""
    shape = np.prod(encoding.shape(game)), len(encoding.action_names(game)) + 1
    weights = np.random.default_rng(1).integers(1000, size=shape)

    def network(seen):
        sums = seen.reshape(len(seen), -1) @ weights
        return (sums[:, 1:] % 7) ** 2 / 10, sums[:, 0] % 19 / 10 - 0.9

    return network


def played(batch):
    """Each row's match, position and move."""
    return [(m, *each) for m in batch.matches for each in zip(m.states, m.moves, strict=False)]


@pytest.mark.parametrize("make", [arbitrary, uniform])
@pytest.mark.parametrize("game", [*GAMES, CLASSIC, bw.TicTacToe(None)], ids=repr)
def test_the_compiled_search_gives_the_textbooks_visits(game, make):
    network, match = make(game), random_match(game)
    states, playouts = [*samples(match), *match.states[-5:-2]], 150 if game.size == 3 else 40
    roots = search_all(states, network, playouts, 2.0)
    for at, state in enumerate(states):
        search, legal = bw.PUCT(network, playouts, exploration=2).search(state), roots.masks[at]
        assert roots.visits[at, legal].tolist() == [each.visits for each in search.root.children]
        assert roots.priors[at, legal].tolist() == [each.prior for each in search.root.children]
        assert encoding.move_of(state, roots.best_actions()[at]) == search.move


@pytest.mark.parametrize("game", [*GAMES, CLASSIC], ids=repr)
def test_each_row_agrees_with_its_match(game):
    games = 3 if game.size == 8 else 40
    batch = bw.self_play(game, arbitrary(game), games, 6, seed=1, random_moves=4, symmetries=False)
    rows = played(batch)
    observations, masks = encoding.observe([state for _, state, _ in rows])
    assert np.array_equal(batch.observations, observations) and np.array_equal(batch.masks, masks)
    assert np.allclose(batch.policies.sum(axis=1), 1) and not batch.policies[~masks].any()
    assert batch.policies[np.arange(len(batch)), batch.actions].all()
    assert len(batch.matches) == games and not batch.truncated.any()
    for at, (match, state, _) in enumerate(rows):
        winner = match.outcome.winner
        assert batch.values[at] == (0 if not winner else 1 if winner == state.turn else -1)
        assert batch.matches[batch.match_numbers[at]] is match
    if game == Race():
        assert any(state.play(move).turn == state.turn for _, state, move in rows)
    if game == bw.Oustwit():
        assert any(each.outcome.winner == each.state.turn for each in batch.matches)


def test_a_value_keeps_its_sign_for_a_side_that_moves_twice():
    game = Race()
    state, move = next(
        (state, move)
        for state in random_match(game).states
        for move in state.legal_moves()
        if state.play(move).turn == state.turn and not state.play(move).outcome
    )
    action = encoding.action_of(game)[move]

    def network(seen):
        priors, values = uniform(game, 0.5)(seen)
        return priors * (np.arange(priors.shape[1]) == action) + 1e-9, values

    assert search_all([state], network, 1).totals[0, action] == 0.5
    assert search_all([game.start()], uniform(game, 0.5), 1).totals.sum() == -0.5


def test_the_search_shuns_a_move_that_loses_for_its_mover():
    state = bw.Oustwit().position("", "c3 d4 e4")
    roots = search_all([state], uniform(state.game), 200)
    action = encoding.action_of(state.game)["c2"]
    assert roots.totals[0, action] == -roots.visits[0, action] == -1


def test_a_cycle_is_truncated_and_not_called_a_draw():
    game = bw.TicTacToe()

    def network(seen):  # it is always pleased
        priors = np.zeros((len(seen), 9))
        priors[:, [0, 1, 2, 3, 4, 5, 8]] = 1  # with six marks, one of seven squares is free
        return priors, np.full(len(seen), 0.25)

    start = game.position("a1 a3 b2", "a2 b1 b3")
    batch = bw.self_play(start, network, 1, 1, noise=0, move_limit=50, symmetries=False)
    (match,) = batch.matches
    assert len(set(match.states)) < len(match.moves) == 50 and not match.outcome
    assert batch.truncated.all() and (batch.values == -0.25).all()


def test_a_draw_at_the_move_limit_is_a_draw():
    network = uniform(CLASSIC, 0.25)
    batch = bw.self_play(CLASSIC, network, 30, 20, seed=1, move_limit=9, symmetries=False)
    drawn = np.array([match.outcome.winner is None for match, _, _ in played(batch)])
    assert drawn.any() and not batch.truncated.any() and not batch.values[drawn].any()


@pytest.mark.parametrize(("game", "count"), [(GAMES[0], 8), (GAMES[1], 8), (GAMES[2], 2)], ids=str)
def test_symmetric_rows_are_those_of_the_turned_games(game, count):
    batch = bw.self_play(game, arbitrary(game), 4, 10, seed=1)
    rows, action_of = played(batch), encoding.action_of(game)
    assert len(batch) == count * len(rows) and batch.with_symmetries() is batch
    for number, image in enumerate(knowledge_of(game).symmetries):
        turned = [bw.Match.from_moves(game, map(image.get, each.moves)) for each in batch.matches]
        observations, masks = encoding.observe([s for each in turned for s in each.states[:-1]])
        for row, (_, state, move) in enumerate(rows):
            at = number * len(rows) + row
            assert np.array_equal(batch.observations[at], observations[row])
            assert np.array_equal(batch.masks[at], masks[row])
            assert batch.values[at] == batch.values[row]
            assert batch.actions[at] == action_of[image[move]]
            for action, each in encoding.legal_moves(state).items():
                assert batch.policies[at, action_of[image[each]]] == batch.policies[row, action]


def test_a_seed_repeats_and_a_batch_can_be_saved():
    first, again, other = (bw.self_play(CLASSIC, uniform(CLASSIC), 8, 9, seed=s) for s in (1, 1, 2))
    assert first.matches == pickle.loads(pickle.dumps(again)).matches != other.matches
    assert np.array_equal(first.policies, again.policies) and "8 games, 0 truncated" in repr(first)


@pytest.mark.parametrize("temperature", [0.5, 1, 2])
def test_moves_are_drawn_by_the_temperature(temperature):
    game, options = ConnectFour(), {"noise": 0, "move_limit": 1, "symmetries": False, "seed": 1}
    batch = bw.self_play(game, arbitrary(game), 4000, 30, temperature=temperature, **options)
    wanted = batch.policies[0] ** (1 / temperature)
    assert np.allclose(
        np.bincount(batch.actions, None, 7) / 4000, wanted / wanted.sum(), atol=0.025
    )


@pytest.mark.parametrize("cold", [{"temperature": 0}, {"temperature_moves": 2}])
def test_a_cold_move_is_the_most_visited(cold):
    batch = bw.self_play(CLASSIC, uniform(CLASSIC), 30, 20, seed=1, **cold)
    best = batch.policies[np.arange(len(batch)), batch.actions] == batch.policies.max(axis=1)
    warm = batch.masks.sum(axis=1) > 9 - cold.get("temperature_moves", 0)
    assert best[~warm].all() and best.all() == (not warm.any())


def test_noise_lets_the_search_try_what_the_network_rules_out():
    def network(seen):
        return np.eye(7)[[3] * len(seen)], np.zeros(len(seen))

    def others(noise):
        batch = bw.self_play("connect-four", network, 200, 6, seed=1, noise=noise, move_limit=1)
        return 1 - batch.policies[:, 3].mean()

    assert 0 == others(0) < others(0.5) < others(1) == pytest.approx(6 / 7, abs=0.03)


def test_random_openings_vary_in_length_and_never_end_a_game():
    batch = bw.self_play(CLASSIC, uniform(CLASSIC), 300, 1, seed=1, random_moves=12, move_limit=1)
    assert {9 - len(each.states[0].legal_moves()) for each in batch.matches} == set(range(9))


@pytest.mark.parametrize("game", [CLASSIC, Othello()], ids=repr)
def test_the_network_is_called_once_for_each_batch_of_leaves(game):
    sizes = []
    network = lambda seen: sizes.append(len(seen)) or uniform(game)(seen)  # noqa: E731
    bw.self_play(game, network, 5, 4, move_limit=2, seed=1)
    assert sizes == [5] * (2 * (1 + 4))


def test_the_network_is_never_asked_about_a_finished_game():
    calls, last = [], CLASSIC.position("a1 a2 b3 c1", "a3 b1 b2 c2")
    batch = bw.self_play(last, lambda seen: calls.append(1) or uniform(CLASSIC)(seen), 2, 10)
    assert len(calls) == 1 and not batch.values.any()


PRIORS, VALUES = np.ones((2, 9)), np.zeros(2)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (PRIORS, r"a pair, \(priors, values\), not one ndarray \(2, 9\)"),
        (None, "a pair"),
        ((VALUES, PRIORS), r"priors have the shape \(2,\), not \(2, 9\)"),
        ((PRIORS[:, :7], VALUES), r"\(2, 7\), not \(2, 9\)"),
        ((PRIORS, 0), r"values have the shape \(\), not \(2,\)"),
        ((PRIORS, [0, np.nan]), "values hold NaN"),
        ((np.where(np.eye(2, 9, 3), np.nan, 1), VALUES), "priors hold NaN"),
        ((PRIORS * np.inf, VALUES), "overflowed"),
        ((-PRIORS, VALUES), "logits"),
        ((PRIORS, [0, -3]), "one is -3"),
        ((PRIORS, [None, None]), "values must be a NumPy array of numbers"),
    ],
)
def test_a_wrong_answer_is_explained(answer, message):
    with pytest.raises(ValueError, match=message):
        bw.self_play(CLASSIC, lambda _: answer, 2)


def test_any_reasonable_answer_is_taken():
    def network(seen):  # no weight on any move, and a column of values
        seen[:] = 0
        return np.zeros((9, len(seen)), np.float16).T, [[0]] * len(seen)

    odd, plain = (bw.self_play(CLASSIC, n, 4, 10, seed=1) for n in (network, uniform(CLASSIC)))
    assert odd.matches == plain.matches and np.array_equal(odd.observations, plain.observations)


@pytest.mark.parametrize(
    "options",
    [
        {"games": 0},
        {"playouts": 0},
        {"noise": 2},
        {"temperature": -1},
        {"exploration": np.nan},
        {"move_limit": None},
        {"random_moves": -1},
        {"temperature_moves": 1.5},
    ],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} takes"):
        bw.self_play(CLASSIC, uniform(CLASSIC), **options)


def test_a_forest_too_large_for_memory_is_refused():
    with pytest.raises(ValueError, match="Play fewer games"):
        bw.self_play(CLASSIC, uniform(CLASSIC), 10_000, 100_000)


def test_progress_shows_and_an_interrupt_stops_it(monkeypatch, capsys):
    monkeypatch.setattr(selfplay, "_PATIENCE", 0)
    answers = iter(range(20))

    def network(seen):
        if next(answers, None) is None:
            raise KeyboardInterrupt
        return uniform(CLASSIC)(seen)

    with pytest.raises(KeyboardInterrupt):
        bw.self_play(CLASSIC, network, 4, 5)
    assert "Self-play" in capsys.readouterr().out
    assert len(bw.self_play(CLASSIC, uniform(CLASSIC), 4, 5, progress=False).matches) == 4
    assert not capsys.readouterr().out
