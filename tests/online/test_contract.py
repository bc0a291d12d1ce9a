"""What every link promises. Each kernel is a process of its own."""

import os
import sys
from pathlib import Path

import psutil
import pytest

import boardwidget as bw
from tests.online.rig import sql

pytestmark = pytest.mark.slow


def refused(code, kernel, cell):
    with pytest.raises(bw.OnlineError) as caught:
        kernel(cell)
    assert caught.value.code == code, caught.value
    return str(caught.value)


def test_a_game_is_played_watched_and_saved_for_both(world):
    host, guest, watcher = world.kernel(), world.kernel(), world.kernel()
    id = host("board = bw.host('tictactoe', name='mine'); board.room.id")
    host("board.play('a1')")  # before anyone has come
    assert guest(f"board = bw.join({int(id)}); board.moves, board.room.side") == (("a1",), "o")
    watcher(f"board = bw.watch(' {id} ')")
    with pytest.raises(bw.IllegalMove, match="It is O's turn"):
        host("board.play('a2')")
    with pytest.raises(bw.IllegalMove, match="a1 is occupied"):
        guest("board.play('a1')")
    assert "only watches" in refused("no-seat", watcher, "board.play('b1')")
    for kernel, move in ((guest, "B1"), (host, "a2"), (guest, "b2"), (host, "a3")):
        assert kernel(f"board.play({move!r}); board.moves[-1]") == move.lower()

    played = bw.Match.from_moves("tictactoe", "a1 b1 a2 b2 a3", players=("mine", "guest"))
    for kernel in (host, guest, watcher):
        kernel.until("board.outcome")
        assert kernel("board.match") == played
        kernel("board.close()")
    for relay in world.relays:
        relay.close()
    assert host("list(bw.matches())") == guest("list(bw.matches())") == [played]


def test_each_seat_is_resumed_after_its_kernel_is_killed(world):
    host, guest, id = world.pair()
    host("board.play('c3')")
    guest("board.play('e5')")
    host.restart()
    resume = f"board = bw.join({id!r}); board.room.side, board.moves"
    assert host(resume) == ("red", ("c3", "e5"))
    guest.restart()
    host("board.play('a1')")
    assert guest(resume) == ("blue", ("c3", "e5", "a1"))
    guest("board.play('f1')")
    assert host("board.wait(60); board.moves[-1], board.outcome") == ("f1", None)


def test_the_board_says_who_is_away(world):
    host, guest, _ = world.pair()
    host.until("not board.room.away")
    guest("board.close()")
    host.until("board.room.away == ('blue',)")
    host.until("board._view['note'] == 'Blue (guest) is away. The match waits.'")
    guest("board = bw.join(id)")
    host.until("not board.room.away and not board._view['note']")


def test_undo_needs_consent_and_a_rematch_swaps_sides(world):
    host, guest, id = world.pair()
    host("board.play('c3')")
    guest("board.play('e5')")
    host("board.wait(60); board.undo()")
    assert "Only your opponent" in refused("invalid", host, "board.room.accept()")
    guest("board.room.decline()")
    host.until("board._view['note'] == 'Blue (guest) declined.'")
    assert host("board.undo(); board.moves") == ("c3", "e5")
    assert guest("board.room.accept(); board.moves") == ()
    host.until("not board.moves")
    host("board.play('d4')")
    assert "before a rematch" in refused("invalid", guest, "board.room.rematch()")
    guest("board.wait(60)")
    assert guest("board.resign(); board.outcome") == bw.Outcome("red", "forfeit")
    host("board.room.rematch()")
    assert guest("board.room.rematch(); board.play('b2'); board.room.side") == "red"
    host.until("board.moves == ('b2',)")
    assert host("board.room.id, board.room.side") == (id, "blue")
    host("board.close()")
    for kernel in (host, guest):
        assert kernel("[(each.players, each.moves, each.status) for each in bw.matches()]") == [
            (("guest", "host"), ("b2",), "Blue to move."),
            (("host", "guest"), ("d4",), "Red wins: Blue forfeited."),
        ]


def test_exactly_one_of_the_racing_guests_is_seated(world):
    id = world.kernel()("board = bw.host('oustwit'); board.room.id")
    guests = [world.kernel() for _ in range(3)]
    for guest in guests:
        guest(f"watching = bw.watch({id!r})")  # warmed up, so that they do race
    for guest in guests:
        guest.begin(f"board = bw.join({id!r}); board.room.side")
    results = []
    for guest in guests:
        try:
            results.append(guest.result())
        except bw.OnlineError as error:
            assert f'bw.watch("{id}")' in str(error)
            results.append(error.code)
    assert sorted(results) == ["blue", "full", "full"]


def test_the_host_frees_the_seat_until_its_first_move(world):
    host, stranger, id = world.pair()
    host("board.play('c3'); board.room.free_seat()")
    stranger.until("'freed your seat' in board._view['note']")
    refused("no-seat", stranger, "board.play('a1')")
    friend = world.kernel()
    friend(f"board = bw.join({id!r}, name='friend')")
    assert "Only the host" in refused("invalid", friend, "board.room.free_seat()")
    friend("board.play('e5')")
    assert "has played" in refused("invalid", host, "board.room.free_seat()")
    refused("full", stranger, "bw.join(id)")
    assert host("board.room.names") == {"red": "host", "blue": "friend"}


