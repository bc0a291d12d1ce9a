import dataclasses
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardwidget as bw
from boardwidget.record import file
from tests.strategies import matches

SAMPLE = Path(__file__).parent / "samples" / "match-v1.json"
CONTENT = json.loads(SAMPLE.read_text())
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["a1", "red", ""]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["red", "blue", "x"]), inner),
    max_leaves=4,
)


def test_version_1_opens_whole(tmp_path):
    match = bw.Match.load(SAMPLE)
    assert match.states[0] == bw.Oustwit(5, 7, "draw").position("a1", "e5", turn="blue")
    assert match.moves == ("b2", "c3", "d4")
    assert (match.players, match.move_limit) == (("hôte", "hard"), 50)
    assert match.outcome == bw.Outcome("blue", "resignation")
    match.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == SAMPLE.read_text().replace(": 1,", ": 2,")


def test_version_2_opens_whole(tmp_path):
    sample = SAMPLE.with_name("match-v2.json")
    match = bw.Match.load(sample)
    assert (match.game.name, match.moves[-2:]) == ("othello", ("c1", "pass"))
    match.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == sample.read_text()


def test_who_played_is_read_from_the_file_or_else_migrated(tmp_path):
    sample = SAMPLE.with_name("match-v2-kinds.json")
    match = bw.Match.load(sample)
    assert (match.players, match.people) == (("Hard", "Level 3"), ("red",))
    match.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == sample.read_text()
    for name, people in [("Level 3", ("red",)), ("3", ())]:
        older = CONTENT | {"players": {"red": None, "blue": name}}
        assert bw.Match.from_dict(older).people == people


@given(matches())
def test_every_match_survives_its_file(match):
    assert bw.Match.from_dict(json.loads(file.dumps(match.to_dict()))) == match


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows(tmp_path, encoding):
    (tmp_path / "game.json").write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    assert bw.Match.load(tmp_path / "game.json") == bw.Match.load(SAMPLE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE.read_text()[:90], "damaged"),
        ("", "damaged"),
        ("[" * 100_000, "damaged"),
        ("[]", "not a boardwidget match"),
        (" " * 5_000_001, "5 MB"),
        (json.dumps(CONTENT | {"version": 3}), "version 3, newer.*Upgrade"),
        (json.dumps(CONTENT | {"moves": "b2"}), "damaged: file.moves must be array"),
        (json.dumps(CONTENT | {"moves": ["b2", "b2"]}), "Move 2 .* occupied"),
        (json.dumps(CONTENT | {"ending": {"winner": "red", "reason": "line"}}), "ending"),
        (json.dumps(CONTENT | {"game": {"name": "go", "options": {}}}), "no game called 'go'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_its_fault(tmp_path, text, cause):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(ValueError, match=cause):
        bw.Match.load(tmp_path / "game.json")


@given(st.data())
def test_any_damage_is_a_value_error_or_a_sound_match(data):
    content = holder = json.loads(SAMPLE.read_text())
    key = data.draw(st.sampled_from(list(holder)))
    while isinstance(holder[key], dict) and data.draw(st.booleans()):
        holder = holder[key]
        key = data.draw(st.sampled_from(list(holder)))
    holder[key] = data.draw(JSON)
    with suppress(ValueError):
        match = bw.Match.from_dict(content)
        assert match.to_dict()["moves"] == content["moves"]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.json").write_text("earlier")
    monkeypatch.setattr("boardwidget.files.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        bw.Match.load(SAMPLE).save(tmp_path / "game.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


class Wider(bw.TicTacToe):
    """It would load as the game whose name it inherits."""


class Sized(bw.Game):
    name, sides = "sized-for-files", ("red", "blue")

    def __init__(self, n=4):
        self.size, self.scratch = n, [1, 2]

    def start(self):
        return dataclasses.replace(bw.Oustwit().start(), game=self)


def test_a_game_of_your_own_is_saved_only_if_it_would_load(tmp_path):
    bw.Match.from_moves(Sized()).save(tmp_path / "game.json")
    for game in (Sized(5), Wider()):
        with pytest.raises(ValueError, match="could not be loaded again"):
            bw.Match.from_moves(game).save(tmp_path / "game.json")
    assert bw.Match.load(tmp_path / "game.json").game == Sized()
