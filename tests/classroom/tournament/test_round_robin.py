import os
import random
import re
import subprocess
import sys
import threading
import time
from base64 import b64decode
from functools import partial
from xml.etree import ElementTree

import pandas
import psutil
import pytest
from distributed import Client, LocalCluster
from jupyter_client.manager import start_new_kernel

import boardwidget as bw
from boardwidget.adapters.openspiel import MCTSBot

pytestmark = pytest.mark.slow

tournament = partial(bw.tournament, progress=False)
here = partial(tournament, workers=0)


def dice(state):
    return random.choice(state.legal_moves())


def first(state):
    return state.legal_moves()[0]


def bad_as_x(misdeed):
    """A bot that behaves as O. As X it commits `misdeed` at its second turn."""

    def bot(state):
        moves = state.legal_moves()
        return misdeed(state) if state.turn == "x" and state.pieces("x") else moves[-1]

    return bot


def workers_alive(parent=None):
    family = psutil.Process(parent).children(recursive=True)
    alive = [each for each in family if each.status() != "zombie"]
    return [each for each in alive if "sandbox.child" in " ".join(each.cmdline())]


@pytest.fixture(scope="module")
def ladder():
    players = {"dice": dice, "perfect": "Perfect", "first": first}
    return here("tictactoe", players, games=20, seed=1, move_limit=40)


def test_every_two_players_play_each_opening_from_both_sides(ladder):
    assert len(ladder.matches) == 60
    frame = pandas.DataFrame(ladder.rows())
    plies = 2 + (frame["opening"] >= 8)  # only eight openings of two plies are drawn
    frame["start"] = [match.moves[:n] for match, n in zip(ladder.matches, plies, strict=True)]
    for _, games in frame.groupby("opening"):
        assert games["start"].nunique() == 1
        assert len(set(zip(games["first"], games["second"], strict=True))) == len(games) == 6
    assert frame["start"].nunique() == 10


def test_the_tables_agree_with_the_games(ladder):
    best = ladder.standings[0]
    assert (best.name, best.games, best.losses) == ("perfect", 40, 0)  # the openings are fair
    assert best.high >= best.elo >= best.low > ladder.standings[1].elo
    assert best.wins == sum(row["winner"] == "perfect" for row in ladder.rows())
    assert ladder.score("perfect") == (best.wins + best.draws / 2) / 40
    assert ladder.cross_table["dice"]["first"] + ladder.cross_table["first"]["dice"] == 20
    assert ladder.score("dice", "first") == ladder.cross_table["dice"]["first"] / 20
    with pytest.raises(ValueError, match="The players are 'dice'"):
        ladder.score("nobody")
    for match, row in zip(ladder.matches, ladder.rows(), strict=True):
        assert bw.Match.from_dict(match.to_dict()) == match
        assert match.kinds == ("program", "program")
        assert bw.Match.from_moves("tictactoe", row["moves"]).moves == match.moves


def test_a_seed_repeats_the_games_on_any_number_of_workers():
    players = {"dice": dice, "medium": "medium", "spiel": MCTSBot(20)}
    before = random.getstate()
    alone = here("tictactoe", players, games=4, seed=5, move_limit=30)
    assert random.getstate() == before
    pooled = tournament("tictactoe", players, games=4, seed=5, move_limit=30, workers=2)
    assert pooled.matches == alone.matches
    assert pooled._repr_html_() == alone._repr_html_()
    assert not any(row["fault"] for row in pooled.rows())
    assert here("tictactoe", players, games=4, seed=6, move_limit=30).matches != alone.matches
    assert not workers_alive()


def test_two_workers_play_at_the_same_time(tmp_path):
    def waits_for_the_other_game(state):
        (tmp_path / str(os.getpid())).touch()
        while len(list(tmp_path.iterdir())) < 2:
            time.sleep(0.01)
        return first(state)

    result = tournament(
        "tictactoe", [waits_for_the_other_game, first], games=2, timeout=120, workers=2
    )
    assert [row["fault"] for row in result.rows()] == ["", ""]


def test_timed_games_wait_for_the_compiled_engine():
    class Witness(bw.AI):
        def __call__(self, state):
            search = self.search(state)
            assert "compiling" not in search.note
            return search.move

    players = {"witness": Witness("hard", seconds=0.001), "first": first}
    assert tournament("oustwit", players, games=1, workers=1).rows()[0]["fault"] == ""


@pytest.mark.parametrize("workers", [0, 1])
def test_a_bot_that_seeds_random_leaves_its_opponent_alone(workers):
    def seeds(state):
        random.seed(0)
        return first(state)

    play = partial(tournament, "oustwit", games=6, opening_plies=0, move_limit=8, workers=workers)
    assert len({match.moves for match in play([seeds, dice]).matches}) == 6


def cheat(state):
    object.__setattr__(state, "o", ())
    return "c3"


def interrupt(state):
    raise KeyboardInterrupt


MISDEEDS = {
    "raises": (lambda state: 1 / 0, r"raised ZeroDivisionError.*\(in <lambda>, line \d+\)"),
    "exits": (lambda state: sys.exit(1), "raised SystemExit"),
    "interrupts": (interrupt, "raised KeyboardInterrupt"),
    "illegal": (lambda state: state.pieces("x")[0], "returned 'c3': c3 is occupied by X"),
    "none": (lambda state: None, "returned None: None is not a square"),
    "cheats": (lambda state: cheat(state) and "a1", "a1 is occupied by O"),
    "dies": (lambda state: os._exit(1), "killed its process"),
    "sleeps": (lambda state: time.sleep(999), r"took over 0.3 s for a move \(in <lambda>"),
    "holds the GIL": (lambda state: sum(range(10**18)), "took over 0.3 s"),
}


