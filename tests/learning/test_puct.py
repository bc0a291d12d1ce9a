"""PUCT against a second implementation, and its steps against the numbers that they print."""

import csv
import io
import math
import pickle
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from threading import Event
from xml.etree import ElementTree

import numpy as np
import pytest

import boardwidget as bw
from boardwidget.presenters.inspector.presenter import InspectorPresenter
from boardwidget.rules import encoding
from boardwidget.search.player import Cancelled
from tests.games.played import GAMES
from tests.widgets.page import ask, eventually


def scrambled(game):
    """A network whose opinions are arbitrary, and always the same for one position."""
    actions = len(encoding.action_names(game))

    def network(observations):
        randoms = [np.random.default_rng(zlib.crc32(each.tobytes())) for each in observations]
        numbers = np.array([random.random(actions + 1) for random in randoms])
        return numbers[:, 1:] ** 3, 2 * numbers[:, 0] - 1

    return network


def ignorant(game):
    actions = len(encoding.action_names(game))
    return lambda seen: (np.ones((len(seen), actions)), np.zeros(len(seen)))


class Track(bw.Game):
    """A game given as a table: for each place, who moves and where to, or who has won."""

    name, size, sides = "track", 3, ("left", "right")

    def __init__(self, **places):
        self.places = places

    def start(self):
        return TrackState(self, "start")

    def possible_moves(self):
        return ("a1", "a2", "a3")


@dataclass(frozen=True)
class TrackState(bw.State):
    game: Track
    place: str

    @property
    def turn(self):
        return self.game.places.get(self.place, ["left"])[0]

    @property
    def outcome(self):
        ends = {"left wins": "left", "right wins": "right", "draw": None}
        return bw.Outcome(ends[self.place]) if self.place in ends else None

    def at(self, square):
        return None

    def legal_moves(self):
        return () if self.outcome else ("a1", "a2", "a3")[: len(self.game.places[self.place]) - 1]

    def play(self, move):
        return TrackState(self.game, self.game.places[self.place][int(move[1])])


TWICE = Track(start=("left", "draw", "again"), again=("left", "right wins", "left wins"))
BLUNDER = Track(start=("left", "right wins", "draw"))
LOOP = Track(start=("left", "back"), back=("right", "start"))
STATES = {
    "tictactoe": bw.TicTacToe().position("a1 b2", "c3 a3"),
    "oustwit": bw.Match.from_moves("oustwit", "c3 e4 d2").state,
    "connect four": bw.Match.from_moves(bw.examples.ConnectFour(), "d1 d2 e1 e2").state,
    "twice": TWICE.start(),
    "loop": LOOP.start(),
}
TICTACTOE = STATES["tictactoe"]


def reference(state, network, playouts, c=1.5):
    """The recursive form, with tables by path and each value for its mover.

    Returns the visits, and for each selection its path, choice and {move: (P, n, Q, U)}.
    """
    priors, visits, totals, selections = {}, Counter(), Counter(), []

    def visit(state, path):
        """What the leaf is worth to each side."""
        if state.outcome:
            return dict(zip(state.game.sides, encoding.rewards(state), strict=True))
        if path not in priors:
            (weights,), (value,) = network(encoding.planes(state, state.turn)[None])
            legal = {move: weights[action] for action, move in encoding.legal_moves(state).items()}
            priors[path] = {move: each / sum(legal.values()) for move, each in legal.items()}
            return {state.turn: value, state.game.opponent(state.turn): -value}
        count, terms = 1 + sum(visits[*path, move] for move in priors[path]), {}
        for move, p in priors[path].items():
            n = visits[*path, move]
            q = totals[*path, move] / n if n else 0
            terms[move] = p, n, q, c * p * math.sqrt(count) / (1 + n)
        move = max(terms, key=lambda move: terms[move][2] + terms[move][3])
        selections.append((path, move, terms))
        worth = visit(state.play(move), (*path, move))
        visits[*path, move] += 1
        totals[*path, move] += worth[state.turn]
        return worth

    for _ in range(1 + playouts):
        visit(state, ())
    return visits, selections


