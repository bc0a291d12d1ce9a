"""Right MCTS in ten more styles. The exam was changed after it was run on these.

Each stands alone. C is the constant, which the corpus varies.
"""

import copy
import math
import random
from collections import defaultdict
from dataclasses import dataclass, field

C = 1.4


def four_phases(state, playouts):
    @dataclass
    class Node:
        state: object
        mover: str = ""
        n: int = 0
        q: float = 0
        children: dict = field(default_factory=dict)

    def select(node):
        path = [node]
        while not node.state.outcome and len(node.children) == len(node.state.legal_moves()):
            spread = math.log(node.n)
            node = max(node.children.values(), key=lambda c: c.q + C * math.sqrt(spread / c.n))
            path.append(node)
        return path

    def expand(path):
        node = path[-1]
        if not node.state.outcome:
            move = next(m for m in node.state.legal_moves() if m not in node.children)
            node.children[move] = Node(node.state.play(move), node.state.turn)
            path.append(node.children[move])

    def simulate(state):
        while state.outcome is None:
            state = state.play(random.choice(state.legal_moves()))
        return state.outcome.winner

    def back_up(path, winner):
        for node in path:
            reward = 0 if winner is None else 1 if winner == node.mover else -1
            node.n += 1
            node.q += (reward - node.q) / node.n

    root = Node(state)
    for _ in range(playouts):
        expand(path := select(root))
        back_up(path, simulate(path[-1].state))
    return max(root.children, key=lambda move: root.children[move].n)


def table_of_states(state, playouts):
    plays, wins = {}, {}

    def run(at):
        visited, expand = [], True
        for _ in range(100):
            if at.outcome:
                break
            after = [(at.turn, at.play(move)) for move in at.legal_moves()]
            if all(key in plays for key in after):
                total = sum(plays[key] for key in after)
                key = max(
                    after,
                    key=lambda k: wins[k] / plays[k] + C * math.sqrt(math.log(total) / plays[k]),
                )
            else:
                key = random.choice(after)
            if expand and key not in plays:
                expand, plays[key], wins[key] = False, 0, 0
            visited.append(key)
            at = key[1]
        for key in visited:
            if key in plays:
                plays[key] += 1
                wins[key] += bool(at.outcome) and at.outcome.winner == key[0]

    done = 0
    while done < playouts:
        run(state)
        done += 1
    keys = {move: (state.turn, state.play(move)) for move in state.legal_moves()}
    return max(keys, key=lambda move: wins.get(keys[move], 0) / plays.get(keys[move], 1))


def flips_the_reward(state, playouts):
    reward_of, visits, children = defaultdict(float), defaultdict(int), {}

    def uct(parent):
        def bound(child):
            bonus = C * math.sqrt(math.log(visits[parent]) / visits[child])
            return reward_of[child] / visits[child] + bonus

        return max(children[parent], key=bound)

    def descend(node):
        path = [node]
        while children.get(node):
            fresh = [child for child in children[node] if child not in children]
            node = fresh[-1] if fresh else uct(node)
            path.append(node)
        return path

    def rollout(node):
        waiting = node.game.opponent(node.turn)
        while not node.outcome:
            node = node.play(random.choice(node.legal_moves()))
        return {waiting: 1, None: 0.5}.get(node.outcome.winner, 0)

    for _ in range(playouts):
        path = descend(state)
        leaf = path[-1]
        children[leaf] = [leaf.play(move) for move in leaf.legal_moves()]
        reward = rollout(leaf)
        for node in reversed(path):
            visits[node] += 1
            reward_of[node] += reward
            reward = 1 - reward
    return max(state.legal_moves(), key=lambda move: visits[state.play(move)])


