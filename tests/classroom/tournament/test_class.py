"""A folder of students' bots, as it comes."""

import csv
import json
import os
import pty
import resource
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

import boardwidget as bw
from boardwidget.classroom.tournament import games
from boardwidget.cli import main

pytestmark = pytest.mark.slow

FIRST = "def bot(state):\n    return state.legal_moves()[0]\n"
DICE = "import random\ndef bot(state):\n    return random.choice(state.legal_moves())\n"
play = partial(bw.tournament, "tictactoe", games=2, seed=1, move_limit=12, progress=False)


def folder_of(root, files):
    for name, code in files.items():
        (path := root / "bots" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(code if isinstance(code, bytes) else code.encode())
    return root / "bots"


def test_a_file_that_cannot_be_loaded_is_left_out_with_its_reason(tmp_path, monkeypatch):
    broken = {
        "syntax": ("def bot(state)\n", "SyntaxError"),
        "imports": ("import no_such_module\n", "ModuleNotFoundError"),
        "misnamed": ("def play(state): pass\n", "no function named bot. It defines play"),
        "exits": ("raise SystemExit\n", "SystemExit"),
        "interrupts": ("raise KeyboardInterrupt\n", "KeyboardInterrupt"),
        "copies": ("from ann import bot\n", "No module named 'ann'"),
        "asks": ("input()\n", "asked for input"),
        "dies": ("import os\nos._exit(1)\n", "killed its process"),
        "greedy": ("import time\nx = b'x' * 400 * 2**20\ntime.sleep(99)\n", "memory limit"),
    }
    files = {f"{name}.py": code for name, (code, _) in broken.items()}
    files |= {"ann.py": FIRST, "bo.PY": b"\xef\xbb\xbf" + DICE.replace("\n", "\r\n").encode()}
    files |= {"notes.txt": "", "__MACOSX/._ann.py": b"\0"}
    monkeypatch.syspath_prepend(folder := folder_of(tmp_path, files))
    result = play(folder, workers=1, memory=300)
    assert "notes.txt was left out" in str(result)
    assert result.names == ("ann", "bo")
    assert [row["fault"] for row in result.rows()] == ["", ""]
    assert result.excluded.keys() == broken.keys()
    for name, (_, words) in broken.items():
        assert words in result.excluded[name]
        assert f"{name} took no part. It {result.excluded[name]}" in str(result)


def test_a_file_that_hangs_as_it_loads_is_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "LOAD_SECONDS", 1)
    files = {"a.py": FIRST, "b.py": FIRST, "c.py": "while True: pass\n"}
    result = play(folder_of(tmp_path, files), workers=2, timeout=1)
    assert result.excluded == {"c": f"took over {games.LOAD_SECONDS} s to load (line 1)"}


def test_exports_enter_under_the_students_names_each_with_its_own_helpers(tmp_path):
    bot = "def bot(state):\n    import helpers\n    return state.legal_moves()[helpers.AT]\n"
    files = {"leeann_101_5001_my bot-1.py": FIRST, "wubo_102_5002_essay.pdf": ""}
    for folder, at in (
        ("Zoë Ng_7_assignsubmission_file_", 0),
        ("Al Roy_8_assignsubmission_file_", -1),
    ):
        files |= {f"{folder}/main.py": bot, f"{folder}/helpers.py": f"AT = {at}"}
    result = play(str(folder_of(tmp_path, files)), workers=0, opening_plies=0)
    assert result.excluded == {"wubo": "has no .py file and no notebook"}
    moves = bw.TicTacToe().start().legal_moves()
    openers = {(match.players[0], match.moves[0]) for match in result.matches}
    assert openers == {("Al Roy", moves[-1]), ("leeann", moves[0]), ("Zoë Ng", moves[0])}
    assert "helpers" not in sys.modules


