"""Right MCTS in other styles, written after the exam was fixed. Never tune the exam on these.

Each stands alone. C is the constant, which the corpus varies.
"""

import math
import random
from collections import Counter
from types import SimpleNamespace

C = 1.4


def wins_less_losses(state, playouts):
    class Node:
        def __init__(self, state, parent, action):
            self.state, self.parent, self.action = state, parent, action
            self.children, self.results = [], Counter()
            self.untried = random.sample(state.legal_moves(), len(state.legal_moves()))

        def n(self):
            return self.results.total()

        def q(self):
            side = self.parent.state.turn
            return self.results[side] - self.results[self.state.game.opponent(side)]

        def best_child(self, c):
            weights = [
                kid.q() / kid.n() + c * math.sqrt(2 * math.log(self.n()) / kid.n())
                for kid in self.children
            ]
            return self.children[weights.index(max(weights))]

        def backpropagate(self, winner):
            self.results[winner] += 1
            if self.parent:
                self.parent.backpropagate(winner)

    def tree_policy(node):
        while node.state.outcome is None:
            if node.untried:
                action = node.untried.pop()
                node.children.append(Node(node.state.play(action), node, action))
                return node.children[-1]
            node = node.best_child(C * 1)
        return node

    root = Node(state, None, None)
    for _ in range(playouts):
        leaf = tree_policy(root)
        current = leaf.state
        while current.outcome is None:
            current = current.play(random.choice(current.legal_moves()))
        leaf.backpropagate(current.outcome.winner)
    return root.best_child(0).action


def negated_upwards(state, playouts):
    def node(state, parent=None):
        return SimpleNamespace(state=state, parent=parent, children={}, U=0, N=0)

    def ucb(n):
        if n.N == 0:
            return math.inf
        return n.U / n.N + C * math.sqrt(math.log(n.parent.N) / n.N)

    def select(n):
        return select(max(n.children.values(), key=ucb)) if n.children else n

    def expand(n):
        n.children = {move: node(n.state.play(move), n) for move in n.state.legal_moves()}
        return select(n)

    def simulate(state):
        player = state.turn
        while not state.outcome:
            state = state.play(random.choice(state.legal_moves()))
        return -{player: 1, None: 0}.get(state.outcome.winner, -1)

    def backprop(n, utility):
        n.U += max(utility, 0)
        n.N += 1
        if n.parent:
            backprop(n.parent, -utility)

    root = node(state)
    for _ in range(playouts):
        child = expand(select(root))
        backprop(child, simulate(child.state))
    return max(root.children, key=lambda move: root.children[move].N)


def state_action_counts(state, playouts):
    rng, known = random.Random(len(state.legal_moves())), set()
    visits, pulls, payoff = Counter(), Counter(), Counter()

    def tree_move(s):
        if fresh := [a for a in s.legal_moves() if not pulls[s, a]]:
            return rng.choice(fresh)
        return max(
            s.legal_moves(),
            key=lambda a: (
                payoff[s, a] / pulls[s, a] + C * math.sqrt(math.log(visits[s]) / pulls[s, a]),
                rng.random(),
            ),
        )

    left = playouts
    while left > 0:
        left -= 1
        s, taken = state, []
        while s in known and not s.outcome and len(taken) < 50:
            taken.append((s, tree_move(s)))
            s = s.play(taken[-1][1])
        known.add(s)
        for _ in range(40):
            if s.outcome:
                break
            s = s.play(rng.choice(s.legal_moves()))
        winner = s.outcome and s.outcome.winner
        for at, a in taken:
            visits[at] += 1
            pulls[at, a] += 1
            payoff[at, a] += 0.5 if not winner else winner == at.turn
    return max(state.legal_moves(), key=lambda a: pulls[state, a])


def a_score_for_each_side(state, playouts):
    def fresh(position):
        return [position, 0, dict.fromkeys(state.game.sides, 0), []]

    def finish(position):
        while position.outcome is None:
            options = [position.play(move) for move in position.legal_moves()]
            won = [o for o in options if o.outcome and o.outcome.winner == position.turn]
            safe = [o for o in options if not o.outcome or o.outcome.winner is None]
            position = random.choice(won or safe or options)
        return position.outcome

    def round_from(node):
        position, seen, _, kids = node
        if position.outcome:
            outcome = position.outcome
        elif len(kids) < len(position.legal_moves()):
            kids.append(kid := fresh(position.play(position.legal_moves()[len(kids)])))
            record(kid, outcome := finish(kid[0]))
        else:
            side = position.turn
            kid = max(kids, key=lambda k: k[2][side] / k[1] + C * (math.log(seen) / k[1]) ** 0.5)
            outcome = round_from(kid)
        record(node, outcome)
        return outcome

    def record(node, outcome):
        node[1] += 1
        for side in node[2]:
            node[2][side] += 0.5 if outcome.winner is None else side == outcome.winner

    top = fresh(state)
    for _ in range(playouts):
        round_from(top)
    return max(zip(top[3], state.legal_moves(), strict=False), key=lambda pair: pair[0][1])[1]