@pytest.mark.parametrize("name", MISDEEDS)
def test_a_misdeed_forfeits_that_game_only(name):
    misdeed, words = MISDEEDS[name]
    players = {"bad": bad_as_x(misdeed), "good": first}
    result = tournament("tictactoe", players, games=2, opening_plies=0, timeout=0.3, workers=1)
    lost, played = result.rows()
    assert (lost["winner"], lost["reason"], lost["moves"]) == ("good", "forfeit", "1. c3 a1")
    assert re.search(words, lost["fault"]), lost
    assert (played["reason"], played["fault"]) == ("line", "")
    assert "bad forfeited 1 game. In matches[0] it" in str(result)


def test_interrupting_a_kernel_keeps_the_finished_games_and_kills_the_rest(tmp_path):
    stuck = tmp_path / "stuck"
    cell = f"""
import pathlib, time
import boardwidget as bw

def first(state):
    return state.legal_moves()[0]

def hangs_as_o(state):
    if state.turn == "o":
        pathlib.Path({str(stuck)!r}).touch()
        time.sleep(999)
    return first(state)

result = bw.tournament("tictactoe", [hangs_as_o, first], games=6, timeout=999, workers=1)
assert result.interrupted
assert [match.players for match in result.matches] == [("hangs_as_o", "first")]
assert "interrupted after 1 game of 6" in str(result)
"""
    kernel, client = start_new_kernel(startup_timeout=120)
    try:
        client.execute(cell)
        deadline = time.monotonic() + 120
        while not stuck.exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert workers_alive(kernel.provisioner.pid)
        kernel.interrupt_kernel()
        while (reply := client.get_shell_msg(timeout=120))["msg_type"] != "execute_reply":
            pass
        assert reply["content"]["status"] == "ok", reply["content"]
        assert not workers_alive(kernel.provisioner.pid)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)


def test_a_script_needs_no_main_guard_and_may_define_its_own_game(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        """
import functools
import boardwidget as bw

class Small(bw.Oustwit):
    name = "small"

@functools.cache
def pick(state, depth=1):
    return pick(state, 0) if depth else state.legal_moves()[0]

print("once")
result = bw.tournament(Small(size=4), {"mine": lambda state: pick(state), "easy": "easy"}, games=2)
print(len(result.matches), type(result.matches[0].game) is Small, result.rows()[0]["fault"])
"""
    )
    run = subprocess.run([sys.executable, "-W", "error", script], capture_output=True, text=True)
    assert run.stdout.split() == ["once", "2", "True"], run.stderr
    assert "0 of 2 games" in run.stderr
    assert "Warning" not in run.stderr


def test_a_dask_cluster_plays_the_same_games_and_survives_bad_bots():
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster,
        Client(cluster) as client,
    ):
        pids = set(client.run(os.getpid).values())

        def on_the_cluster(state):
            assert pids & {each.pid for each in psutil.Process().parents()}
            return dice(state)

        play = partial(tournament, "tictactoe", games=4, seed=1, move_limit=30)
        far = play({"dice": on_the_cluster, "easy": "easy"}, client=client)
        assert far.matches == play({"dice": dice, "easy": "easy"}, workers=0).matches

        players = {name: bad_as_x(MISDEEDS[name][0]) for name in ("dies", "sleeps")}
        bad = play(players, games=2, client=client, timeout=0.3)
        assert [row["fault"][:9] for row in bad.rows()] == ["killed it", "took over"]
        assert set(client.run(os.getpid).values()) == pids


def test_names_stay_text():
    name = '<img src=x onerror="1">&'
    result = here("tictactoe", {name: first, 7: dice}, games=2, seed=1)
    page = result._repr_html_()
    assert "<img src=x" not in page
    for picture in (result.plot(), b64decode(re.search(r"base64,([^\"]+)", page)[1])):
        assert name[:15] in "".join(ElementTree.fromstring(picture).itertext())
    assert (result.rows()[0]["first"], result.rows()[0]["second"]) == (name, "7")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": {"alone": first}}, "2 to 64 players"),
        ({"players": "easy"}, "easy is not a folder"),
        ({"players": [first, first]}, "Two players are called 'first'"),
        ({"players": {"a\0": first, "b": first}}, "printable"),
        ({"players": ["easy", "hrad"]}, "'hrad' is not a level"),
        ({"players": {"a": partial(print, threading.Lock()), "b": first}}, "'a' cannot be sent"),
        ({"players": ["easy", bw.AI(seconds=60)]}, "longer than timeout=30"),
        ({"games": 0}, "games takes"),
        ({"games": 10**9}, "games takes"),
        ({"move_limit": None}, "move_limit takes"),
        ({"timeout": 0}, "timeout takes"),
        ({"timeout": float("nan")}, "timeout takes"),
        ({"pairing": "knockout"}, "pairing"),
        ({"rounds": 3}, "Only Swiss"),
        ({"pairing": "swiss", "rounds": 2}, "rounds takes"),
        ({"pairing": "swiss", "players": dict.fromkeys(range(501), first)}, "up to 500"),
        ({"players": ["easy", bw.MCTS(seconds=60)]}, "longer than timeout=30"),
        ({"workers": -1}, "workers takes"),
        ({"client": "cluster"}, "takes a Dask Client"),
    ],
)
def test_bad_input_is_refused(options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        tournament("oustwit", **{"players": [first, dice]} | options)


def test_a_level_that_cannot_play_the_game_is_refused():
    with pytest.raises(ValueError, match="no 'perfect' level"):
        tournament(bw.Oustwit(size=5), ["easy", "perfect"])
