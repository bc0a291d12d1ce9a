import json
import random
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

import boardwidget as bw

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[1] / "samples" / "journal-1.jsonl"
play = partial(bw.tournament, "tictactoe", workers=0, progress=False, move_limit=12)
swiss = partial(play, pairing="swiss")


def dice(state):
    print("rolling")
    return random.choice(state.legal_moves())


def careless(state):
    return "b2"


def forbidden(state):
    raise KeyboardInterrupt


PLAYERS = {"ann": dice, "bo": dice, "cy": careless, "di": "easy", "ed": dice}


@pytest.mark.parametrize("pairing", ["swiss", "round-robin"])
def test_a_journal_cut_anywhere_resumes_to_the_same_result(tmp_path, pairing):
    run = partial(play, PLAYERS, pairing=pairing, games=2, journal=(path := tmp_path / "j"))
    whole, data = run(), path.read_bytes()  # with no seed: the journal keeps the one drawn
    header = data.index(b"\n")
    for size in [header, header + 1, len(data) - 1, *range(header + 9, len(data), 499)]:
        path.write_bytes(data[:size])
        assert run() == whole
        assert path.read_bytes().rstrip() == data.rstrip()


def test_version_1_opens_and_no_game_is_played_again(tmp_path):
    players = dict.fromkeys(PLAYERS, forbidden) | {"di": "easy"}
    for change in (bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n"):
        (tmp_path / "j").write_bytes(change(SAMPLE.read_bytes()))
        result = swiss(players, journal=tmp_path / "j")
        assert not result.interrupted
        lines = [json.loads(line) for line in SAMPLE.read_text().splitlines()[1:]]
        assert [list(match.moves) for match in result.matches] == [g["moves"] for g in lines]
        assert [list(each.values()) for each in result.outputs] == [g["output"] for g in lines]
        assert [row["fault"] for row in result.rows()] == [g["fault"] for g in lines]


@pytest.mark.parametrize(
    ("options", "edit", "words"),
    [
        ({"seed": 2}, str, "its seed was 1, not 2"),
        ({"players": PLAYERS | {"fay": dice}}, str, "fay is new"),
        ({"players": PLAYERS | {"di": "medium"}}, str, "di has changed"),
        ({}, lambda text: "name,score\n", "not a boardwidget tournament's journal"),
        ({}, lambda text: text.replace('"version": 1', '"version": 3'), "Upgrade"),
        ({}, lambda text: text.replace('{"game": 3', "?"), "Line 5 of .* is damaged"),
        ({}, lambda text: text.replace('"moves": ["', '"moves": ["z'), "Game 0 of .* does not fit"),
    ],
)
def test_a_journal_that_does_not_fit_is_refused_and_left_alone(tmp_path, options, edit, words):
    (path := tmp_path / "j").write_text(text := edit(SAMPLE.read_text()))
    with pytest.raises(ValueError, match=words):
        swiss(**{"players": PLAYERS} | options, journal=path)
    assert path.read_text() == text


def test_version_2_opens(tmp_path):
    shutil.copy(sample := SAMPLE.with_name("journal-2.jsonl"), tmp_path / "j")
    (tmp_path / "ann.py").write_text("def bot(state):\n    return state.legal_moves()[0]\n")
    result = play([tmp_path / "ann.py", bw.AI("easy")], games=2, journal=tmp_path / "j")
    lines = [json.loads(line) for line in sample.read_text().splitlines()[1:]]
    assert [list(match.moves) for match in result.matches] == [g["moves"] for g in lines]


def test_a_version_1_swiss_keeps_the_pairs_that_it_was_played_with(tmp_path):
    """In its third round, the sole leader has the bye."""
    lines = SAMPLE.with_name("journal-1-bye.jsonl").read_text().splitlines(keepends=True)
    games = [json.loads(line) for line in lines[1:]]
    for count in (len(lines), len(lines) - 3):
        (tmp_path / "j").write_text("".join(lines[:count]))
        for _ in range(2):
            result = swiss(dict.fromkeys("abcde", "random"), move_limit=200, journal=tmp_path / "j")
            assert not result.interrupted
            played = [[list(match.players), list(match.moves)] for match in result.matches]
            assert played[: count - 1] == [[g["players"], g["moves"]] for g in games[: count - 1]]


NOTEBOOK = """
import functools, random
import boardwidget as bw
import numpy as np

WEIGHTS, SHAPE, rng = {"b2": 1, "a1": 2}, np.array([1, 2]), random.Random()

@functools.cache
def worth(square):
    return WEIGHTS.get(square, 0) + SHAPE[0] + (square in {"c3", "a3", "b1"})

class Bot:
    def __init__(self, sign):
        self.sign = sign

    def __call__(self, state):
        return max(state.legal_moves(), key=lambda move: self.sign * worth(move) + rng.random())

def material(state, side):
    return len(state.pieces(side))

players = {"own": Bot(1), "level": bw.AI("easy"), "search": bw.AlphaBeta(1, evaluate=material)}
players["mcts"] = bw.MCTS(5)
"""


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ('"easy"', '"perfect"', "level"),
        ('"b2": 1', '"b2": 5', "own"),
        ("[1, 2]", "[3, 2]", "own"),
        ("Bot(1)", "Bot(-1)", "own"),
        ("return max", "return min", "own"),
        ("square, 0", "square, 9", "own"),
        ("AlphaBeta(1", "AlphaBeta(2", "search"),
        ("return len", "return -len", "search"),
        ("MCTS(5)", "MCTS(6)", "mcts"),
    ],
)
def test_a_player_that_has_changed_is_noticed(tmp_path, old, new, name):
    def run(source):
        exec(source, names := {"__name__": "__main__"})
        return play(names["players"], games=1, journal=tmp_path / "j")

    assert run(NOTEBOOK) == run("\npieces = 'not the attribute'\n" + NOTEBOOK)
    with pytest.raises(ValueError, match=f"tournament: {name} has changed. Put"):
        run(NOTEBOOK.replace(old, new))


