"""Variations and faults of the searches in tuning.py."""

from tests.classroom.corpus.mcts.programs import faulty, searches

nodes, recursive, expands_all = searches("tuning.py").values()
RANDOM_STEP = "end = end.play(random.choice(end.legal_moves()))"
SCORED = "0.5 if winner is None else winner == node.parent.state.turn"
TERM = "math.log(node.visits) / child.visits"
ROUNDS = "for _ in range(playouts):"
RIGHT = [
    nodes,
    recursive,
    expands_all,
    nodes.edited("wins alone", SCORED, "winner == node.parent.state.turn"),
    nodes.edited("best mean", "child: child.visits)", "child: child.wins / child.visits)"),
    nodes.edited("padded", TERM, "math.log(node.visits + 1) / (child.visits + 1)"),
    nodes.edited("puct", f"math.sqrt({TERM})", "node.visits**0.5 / (1 + child.visits) / 3"),
    nodes.edited("first moves", "random.choice(end.legal_moves())", "end.legal_moves()[0]"),
    nodes.edited(
        "late expansion",
        "if node.untried:",
        "if node.untried and node.visits > 4 * bool(node.parent) - 1:",
    ),
    nodes.edited(
        "pickles", "end = node.state", "import pickle; end = pickle.loads(pickle.dumps(node.state))"
    ),
    recursive.edited(
        "evaluates",
        "me = state.turn\n",
        "import boardwidget.search.evaluate as e\n"
        "        return math.tanh(e.default_evaluation(state, state.turn) / 10)\n",
    ),
    recursive.edited(
        "four plies, then evaluates",
        "while not state.outcome:\n",
        "for ply in range(5):\n"
        "            if state.outcome:\n                break\n"
        "            if ply == 4:\n"
        "                import boardwidget.search.evaluate as e\n"
        "                return math.tanh(e.default_evaluation(state, me))\n",
    ),
]
EDITS = {
    "wrong side": [
        (nodes, "node.parent.state.turn", "node.state.turn"),
        (nodes, "node.parent.state.turn", "state.turn"),
        (nodes, "node.parent.state.turn", "'x'"),
        (recursive, "-search(", "search("),
        (recursive, "me = state.turn", "me = 'x'"),
        (expands_all, "else -1", "else 1"),
    ],
    "no exploration": [
        (nodes, "C * ", "0 * "),
        (recursive, "C * ", "0 * "),
        (expands_all, "C * ", "0 * "),
        (expands_all, "+ C * ", "+ sign * C * "),
        (nodes, "C * ", "0 * ", "wins / child.visits", "wins / (child.visits + 1)"),
    ],
    "wrong count": [
        (nodes, TERM, "math.log(child.visits) / child.visits"),
        (nodes, TERM, "math.log(child.visits + 1) / child.visits"),
        (nodes, TERM, "math.log(child.visits) / node.visits"),
        (nodes, TERM, "math.log(node.visits) / node.visits"),
        (nodes, TERM, "math.log(root.visits) / child.visits"),
        (nodes, TERM, "math.log(node.visits) / (child.wins + 1)"),
        (nodes, "child.wins / child.visits", "child.wins / node.visits"),
        (recursive, "log(seen[state])", "log(n)"),
        (recursive, "log(seen[state])", "log(playouts)"),
        (recursive, "log(seen[state])", "log(_ + 1)"),
        (expands_all, 'log(node["n"])', 'log(root["n"])'),
        (expands_all, 'log(node["n"]) / kid["n"]', 'log(kid["n"]) / node["n"]'),
    ],
    "missed ending": [
        (nodes, " and node.children:", ":"),
        (
            nodes,
            "        if node.untried:",
            "        if node.state.outcome:\n            continue\n        if node.untried:",
        ),
        (nodes, "= end.outcome.winner", "= None if node.state.outcome else end.outcome.winner"),
        (nodes, "= end.outcome.winner", "= end.outcome.winner and end.game.opponent(end.turn)"),
        (recursive, "{state.turn: 1, None: 0}.get(state.outcome.winner, -1)", "0"),
        (recursive, "{state.turn: 1, None: 0}.get(state.outcome.winner, -1)", "-1"),
        (expands_all, ' and not leaf["state"].outcome', ""),
    ],
    "ignored budget": [
        (nodes, ROUNDS, "for _ in range(100):"),
        (nodes, ROUNDS, "for _ in range(playouts * len(state.legal_moves())):"),
        (recursive, ROUNDS, "for _ in range(min(playouts, 200)):"),
        (expands_all, ROUNDS, "for _ in range(playouts // 2):"),
    ],
}
WRONG = faulty(EDITS)
