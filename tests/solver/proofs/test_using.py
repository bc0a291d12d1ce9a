"""The proofs at work: in `solve`, the perfect level, the opening table and the explorer."""

import random
from contextlib import closing
from xml.etree import ElementTree

import pytest

import boardwidget as bw
from tests.widgets.page import ask

START = bw.Oustwit().start()
FIRST_MOVES = ("a1", "a2", "a3", "b2", "b3", "c3")


def test_solve_knows_the_exact_value_of_the_start():
    solution = bw.solve("oustwit")
    assert (solution.result, solution.plies, solution.within) == ("win", 25, 25)
    assert bw.Match.from_moves(START, solution.line).outcome.winner == "red"


def test_a_bound_is_never_passed_off_as_exact():
    solution = bw.solve(START.play("a1"), nodes=1_000)
    assert (solution.result, solution.plies) == ("win", None) and solution.within > 20


@pytest.mark.parametrize("seed", range(10))
def test_perfect_wins_as_red_by_the_proof(seed):
    chance, match = random.Random(seed), bw.Match.from_moves(START)
    while not match.outcome:
        search = bw.AI("perfect", seed=seed).search(match.state)
        assert "follows a proof" in search.note and len(match.moves) + search.win_in <= 25
        match = match.play(search.move)
        if not match.outcome:
            match = match.play(chance.choice(match.state.legal_moves()))
    assert match.outcome.winner == "red"


def test_perfect_says_when_hard_chose():
    search = bw.AI("perfect", nodes=2_000, seed=1).search(START.play("c3"))
    assert "Best play loses here, so Hard chose this move" in search.note


def test_the_table_has_every_opening_and_agrees_with_itself():
    table = bw.openings()
    assert len(table) == 6 + 165
    for first in START.legal_moves():
        replies = [table[f"{first} {reply}"].winner for reply in START.play(first).legal_moves()]
        expected = "blue" if "blue" in replies else None if None in replies else "red"
        assert table[first].winner == expected
    assert all(table[move].winner for move in FIRST_MOVES)
    ElementTree.fromstring(table._repr_svg_())


@pytest.mark.slow
def test_the_shortest_entries_are_proved_again_and_pass_the_checker():
    rows = [row for row in bw.openings() if " " in row.moves and row.moves[:2] != "c3"]
    for row in sorted((row for row in rows if row.winner), key=lambda row: row.within)[:3]:
        proof = bw.proof(bw.Match.from_moves(START, row.moves).state, nodes=12_000_000)
        assert proof.winner == row.winner and proof.check().passed


def test_the_explorer_answers_any_defence_and_counts_the_plies_left():
    proof = bw.proof("oustwit")
    with closing(proof._display_()) as explorer:
        view = explorer._presenter.view()
        state = START.play(view["moves"][0])
        shown = {move: int(each["text"]) for move, each in view["defences"].items()}
        assert shown == proof.defences(state) and max(shown.values()) == 24
        for _ in range(2):  # a double click
            ask(explorer, "defend", revision=view["revision"], move="f1")
        assert explorer._presenter.view()["moves"][1:] == ["f1", proof.move(state.play("f1"))]
        ask(explorer, "seek", ply=1)
        while (view := explorer._presenter.view())["defences"]:
            ask(explorer, "defend", revision=view["revision"], move=next(iter(view["defences"])))
        assert len(view["moves"]) == 25 and view["status"].startswith("Red wins")


def test_wherever_the_explorer_goes_a_defence_can_be_picked():
    with closing(bw.proof("oustwit")._display_()) as explorer:
        view = explorer._presenter.view

        def go(request, **fields):
            ask(explorer, request, **fields)
            assert view()["defences"]
            return view()["ply"]

        for ply in 3, 5:
            move = next(iter(view()["defences"]))
            assert go("defend", revision=view()["revision"], move=move) == ply
        assert [go("browse", plies=plies) for plies in (-1, -1, -1, 1, 9)] == [3, 1, 1, 3, 5]
        assert [go("seek", ply=ply) for ply in (0, 2, 3, 99)] == [1, 3, 3, 5]


def test_the_explorer_shows_a_gap_in_a_damaged_proof():
    proof = bw.proof("oustwit")
    state = bw.Match.from_moves(START, proof.line[:2]).state
    with closing(proof.with_move(state, None)._display_()) as explorer:
        assert explorer._presenter.view()["defences"][proof.line[1]]["text"] == "?"
        ask(explorer, "defend", revision=0, move=proof.line[1])
        assert "gap" in explorer._presenter.view()["status"]
