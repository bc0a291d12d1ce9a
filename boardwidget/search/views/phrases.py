"""What a search and its nodes mean, in words."""

from typing import Literal

from ...rules.moves import PASS
from ..node import Node, score_of
from ..result import SearchResult
from ..score import number, proves, rough_chance, win_in, words

Look = Literal["exact", "sampled", "noted", "bound", "win", "loss", "draw", "none"]


def count(number: int, noun: str) -> str:
    plural = {"ply": "plies", "pass": "passes"}.get(noun, f"{noun}s")
    return f"{number:,} {noun if number == 1 else plural}"


def look(node: Node, search: SearchResult | None) -> Look:
    """What sort of value a node has. Each sort is drawn in its own way."""
    if node.score is None:
        return "none"
    if search and search.kind == "trace":
        return "noted"  # it may be a bound, a mean or a slip
    if plies := proves(node.score, node.bound):
        return "win" if plies > 0 else "loss"
    if node.bound != "exact":
        return "bound"
    if outcome := node.state.outcome:
        return "exact" if outcome.winner else "draw"
    if search and search.kind == "mcts":
        return "sampled"
    return "draw" if node.score == 0 and search and search.solved else "exact"


def value(node: Node, search: SearchResult | None) -> str:
    sort = look(node, search)
    if sort == "noted":
        return number(score_of(node))
    return "draw" if sort == "draw" else words(node.score, node.bound)


def amount(score: float | None) -> str:
    """A score as the object of a sentence."""
    plies = win_in(score)
    return f"a {'win' if plies > 0 else 'loss'} in {abs(plies)}" if plies else words(score)


def headline(search: SearchResult, running: bool = False) -> str:
    side = search.state.turn.title()
    if not search.move:
        return f"{side} to move"
    if running:
        return f"{side} is leaning to {search.move}"
    return f"{side} passes" if search.move == PASS else f"{side} plays {search.move}"


def looked_up(search: SearchResult) -> bool:
    """Whether the values were read from a solved game or a proof."""
    return search.kind == "engine" and not search.iterations


def facts(search: SearchResult) -> str:
    """Who searched, how much and how deep. Each figure says what it counts."""
    name, positions = search.name, count(search.nodes, "position")
    if looked_up(search):
        return f"{name}, {count(len(search.root.children), 'move')} looked up, with no search"
    deep = count(len(search.by_depth) - 1 if search.by_depth else search.depth, "ply")
    if search.kind == "mcts":
        return f"{name}, {positions} in its tree, whose longest branch is {deep}"
    if search.kind != "engine":
        return f"{name}, {positions}{' in its last pass' * bool(search.iterations)}, {deep} deep"
    if search.best_first:
        return f"{name}, {positions}, the most promising first. Its best line is {deep} long"
    passes = count(len(search.iterations), "pass")
    if search.why_chosen and search.nodes > search.iterations[-1].nodes:
        passes += " and a search for traps"
    reach = max(
        max(len(child.line) + 1, abs(win_in(child.score) or 0)) for child in search.root.children
    )
    further = ", and saw further along some lines" * (reach > search.depth)
    return f"{name}, {positions} in {passes}. The last pass aimed {deep} deep{further}"


def skipped_word(search: SearchResult | None) -> str:
    """What the legal moves that have no node are called."""
    if search and looked_up(search):
        return "not listed"
    return {"mcts": "unvisited", "trace": "not tried"}.get(search.kind if search else "", "pruned")


def why_pruned(node: Node, search: SearchResult) -> tuple[str, str]:
    """Why some moves from `node` were not searched: in a few words, and in full."""
    mover, rest = node.state.turn, count(len(node.pruned), "other move")
    if search.kind == "mcts":
        for child in node.children:
            outcome = child.state.outcome
            if look(child, search) == ("win" if mover == search.state.turn else "loss") or (
                outcome and outcome.winner == mover
            ):
                brief = f"{child.move} already wins"
                return brief, f"{brief} for {mover.title()}, so the {rest} needed no try."
        return "no playout got to them", (
            f"A visit tries at most one new move. With {count(node.visits or 0, 'visit')} here, "
            f"no playout got to the {rest}."
        )
    if search.kind == "alphabeta" and node.best:
        return _cut_off(node, node.best, search)
    # A level may search with a narrow window, whose edge is no value that a side really has.
    if search.kind == "engine" and node.best and not node.alpha < score_of(node) < node.beta:
        return f"{node.best.move} was enough", (
            f"{_answer(node.best, node, search)}, which keeps this position off the best line. "
            f"So the {rest} cannot matter."
        )
    who = "the function" if search.kind == "trace" else "the last pass"
    if looked_up(search):
        return "they were not looked up", f"The {rest} from here had no look-up."
    return f"{who} did not try them", f"{who.capitalize()} did not try the {rest} from here."


