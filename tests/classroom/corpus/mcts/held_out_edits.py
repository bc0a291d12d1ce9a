"""Variations and faults of the searches in held_out.py. Never tune the exam on these."""

from tests.classroom.corpus.mcts.programs import faulty, searches

BASES = searches("held_out.py")
less, negated, counts, sides, mover, looks, shares = BASES.values()
ROUNDS = "for _ in range(playouts):"
CLOCK = "import time\n    stop = time.process_time() + 0.03\n    while time.process_time() < stop:"

RIGHT = [
    *BASES.values(),
    less.edited("most visits", "root.best_child(0)", "max(root.children, key=Node.n)"),
    less.edited("no factor of two", "2 * math.log", "math.log"),
    negated.edited("losses count", "max(utility, 0)", "utility"),
    negated.edited(
        "expands on the second visit",
        "    def expand(n):\n",
        "    def expand(n):\n        if n.parent and not n.N:\n            return n\n",
    ),
    counts.edited("best mean", "a: pulls[state, a])", "a: payoff[state, a] / pulls[state, a])"),
    counts.edited("unseeded", "Random(len(state.legal_moves()))", "Random()"),
    sides.edited("heuristic, wins alone", "0.5 if outcome.winner is None else ", ""),
    mover.edited("logarithm to base ten", "math.log(1 + above)", "2 * math.log10(1 + above)"),
    mover.edited("discounts", "value = -value", "value = -0.95 * value"),
    counts.edited(
        "three plies, then evaluates",
        "range(40)",
        "range(3)",
        "        for at, a in taken:",
        "        lead = 0 if s.outcome else default_evaluation(s, state.turn)\n"
        "        for at, a in taken:",
        "0.5 if not winner",
        "1 / (1 + math.exp(-lead / 3 * (1 if at.turn == state.turn else -1))) if not winner",
        "import math",
        "import math\nfrom boardwidget.search.evaluate import default_evaluation",
    ),
    looks.edited("halves for draws", "== node.by", "== node.by or (not at.outcome.winner) / 2"),
    shares.edited("keyed by state", "return at.turn, *(", "return at, *(", "random.seed(42)", ""),
    shares.edited("0 to 1", "sign * total / n", "(1 + sign * total / n) / 2"),
]
WRONG = faulty(
    {
        "wrong side": [
            (less, "side = self.parent.state.turn", "side = self.state.turn"),
            (less, "side = self.parent.state.turn", "side = state.turn"),
            (negated, "backprop(n.parent, -utility)", "backprop(n.parent, utility)"),
            (negated, "return -{player", "return {player"),
            (negated, "player = state.turn", "player = root.state.turn"),
            (counts, "winner == at.turn", "winner == state.turn"),
            (counts, "winner == at.turn", "winner != at.turn"),
            (sides, "side = position.turn", "side = state.game.sides[0]"),
            (sides, "side = position.turn", "side = kids[0][0].turn"),
            (mover, "value = -value", "pass"),
            (mover, "winner == leaf.turn", "winner == state.turn"),
            (mover, "return -tree", "return tree"),
            (looks, "== node.by", "== node.at.turn"),
            (looks, "== node.by", "== path[-1].by"),
            (shares, "1 if at.turn == me else -1", "1"),
        ],
        "no exploration": [
            *((each, "C * ", "0 * ") for each in BASES.values()),
            (negated, "n.N + C", "n.N - C"),
            (shares, "+ C * ", "+ sign * C * "),
            (looks, "math.sqrt(log / kid.plays)", "math.sqrt(log // kid.plays // 100)"),
        ],
        "wrong count": [
            (less, "log(self.n()) / kid.n()", "log(kid.n()) / self.n()"),
            (less, "log(self.n())", "log(root.n())"),
            (negated, "log(n.parent.N)", "log(n.N)"),
            (negated, "log(n.parent.N)", "log(root.N)"),
            (counts, "log(visits[s])", "log(pulls[s, a])"),
            (counts, "log(visits[s])", "log(playouts)"),
            (counts, "log(visits[s])", "log(visits[state])"),
            (sides, "math.log(seen) / k[1]", "math.log(k[1]) / seen"),
            (sides, "math.log(seen) / k[1]", "math.log(seen) / seen"),
            (mover, "log(1 + above)", "log(1 + n)"),
            (mover, 'tree[parent]["visits"]', 'tree[""]["visits"]'),
            (looks, "sqrt(log / kid.plays)", "sqrt(math.log(kid.plays) / kid.plays)"),
            (looks, "math.log(node.plays)", "math.log(playouts)"),
            (shares, "log(stats[0]) / n", "log(n) / n"),
            (shares, "log(stats[0]) / n", "log(n) / stats[0]"),
        ],
        "missed ending": [
            (less, "while node.state.outcome is None:", "while True:"),
            (
                less,
                "        current = leaf.state\n",
                "        current = leaf.state\n        if current.outcome:\n            continue\n",
            ),
            (
                negated,
                "        player = state.turn\n",
                "        player = state.turn\n"
                "        state = state.play(random.choice(state.legal_moves()))\n",
            ),
            (
                negated,
                "        player = state.turn\n",
                "        player = state.turn\n        if state.outcome:\n            return 0\n",
            ),
            (counts, " and not s.outcome and", " and"),
            (
                sides,
                "        if position.outcome:\n            outcome",
                "        if False:\n            outcome",
            ),
            (mover, ' and not tree[keys[-1]]["state"].outcome', ""),
            (mover, "if end.outcome else None", "if end.outcome and end is not leaf else None"),
            (
                looks,
                "while node.kids and not node.moves:",
                "while not node.moves:",
                "for kid in list(node.kids.values()):",
                "for kid in [*node.kids.values()] or [max(())]:",
            ),
            (looks, "at.outcome.winner == node.by", "at.turn != node.by"),
            (
                shares,
                "        if at.outcome:\n            value = result(at)",
                "        if at.outcome:\n            value = 0",
            ),
            (
                shares,
                "        if at.outcome:\n            value",
                "        if False:\n            value",
            ),
        ],
        "ignored budget": [
            (less, ROUNDS, "for _ in range(250):"),
            (less, ROUNDS, "for _ in range(playouts // 3):"),
            (negated, ROUNDS, CLOCK),
            (counts, "left = playouts", "left = 100"),
            (counts, "left -= 1", "left -= 2"),
            (sides, ROUNDS, "for _ in range(min(playouts, 150)):"),
            (mover, ROUNDS, "for _ in range(60):"),
            (looks, ROUNDS, "for _ in range(playouts * len(root.moves)):"),
            (shares, ROUNDS, "for _ in range(playouts + 100):"),
            (negated, ROUNDS, "for _ in range(1000):"),
        ],
    }
)