def replays_from_the_root(state, playouts):
    rng, stats = random.Random(2024), {(): [0, 0.0]}
    for _ in range(playouts):
        board, line, movers = copy.deepcopy(state), (), []
        while not board.outcome:
            lines = [(*line, move) for move in board.legal_moves()]
            new = [each for each in lines if each not in stats]
            above = stats[line][0]
            line = (
                rng.choice(new)
                if new
                else max(
                    lines,
                    key=lambda k, above=above: (
                        stats[k][1] / stats[k][0] + C * (math.log(above) / stats[k][0]) ** 0.5
                    ),
                )
            )
            movers.append(board.turn)
            board = board.play(line[-1])
            if new:
                stats[line] = [0, 0.0]
                break
        steps = 0
        while not board.outcome and steps < 20:
            board, steps = board.play(rng.choice(board.legal_moves())), steps + 1
        winner = board.outcome.winner if board.outcome else None
        stats[()][0] += 1
        for ply, mover in enumerate(movers, 1):
            stats[line[:ply]][0] += 1
            stats[line[:ply]][1] += 0.5 if winner is None else float(winner == mover)
    return max(state.legal_moves(), key=lambda move: stats.get((move,), [0])[0])


def recursive_class(state, playouts):
    class Tree:
        def __init__(self, position):
            self.position, self.visits, self.total, self.kids = position, 0, 0, None

        def rollout(self):
            position = self.position
            while position.legal_moves():
                position = position.play(random.choice(position.legal_moves()))
            return position.outcome.winner

        def priority(self, kid):
            if kid.visits == 0:
                return 1e9 + random.random()
            return kid.total / kid.visits + C * math.sqrt(2 * math.log(self.visits) / kid.visits)

        def grow(self, chooser):
            if self.position.outcome:
                winner = self.position.outcome.winner
            elif self.visits == 0:
                winner = self.rollout()
            else:
                moves = self.position.legal_moves()
                self.kids = self.kids or {m: Tree(self.position.play(m)) for m in moves}
                winner = max(self.kids.values(), key=self.priority).grow(self.position.turn)
            self.visits += 1
            self.total += (winner == chooser) - (winner not in (chooser, None))
            return winner

    tree = Tree(state)
    for _ in range(playouts):
        tree.grow(state.turn)
    move, kid = max(tree.kids.items(), key=lambda item: item[1].total / max(item[1].visits, 1))
    return move, kid.total / kid.visits


def first_sides_scores(state, playouts):
    first = state.game.sides[0]
    states, parent, kids, count, score = [state], [None], [[]], [0], [0.0]

    def best_kid(i):
        side = 1 if states[i].turn == first else -1
        values = [
            side * score[k] / (count[k] + 1e-6)
            + C * math.sqrt(math.log(count[i] + 1) / (count[k] + 1e-6))
            for k in kids[i]
        ]
        return random.choice([k for k, v in zip(kids[i], values, strict=True) if v == max(values)])

    for _ in range(playouts):
        i = 0
        while kids[i]:
            i = best_kid(i)
        for move in states[i].legal_moves():
            kids[i].append(len(states))
            states.append(states[i].play(move))
            parent.append(i)
            kids.append([])
            count.append(0)
            score.append(0.0)
        if kids[i]:
            i = random.choice(kids[i])
        end = states[i]
        while not end.outcome:
            end = end.play(random.choice(end.legal_moves()))
        result = {first: 1, None: 0}.get(end.outcome.winner, -1)
        while i is not None:
            count[i] += 1
            score[i] += result
            i = parent[i]
    return max(zip(state.legal_moves(), kids[0], strict=True), key=lambda pair: count[pair[1]])[0]


def takes_wins(state, playouts):
    def winning(at):
        for move in at.legal_moves():
            if (outcome := at.play(move).outcome) and outcome.winner == at.turn:
                return move
        return None

    if len(state.legal_moves()) == 1:
        return state.legal_moves()[0]
    if now := winning(state):
        return now

    def make(at):
        return {"at": at, "todo": list(at.legal_moves()), "next": {}, "tries": 0, "points": 0}

    root = make(state)
    for _ in range(playouts):
        node, trail = root, []
        while node["next"] and not node["todo"]:
            scores = {
                move: kid["points"] / kid["tries"]
                + C * math.sqrt(math.log(node["tries"]) / kid["tries"])
                for move, kid in node["next"].items()
            }
            trail.append((node["at"].turn, node := node["next"][max(scores, key=scores.get)]))
        if node["todo"]:
            move = node["todo"].pop()
            node["next"][move] = make(node["at"].play(move))
            trail.append((node["at"].turn, node := node["next"][move]))
        at = node["at"]
        while not at.outcome:
            at = at.play(winning(at) or random.choice(at.legal_moves()))
        root["tries"] += 1
        for side, node in trail:
            node["tries"] += 1
            node["points"] += {side: 1, None: 0.5}.get(at.outcome.winner, 0)
    return max(root["next"], key=lambda move: root["next"][move]["tries"])


