import gzip
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.solver.proofs import file
from tests.solver.proofs.small import small_proof

SAMPLE = Path(__file__).parent / "samples/tictactoe-v1.proof"
TEXT = gzip.decompress(SAMPLE.read_bytes()).decode()


def load(tmp_path, data):
    (path := tmp_path / "it.proof").write_bytes(data.encode() if isinstance(data, str) else data)
    return bw.Proof.load(path)


def test_the_first_version_still_opens():
    proof = bw.Proof.load(SAMPLE)
    assert (proof.game, proof.winner, proof.plies) == (bw.TicTacToe(), "x", 13)
    assert proof.check().passed


def test_a_proof_comes_back_the_same(tmp_path):
    later = bw.TicTacToe().position("a1 b3 c2", "b2 a3 c1")
    for proof in small_proof(), bw.proof("oustwit"), bw.proof(later) or bw.proof("tictactoe"):
        proof.save(tmp_path / "it.proof")
        assert bw.Proof.load(str(tmp_path / "it.proof")) == proof
    assert [each.name for each in tmp_path.iterdir()] == ["it.proof"]


def test_the_shipped_one_is_small():
    assert (Path(bw.__file__).parent / "games/oustwit/oustwit.proof").stat().st_size <= 500_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_it_may_be_unzipped_and_saved_by_an_editor(tmp_path, encoding):
    edited = "\n" + TEXT.replace("\n", " \r\n") + "\r\n"
    assert load(tmp_path, edited.encode(encoding)) == bw.Proof.load(SAMPLE)


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(ValueError, match="UTF-8"):
        load(tmp_path, TEXT.encode("utf-16"))


def test_a_file_cut_off_anywhere_is_refused(tmp_path):
    for whole in SAMPLE.read_bytes(), TEXT.encode()[:-1]:
        for length in (*range(0, len(whole), len(whole) // 40), len(whole) - 1):
            with pytest.raises(ValueError, match=r"cut off|damaged"):
                load(tmp_path, whole[:length])


def test_lines_lost_from_the_middle_fail_the_check(tmp_path):
    lines = TEXT.splitlines()
    assert not load(tmp_path, "\n".join(lines[:5] + lines[-1:])).check().passed


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "Upgrade boardwidget"),
        ("boardwidget-proof", "boardwidget-match", "not a boardwidget proof"),
        ('"plies": 13', '"plies": 9999', "plies must be smaller than or equal to 200"),
        ('"winner": "x"', '"winner": "green"', "not a side"),
        ('"start"', '"begin"', "damaged.*start"),
        ('"o": []', '"blue": []', "not a position of"),
        ('"tictactoe"', '"chess"', "no game called"),
        ("\nend", "\nwhat is this line\nend", "not a position, a move and a number"),
    ],
)
def test_damage_is_named(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=message):
        load(tmp_path, TEXT.replace(old, new))


def test_the_limits_hold_both_ways(tmp_path, monkeypatch):
    proof = bw.Proof.load(SAMPLE)
    for limit in "MAX_ENTRIES", "MAX_BYTES":
        with monkeypatch.context() as patch:
            patch.setattr(file, limit, 10 if limit == "MAX_ENTRIES" else len(TEXT) - 1)
            with pytest.raises(ValueError, match="takes at most"):
                bw.Proof.load(SAMPLE)
            with pytest.raises(ValueError, match="takes at most"):
                proof.save(tmp_path / "it.proof")
    assert not list(tmp_path.iterdir())
