import random
from collections import Counter
from functools import partial
from itertools import chain, combinations

import pytest

import boardwidget as bw
from boardwidget.classroom.tournament import swiss

play = partial(bw.tournament, pairing="swiss", workers=0, progress=False, seed=1, move_limit=12)


def dice(state):
    return random.choice(state.legal_moves())


@pytest.mark.parametrize(("players", "rounds"), [(4, 2), (7, 4), (10, 5), (33, 17), (500, 9)])
def test_everyone_is_paired_once_a_round_and_nobody_meets_twice(players, rounds):
    for seed in range(1 if players > 100 else 20):
        rng, met, byes = random.Random(seed), set(), set()
        points = dict.fromkeys(map(str, range(players)), 0)
        for _ in range(rounds):
            pairs, bye = swiss.pair(sorted(points, key=points.get, reverse=True), met, byes)
            assert sorted(filter(None, [bye, *chain(*pairs)])) == sorted(points)
            assert met.isdisjoint(map(frozenset, pairs))
            assert bye is None or bye not in byes
            met.update(map(frozenset, pairs))
            byes.add(bye)
            for pair in pairs:
                points[rng.choice(pair)] += 1


def test_like_scores_meet_and_the_last_has_the_bye():
    assert swiss.pair("abcde", set(), set()) == ([("a", "b"), ("c", "d")], "e")
    assert swiss.pair("abcd", {frozenset("cd")}, set())[0] in (
        [("a", "c"), ("b", "d")],
        [("a", "d"), ("b", "c")],
    )


def can_be_paired(names, met):
    return not names or any(
        can_be_paired(names[1:].replace(other, ""), met)
        for other in names[1:]
        if {names[0], other} not in met
    )


def test_the_bye_is_the_lowest_that_exhaustive_search_allows():
    rng, passed_over = random.Random(1), 0
    for _ in range(2000):
        names, share = "abcdefghijk"[: rng.choice([3, 5, 7, 9, 11])], rng.uniform(0.3, 0.8)
        met = {frozenset(pair) for pair in combinations(names, 2) if rng.random() < share}
        had = rng.sample(names, rng.randrange(len(names)))
        due = [name for name in reversed(names) if name not in had]
        possible = [name for name in due if can_be_paired(names.replace(name, ""), met)]
        pairs, bye = swiss.pair(names, met, had)
        assert sorted([bye, *chain(*pairs)]) == list(names)
        assert met.isdisjoint(map(frozenset, pairs)) == bool(possible)
        assert bye == possible[0] if possible else bye in due
        passed_over += bool(possible) and bye != due[0]
    assert passed_over > 50


def test_the_leader_does_not_get_the_bye():
    result = play("tictactoe", dict.fromkeys("abcde", "random"), seed=3, move_limit=200)
    points = Counter(dict.fromkeys(result.names, 0))
    for number, bye in enumerate(result.byes, 1):
        assert points[bye] == min(points[n] for n in points if n not in result.byes[: number - 1])
        points[bye] += 2
        for row in (row for row in result.rows() if row["round"] == number):
            points.update({row["first"]: row["score"], row["second"]: 1 - row["score"]})


def test_the_standings_follow_from_the_games():
    players = {f"dice {n}": dice for n in range(10)} | {"perfect": "perfect"}
    result = play("tictactoe", players, pairing=" Swiss ")
    rows = result.rows()
    assert Counter(row["round"] for row in rows) == {1: 10, 2: 10, 3: 10, 4: 10}
    assert not result.interrupted
    assert len(set(result.byes)) == 4
    assert f"A bye, worth 2 points: {', '.join(result.byes)}." in str(result)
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
