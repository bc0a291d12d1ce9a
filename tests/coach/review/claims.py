"""Every claim in a reviewed move's sentences, checked by a search that shares nothing with it."""

import re
from collections import Counter

import boardwidget as bw
from boardwidget.rules import grid
from tests.coach.review.games import forces_win

_WHEN = r"(at once|in one move|in \d+ moves)"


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
    return wins(state, side, plies) and not (plies > 1 and wins(state, side, plies - 2))


def checked(each):
    """Assert what `each` says, and count the claims by kind. For the two built-in games."""
    state, text, claims = each.state, f"{each.why} {each.advice}", Counter()
    me, them, after = state.turn, state.game.opponent(state.turn), state.play(each.move)
    solved = state.game.name == "tictactoe"

    def claim(kind, holds):
        claims[kind] += 1
        assert holds, f"{kind}: {text} in {state!r}"

    for move, when in re.findall(rf"(\w+) (?:would have won|forces a win) {_WHEN}", text):
        claim("wins", _exactly(state.play(move), me, 2 * _count(when) - 2))
    for when, reply in re.findall(rf"lets \w+ win {_WHEN}(?::|, starting with) (\w+)", text):
        plies = 2 * _count(when) - 1
        claim("allows", _exactly(after, them, plies) and wins(after.play(reply), them, plies - 1))
    for move in re.findall(r"misses a (?:forced )?win(?::|, starting with) (\w+)", text):
        horizon = 24 if solved else 10
        claim("misses", any(wins(state.play(move), me, n) for n in range(0, horizon + 1, 2)))
    for move in re.findall(r"(\w+) would have held out longer", text):
        lost_in = next(n for n in range(30) if wins(after, them, n))
        claim("outlasts", not wins(state.play(move), them, lost_in))
    for move in re.findall(r"(\w+) would have held the draw", text):
        claim("draws", not any(wins(state.play(move), side, 24) for side in (me, them)))
    if "can now hold the draw" in text:
        claim("draws", not any(wins(after, side, 24) for side in (me, them)))
    others = [state.play(move) for move in state.legal_moves() if move != each.move]
    if "every other loses" in text or "only move that holds" in text:
        claim("only", all(wins(other, them, 24 if solved else 3) for other in others))
    if "only move that keeps" in text:
        claim("only", not any(wins(other, me, 24) for other in others))
    if "every move loses" in text:
        claim("lost", wins(state, them, 8))
    if f"plays {each.move}." in text:
        changed = [at for at in state.game.squares if state.at(at) != after.at(at)]
        claim("quiet", changed == [each.move])
    if each.pattern and each.pattern in text:
        line = each.line if each.fault == "missed" else (each.move, *each.refutation)
        claim("pattern", _shows(bw.Match.from_moves(state, line), each.pattern))
    if wins(state, me, 5) and not wins(after, me, 8):
        claim("never good", each.grade != "good" and "missed-win" in each.tags)
    if wins(after, them, 3) and not wins(state, them, 8):
        claim("never good", each.grade != "good" and "allowed-loss" in each.tags)
    if each.grade in ("mistake", "blunder") and not solved:
        claim("in sight", any(wins(state, me, n) or wins(after, them, n) for n in (3, 7, 11)))
    if "theory" in each.tags:
        claim("theory", each.grade in ("good", "inaccuracy"))
    return claims


def _shows(match, pattern):
    """Whether the last move of a finished line is that pattern."""
    before, end, move = match.states[-2], match.state, match.moves[-1]
    winner = end.outcome.winner
    rows = [row for row in grid.lines(end.game.size) if all(end.at(at) == winner for at in row)]
    stood = [row for row in rows if all(before.at(at) == winner for at in row if at != move)]
    return {
        "the eighth piece": len(end.pieces(winner)) == 8,
        "the push into line": len(stood) < len(rows),
        "the open pair": bool(stood),
        "the filled gap": any(row[1] == move for row in stood),
        "the block that vanishes": len(match.moves) > 1 and match.states[-3].at(move) is not None,
    }[pattern]