def visits_of(node, path=()):
    found = {}
    for child in node.searched:
        found |= {(*path, child.move): child.visits} | visits_of(child, (*path, child.move))
    return found


def numbers(*texts):
    return [float(text.replace("−", "-")) for text in texts]


@pytest.mark.parametrize("make", [scrambled, ignorant])
@pytest.mark.parametrize("state", STATES.values(), ids=STATES)
def test_every_node_has_the_visits_of_a_second_implementation(state, make):
    network = make(state.game)
    search = bw.PUCT(network, 120, exploration=2).search(state)
    expected, _ = reference(state, network, 120, c=2)
    assert visits_of(search.root) == expected
    assert search.root.visits == sum(child.visits for child in search.root.children) == 120
    assert search.root.best.visits == max(child.visits for child in search.root.children)
    assert sum(child.prior for child in search.root.children) == pytest.approx(1)
    assert search.nodes == 1 + len(expected) == sum(search.by_depth)


@pytest.mark.parametrize("state", STATES.values(), ids=STATES)
def test_each_selection_prints_numbers_that_can_be_checked(state):
    network = scrambled(state.game)
    search = bw.PUCT(network, 20).search(state)
    steps = list(search.steps())
    selects = [step for step in steps if step.phase == "select"]
    for step, (path, move, terms) in zip(selects, reference(state, network, 20)[1], strict=True):
        assert step.path == (*path, move) and step.table.rows[0][0] == move
        assert {row[0]: numbers(*row[1:]) for row in step.table.rows} == {
            name: pytest.approx([p, n, q, u, q + u], abs=5.1e-4)
            for name, (p, n, q, u) in terms.items()
        }
        # As a student would, from the sentence alone.
        sums = r"Q = (\S+),.* = (\S+) × (\S+) × √(\d+) / \(1 \+ (\d+)\) = (\S+)\.\nQ \+ U = (\S+)\."
        q, c, p, count, n, u, total = numbers(*re.search(sums, step.text, re.DOTALL).groups())
        assert count == 1 + sum(int(row[2]) for row in step.table.rows)
        assert u == pytest.approx(c * p * count**0.5 / (1 + n), abs=1e-3)
        assert total == pytest.approx(q + u, abs=1.1e-3) and [q] == numbers(step.table.rows[0][3])
    assert visits_of(steps[-1].root) == visits_of(search.root)
    assert (steps[-1].root.score, steps[-1].root.line) == (search.score, search.line)


def test_the_steps_give_the_networks_value_for_the_side_that_it_was_asked_about():
    network = scrambled(TICTACTOE.game)
    for step in bw.PUCT(network, 30).search(TICTACTOE).steps():
        state = TICTACTOE
        for move in step.path:
            state = state.play(move)
        if step.phase == "evaluate" and not state.outcome:
            (value,) = network(encoding.planes(state, state.turn)[None])[1]
            said, side = re.search(r"value of (\S+) for (\w+)", step.text).groups()
            assert (numbers(said), side) == (pytest.approx([value], abs=5.1e-4), state.turn.upper())
        for _, *row in step.table.rows if step.phase == "back up" else ():
            total, visits, mean = numbers(*row)
            assert mean == pytest.approx(total / visits, abs=1.1e-3)


def test_a_side_that_moves_twice_chooses_for_itself_both_times():
    search = bw.PUCT(ignorant(TWICE), 100).search(TWICE)
    assert search.line == ("a2", "a2") and search.root.best.score > 0.8


def test_a_move_that_loses_for_its_mover_is_a_loss():
    search = bw.PUCT(ignorant(BLUNDER), 50).search(BLUNDER)
    blunder = search.root.child("a1")
    assert (search.move, blunder.mean, search.look(blunder)) == ("a2", -1, "loss")


