"""Seeded nonsense, from the plausible to the broken, at the referee and at the player."""

import json
import random
from collections import Counter
from queue import SimpleQueue

import pytest

import boardwidget as bw
from boardwidget.online.protocol import messages
from boardwidget.online.protocol.log import Log
from boardwidget.online.server.hub import Hub, Peer
from tests.online.rig import TIMEOUT

pytestmark = pytest.mark.slow

JUNK = [None, True, -1, 1.0, 1e999, 10**30, "", "\0", "\ud800", "a" * 99, "<b>", [], [[]], {}]
ROOM, SECRETS = "a" * 32, ["1" * 64, "2" * 64, "3" * 64]


def mangled(value, chance):
    """`value` with one part, at any depth, dropped or replaced."""
    if not (isinstance(value, dict) and value) or chance.random() < 0.1:
        return chance.choice(JUNK)
    key = chance.choice(sorted(value))
    rest = {name: each for name, each in value.items() if name != key}
    return rest if chance.random() < 0.2 else rest | {key: mangled(value[key], chance)}


class Player(Peer):
    def __init__(self, hub):
        self.hub, self.inbox, self.entries = hub, SimpleQueue(), []

    def deliver(self, message):
        self.inbox.put(messages.encode(message))

    def ask(self, request):
        self.hub.submit(self, request)
        while (reply := messages.decode("reply", self.inbox.get(timeout=TIMEOUT)))["type"] == "log":
            self.entries[reply["since"] : reply["since"] + len(reply["entries"])] = reply["entries"]
        assert reply["ref"] == request["ref"]
        return reply

    def enter(self, secret):
        request = {"type": "enter", "ref": "e", "room": ROOM, "secret": secret}
        while True:
            known = len(self.entries)
            self.ask(request | {"since": known})
            if len(self.entries) - known < messages.PAGE:
                return


def plausible(chance, log, secret):
    revision = log.revision if chance.random() < 0.9 else chance.randrange(len(log))
    what, match = chance.choice(["undo", "rematch"]), bw.Match.from_moves("tictactoe").to_dict()
    seat = {"room": ROOM, "secret": secret, "name": "mine"}
    requests = [
        {"type": "move", "revision": revision, "move": chance.choice(log.match.game.squares)}
    ]
    requests = 12 * requests + [
        {"type": "offer", "revision": revision, "what": what},
        {"type": "offer", "revision": revision, "what": what},
        {"type": "answer", "revision": revision, "what": what, "accept": chance.random() < 0.7},
        {"type": "answer", "revision": revision, "what": what, "accept": chance.random() < 0.7},
        {"type": "forfeit", "revision": revision} if chance.random() < 0.2 else {"type": "hello"},
        {"type": "free", "proof": messages.proof_of(chance.choice(SECRETS))},
        {"type": "player", "name": "mine", "program": chance.choice([None, "bot"])},
        {"type": "sit", **seat},
        {"type": "find", "id": f"{chance.randrange(10_000):04}"},
        {"type": "host", **seat, "room": f"{chance.getrandbits(128):032x}", "match": match},
    ]
    if log.offer:  # or it would seldom outlive the next move
        requests += 8 * [{"type": "answer", "revision": revision, "what": what, "accept": True}]
    return chance.choice(requests) | {"ref": f"{chance.getrandbits(64):x}"}


@pytest.mark.parametrize("seed", range(2))
def test_the_referee_answers_everything_and_keeps_a_lawful_log(tmp_path, seed):
    chance, outcomes = random.Random(seed), Counter()
    with Hub(tmp_path / "rooms.sqlite3") as hub:
        players = [Player(hub) for _ in SECRETS]
        opening = {"type": "host", "ref": "h", "room": ROOM, "secret": SECRETS[0], "name": "host"}
        players[0].ask(opening | {"match": bw.Match.from_moves("tictactoe").to_dict()})
        for player, secret in zip(players, SECRETS, strict=True):
            player.enter(secret)
        log = Log(ROOM, players[0].entries)
        for _ in range(3_000):
            player, secret = chance.choice(list(zip(players, SECRETS, strict=True)))
            request = plausible(chance, log, secret)
            text = json.dumps(mangled(request, chance) if chance.random() < 0.3 else request)
            try:
                request = messages.decode("request", text)
            except messages.Malformed as error:
                messages.decode("reply", messages.encode(messages.refusal(error.ref, error)))
                outcomes["malformed"] += 1
                continue
            reply = player.ask(request)
            outcomes[reply.get("code")] += 1
            for entry in player.entries[len(log) :]:
                mover = log.match.state.turn
                if entry["type"] == "move":
                    assert not log.match.outcome
                    assert log.sides[log.seat_of(messages.proof_of(secret))] == mover
                if entry["type"] in ("undo", "rematch"):
                    assert log.seat_of(messages.proof_of(secret)) == 1 - log.offer.seat
                log.append(messages.check("entry", entry))
                outcomes[entry["type"]] += 1
            if reply["type"] == "ok" and chance.random() < 0.2:  # again, to no effect
                assert player.ask(request) == reply
                assert len(player.entries) == len(log)

    with Hub(tmp_path / "rooms.sqlite3") as hub:
        (reader := Player(hub)).enter(None)
    assert reader.entries == log.entries
    assert outcomes["failed"] == 0
    reached = {"move", "undo", "rematch", "decline", "malformed", "stale", "turn", "no-seat"}
    assert reached <= outcomes.keys()


def test_a_player_survives_whatever_a_relay_sends(pair):
    host, guest = pair
    host.play("c3")
    link, chance = guest._table.authority.link, random.Random(0)
    entries = list(link._log.entries)
    guest.close()
    extra = [
        {"type": "undo", "ply": 9},
        {"type": "decline", "seat": 0},
        {"type": "player", "seat": 1, "name": "mine", "program": None},
        {"type": "forfeit", "seat": 1},
        {"type": "rematch"},
        {"type": "free"},
    ]
    link.ticket, link.listener, refused = None, lambda: link.view.note, 0
    for _ in range(1_500):
        page = [*entries, *chance.choices(entries + extra, k=chance.randrange(4))]
        at = chance.randrange(len(page))
        page[at] = mangled(page[at], chance) if chance.random() < 0.7 else chance.choice(extra)
        news = {
            "type": "log",
            "since": 0,
            "entries": page,
            "head": len(page),
            "present": [True] * 2,
        }
        link._log = None
        try:
            text = json.dumps(mangled(news, chance) if chance.random() < 0.2 else news)
            link._receive(messages.decode("reply", text))
        except bw.OnlineError:
            refused += 1
    assert 0 < refused < 1_500