def test_two_bots_play_across_kernels(world):
    host, guest, _ = world.pair("tictactoe")
    for kernel in (host, guest):
        kernel("def first(state): return state.legal_moves()[0]")
        kernel("board.pace = 0; board.attach(board.room.side, first)")
    match = host("board.wait(60); board.match")
    assert match == guest("board.wait(60); board.match")
    assert all(
        move == at.legal_moves()[0] for move, at in zip(match.moves, match.states, strict=False)
    )
    assert match.outcome
    assert match.players == ("host (program: first)", "guest (program: first)")


def test_a_freed_or_reused_id_never_leads_to_the_wrong_match(world):
    host, guest, id = world.pair()
    host("board.play('c3'); board.close()")
    host.restart()
    guest.restart()
    other = world.kernel()
    new_id, long = other("board = bw.host('tictactoe'); board.room.id, board.room.long_id")
    sql(world, f"DELETE FROM room_ids WHERE id = '{id}'")
    sql(world, f"UPDATE room_ids SET id = '{id}' WHERE id = '{new_id}'")  # as if drawn again

    message = refused("ambiguous", guest, f"bw.join({id!r})")
    earlier = guest("bw.matches().rows[-1].id")
    assert f'"{earlier}" for your earlier Oustwit room (host and guest)' in message
    assert f'"{id}{long[4:]}" for the new Tic-tac-toe room (host)' in message
    drawn = guest(f"board = bw.join({earlier!r}, side='blue'); board.play('e5'); board.room.id")
    assert drawn != id
    assert host(f"board = bw.join({earlier!r}); board.moves, board.room.id") == (
        ("c3", "e5"),
        drawn,
    )
    assert other("board.room.names") == {"x": "host", "o": None}


def test_an_unknown_room_and_no_free_id_say_what_to_do(world):
    kernel = world.kernel()
    assert "There is no room 0042" in refused("unknown-room", kernel, "bw.join(42)")
    rows = ", ".join(f"('{number:04}', 'room{number}', 1e12)" for number in range(10_000))
    sql(world, f"INSERT INTO room_ids VALUES {rows}")
    assert "try later" in refused("no-ids", kernel, "bw.host('oustwit')")
    sql(world, "UPDATE room_ids SET expires = 0 WHERE id = '0042'")
    assert kernel("board = bw.host('oustwit'); board.room.id") == "0042"
    assert world.kernel()("bw.join(42).room.id") == "0042"


def test_a_full_disk_refuses_the_move_and_loses_nothing(world):
    host, guest, _ = world.pair()
    host("board.play('c3')")
    guest("board.wait(60)")
    if world.link == "postgres":
        fail = "BEGIN RAISE 'no space' USING ERRCODE = 'disk_full'; END"
        sql(world, f"CREATE FUNCTION fail() RETURNS trigger AS $$ {fail} $$ LANGUAGE plpgsql")
        sql(world, "CREATE TRIGGER t BEFORE INSERT ON room_entries EXECUTE FUNCTION fail()")
    else:  # the system refuses every write of the process that holds the referee
        writer = psutil.Process((world.relays or [guest])[0].process.pid)
        usual = writer.rlimit(psutil.RLIMIT_FSIZE)
        writer.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))

    assert "disk is full" in refused("disk-full", guest, "board.play('e5')")
    assert guest("board.moves") == host("board.moves") == ("c3",)

    if world.link == "postgres":
        sql(world, "DROP TRIGGER t ON room_entries")
    else:
        writer.rlimit(psutil.RLIMIT_FSIZE, usual)
    guest("board.play('e4')")
    assert host("board.wait(60); board.moves") == guest("bw.matches()[0].moves") == ("c3", "e4")


def test_a_secret_is_only_ever_in_its_user_only_file(world):
    host, guest = world.kernel(), world.kernel()
    logs = "import io, logging; logs = io.StringIO(); logging.basicConfig(stream=logs, level=1)"
    id = host(f"{logs}; board = bw.host('oustwit'); board.play('c3'); board.room.id")
    guest(f"{logs}; board = bw.join({id!r})")
    for kernel in (host, guest):
        secret = kernel("board._table.authority.link.ticket.secret")
        shown = kernel(
            "widgets = board, board._panels['online']; link = board._table.authority.link\n"
            "repr([[each.get_state() for each in widgets], widgets, board.room,"
            " board._presenter.picture(),"
            " link.ticket, link.server, link.view, logs.getvalue()])"
        )
        assert secret not in shown
        files = [Path(top, name) for top, _, names in os.walk(world.folder) for name in names]
        [holder] = [path for path in files if secret.encode() in path.read_bytes()]
        assert holder.parent.name == "seats"
        assert sys.platform == "win32" or holder.stat().st_mode & 0o777 == 0o600