def test_an_endless_cycle_is_searched_shown_and_pickled():
    search = bw.PUCT(ignorant(LOOP), 400).search(LOOP)
    assert search.depth == 400 and search.svg() and InspectorPresenter(search).view()
    assert pickle.loads(pickle.dumps(search)).steps()[-1].root.visits == 400


def test_noise_and_temperature_follow_the_seed_and_nothing_else_is_random():
    network = ignorant(TICTACTOE.game)

    def search(seed, **options):
        return bw.PUCT(network, 30, seed=seed, **options).search(TICTACTOE)

    assert search(1).text() == search(None).text()
    noisy = [[c.prior for c in search(seed, noise=0.25).root.children] for seed in (1, 1, 2)]
    assert noisy[0] == noisy[1] != noisy[2]
    assert sum(noisy[0]) == pytest.approx(1) and min(noisy[0]) >= 0.75 / 5
    drawn = [search(seed, temperature=1) for seed in range(40)]
    assert len({each.move for each in drawn}) > 1 and all(each.root.best.visits for each in drawn)
    assert search(3, temperature=1e-3).root.best.visits == search(3).root.best.visits


def test_a_small_keep_changes_no_visit_and_the_steps_say_where_they_end():
    network = scrambled(TICTACTOE.game)
    whole, thin = (bw.PUCT(network, 200, keep=keep).search(TICTACTOE) for keep in (10**5, 40))
    assert visits_of(thin.root).items() <= visits_of(whole.root).items()
    assert sum(1 for _ in thin.root.walk()) <= 40 and "can be stepped through" in thin.coverage
    last = len(thin.steps()) - 1
    assert thin.steps()[last].table == whole.steps()[last].table


def test_it_stops_when_told_and_reports_as_it_goes():
    stop, reports = Event(), []
    with pytest.raises(Cancelled):
        bw.PUCT(ignorant(TICTACTOE.game), seconds=60).search(
            TICTACTOE, stop=stop, report=lambda search: (reports.append(search), stop.set())
        )
    assert InspectorPresenter(reports[0]).view() and reports[0].root.best.prior == 0.2


