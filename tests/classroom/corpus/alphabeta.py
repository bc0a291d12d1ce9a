"""Right alpha-beta searches, as the textbooks have them. Each stands alone."""

import random
from math import inf


def textbook(state, depth, evaluate):
    me = state.turn

    def score(state):
        if not state.outcome:
            return evaluate(state, me)
        if state.outcome.winner is None:
            return 0
        return 100 if state.outcome.winner == me else -100

    def max_value(state, depth, alpha, beta):
        if state.outcome or depth == 0:
            return score(state)
        v = -inf
        for move in state.legal_moves():
            v = max(v, min_value(state.play(move), depth - 1, alpha, beta))
            if v >= beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(state, depth, alpha, beta):
        if depth == 0 or state.outcome:
            return score(state)
        v = inf
        for move in state.legal_moves():
            v = min(v, max_value(state.play(move), depth - 1, alpha, beta))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    best, choice = -inf, None
    for move in state.legal_moves():
        v = min_value(state.play(move), depth - 1, best, inf)
        if v > best:
            best, choice = v, move
    return choice


def one_function(state, depth, evaluate, alpha=-inf, beta=inf, me=None):
    me = me or state.turn
    if state.outcome:
        return None, {me: 1000 + depth, None: 0}.get(state.outcome.winner, -1000 - depth)
    if depth == 0:
        return None, evaluate(state, me)
    choice = None
    if state.turn == me:
        best = -inf
        for move in state.legal_moves():
            value = one_function(state.play(move), depth - 1, evaluate, alpha, beta, me)[1]
            if value > best:
                choice, best = move, value
            alpha = max(alpha, value)
            if beta <= alpha:
                break
    else:
        best = inf
        for move in state.legal_moves():
            value = one_function(state.play(move), depth - 1, evaluate, alpha, beta, me)[1]
            if value < best:
                choice, best = move, value
            beta = min(beta, value)
            if alpha >= beta:
                break
    return choice, best


def fail_soft(state, depth, evaluate):
    def search(state, depth, alpha, beta):
        if state.outcome:
            winner = state.outcome.winner
            return (0 if winner is None else 9 if winner == state.turn else -9), None
        if depth == 0:
            return evaluate(state, state.turn), None
        best, choice = -inf, None
        for move in state.legal_moves():
            value = -search(state.play(move), depth - 1, -beta, -alpha)[0]
            if value > best:
                best, choice = value, move
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best, choice

    return search(state, depth, -inf, inf)[1]


def fail_hard(state, depth, evaluate):
    def search(state, left, alpha, beta):
        if state.outcome:
            return {state.turn: 500 + left, None: 0}.get(state.outcome.winner, -500 - left)
        if left == 0:
            return evaluate(state, state.turn)
        for move in state.legal_moves():
            score = -search(state.play(move), left - 1, -beta, -alpha)
            if score >= beta:
                return beta
            if score > alpha:
                alpha = score
        return alpha

    top, choice = -9999, None
    for move in state.legal_moves():
        score = -search(state.play(move), depth - 1, -9999, -top)
        if score > top:
            top, choice = score, move
    return choice


def fresh_windows(state, depth, evaluate):
    sides = state.game.sides

    def search(node, depth, alpha, beta, colour):
        if node.outcome:
            return colour * {sides[0]: inf, sides[1]: -inf, None: 0}[node.outcome.winner]
        if depth == 0:
            return colour * evaluate(node, sides[0])
        value = -inf
        for move in node.legal_moves():
            value = max(value, -search(node.play(move), depth - 1, -beta, -alpha, -colour))
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        return value

    colour = 1 if state.turn == sides[0] else -1
    moves = state.legal_moves()
    scores = [-search(state.play(move), depth - 1, -inf, inf, -colour) for move in moves]
    best = [move for move, score in zip(moves, scores, strict=True) if score == max(scores)]
    return random.Random(len(moves)).choice(best)


def agent(state, depth, evaluate):
    class Agent:
        def __init__(self, side):
            self.side, self.choice = side, None

        def successors(self, state):
            return [(move, state.play(move)) for move in state.legal_moves()]

        def value(self, state, ply, a, b):
            if state.outcome:
                return {self.side: 99 - ply, None: 0}.get(state.outcome.winner, ply - 99)
            if ply >= depth:
                return evaluate(state, self.side)
            for move, child in self.successors(state):
                value = self.value(child, ply + 1, a, b)
                if state.turn != self.side:
                    b = min(b, value)
                elif value > a:
                    a = value
                    if ply == 0:
                        self.choice = move
                if a >= b:
                    break
            return a if state.turn == self.side else b

    player = Agent(state.turn)
    player.value(state, 0, -inf, inf)
    return player.choice


def own_stack(state, depth, evaluate):
    stack, choice = [[state, list(state.legal_moves()), -inf, inf, None]], None
    while True:
        node, moves, alpha, beta, _ = top = stack[-1]
        if node.outcome:
            value = {node.turn: 3, None: 0}.get(node.outcome.winner, -3)
        elif len(stack) > depth:
            value = evaluate(node, node.turn)
        elif moves and alpha < beta:
            top[4] = moves.pop()
            child = node.play(top[4])
            stack.append([child, list(child.legal_moves()), -beta, -alpha, None])
            continue
        else:
            value = alpha
        stack.pop()
        if not stack:
            return choice
        if -value > stack[-1][2]:
            stack[-1][2] = -value
            if len(stack) == 1:
                choice = stack[0][4]


def replays(state, depth, evaluate):
    def position(line):
        node = state
        for move in line:
            node = node.play(move)
        return node

    def search(line, alpha, beta):
        node = position(line)
        if node.outcome:
            return {node.turn: 7, None: 0}.get(node.outcome.winner, -7), line
        if len(line) == depth:
            return evaluate(node, node.turn), line
        best = -inf, line
        for move in node.legal_moves():
            value, end = search([*line, move], -beta, -max(alpha, best[0]))
            if -value > best[0]:
                best = -value, end
            if best[0] >= beta:
                break
        return best

    return search([], -inf, inf)[1][0]
