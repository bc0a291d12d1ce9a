"""What a search and its nodes mean, in words."""

from typing import Literal

from ..node import Node
from ..playouts import Tally
from ..result import SearchResult
from ..score import proves, win_in, words

Look = Literal["exact", "bound", "win", "loss", "draw", "none"]


def count(number: int, noun: str) -> str:
    plural = "plies" if noun == "ply" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def look(node: Node, solved: bool = False) -> Look:
    """What sort of value a node has. Each sort is drawn in its own way."""
    if node.score is None:
        return "none"
    if plies := proves(node.score, node.bound):
        return "win" if plies > 0 else "loss"
    if node.bound != "exact":
        return "bound"
    return "draw" if node.score == 0 and (solved or node.state.outcome) else "exact"


def value(node: Node, solved: bool = False) -> str:
    return "draw" if look(node, solved) == "draw" else words(node.score, node.bound)


def amount(score: float | None) -> str:
    """A score as the object of a sentence."""
    plies = win_in(score)
    return f"a {'win' if plies > 0 else 'loss'} in {abs(plies)}" if plies else words(score)


def headline(search: SearchResult, running: bool = False) -> str:
    side = search.state.turn.title()
    verb = "is leaning to" if running else "plays"
    return f"{side} {verb} {search.move}" if search.move else f"{side} to move"


def facts(search: SearchResult) -> str:
    return f"{search.name}, {count(search.nodes, 'position')}, {count(search.depth, 'ply')} deep"


def why_pruned(node: Node, search: SearchResult) -> tuple[str, str]:
    """Why some moves from `node` were not searched: in a few words, and in full."""
    mover, rest = node.state.turn, count(len(node.pruned), "other move")
    if search.kind == "alphabeta" and node.best:
        maximizing = mover == search.state.turn
        other = node.state.game.opponent(mover).title()
        held = node.beta if maximizing else node.alpha
        if plies := win_in(held):
            wins = (plies > 0) != maximizing
            has = f"already wins in {abs(plies)}" if wins else "already lasts as long"
            brief = f"{other} {has} elsewhere"
        else:
            brief = f"{other} already has {words(held)} elsewhere"
        return brief, (
            f"{brief}. Here {mover.title()} can play {node.best.move} ({words(node.score)}), "
            f"which is no better for {other}. So {other} has no reason to come here, "
            f"and the {rest} cannot matter."
        )
    if search.kind == "mcts":
        if isinstance(node, Tally) and node.proven and node.best:
            brief = f"{node.best.move} already wins"
            return brief, f"{brief} for {mover.title()}, so the {rest} needed no try."
        return "no playout got to them", (
            f"Each visit tries one new move, and with {count(node.visits or 0, 'visit')} here, "
            f"the {rest} never had a turn."
        )
    who = "the function" if search.kind == "trace" else "the engine"
    return f"{who} did not try them", f"{who.capitalize()} did not try the {rest} from here."


def about(node: Node, search: SearchResult) -> str:
    """Where a node's value came from."""
    state, side = node.state, search.state.turn.title()
    if state.outcome:
        return state.game.verdict(state.outcome)
    turn = f"{state.turn.title()} to move."
    parts = [turn, _worth(node, search, side)]
    if node.children and not node.cut:
        parts.append(f"The search saw {count(node.nodes - 1, 'position')} from here.")
    elif node.cut and node is not search.root:
        seen = f"{node.nodes - 1:,} positions" if node.nodes > 1 else "more"
        kept = "only part of that is" if node.children else "that part is not"
        parts.append(f"The search saw {seen} from here, but {kept} kept.")
    return " ".join(filter(None, parts))


def _worth(node: Node, search: SearchResult, side: str) -> str:
    if node.score is None:
        return "No value was noted here." if search.kind == "trace" else ""
    if plies := proves(node.score, node.bound):
        winner = side if plies > 0 else node.state.game.opponent(search.state.turn).title()
        return f"Proven: {winner} wins within {count(abs(plies), 'ply')} of the root."
    if look(node, search.solved) == "draw":
        return "Proven: neither side can force a win."
    worth = amount(node.score)
    if node.visits is not None:
        return f"{side} averaged {worth} over {count(node.visits, 'playout')} through here."
    if node.bound != "exact":
        limit = "at most" if node.bound == "upper" else "at least"
        return f"Worth {limit} {worth} to {side}. The search did not need the exact value."
    if node.best and not node.cut:
        pick = "highest" if node.state.turn == search.state.turn else "lowest"
        pick = "value" if search.kind == "trace" else f"{pick} value"
        return f"Worth {worth} to {side}: the {pick} below, from {node.best.move}."
    if search.kind in ("minimax", "alphabeta") and not node.cut:
        return f"At the depth limit, the evaluation gives {side} {worth}."
    return f"Worth {worth} to {side}."
