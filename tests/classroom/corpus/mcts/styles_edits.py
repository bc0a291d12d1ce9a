"""Variations and faults of the searches in styles.py."""

from tests.classroom.corpus.mcts.programs import faulty, searches

BASES = searches("styles.py")
phases, table, flips, replays, recursive, first, takes, edges, proves, halves = BASES.values()
ROUNDS = "for _ in range(playouts):"
CLOCK = "import time\n    stop = time.process_time() + 0.05\n    while time.process_time() < stop:"
SAFE = """def safe(at):
        for move in random.sample(at.legal_moves(), len(at.legal_moves())):
            if not winning(at.play(move)):
                break
        return move

    def make(at):"""

RIGHT = [
    *BASES.values(),
    phases.edited("running mean, best mean", "root.children[move].n", "root.children[move].q"),
    phases.edited("0 or 1", "0 if winner is None else 1 if", "1 if", "else -1", "else 0"),
    phases.edited("one round short", ROUNDS, "for _ in range(1, playouts):"),
    table.edited("most plays", "wins.get(keys[move], 0) / plays", "plays"),
    flips.edited(
        "plus and minus",
        "None: 0.5}",
        "None: 0}",
        "winner, 0)",
        "winner, -1)",
        "1 - reward",
        "-reward",
    ),
    replays.edited("ten plies at most", "steps < 20", "steps < 10", "Random(2024)", "Random()"),
    recursive.edited("expands at the third visit", "self.visits == 0:", "self.visits < 3:"),
    first.edited("first child", "i = random.choice(kids[i])", "i = kids[i][0]"),
    takes.edited(
        "avoids losses", "def make(at):", SAFE, "random.choice(at.legal_moves())", "safe(at)"
    ),
    halves.edited(
        "stops when the leader is safe",
        ROUNDS,
        "for done in range(playouts):\n"
        "        kids = [state.play(move) for move in state.legal_moves()]\n"
        "        n = sorted(tree[kid]['games'] if kid in tree else 0 for kid in kids)\n"
        "        if len(n) > 1 and n[0] and n[-1] - n[-2] > playouts - done:\n"
        "            break",
    ),
]
WRONG = faulty(
    {
        "wrong side": [
            (phases, "play(move), node.state.turn)", "play(move), node.state.play(move).turn)"),
            (phases, "winner == node.mover", "winner == state.turn"),
            (table, "winner == key[0]", "winner == key[1].turn"),
            (flips, "reward = 1 - reward", "pass"),
            (flips, "node.game.opponent(node.turn)", "node.turn"),
            (flips, "node.game.opponent(node.turn)", "state.turn"),
            (replays, "winner == mover", "winner == movers[0]"),
            (recursive, ".grow(self.position.turn)", ".grow(chooser)"),
            (first, "1 if states[i].turn == first else -1", "1"),
            (first, "states[i].turn == first", "states[i].turn == state.turn"),
            (takes, "{side: 1,", '{node["at"].turn: 1,'),
            (edges, "-0.99 *", "0.99 *"),
            (edges, "worth(end, at.turn)", "worth(end, end.turn)"),
            (proves, "else winner == up.at.turn", "else winner == node.at.turn"),
            (halves, "if at.turn == me:", "if True:"),
        ],
        "no exploration": [
            *((each, "C * ", "0 * ") for each in BASES.values()),
            (phases, "c.q + C", "c.q - C"),
            (halves, "mean(kid) - doubt(kid)", "mean(kid) + doubt(kid)"),
            (halves, "mean(kid) - doubt(kid)", "mean(kid)"),
        ],
        "wrong count": [
            (phases, "spread / c.n", "math.log(c.n) / c.n"),
            (phases, "math.log(node.n)", "math.log(root.n)"),
            (table, "math.log(total) / plays[k]", "math.log(plays[k]) / total"),
            (table, "math.log(total)", "math.log(done)"),
            (flips, "log(visits[parent])", "log(visits[child])"),
            (flips, "log(visits[parent])", "log(visits[state])"),
            (replays, "above = stats[line][0]", "above = playouts"),
            (replays, "math.log(above) / stats[k][0]", "math.log(above) / above"),
            (recursive, "log(self.visits) / kid.visits", "log(kid.visits) / self.visits"),
            (recursive, "log(self.visits)", "log(tree.visits)"),
            (first, "log(count[i] + 1)", "log(count[k] + 1)"),
            (takes, 'log(node["tries"])', 'log(kid["tries"])'),
            (edges, "log2(tried)", "log2(n)"),
            (proves, "math.log(node.n)", "math.log(k.n + 1)"),
            (halves, 'log(entry["games"])', 'log(tree[state]["games"])'),
        ],
        "missed ending": [
            (phases, "        if not node.state.outcome:\n", "        if True:\n"),
            (phases, "not node.state.outcome and len", "len"),
            (table, "            if at.outcome:\n                break\n", ""),
            (
                flips,
                "        reward = rollout(leaf)",
                "        reward = rollout(leaf) if children[leaf] else 0.5",
            ),
            (
                flips,
                "        reward = rollout(leaf)",
                "        reward = rollout(leaf) if children[leaf] else 0",
            ),
            (replays, "        while not board.outcome:\n", "        while True:\n"),
            (recursive, "if self.position.outcome:", "if False:"),
            (recursive, "winner = self.position.outcome.winner", "winner = None"),
            (
                first,
                "        if kids[i]:\n",
                "        if not kids[i]:\n            continue\n        else:\n",
            ),
            (takes, 'while node["next"] and not', "while not"),
            (
                takes,
                '        at = node["at"]\n',
                '        at = node["at"]\n        if at.outcome:\n            continue\n',
            ),
            (edges, "return worth(at, at.turn)", "return 0"),
            (proves, "(node.winner or node.at.outcome)", "node.winner"),
            (halves, " and not path[-1].outcome", ""),
        ],
        "ignored budget": [
            (phases, ROUNDS, "for _ in range(1000):"),
            (table, "done < playouts", "done < 200"),
            (flips, ROUNDS, CLOCK),
            (replays, ROUNDS, "for _ in range(2 * playouts):"),
            (recursive, ROUNDS, "for _ in range(50):"),
            (first, ROUNDS, "for _ in range(max(playouts, 300)):"),
            (takes, ROUNDS, "for _ in range(playouts // len(state.legal_moves())):"),
            (edges, ROUNDS, "for _ in range(500):"),
            (proves, ROUNDS, "for _ in range(min(playouts, 100)):"),
            (halves, ROUNDS, "for _ in range(playouts * len(state.legal_moves())):"),
        ],
    }
)
