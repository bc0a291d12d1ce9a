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
        assert path.read_bytes() == data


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
        ({}, lambda text: "name,score\n", "not a tournament's journal"),
        ({}, lambda text: text.replace('"version": 1', '"version": 2'), "Upgrade"),
        ({}, lambda text: text.replace('{"game": 3', "?"), "Line 5 of .* is damaged"),
        ({}, lambda text: text.replace('"moves": ["', '"moves": ["z'), "Game 0 of .* does not fit"),
    ],
)
def test_a_journal_that_does_not_fit_is_refused_and_left_alone(tmp_path, options, edit, words):
    (path := tmp_path / "j").write_text(text := edit(SAMPLE.read_text()))
    with pytest.raises(ValueError, match=words):
        swiss(**{"players": PLAYERS} | options, journal=path)
    assert path.read_text() == text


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
        workers = psutil.Process(run.pid).children()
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
