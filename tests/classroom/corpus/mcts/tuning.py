"""The searches that the exam for MCTS was developed against. Each stands alone.

C is the constant, which the corpus varies.
"""

import math
import random

C = 1.4


def nodes(state, playouts):
    class Node:
        def __init__(self, state, parent=None, move=None):
            self.state, self.parent, self.move = state, parent, move
            self.children, self.untried = [], list(state.legal_moves())
            self.visits = self.wins = 0

    def uct(child):
        return child.wins / child.visits + C * math.sqrt(math.log(node.visits) / child.visits)

    root = Node(state)
    for _ in range(playouts):
        node = root
        while not node.untried and node.children:
            node = max(node.children, key=uct)
        if node.untried:
            move = node.untried.pop(random.randrange(len(node.untried)))
            node.children.append(Node(node.state.play(move), node, move))
            node = node.children[-1]
        end = node.state
        while not end.outcome:
            end = end.play(random.choice(end.legal_moves()))
        winner = end.outcome.winner
        while node:
            node.visits += 1
            if node.parent:
                node.wins += 0.5 if winner is None else winner == node.parent.state.turn
            node = node.parent
    return max(root.children, key=lambda child: child.visits).move


def recursive(state, playouts):
    total, count, seen = {}, {}, {}

    def rollout(state):
        me = state.turn
        while not state.outcome:
            state = state.play(random.choice(state.legal_moves()))
        return {me: 1, None: 0}.get(state.outcome.winner, -1)

    def search(state):
        if state.outcome:
            return {state.turn: 1, None: 0}.get(state.outcome.winner, -1)
        if state not in seen:
            seen[state] = 0
            return rollout(state)

        def score(move):
            if not (n := count.get((state, move))):
                return math.inf
            return total[state, move] / n + C * math.sqrt(math.log(seen[state]) / n)

        move = max(state.legal_moves(), key=score)
        value = -search(state.play(move))
        total[state, move] = total.get((state, move), 0) + value
        count[state, move] = count.get((state, move), 0) + 1
        seen[state] += 1
        return value

    for _ in range(playouts):
        search(state)
    return max(state.legal_moves(), key=lambda m: total[state, m] / count[state, m])


def expands_all(state, playouts):
    me = state.turn

    def new(state):
        return {"state": state, "n": 0, "w": 0, "kids": {}}

    def pick(node):
        sign = 1 if node["state"].turn == me else -1

        def ucb(kid):
            if not kid["n"]:
                return math.inf
            return sign * kid["w"] / kid["n"] + C * math.sqrt(2 * math.log(node["n"]) / kid["n"])

        return max(node["kids"].values(), key=ucb)

    def simulate(state):
        for _ in range(50):
            if state.outcome:
                return {me: 1, None: 0.5}.get(state.outcome.winner, 0)
            after = [state.play(move) for move in state.legal_moves()]
            wins = [s for s in after if s.outcome and s.outcome.winner == state.turn]
            state = random.choice(wins or after)
        return 0.5

    root = new(state)
    for _ in range(playouts):
        path = [root]
        while path[-1]["kids"]:
            path.append(pick(path[-1]))
        leaf = path[-1]
        if leaf["n"] and not leaf["state"].outcome:
            leaf["kids"] = {m: new(leaf["state"].play(m)) for m in leaf["state"].legal_moves()}
            path.append(random.choice(list(leaf["kids"].values())))
        result = simulate(path[-1]["state"])
        for node in path:
            node["n"] += 1
            node["w"] += result
    return max(root["kids"], key=lambda move: root["kids"][move]["n"])
