"""Right alpha-beta searches that were written after the exam was chosen, and play no part in it."""

import heapq
import math
import random
from copy import deepcopy
from functools import lru_cache, partial
from operator import itemgetter


def with_an_explicit_stack(state, depth, evaluate):
    def frame(state, alpha, beta):
        moves = list(state.legal_moves())
        return {"state": state, "moves": moves, "a": alpha, "b": beta, "v": -9, "best": None}

    stack = [frame(state, -9, 9)]
    while True:
        top = stack[-1]
        if top["moves"] and top["a"] < top["b"]:
            top["move"] = top["moves"].pop()
            child = top["state"].play(top["move"])
            if child.outcome:
                value = {top["state"].turn: 2, None: 0}.get(child.outcome.winner, -2)
            elif len(stack) == depth:
                value = evaluate(child, top["state"].turn)
            else:
                stack.append(frame(child, -top["b"], -top["a"]))
                continue
        else:
            done = stack.pop()
            if not stack:
                return done["best"]
            top, value = stack[-1], -done["v"]
        if value > top["v"]:
            top["v"], top["best"] = value, top["move"]
        top["a"] = max(top["a"], value)


def with_cutoffs_as_exceptions(state, depth, evaluate):
    class Cutoff(Exception):
        pass

    def value(state, depth, alpha, beta):
        if state.outcome:
            return {state.turn: 5, None: 0}.get(state.outcome.winner, -5), None
        if not depth:
            return evaluate(state, state.turn), None
        best = None
        try:
            for move in state.legal_moves():
                score = -value(state.play(move), depth - 1, -beta, -alpha)[0]
                if score >= beta:
                    raise Cutoff
                if score > alpha:
                    alpha, best = score, move
        except Cutoff:
            return beta, move
        return alpha, best

    return value(state, depth, -math.inf, math.inf)[1]


def with_a_shuffle_at_every_node(state, depth, evaluate):
    me, chance = state.turn, random.Random(7)

    def search(state, depth, low, high):
        if state.outcome:
            return None, {me: 1000 + depth, None: 0}.get(state.outcome.winner, -1000 - depth)
        if depth == 0:
            return None, evaluate(state, me)
        found = []
        for move in chance.sample(state.legal_moves(), len(state.legal_moves())):
            found.append((move, search(deepcopy(state).play(move), depth - 1, low, high)[1]))
            if state.turn == me:
                low = max(low, found[-1][1])
            else:
                high = min(high, found[-1][1])
            if high <= low:
                break
        return (max if state.turn == me else min)(found, key=itemgetter(1))

    return search(state, depth, -math.inf, math.inf)


def with_a_heap_of_successors(state, depth, evaluate):
    def static(state):
        if state.outcome:
            return {state.turn: 3, None: 0}.get(state.outcome.winner, -3)
        return evaluate(state, state.turn)

    def value(state, depth, alpha, beta):
        if state.outcome or depth == 0:
            return static(state), None
        children = {move: state.play(move) for move in state.legal_moves()}
        heap = [(static(child), move) for move, child in children.items()]
        heapq.heapify(heap)
        best = -math.inf, None
        while heap and alpha < beta:
            move = heapq.heappop(heap)[1]
            score = -value(children[move], depth - 1, -beta, -alpha)[0]
            best = max(best, (score, move), key=itemgetter(0))
            alpha = max(alpha, score)
        return best

    return value(state, depth, -math.inf, math.inf)[1]