@pytest.mark.parametrize("workers", [0, 1])
def test_each_bot_reads_its_own_files_whatever_the_other_does(tmp_path, workers):
    bot = """
import json, os, pathlib
os.chdir(os.path.dirname(__file__))
open("scribble.txt", "x").close()
def bot(state):
    return state.legal_moves()[json.loads(pathlib.Path("weights.json").read_text())]
"""
    files = {
        "ann/bot.py": bot,
        "ann/weights.json": "0",
        "bob/bot.py": bot,
        "bob/weights.json": "-1",
    }
    result = play(folder := folder_of(tmp_path, files), workers=workers, opening_plies=0)
    assert [match.moves[:2] for match in result.matches] == [("a1", "c3"), ("c3", "a1")]
    assert not list(folder.rglob("scribble.txt"))


def test_each_bot_has_its_own_memory_limit(tmp_path):
    files = {f"{name}.py": "import sys\nsys.held = b'x' * 150 * 2**20\n" + FIRST for name in "abcd"}
    result = play(folder_of(tmp_path, files), workers=1, memory=300, pairing="swiss", rounds=1)
    assert [row["fault"] for row in result.rows()] == [""] * 4


def test_the_result_says_which_of_a_students_files_played(tmp_path):
    cell = {"cell_type": "code", "source": "%matplotlib inline\n" + FIRST}
    files = {"ann/bot.py": "def bot(state):\n    raise NotImplementedError\n", "ann/mine.py": FIRST}
    files |= {"bo/work.ipynb": json.dumps({"cells": [cell]})}
    result = play(folder_of(tmp_path, files), workers=1)
    assert result.files == {"ann": "mine.py", "bo": "work.ipynb"}
    assert "ann played with mine.py, not bot.py." in str(result)
    assert [row["fault"] for row in result.rows()] == ["", ""]


def test_a_single_file_brings_the_files_that_it_uses(tmp_path):
    files = {"ann.py": "from helpers import bot", "helpers.py": "open('w.json').close()\n" + FIRST}
    folder = folder_of(tmp_path, files | {"w.json": ""})
    assert play([folder / "ann.py", "easy"], workers=0).files == {"ann": "ann.py"}


def test_saving_again_removes_only_its_own_files(tmp_path):
    play(["easy", "random"], games=4, workers=0).save(tmp_path)
    (tmp_path / "games" / "2026.txt").write_text("mine")
    play(["easy", "random"], workers=0).save(tmp_path)
    names = sorted(path.name for path in (tmp_path / "games").iterdir())
    assert names == ["0.json", "1.json", "2026.txt"]