def test_the_same_players_resume_in_a_new_process(tmp_path):
    call = "print(bw.tournament('tictactoe', players, games=1, journal='j', workers=0).rows())"
    run = partial(subprocess.run, cwd=tmp_path, check=True, stdout=subprocess.PIPE)
    assert len({run([sys.executable, "-c", NOTEBOOK + call]).stdout for _ in range(2)}) == 1


def test_an_edited_helper_file_is_noticed(tmp_path):
    (ann := tmp_path / "bots" / "ann").mkdir(parents=True)
    (ann / "main.py").write_text("from helpers import bot")
    (ann / "helpers.py").write_text("def bot(state):\n    return state.legal_moves()[0]\n")
    run = partial(play, [ann.parent, "easy"], games=1, journal=tmp_path / "j")
    run()
    (ann / "helpers.py").write_text("def bot(state):\n    return state.legal_moves()[1]\n")
    with pytest.raises(ValueError, match="ann has changed"):
        run()


def test_a_killed_command_resumes_to_the_same_result(tmp_path):
    (bots := tmp_path / "bots").mkdir()
    (gate := tmp_path / "gate").touch()
    journal = tmp_path / "run.jsonl"
    code = f"""
import pathlib, random, time
def bot(state):
    while pathlib.Path({str(gate)!r}).exists() and len(open({str(journal)!r}).readlines()) > 8:
        time.sleep(0.05)
    return random.choice(state.legal_moves())
"""
    for name in "abcdef":
        (bots / f"{name}.py").write_text(code)
    options = f"--pairing swiss --seed 3 --move-limit 12 --workers 2 --journal {journal}".split()
    command = [sys.executable, "-m", "boardwidget", "tournament", "tictactoe", bots, *options]
    run = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    try:
        while not journal.exists() or len(journal.read_bytes().splitlines()) <= 8:
            assert run.poll() is None
            time.sleep(0.05)
        with pytest.raises(ValueError, match="Another tournament is writing"):
            swiss(bots, journal=journal)
    finally:
        workers = psutil.Process(run.pid).children(recursive=True)
        run.kill()
        run.wait()
        gate.unlink()
    assert len(journal.read_bytes().splitlines()) < 19
    resumed = swiss(shutil.copytree(bots, tmp_path / "moved"), journal=journal)
    assert resumed == swiss(bots, seed=3)
    while any(each.is_running() and each.status() != "zombie" for each in workers):
        time.sleep(0.05)  # they notice that their parent has gone

    (bots / "a.py").write_text(code + "# mended\n")
    with pytest.raises(ValueError, match="a has changed"):
        swiss(bots, journal=journal)
