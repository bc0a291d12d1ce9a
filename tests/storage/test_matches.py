"""`bw.matches()` as a sequence, and a sample of each version of its file."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.home import home
from boardwidget.storage.saved import schema
from tests.storage.play import X_WINS, click, clicked_out, resume

SAMPLES = Path(__file__).with_name("samples")
ROOM, GUEST = "be0ecadc2d0de038a7406a2d1dc14894", "9184f5987b2ed2d29983ec93ef5e7568"


def run(script):
    with closing(sqlite3.connect(home() / "matches.sqlite3")) as connection:
        connection.executescript(script)
        return list(connection.iterdump())


def restore(version):
    (home() / "seats").mkdir()
    (home() / f"seats/6880-{ROOM}-{GUEST}.json").touch()
    return run((SAMPLES / f"matches-v{version}.sql").read_text(encoding="utf-8"))


def results(matches):
    return [(row.side, row.opponent, row.result) for row in matches.rows]


def test_version_1_opens_whole_and_gains_its_results():
    restore(1)
    with ThreadPoolExecutor(4) as kernels:
        [found, *others] = kernels.map(lambda _: bw.matches(), range(4))
    assert [each.rows for each in others] == [found.rows] * 3
    assert [(each.text, each.players, each.status) for each in found] == [
        ("1. b2", ("guest", "host"), "Blue to move."),
        ("1. c3 d4", ("host", "guest (program: bot)"), "Blue wins: Red forfeited."),
    ]
    assert results(found) == [("red", "host", "unfinished"), ("blue", "host", "won")]
    assert found.rows[1].played.timestamp() == pytest.approx(1798230245.4186, abs=0.001)
    board = click(bw.Board(), "a1")
    assert list(bw.matches()) == [board.match, *found]


def test_version_1_of_an_undefined_game_or_a_damaged_room_is_migrated_too():
    restore(1)
    run("""
        UPDATE entries SET entry = replace(entry, 'oustwit', 'gone');
        INSERT INTO matches VALUES ('f', 0, 1, '0001-f', 'local', 'Hex', 'a', 'b', 1, '', 1);
    """)
    assert [row.result for row in bw.matches().rows] == ["unfinished", "won", "finished"]


def test_a_migration_that_fails_changes_nothing(monkeypatch):
    before = restore(1)
    monkeypatch.setattr(schema, "by_side", None)
    with pytest.raises(TypeError):
        bw.matches()
    assert run("") == before


def test_version_2_opens_whole_and_resumes():
    restore(2)
    found = bw.matches()
    assert [len(each.moves) for each in found] == [3, 5, 1, 2]
    assert results(found) == [
        ("blue", "Level 2", "unfinished"),
        (None, None, "finished"),
        ("red", "host", "unfinished"),
        ("blue", "host", "won"),
    ]
    assert resume(found.rows[0])._table.snapshot.seats["red"].player == bw.AI(2, seed=1)
    resume(found.rows[0]).resign()
    assert bw.matches().record() == [("Oustwit", "Level 2", 0, 0, 1)]


@pytest.mark.parametrize(("version", "name"), [("2-seats", None), (3, "Hard")])
def test_who_played_is_known_in_later_versions(version, name):
    restore(version)
    found = bw.matches()
    assert [(each.players, each.kinds) for each in found] == [
        ((name, "Zoë"), ("person", "person")),
        ((None, "Level 1, then Level 2"), ("person", "program")),
        ((None, "Level 1, then Human"), ("person", "mixed")),
        (("Ada", "Level 3"), ("person", "program")),
    ]
    assert found.record() == [("Oustwit", "Level 3", 0, 0, 1)]
    board = resume(found.rows[1])
    assert click(board, board.state.legal_moves()[0]).match.players == found[1].players


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("replace(match, 'oustwit', 'gone')", "There is no game called 'gone'"),
        ("substr(match, 1, 30)", "damaged in .*matches.sqlite3"),
        ("'[]'", "not a boardwidget match"),
    ],
)
def test_a_loop_passes_over_what_cannot_be_read(damage, reason, tmp_path):
    older, _, newer = (
        click(bw.Board(game), "a1") for game in ("tictactoe", "oustwit", "tictactoe")
    )
    click(newer, "b2")
    assert len(bw.matches()) == 3
    run(f"UPDATE local_games SET match = {damage} WHERE match LIKE '%oustwit%'")
    found = bw.matches()
    assert list(found) == [newer.match, older.match] == list(reversed(found))[::-1]
    assert older.match in found
    assert list(found.unreadable()) == [1]
    with pytest.raises(ValueError, match=reason):
        found[1]
    with pytest.raises(ValueError, match="All but 1"):
        found.export(tmp_path)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_loop_passes_over_a_room_of_an_undefined_game():
    restore(1)
    run("UPDATE entries SET entry = replace(entry, 'oustwit', 'gone')")
    board = click(bw.Board(), "a1")
    assert list(bw.matches()) == [board.match]
    assert "no game called 'gone'" in bw.matches().unreadable()[2]


def test_filters_read_what_people_type():
    lost = clicked_out("tictactoe", ("human", 2)).match
    both = click(bw.Board(), X_WINS).match
    unfinished = click(bw.Board("oustwit", ("human", "easy")), "c3").match
    for game in (" OUSTWIT", bw.Oustwit(size=5)):
        assert list(bw.matches(game)) == [unfinished]
    for game in ("tic-tac-toe", bw.TicTacToe().title):
        assert list(bw.matches(game)) == [both, lost]
    for opponent in (2, "2", "level 2", bw.AI(2)):
        assert list(bw.matches(opponent=opponent)) == [lost]
    assert list(bw.matches(result=" Lost")) == [lost]
    assert list(bw.matches(result="finished")) == [both, lost]
    assert list(bw.matches(opponent="EASY").filter(result="won")) == []
    with pytest.raises(ValueError, match="result takes 'won'"):
        bw.matches(result="win")
    with pytest.raises(ValueError, match="no game called 'chess'"):
        bw.matches("chess")


def test_puzzles_come_from_your_own_slips_alone():
    with pytest.raises(ValueError, match="no finished game"):
        bw.matches().puzzles()

    def script(moves):
        moves = iter(moves.split())
        return lambda state: next(moves)

    faultless = bw.Board("tictactoe", ("human", "perfect"))
    while not faultless.outcome:
        click(faultless, bw.solve(faultless.state).move)
    with pytest.raises(ValueError, match="no slip"):
        bw.matches().puzzles()
    board = bw.Board("tictactoe", (script("b2 a1 c3"), "human"))
    board.wait(60)
    click(board, "a2 b1")
    lesson = bw.matches().puzzles()
    assert isinstance(lesson, bw.Lesson)
    assert [step.state for step in lesson.steps] == list(board.match.states[1:5:2])
    lesson.close()