@pytest.mark.parametrize(
    "options",
    [{"playouts": 0}, {"exploration": -1}, {"noise": 2}, {"temperature": math.nan}, {"keep": "x"}],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        bw.PUCT(ignorant(LOOP), **options)


def test_a_missing_or_faulty_network_is_told_so():
    with pytest.raises(TypeError, match="takes a network"):
        bw.PUCT(200)
    with pytest.raises(ValueError, match="shape"):
        bw.PUCT(ignorant(LOOP)).search("tictactoe")


def test_the_inspector_and_the_exports_show_prior_value_mean_and_visits():
    network = scrambled(TICTACTOE.game)
    search = bw.PUCT(network, 6).search(TICTACTOE)
    inspector = InspectorPresenter(search)
    key, shown = inspector.view()["key"], inspector.view()["search"]
    assert [each.figures for each in shown["heatMaps"]] == [(), ("prior", "net")]
    saved = ask(inspector, "export", key=key, form="csv", paths="")["result"]["text"]
    rows = {row["path"]: row for row in csv.DictReader(io.StringIO(saved))}
    picture = " ".join(ElementTree.fromstring(search.svg()).itertext()).split()
    cards = shown["tree"]["branches"][""]["children"]
    assert {bool(card["visits"]) for card in cards} == {True, False}
    for card, node in zip(cards, search.root.children, strict=True):
        row, prior = rows[node.move], card["figures"]["prior"][0]
        assert abs(int(prior.strip("<>%")) - 100 * node.prior) <= 1
        assert prior in picture and f"prior {prior}" in search.text() and prior in search.dot()
        assert (float(row["prior"]), card["visits"]) == (node.prior, node.visits)
        assert row["status"] == ("searched" if node.visits else "unvisited")
        if node.visits:
            (value,) = network(encoding.planes(node.state, "o")[None])[1]
            assert float(row["network_value"]) == -value
            written = numbers(card["figures"]["net"][0], card["value"])
            assert written == pytest.approx([-value, float(row["mean"])], abs=0.0051)
        else:
            assert (card["value"], [*card["figures"]], row["mean"]) == ("", ["prior"], "")


def test_a_comparison_counts_an_unvisited_move_as_skipped():
    search = bw.PUCT(scrambled(TICTACTOE.game), 3).search(TICTACTOE)
    comparison = bw.compare(search, bw.Minimax(1).search(TICTACTOE))
    unvisited = [(child.move,) for child in search.root.children if not child.visits]
    assert unvisited and list(comparison.skipped[0]) == unvisited and comparison.svg()
    tree = InspectorPresenter(comparison).view()["search"]["comparison"]["tree"]
    assert "no playout got to" in tree["branches"][tree["selected"]]["about"]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_it_plays_and_is_shown_in_every_game(game):
    network, state = scrambled(game), game.start()
    for _ in range(8):
        search = bw.PUCT(network, 8).search(state)
        if (after := state.play(search.move)).outcome:
            break
        state = after
    assert visits_of(search.root) == reference(search.state, network, 8)[0]
    inspector = InspectorPresenter(search)
    frame = ask(inspector, "step", key=inspector.view()["key"], index=1)["result"]
    assert len(frame["table"][2]) == len(search.state.legal_moves()) and search.svg()


def test_it_plays_at_a_board():
    board = bw.Board("tictactoe")
    board.attach("o", bw.PUCT(ignorant(TICTACTOE.game), 20))
    board.play("b2")
    eventually(lambda: len(board.match.moves) == 2)
    board.close()


@pytest.mark.slow
def test_many_moves_at_once_are_those_of_one_at_a_time():
    states = [TICTACTOE.play(move) for move in TICTACTOE.legal_moves()]
    states = [state.play(move) for state in states for move in state.legal_moves()]
    states = [state for state in states if not state.outcome]
    for make in scrambled, ignorant:
        player = bw.PUCT(make(TICTACTOE.game), 12)
        assert player.moves(states) == [player(state) for state in states]
    assert player.moves([]) == []


@pytest.mark.slow
def test_it_plays_in_a_tournament():
    players = {
        "puct": bw.PUCT(ignorant(TICTACTOE.game), 100),
        "first": lambda s: s.legal_moves()[0],
    }
    result = bw.tournament("tictactoe", players, games=2, seed=1)
    assert result.standings[0].name == "puct"


def test_a_students_search_notes_priors_and_visits():
    def mine(state):
        for visits, move in enumerate(state.legal_moves()):
            bw.note(state.play(move), prior=np.float32(visits / 8))
            assert bw.note(state.play(move), 0.5, visits=np.int64(visits)) == 0.5
        return move

    assert mine(TICTACTOE) == TICTACTOE.legal_moves()[-1]  # untraced
    search = bw.trace(mine, TICTACTOE)
    found = [(child.prior, child.visits, child.score) for child in search.root.children]
    assert found == [(n / 8, n, 0.5) for n in range(5)] and search.root.visits == 10
    shown = InspectorPresenter(search).view()["search"]
    assert [each.label for each in shown["heatMaps"]] == ["values", "prior"]
    assert shown["tree"]["branches"][""]["children"][2]["figures"]["prior"] == ("25%", 0.5)
    assert [row["prior"] for row in search.rows()] == [None, 0, 0.125, 0.25, 0.375, 0.5]
    before, after = search.steps()[5:7]
    assert "0.125" in after.text
    assert [step.root.children[1].prior for step in (before, after)] == [None, 0.125]


@pytest.mark.parametrize("prior", [-2.3, 7, math.nan, "0.5", np.ones(9) / 9, {"b2": 1}])
def test_a_noted_prior_is_one_probability(prior):
    with pytest.raises(ValueError, match="prior from 0 to 1"):
        bw.trace(lambda state: bw.note(state.play("b2"), prior=prior), "tictactoe")
