import random
from collections import Counter
from functools import partial

import pytest

import boardwidget as bw
from boardwidget.classroom.tournament import elo, swiss

play = partial(bw.tournament, pairing="swiss", workers=0, progress=False, seed=1, move_limit=12)


def dice(state):
    return random.choice(state.legal_moves())


@pytest.mark.parametrize(("players", "rounds"), [(4, 2), (7, 4), (10, 5), (33, 17), (500, 9)])
def test_everyone_is_paired_once_a_round_and_nobody_meets_twice(players, rounds):
    for seed in range(1 if players > 100 else 20):
        rng, met = random.Random(seed), set()
        points = dict.fromkeys(map(str, range(players)), 0)
        for _ in range(rounds):
            pairs = swiss.pair(sorted(points, key=points.get, reverse=True), met)
            assert sorted(name for pair in pairs for name in pair if name) == sorted(points)
            assert met.isdisjoint(map(frozenset, pairs))
            met.update(map(frozenset, pairs))
            for one, other in pairs:
                points[rng.choice([one, other or one])] += 1


def test_like_scores_meet_and_the_last_has_the_bye():
    assert swiss.pair("abcde", set()) == [("a", "b"), ("c", "d"), ("e", None)]
    assert swiss.pair("abcd", {frozenset("cd")}) in (
        [("a", "c"), ("b", "d")],
        [("a", "d"), ("b", "c")],
    )


def test_the_standings_follow_from_the_games():
    players = {f"dice {n}": dice for n in range(10)} | {"perfect": "perfect"}
    result = play("tictactoe", players, pairing=" Swiss ")
    rows = result.rows()
    assert Counter(row["round"] for row in rows) == {1: 10, 2: 10, 3: 10, 4: 10}
    assert not result.interrupted
    assert len(set(result.byes)) == 4
    assert f"A bye, worth 2 points: {', '.join(result.byes)}." in str(result)
    assert "rough intervals" in result.plot()
    points, met = Counter(dict.fromkeys(result.byes, 2)), {name: set() for name in players}
    for row in rows:
        points[row["first"]] += row["score"]
        points[row["second"]] += 1 - row["score"]
        met[row["first"]].add(row["second"])
    assert result.points == {name: points[name] for name in players}
    assert all(len(met[name]) == 4 - (name in result.byes) for name in players)
    keys = [(points[name], sum(map(points.get, met[name]))) for name, *_ in result.standings]
    assert keys == sorted(keys, reverse=True)
    assert result.standings[0].name == "perfect"
    assert str(result).splitlines()[2].split()[:4] == ["perfect", "1", *(f"{n:g}" for n in keys[0])]


def test_single_games_share_out_the_first_move():
    result = play("tictactoe", dict.fromkeys(range(16), dice), games=1, rounds=6)
    assert set(Counter(row["first"] for row in result.rows()).values()) <= {2, 3, 4}


@pytest.mark.slow
def test_500_players():
    result = play("tictactoe", dict.fromkeys(range(500), dice), games=1, rounds=2, move_limit=6)
    assert [each.games for each in result.standings] == [2] * 500
    assert result._repr_html_().count("<tr>") == 501


@pytest.mark.parametrize("game", ["oustwit", "connect four", "othello", "breakthrough"])
def test_every_game_can_be_played(game):
    result = play(game, {"a": dice, "b": dice, "c": 1}, move_limit=70)
    assert [row["fault"] for row in result.rows()] == [""] * 4


def test_the_intervals_mostly_hold_the_true_rating():
    rng, games, met = random.Random(2), [], set()
    truth = [rng.gauss(0, 200) for _ in range(200)]
    points = dict.fromkeys(map(str, range(200)), 0)
    for _ in range(8):
        for pair in swiss.pair(sorted(points, key=points.get), met):
            met.add(frozenset(pair))
            one, other = map(int, pair)
            for _ in range(2):
                won = rng.random() < 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))
                games.append((one, other, float(won)))
                points[pair[not won]] += 1
    mean = sum(truth) / 200
    found = zip(elo.swiss_ratings(200, games), truth, strict=True)
    held = sum(each.low <= true - mean <= each.high for each, true in found)
    assert 0.9 <= held / 200 <= 0.99