def values_for_the_mover(state, playouts):
    tree = {"": {"state": state, "visits": 0, "value": 0.0}}

    def children(key):
        return [f"{key} {move}" for move in tree[key]["state"].legal_moves()]

    def urgency(key, parent):
        if key not in tree:
            return 10 + random.random()
        n, above = tree[key]["visits"], tree[parent]["visits"]
        return -tree[key]["value"] / n + C * math.sqrt(math.log(1 + above) / n)

    for _ in range(playouts):
        keys = [""]
        while keys[-1] in tree and not tree[keys[-1]]["state"].outcome:
            keys.append(max(children(keys[-1]), key=lambda key, up=keys[-1]: urgency(key, up)))
        if keys[-1] not in tree:
            after = tree[keys[-2]]["state"].play(keys[-1].split()[-1])
            tree[keys[-1]] = {"state": after, "visits": 0, "value": 0.0}
        leaf = end = tree[keys[-1]]["state"]
        for _ in range(12):
            if not end.outcome:
                end = end.play(random.choice(end.legal_moves()))
        winner = end.outcome.winner if end.outcome else None
        value = 0 if winner is None else 1 if winner == leaf.turn else -1
        for key in reversed(keys):
            tree[key]["visits"] += 1
            tree[key]["value"] += value
            value = -value
    best = max((key for key in children("") if key in tree), key=lambda key: tree[key]["visits"])
    return best.strip()


def looks_before_it_searches(state, playouts):
    def wins_now(at):
        after = ((move, at.play(move).outcome) for move in at.legal_moves())
        return [move for move, outcome in after if outcome and outcome.winner == at.turn]

    if wins := wins_now(state):
        return wins[0]
    sensible = [move for move in state.legal_moves() if not wins_now(state.play(move))]
    if len(sensible) == 1:
        return sensible[0]

    class Node:
        __slots__ = ("at", "by", "kids", "moves", "plays", "wins")

        def __init__(self, at, by):
            self.at, self.by, self.moves, self.kids = at, by, list(at.legal_moves()), {}
            self.plays = self.wins = 0

    root = Node(state, None)
    root.moves = sensible or root.moves
    for _ in range(playouts):
        path = [node := root]
        while node.kids and not node.moves:
            log, best = math.log(node.plays), -1
            for kid in list(node.kids.values()):
                if (bound := kid.wins / kid.plays + C * math.sqrt(log / kid.plays)) > best:
                    best, node = bound, kid
            path.append(node)
        if node.moves:
            move = node.moves.pop(0)
            path.append(node.kids.setdefault(move, Node(node.at.play(move), node.at.turn)))
        at = path[-1].at
        while moves := at.legal_moves():
            at = at.play(moves[int(random.random() * len(moves))])
        for node in path:
            node.plays += 1
            node.wins += at.outcome.winner == node.by
    return max(root.kids, key=lambda move: root.kids[move].wins / root.kids[move].plays)


def shares_positions(state, playouts):
    random.seed(42)
    me, table = state.turn, {}

    def key(at):
        return at.turn, *(frozenset(at.pieces(side)) for side in at.game.sides)

    def result(at):
        return 0 if at.outcome.winner is None else 1 if at.outcome.winner == me else -1

    def visit(at, plies):
        stats = table.setdefault(key(at), [0, 0])
        if at.outcome:
            value = result(at)
        elif plies and not stats[0]:
            while not at.outcome:
                at = at.play(random.choice(at.legal_moves()))
            value = result(at)
        else:
            sign = 1 if at.turn == me else -1

            def bound(after):
                n, total = table.get(key(after), (0, 0))
                return sign * total / n + C * math.sqrt(math.log(stats[0]) / n) if n else math.inf

            value = visit(max(map(at.play, at.legal_moves()), key=bound), plies + 1)
        stats[0] += 1
        stats[1] += value
        return value

    for _ in range(playouts):
        visit(state, 0)
    return max(state.legal_moves(), key=lambda move: table.get(key(state.play(move)), (0, 0)))
