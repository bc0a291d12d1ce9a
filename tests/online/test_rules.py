"""Two kernels whose copies of an own game differ."""

import pytest

import boardwidget as bw

pytestmark = pytest.mark.slow

GAME = """
from dataclasses import dataclass

class Grab(bw.Game):
    name, size, sides = "grab", 3, ("red", "blue")

    def start(self):
        return Grabbed(self, ())

@dataclass(frozen=True)
class Grabbed(bw.State):
    game: Grab
    taken: tuple

    turn = property(lambda self: self.game.sides[len(self.taken) % 2])

    def at(self, square):
        return self.game.sides[self.taken.index(square) % 2] if square in self.taken else None

    @property
    def outcome(self):
        return bw.Outcome("red", "enough") if len(self.taken) == {length} else None

    def legal_moves(self):
        taken = (*self.taken, {banned!r})
        return () if self.outcome else tuple(s for s in self.game.squares if s not in taken)

    def play(self, move):
        return Grabbed(self.game, (*self.taken, self.parse_move(move)))
"""


def define(kernel, length=3, banned=""):
    kernel("__name__ = '__main__'" + GAME.format(length=length, banned=banned))
    return kernel


def test_other_opening_moves_are_refused_at_the_door(make_world):
    world = make_world("local")
    host, guest = define(world.kernel()), define(world.kernel(), banned="b2")
    id = host("board = bw.host(Grab()); board.room.id")
    with pytest.raises(bw.OnlineError, match=r"rules differ.*starting position"):
        guest(f"bw.join({id!r})")
    assert define(world.kernel())(f"bw.join({id!r}).room.side") == "blue"


@pytest.mark.parametrize("lengths", [(3, 5), (5, 3)])
def test_both_are_told_at_the_first_move_that_differs(make_world, lengths):
    world = make_world("local")
    host, guest = (define(world.kernel(), length) for length in lengths)
    id = host("board = bw.host(Grab()); board.room.id")
    guest(f"board = bw.join({id!r})")
    for kernel, move in (host, "a1"), (guest, "b1"), (host, "c1"):
        kernel(f"board.play({move!r})")
    for kernel in host, guest:
        kernel.until("'rules differ' in board._presenter.view()['note']")
        with pytest.raises(bw.OnlineError, match="rules differ"):
            kernel("board.play('a2')")
    assert guest("board.moves") == ("a1", "b1")
    if lengths == (5, 3):  # the host's copy waits for a reply that cannot come
        with pytest.raises(bw.OnlineError, match="rules differ"):
            host("board.wait(30)")


def test_a_relay_checks_its_own_copy_too(make_world, tmp_path, monkeypatch):
    (tmp_path / "grab.py").write_text("import boardwidget as bw" + GAME.format(length=1, banned=""))
    monkeypatch.syspath_prepend(tmp_path)
    world = make_world("relay", "--games=grab")
    with pytest.raises(bw.OnlineError, match=r"rules differ.*starting position"):
        define(world.kernel(), banned="b2")("bw.host(Grab())")
    host = define(world.kernel())
    host("board = bw.host(Grab()); board.play('a1')")
    assert "disagree about the position after a1" in host("board._presenter.view()['note']")
