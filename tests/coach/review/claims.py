"""Every claim in a reviewed move's grade and sentences, checked by the rules or a full search."""

import re
from collections import Counter

import boardwidget as bw
from boardwidget.rules import grid
from tests.coach.review.games import forces_win

_WHEN = r"(at once|in one move|in \d+ moves)"
_WITH = r"(?::|, starting with|, with) (\w+)"


def wins(state, side, plies):
    """From the rules alone where that is affordable, and otherwise by the full-width solver."""
    if state.outcome or plies <= 2 or state.game.name == "tictactoe":
        return forces_win(state, side, plies)
    found = bw.solve(state, depth=plies, nodes=200_000)
    if found.plies is None and found.depth < plies:
        found = bw.solve(state, depth=plies, nodes=10**9)
    wanted = "win" if side == state.turn else "loss"
    return found.result == wanted and (found.plies or found.within) <= plies


def _count(when):
    return int(re.sub(r"\D", "", when) or 1)


def _exactly(state, side, plies):
    """One ply more is allowed for, since the loser may make the game's last move."""
    return wins(state, side, plies + 1) and not (plies > 0 and wins(state, side, plies - 1))


def loses_on_the_spot(state, move):
    return forces_win(state.play(move), state.game.opponent(state.turn), 1)


def checked(each):
    """Assert what `each` says, and count the claims by kind."""
    state, text, claims = each.state, f"{each.why} {each.advice}", Counter()
    me, them, after = state.turn, state.game.opponent(state.turn), state.play(each.move)
    solved = state.game.name == "tictactoe"

    def claim(kind, holds):
        claims[kind] += 1
        assert holds, f"{kind}: {each!r} {each.before:.0%} to {each.after:.0%}. {text} {state!r}"

    _check_the_grade(each, text, claim)
    for move, when in re.findall(rf"(\w+) (?:would have won|forces a win) {_WHEN}", text):
        claim("wins", _exactly(state.play(move), me, 2 * _count(when) - 2))
    for when, reply in re.findall(rf"lets \w+ win {_WHEN}{_WITH}", text):
        plies = 2 * _count(when) - 1
        claim("allows", _exactly(after, them, plies) and wins(after.play(reply), them, plies))
    for move in re.findall(rf"misses a (?:forced |quicker )?win{_WITH}", text):
        horizon = 24 if solved else 10
        claim("misses", any(wins(state.play(move), me, n) for n in range(horizon + 1)))
    for move in re.findall(r"(\w+) would have (?:held out longer|stopped that)", text):
        lost_in = next(n for n in range(30) if wins(after, them, n))
        claim("outlasts", not wins(state.play(move), them, lost_in))
    for move in re.findall(r"(\w+) would have held the draw", text):
        claim("draws", not any(wins(state.play(move), side, 24) for side in (me, them)))
    if "can now hold the draw" in text:
        claim("draws", not any(wins(after, side, 24) for side in (me, them)))
    others = [state.play(move) for move in state.legal_moves() if move != each.move]
    if "every other loses" in text or "only move that holds" in text:
        claim("only", all(wins(other, them, 24 if solved else 3) for other in others))
    if "every move loses at once" in text:
        claim("lost", wins(state, them, 2))
    for when in re.findall(rf"can force a win {_WHEN} whatever", text):
        claim("lost", wins(state, them, 2 * _count(when) + 1))
    if "no quick win" in text:
        claim("safe", not wins(after, them, 3))
    for reply in re.findall(r"must play (\w+), or lose at once", text):
        safe = [move for move in after.legal_moves() if not loses_on_the_spot(after, move)]
        claim("threat", safe == [reply])
    if each.pattern and each.pattern in text:
        line = each.line if each.fault == "missed" else (each.move, *each.refutation)
        claim("pattern", _shows(bw.Match.from_moves(state, line), each.pattern))
    if state.game.name in ("tictactoe", "oustwit"):  # the rest are too slow to search so deep
        _check_short_tactics(each, claim)
    return claims


def _check_the_grade(each, text, claim):
    state, slip = each.state, each.grade != "good"
    fatal = [loses_on_the_spot(state, move) for move in state.legal_moves()]
    if loses_on_the_spot(state, each.move) and not all(fatal):
        claim("on the spot", each.grade in ("mistake", "blunder"))
        claim("on the spot", not loses_on_the_spot(state, each.best))
    if all(fatal) and not slip:
        claim("hopeless", each.label != "good" and "Nothing could be done" in text)
    if "Nothing could be done" in text:
        claim("hopeless", wins(state, state.game.opponent(state.turn), 4) and each.before < 0.15)
    if all(fatal) and slip:  # it ended the game, where the opponent still had a move to find
        claim("hopeless", state.play(each.move).outcome and not state.play(each.best).outcome)

    drop = round(100 * (each.before - each.after), 1)
    least = {"good": -100, "inaccuracy": 0.1, "mistake": 0.1, "blunder": 30}[each.grade]
    most = {"good": 10, "inaccuracy": 20, "mistake": 30, "blunder": 101}[each.grade]
    claim("agrees", least <= drop < most and slip == bool(each.fault))
    claim("agrees", slip or not re.search(r"\b(lets|misses|loses ground)\b", text))
    claim("agrees", not re.search(r"\byour?\b", text) and (each.best != each.move or not slip))
    if "held out longer" in text or "lost" in each.tags:
        claim("agrees", each.before <= 0.25)
    if "forces a win" in text:
        claim("agrees", each.after >= 0.65)
    if re.search(r"lets \w+ win (at|in)", text):
        claim("agrees", each.after < 0.5)
    if len(counts := re.findall(rf"(?:forces a win|would have won) {_WHEN}", text)) == 2:
        claim("agrees", _count(counts[0]) > _count(counts[1]))


def _check_short_tactics(each, claim):
    state, me, after = each.state, each.side, each.state.play(each.move)
    them = state.game.opponent(me)
    if wins(state, me, 5) and not wins(after, me, 8):
        claim("never good", each.grade != "good" and "missed-win" in each.tags)
    if wins(after, them, 3) and not wins(state, them, 8):
        claim("never good", each.grade != "good" and "allowed-loss" in each.tags)
    if each.grade in ("mistake", "blunder"):
        claim("in sight", any(wins(state, me, n) or wins(after, them, n) for n in (3, 8)))
    if "theory" in each.tags:
        claim("theory", each.grade in ("good", "inaccuracy"))


def _shows(match, pattern):
    """Whether the last move of a finished line is that pattern."""
    before, end, move = match.states[-2], match.state, match.moves[-1]
    winner = end.outcome.winner
    rows = [row for row in grid.lines(end.game.size) if all(end.at(at) == winner for at in row)]
    stood = [row for row in rows if all(before.at(at) == winner for at in row if at != move)]
    return {
        "the eighth piece": len(end.pieces(winner)) == 8,
        "the last piece": not rows,
        "the push into line": len(stood) < len(rows),
        "the open pair": bool(stood),
        "the filled gap": any(row[1] == move for row in stood),
        "the block that vanishes": len(match.moves) > 1 and match.states[-3].at(move) is not None,
    }[pattern]
