import boardwidget as bw
from boardwidget.online.protocol.log import Log
from tests.strategies import endless


def test_two_programs_draw_at_200_plies_and_the_draw_stands():
    opening = {"type": "open", "id": "0001", "match": bw.Match.from_moves("oustwit").to_dict()}
    log = Log("key", [opening])
    for seat in (0, 1):
        log.append({"type": "sit", "seat": seat, "name": "player", "proof": str(seat)})
        assert log.match.move_limit is None
        log.append({"type": "player", "seat": seat, "name": "player", "program": "bot"})
    for ply, move in enumerate(endless(200)):
        log.append({"type": "move", "seat": ply % 2, "move": move})
    log.append({"type": "player", "seat": 0, "name": "player", "program": None})
    assert log.match.outcome == bw.Outcome(None, "move limit")
    log.append({"type": "rematch"})
    assert log.match.move_limit is None