def _cut_off(node: Node, best: Node, search: SearchResult) -> tuple[str, str]:
    side = search.state.turn.title()
    other = node.state.game.opponent(node.state.turn).title()
    held = node.alpha if other == side else node.beta
    if not (plies := win_in(held)):
        has = "already has" if other == side else f"can hold {side} to"
        brief = f"{other} {has} {number(held)} elsewhere"
    elif (plies > 0) == (other == side):
        brief = f"{other} already wins in {abs(plies)} elsewhere"
    else:
        brief = f"{other} can last until ply {abs(plies)} elsewhere"
    return brief, (
        f"{brief}. {_answer(best, node, search)}, which is no better for {other}. "
        f"So {other} has no reason to come here, "
        f"and the {count(len(node.pruned), 'other move')} cannot matter."
    )


def _answer(best: Node, node: Node, search: SearchResult) -> str:
    mover, side = node.state.turn.title(), search.state.turn.title()
    return f"Here {mover} can play {best.move} (for {side}: {value(best, search)})"


def why_ended(node: Node, search: SearchResult) -> str:
    """Why a search has nothing for some move from `node`, where its record is not cut."""
    if node.pruned:
        return why_pruned(node, search)[0]
    if search.kind == "mcts" or search.best_first:
        return "its tree ends before that move"
    return {
        "trace": "the function went no further",
        "engine": "its last pass stopped before that move",
    }.get(search.kind, "it looks no deeper")


def about(node: Node, search: SearchResult) -> str:
    """Where a node's value came from."""
    state = node.state
    if state.outcome:
        return state.game.verdict(state.outcome)
    parts = [f"{state.turn.title()} to move.", _worth(node, search)]
    if node is search.root and search.why_chosen and node.best:
        parts.append(f"{search.move} ({value(node.best, search)}) was chosen {search.why_chosen}.")
    if search.kind == "trace" and node.visits:
        parts.append(f"{count(node.visits, 'playout')} went through here.")
    return " ".join(filter(None, [*parts, _work(node, search)]))


def _worth(node: Node, search: SearchResult) -> str:
    side, sort, worth = search.state.turn.title(), look(node, search), amount(node.score)
    other = node.state.game.opponent(search.state.turn).title()
    plies = abs(win_in(node.score) or 0)
    if sort == "none":
        return "No value was noted here." * (search.kind == "trace")
    if sort == "noted":
        return f"The function's value for {side} is {value(node, search)}."
    if sort in ("win", "loss"):
        winner = side if sort == "win" else other
        return f"Proven: {winner} wins within {count(plies, 'ply')} of the root."
    if sort == "draw":
        return "Proven: neither side can force a win."
    if sort == "sampled":
        return f"{side} averaged {worth} over {count(node.visits or 0, 'playout')} through here."
    if sort == "bound":
        if plies:
            winner = side if score_of(node) > 0 else other
            known = f"The search found that {winner} cannot force a win before ply {plies}."
        else:
            known = f"Worth at {'most' if node.bound == 'upper' else 'least'} {worth} to {side}."
        running = node is search.root
        return f"{known} It {'has not finished' if running else 'did not need the exact value'}."
    sources = [
        child
        for child in (node.best, *node.children)
        if child and (child.score, child.bound) == (node.score, "exact")
    ]
    if sources and not node.cut:
        pick = "highest" if node.state.turn == search.state.turn else "lowest"
        return f"Worth {worth} to {side}: the {pick} value below, from {sources[0].move}."
    if search.kind != "engine" and not (node.cut or node.children):
        return f"At the depth limit, the evaluation gives {side} {worth}."
    return f"Worth {worth} to {side}."


def _work(node: Node, search: SearchResult) -> str:
    """How much was searched below a node, and how much of that can be seen."""
    seen = ""
    if node.nodes > 1 and not looked_up(search) and not (node.cut and node is search.root):
        who = {
            "engine": "The search saw" if search.best_first else "The last pass saw",
            "mcts": "The tree grew",
            "trace": "The function reached",
        }.get(search.kind, "The search saw")
        seen = f"{who} {count(node.nodes - 1, 'position')} below here."
    if not node.cut or node is search.root:
        return seen
    kept = "Only part of what follows is kept." if node.children else "What follows is not kept."
    return f"{seen} {kept}".lstrip()


def odds(node: Node, search: SearchResult) -> str:
    """A percentage, only where one was measured."""
    sort = look(node, search)
    if sort == "sampled":
        return f"scores {(1 + score_of(node)) / 2:.0%} in playouts"
    if sort == "exact" and search.calibrated:
        return f"about {rough_chance(score_of(node)):.0%} to win"
    return ""