def test_a_full_disk_leaves_the_earlier_standings_whole(tmp_path):
    result = play(["easy", "random"], workers=0)
    result.save(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, usual[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            result.save(tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_levels_can_join_a_folder(tmp_path):
    folder = folder_of(tmp_path, {"ann.py": FIRST.replace("bot", "choose")})
    assert play([folder, "easy"], function="choose", workers=0).names == ("ann", "easy")
    with pytest.raises(ValueError, match=r"Fewer than two.*\nann has no function named bot"):
        play([folder, "easy"], workers=0)


@pytest.mark.parametrize(("pairing", "forfeits"), [("round-robin", 10), ("swiss", 2)])
def test_a_bot_that_always_hangs_is_withdrawn(tmp_path, pairing, forfeits):
    log = tmp_path / "log"
    hangs = f"import time\ndef bot(state):\n    open({str(log)!r}, 'a').write('x')\n"
    hangs += "    print('thinking')\n    while True: pass\n"
    folder = folder_of(tmp_path, {f"{n}.py": DICE for n in range(5)} | {"hangs.py": hangs})
    result = play(folder, pairing=pairing, timeout=0.3, max_timeouts=1, workers=1)
    assert result.withdrawn == ("hangs",)
    assert not result.interrupted
    assert len(log.read_text()) <= 2  # the worker may have begun the next game
    assert {each.name: each.forfeits for each in result.standings}["hangs"] == forfeits
    assert f"hangs forfeited {forfeits} games and was withdrawn" in str(result)
    assert next(each["hangs"] for each in result.outputs if "hangs" in each) == "thinking\n"


@pytest.mark.parametrize("workers", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_what_bots_print_stays_with_their_games(tmp_path, capfd, workers):
    talks = "import sys\nprint('hello')\ndef bot(state):\n    print(state.turn, file=sys.stderr)\n"
    floods = "def bot(state):\n    print('é' * 10**6)\n"
    move = "    return state.legal_moves()[0]\n"
    folder = folder_of(tmp_path, {"talks.py": talks + move, "floods.py": floods + move})
    result = play(folder, workers=workers, move_limit=4, opening_plies=0)
    assert capfd.readouterr() == ("", "")
    assert [each["talks"] for each in result.outputs] == ["hello\no\no\n", "hello\nx\nx\n"]
    assert result.outputs[0]["floods"] == "é" * 5000 + "\n[cut at 10,000 bytes]"


def test_the_page_follows_the_games_and_names_stay_text(tmp_path, monkeypatch):
    monkeypatch.setattr("boardwidget.classroom.tournament.live._INTERVAL", 0)
    monkeypatch.setattr("boardwidget.classroom.tournament.live._MAX_SHARE", float("inf"))
    page, seen = tmp_path / "live.html", []

    def reads_the_page(state):
        seen.append(page.read_text("utf-8"))
        return state.legal_moves()[0]

    play({"<b>&": reads_the_page, "easy": "easy"}, page=page, workers=0)
    assert "0 of 2 games" in seen[0]
    assert "1 of 2 games" in seen[-1]
    assert "refresh" in seen[-1]
    final = page.read_text("utf-8")
    assert "Final standings. 2 of 2 games" in final
    assert "refresh" not in final
    assert "&lt;b&gt;&amp;" in final


def test_the_command_saves_the_standings_and_the_games(tmp_path, capsys):
    files = {"=ann.py": "print('hi')\n" + FIRST, "bo.py": DICE, "cy.py": DICE, "di.py": "("}
    out, options = (
        tmp_path / "out",
        ["--pairing", "swiss", "--seed", "1", "--workers", "0", "--move-limit", "12"],
    )
    folder = folder_of(tmp_path, files)
    assert main(["tournament", "Tic-Tac-Toe", str(folder), *options, "--output", str(out)]) == 0
    result = play(folder, pairing="swiss", workers=0)
    assert capsys.readouterr().out == f"{result}\n"
    with (out / "standings.csv").open(encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert float(rows["'=ann"]["points"]) == result.points["=ann"]
    assert "SyntaxError" in rows["di"]["note"]
    for at, match in enumerate(result.matches):
        assert bw.Match.load(out / "games" / f"{at}.json") == match
        assert (out / "games" / f"{at}.txt").exists() == ("=ann" in match.players)
    assert main(["tournament", "oustwit", str(tmp_path / "none")]) == 1
    assert "is not a folder" in capsys.readouterr().err


def test_a_terminal_shows_the_standings_of_a_game_of_ones_own(tmp_path):
    folder_of(tmp_path, {"[bold]ann.py": FIRST, "bo.py": DICE})
    game = "import boardwidget as bw\nclass Mine(bw.TicTacToe):\n    name = title = 'mine'\n"
    (tmp_path / "mine.py").write_text(game)
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "boardwidget", "tournament", "mine.py", "bots", "--games", "2"]
    run = subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | {"TERM": "xterm"}, stdout=-1, stderr=terminal
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", 0) as file:  # Linux ends it with an error
        while more := file.read(4096):
            shown += more
    assert run.communicate()[0].startswith(b"mine, 2 games"), shown
    assert b"mine. 0 of 2 games" in shown
    assert b"[bold]ann" in shown