def edges_by_text(state, playouts):
    random.seed(7)
    edges = {}

    def worth(end, side):
        return {side: 1.0, None: 0.0}.get(end.outcome.winner, -1.0)

    def simulate(at, depth):
        if at.outcome:
            return worth(at, at.turn)
        if (key := (str(at), at.turn, depth)) not in edges:
            edges[key] = {move: [0, 0.0] for move in at.legal_moves()}
            end = at
            while not end.outcome:
                end = end.play(random.choice(end.legal_moves()))
            return worth(end, at.turn)
        here = edges[key]
        tried = sum(n for n, _ in here.values())
        best, top = None, -math.inf
        for move, (n, w) in here.items():
            ucb = w / n + C * math.sqrt(math.log2(tried) / n) if n else math.inf
            if ucb >= top:
                best, top = move, ucb
        value = -0.99 * simulate(at.play(best), depth + 1)
        here[best][0] += 1
        here[best][1] += value
        return value

    for _ in range(playouts):
        simulate(state, 0)
    moves = edges[str(state), state.turn, 0]
    return max(moves, key=moves.get)


def proves_wins(state, playouts):
    class Node:
        def __init__(self, at, up):
            self.at, self.up, self.down, self.n, self.w = at, up, {}, 0, 0
            self.winner = at.outcome.winner if at.outcome else None

    def step(node):
        moves, me = node.at.legal_moves(), node.at.turn
        if left := [move for move in moves if move not in node.down]:
            move = random.choice(left)
            node.down[move] = Node(node.at.play(move), node)
            return node.down[move]
        unproved = [kid for kid in node.down.values() if not kid.winner]
        good = [kid for kid in node.down.values() if kid.winner == me] or unproved
        return max(good, key=lambda k: k.w / k.n + C * math.sqrt(math.log(node.n) / k.n))

    root = Node(state, None)
    for _ in range(playouts):
        if root.winner:
            break
        node = step(root)
        while node.n and not (node.winner or node.at.outcome):
            node = step(node)
        end = node.at
        while not (node.winner or end.outcome):
            end = end.play(random.choice(end.legal_moves()))
        winner = node.winner or end.outcome.winner
        root.n += 1
        while up := node.up:
            node.n += 1
            node.w += 0.5 if winner is None else winner == up.at.turn
            all_lose = len(up.down) == len(up.at.legal_moves()) and all(
                kid.winner not in (None, up.at.turn) for kid in up.down.values()
            )
            if node.winner == up.at.turn or all_lose:
                up.winner = node.winner
            node = up
    rank = {state.turn: 2, None: 1}
    return max(root.down, key=lambda m: (rank.get(root.down[m].winner, 0), root.down[m].n))


def max_and_min(state, playouts):
    me, tree = state.turn, {}

    def choose(at):
        entry, kids = tree[at], [at.play(move) for move in at.legal_moves()]
        if unseen := [kid for kid in kids if kid not in tree]:
            return unseen[0]

        def mean(kid):
            return tree[kid]["wins"] / tree[kid]["games"]

        def doubt(kid):
            return C * math.sqrt(math.log(entry["games"]) / tree[kid]["games"])

        if at.turn == me:
            return max(kids, key=lambda kid: mean(kid) + doubt(kid))
        return min(kids, key=lambda kid: mean(kid) - doubt(kid))

    for _ in range(playouts):
        path = [state]
        while path[-1] in tree and not path[-1].outcome and len(path) < 60:
            path.append(choose(path[-1]))
        at = path[-1]
        for _ in range(30):
            if at.outcome:
                break
            moves = at.legal_moves()
            at = at.play(random.choices(moves, [3 if m[0] == "b" else 1 for m in moves])[0])
        points = {me: 1, None: 0.5}.get(at.outcome and at.outcome.winner, 0)
        for each in path:
            entry = tree.setdefault(each, {"games": 0, "wins": 0})
            entry["games"] += 1
            entry["wins"] += points
    return max(state.legal_moves(), key=lambda move: tree[state.play(move)]["games"])
