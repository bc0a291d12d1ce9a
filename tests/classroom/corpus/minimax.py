"""Right minimax searches, in the styles that students use. Each stands alone."""

import copy
import pickle
from functools import lru_cache
from math import inf

import boardwidget as bw


def two_halves(state, depth, evaluate):
    me = state.turn

    def utility(state):
        if state.outcome.winner is None:
            return 0
        return 1 if state.outcome.winner == me else -1

    def max_value(state, depth):
        if state.outcome:
            return utility(state)
        if depth == 0:
            return evaluate(state, me)
        v = -inf
        for move in state.legal_moves():
            v = max(v, min_value(state.play(move), depth - 1))
        return v

    def min_value(state, depth):
        if state.outcome is not None:
            return utility(state)
        if depth <= 0:
            return evaluate(state, side=me)
        v = inf
        for move in state.legal_moves():
            v = min(v, max_value(state.play(move), depth - 1))
        return v

    return max(state.legal_moves(), key=lambda move: min_value(state.play(move), depth - 1))


def flag(state, depth, evaluate):
    player = state.turn

    def minimax(node, depth, maximizing):
        if node.outcome:
            if node.outcome.winner == player:
                return None, 1000 + depth
            if node.outcome.winner is None:
                return None, 0
            return None, -1000 - depth
        if depth == 0:
            return None, evaluate(node, player)
        choice, best = None, -inf if maximizing else inf
        for move in node.legal_moves():
            score = minimax(node.play(move), depth - 1, not maximizing)[1]
            if (maximizing and score > best) or (not maximizing and score < best):
                choice, best = move, score
        return choice, best

    return minimax(state, depth, True)


def negamax(state, depth, evaluate):
    def value(state, depth):
        if state.outcome:
            winner = state.outcome.winner
            return 0 if winner is None else 100 if winner == state.turn else -100
        if depth == 0:
            return evaluate(state, state.turn)
        best = max(-value(state.play(move), depth - 1) for move in state.legal_moves())
        return bw.note(state, best, side=state.turn)

    return max(state.legal_moves(), key=lambda move: -value(state.play(move), depth - 1))


def first_side_maximises(state, depth, evaluate):
    first, second = state.game.sides

    def value(state, ply):
        if state.outcome:
            return {first: 10, second: -10, None: 0}[state.outcome.winner]
        if ply == depth:
            return evaluate(state, first)
        values = [value(state.play(move), ply + 1) for move in state.legal_moves()]
        return max(values) if state.turn == first else min(values)

    scored = [(value(state.play(move), 1), move) for move in state.legal_moves()]
    return max(scored) if state.turn == first else min(scored)


def with_a_table(state, depth, evaluate):
    table, me = {}, state.turn

    def value(state, depth):
        key = (state, depth)
        if key not in table:
            if state.outcome:
                table[key] = {me: 5, None: 0}.get(state.outcome.winner, -5)
            elif depth == 0:
                table[key] = evaluate(state, me)
            else:
                pick = max if state.turn == me else min
                table[key] = pick(value(state.play(m), depth - 1) for m in state.legal_moves())
        return table[key]

    return max(reversed(state.legal_moves()), key=lambda m: value(state.play(m), depth - 1))


def memoised(state, depth, evaluate):
    @lru_cache(maxsize=10**6)
    def value(state, depth):
        if state.outcome:
            return {state.turn: inf, None: 0}.get(state.outcome.winner, -inf)
        if not depth:
            return evaluate(state, state.turn)
        return -min(value(state.play(move), depth - 1) for move in state.legal_moves())

    return min(state.legal_moves(), key=lambda move: value(state.play(move), depth - 1))


def tree_first(state, depth, evaluate):
    class Node:
        def __init__(self, state, move, level):
            self.state, self.move, self.children = copy.deepcopy(state), move, []
            if level < depth:
                for each in state.legal_moves():
                    self.children.append(Node(self.state.play(each), each, level + 1))

        def value(self, me):
            if self.state.outcome:
                return {me: 2, None: 0}.get(self.state.outcome.winner, -2)
            if not self.children:
                return evaluate(self.state, me)
            values = sorted(child.value(me) for child in self.children)
            return values[-1] if self.state.turn == me else values[0]

    return max(Node(state, None, 0).children, key=lambda child: child.value(state.turn)).move


def breadth_first(state, depth, evaluate):
    layers = [{state}]
    for _ in range(depth):
        layers.append({each.play(move) for each in layers[-1] for move in each.legal_moves()})
    below = {}
    for layer in reversed(layers[1:]):
        here = {}
        for each in layer:
            if each.outcome:
                here[each] = {each.turn: 1, None: 0}.get(each.outcome.winner, -1)
            elif layer is layers[-1]:
                here[each] = evaluate(each, each.turn)
            else:
                here[each] = max(-below[each.play(move)] for move in each.legal_moves())
        below = here
    return min(state.legal_moves(), key=lambda move: below[state.play(move)])


def pickles(state, depth, evaluate):
    def result(state, move):
        return pickle.loads(pickle.dumps(state)).play(move)

    def search(state, depth):
        if state.outcome:
            return {state.turn: 50, None: 0}.get(state.outcome.winner, -50), None
        if depth < 1:
            return evaluate(state, state.turn), None
        return max((-search(result(state, m), depth - 1)[0], m) for m in state.legal_moves())

    return search(state, depth)[1]


def stops_at_a_win(state, depth, evaluate):
    def search(state, depth):
        best, choice = -2, None
        for move in state.legal_moves():
            child = state.play(move)
            if child.outcome:
                score = {state.turn: 1, None: 0}.get(child.outcome.winner, -1)
            elif depth == 1:
                score = evaluate(child, state.turn)
            else:
                score = -search(child, depth - 1)[0]
            if score > best:
                best, choice = score, move
            if best == 1:
                break
        return best, choice

    if len(state.legal_moves()) == 1:
        return state.legal_moves()[0]
    return search(state, depth)[1]