def with_cached_successors(state, depth, evaluate):
    @lru_cache(maxsize=64)
    def successors(state):
        return [(move, state.play(move)) for move in state.legal_moves()]

    def value(state, depth, alpha, beta):
        if state.outcome:
            return {state.turn: 1, None: 0}.get(state.outcome.winner, -1)
        if depth == 0:
            return evaluate(state, state.turn)
        for _, child in successors(state):
            alpha = max(alpha, -value(child, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    best, choice = -2, None
    for move, child in successors(state):
        if (score := -value(child, depth - 1, -2, -best)) > best:
            best, choice = score, move
    return choice, best


def by_bisecting_with_null_windows(state, depth, evaluate):
    def exceeds(state, depth, bar, side):
        """Whether `side` gets more than `bar`."""
        if state.outcome:
            return {side: 1, None: 0}.get(state.outcome.winner, -1) > bar
        if depth == 0:
            return evaluate(state, side) > bar
        tests = (exceeds(state.play(move), depth - 1, bar, side) for move in state.legal_moves())
        return any(tests) if state.turn == side else all(tests)

    low, high, choice = -1.5, 1.5, state.legal_moves()[0]
    while high - low > 1e-7:
        bar = (low + high) / 2
        for move in state.legal_moves():
            if exceeds(state.play(move), depth - 1, bar, state.turn):
                low, choice = bar, move
                break
        else:
            high = bar
    return choice


def with_a_tree_of_its_own_nodes(state, depth, evaluate):
    class Node:
        def __init__(self, state, move=None):
            self.state, self.move, self.value, self.children = state, move, None, []

        def expand(self):
            self.children = [Node(self.state.play(m), m) for m in self.state.legal_moves()]
            return self.children

    def solve(node, ply, alpha, beta):
        if node.state.outcome:
            node.value = {state.turn: 99, None: 0}.get(node.state.outcome.winner, -99)
        elif ply == depth:
            node.value = evaluate(node.state, state.turn)
        elif node.state.turn == state.turn:
            node.value = -math.inf
            for child in node.expand():
                node.value = max(node.value, solve(child, ply + 1, alpha, beta))
                if node.value > beta:
                    break
                alpha = max(alpha, node.value)
        else:
            node.value = math.inf
            for child in node.expand():
                node.value = min(node.value, solve(child, ply + 1, alpha, beta))
                if node.value < alpha:
                    break
                beta = min(beta, node.value)
        return node.value

    solve(root := Node(state), 0, -math.inf, math.inf)
    return next(child.move for child in root.children if child.value == root.value)


def stopping_at_the_first_win(state, depth, evaluate):
    def value(state, depth, alpha, beta):
        children = [(move, state.play(move)) for move in state.legal_moves()]
        for move, child in children:
            if child.outcome and child.outcome.winner == state.turn:
                return 1, move
        best, choice = -2, None
        for move, child in children:
            if child.outcome:
                score = -1 if child.outcome.winner else 0
            elif depth == 1:
                score = evaluate(child, state.turn)
            else:
                score = -value(child, depth - 1, -beta, -max(alpha, best))[0]
            if score > best:
                best, choice = score, move
            if best >= beta:
                break
        return best, choice

    return value(state, depth, -1, 1)[1]


def with_whole_number_scores(state, depth, evaluate):
    def value(sign, state, depth, alpha, beta):
        if state.outcome:
            return sign * {me: 10**13, None: 0}.get(state.outcome.winner, -(10**13))
        if depth < 1:
            return sign * round(10**12 * evaluate(state, me))
        best, reply = -(10**14), partial(value, -sign)
        for move in sorted(state.legal_moves(), key=lambda move: move[::-1]):
            best = max(best, -reply(state.play(move), depth - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best

    me, ties, best = state.turn, [], -(10**14)
    for move in state.legal_moves():
        score = -value(-1, state.play(move), depth - 1, -(10**14), 1 - best)
        ties, best = [move] if score > best else ties + [move] * (score == best), max(best, score)
    return ties[len(ties) // 2]


def deepening_two_plies_at_a_time(state, depth, evaluate):
    history, bounds = {}, {}

    def value(state, depth, alpha, beta):
        if state.outcome:
            return {state.turn: 50, None: 0}.get(state.outcome.winner, -50)
        if depth == 0:
            return evaluate(state, state.turn)
        low, high = bounds.get((state, depth), (-math.inf, math.inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        best = -math.inf
        for move in sorted(state.legal_moves(), key=lambda m: -history.get((state.turn, m), 0)):
            best = max(best, -value(state.play(move), depth - 1, -beta, -max(alpha, best)))
            if best >= beta:
                history[state.turn, move] = history.get((state.turn, move), 0) + 2**depth
                break
        bounds[state, depth] = (best if best > alpha else low, best if best < beta else high)
        return best

    moves = list(state.legal_moves())
    for limit in range(2 - depth % 2, depth + 1, 2):
        scores, alpha = {}, -math.inf
        for move in moves:
            scores[move] = -value(state.play(move), limit - 1, -math.inf, -alpha)
            alpha = max(alpha, scores[move])
        moves.sort(key=scores.get, reverse=True)
    return moves[0]


def as_scout(state, depth, evaluate):
    me = state.turn

    def static(state):
        if state.outcome:
            return {me: 1, None: 0}.get(state.outcome.winner, -1)
        return evaluate(state, me)

    def test(state, depth, holds):
        if state.outcome or not depth:
            return holds(static(state))
        tests = (test(state.play(move), depth - 1, holds) for move in state.legal_moves())
        return any(tests) if state.turn == me else all(tests)

    def scout(state, depth):
        if state.outcome or not depth:
            return static(state), None
        choice, *others = state.legal_moves()
        best = scout(state.play(choice), depth - 1)[0]
        for move in others:
            child = state.play(move)
            if (
                test(child, depth - 1, lambda value, best=best: value > best)
                if state.turn == me
                else not test(child, depth - 1, lambda value, best=best: value >= best)
            ):
                best, choice = scout(child, depth - 1)[0], move
        return best, choice

    return scout(state, depth)[1]


def with_a_principal_variation(state, depth, evaluate):
    def search(state, ply, alpha, beta):
        if state.outcome:
            return {state.turn: 100 - ply, None: 0}.get(state.outcome.winner, ply - 100), []
        if ply >= depth:
            return evaluate(state, state.turn), []
        beta = min(beta, 100 - ply - 1)  # no win is nearer than the next move
        line = []
        for move in state.legal_moves():
            if alpha >= beta:
                break
            score, rest = search(state.play(move), ply + 1, -beta, -alpha)
            if -score > alpha:
                alpha, line = -score, [move, *rest]
        return alpha, line

    score, line = search(state, 0, -math.inf, math.inf)
    return score, line[0]
