"""Right alpha-beta searches with the usual improvements. Each stands alone."""

from collections import Counter
from math import inf


def sorted_moves(state, depth, evaluate):
    def static(state):
        if state.outcome:
            return {state.turn: 20, None: 0}.get(state.outcome.winner, -20)
        return evaluate(state, state.turn)

    def search(state, depth, alpha, beta):
        if state.outcome or depth == 0:
            return static(state), None
        moves = sorted(state.legal_moves(), key=lambda move: static(state.play(move)))
        best = -inf, None
        for move in moves:
            value = -search(state.play(move), depth - 1, -beta, -alpha)[0]
            if value > best[0]:
                best = value, move
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        return best

    return search(state, depth, -inf, inf)[1]


def deepening(state, depth, evaluate):
    first = {}

    def search(state, depth, alpha, beta):
        if state.outcome:
            return {state.turn: 100, None: 0}.get(state.outcome.winner, -100)
        if depth == 0:
            return evaluate(state, state.turn)
        best = -inf
        for move in sorted(state.legal_moves(), key=lambda move: move != first.get(state)):
            value = -search(state.play(move), depth - 1, -beta, -max(alpha, best))
            if value > best:
                best, choice = value, move
            if best >= beta:
                break
        first[state] = choice
        return best

    for limit in range(1, depth + 1):
        search(state, limit, -inf, inf)
    return first[state]


def bounds_table(state, depth, evaluate):
    table = {}

    def search(state, depth, alpha, beta):
        if state.outcome:
            return {state.turn: 100, None: 0}.get(state.outcome.winner, -100), None
        key, given = (state, depth), alpha
        if key in table:
            kind, value, move = table[key]
            if kind == "exact":
                return value, move
            if kind == "lower":
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                return value, move
        if depth == 0:
            return evaluate(state, state.turn), None
        best, choice = -inf, None
        for move in state.legal_moves():
            value = -search(state.play(move), depth - 1, -beta, -alpha)[0]
            if value > best:
                best, choice = value, move
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        kind = "upper" if best <= given else "lower" if best >= beta else "exact"
        table[key] = kind, best, choice
        return best, choice

    return search(state, depth, -inf, inf)[1]


def killers(state, depth, evaluate):
    killer, history = {}, Counter()

    def search(state, depth, alpha, beta):
        if state.outcome:
            return {state.turn: 50 + depth, None: 0}.get(state.outcome.winner, -50 - depth), None
        if depth == 0:
            return evaluate(state, state.turn), None
        moves = sorted(state.legal_moves(), key=lambda m: (m != killer.get(depth), -history[m]))
        choice = moves[0]
        for move in moves:
            value = -search(state.play(move), depth - 1, -beta, -alpha)[0]
            if value >= beta:
                killer[depth] = move
                history[move] += depth * depth
                return value, move
            if value > alpha:
                alpha, choice = value, move
        return alpha, choice

    return search(state, depth, -inf, inf)[1]


def principal_variation(state, depth, evaluate):
    def search(state, depth, alpha, beta):
        if state.outcome:
            return {state.turn: 100, None: 0}.get(state.outcome.winner, -100), None
        if depth == 0:
            return evaluate(state, state.turn), None
        choice = None
        for index, move in enumerate(state.legal_moves()):
            child = state.play(move)
            if index == 0:
                value = -search(child, depth - 1, -beta, -alpha)[0]
            else:
                value = -search(child, depth - 1, -alpha - 0.001, -alpha)[0]
                if alpha < value < beta:
                    value = -search(child, depth - 1, -beta, -alpha)[0]
            if value > alpha:
                alpha, choice = value, move
            if alpha >= beta:
                break
        return alpha, choice

    return search(state, depth, -inf, inf)[1]


def aspiration(state, depth, evaluate):
    def search(state, depth, alpha, beta):
        if state.outcome:
            return {state.turn: 10, None: 0}.get(state.outcome.winner, -10), None
        if depth == 0:
            return evaluate(state, state.turn), None
        best = -inf, None
        for move in state.legal_moves():
            value = -search(state.play(move), depth - 1, -beta, -max(alpha, best[0]))[0]
            if value > best[0]:
                best = value, move
                if value >= beta:
                    break
        return best

    guess = 0
    for limit in range(1, depth + 1):
        low, high = guess - 0.25, guess + 0.25
        guess, move = search(state, limit, low, high)
        if guess <= low or guess >= high:
            guess, move = search(state, limit, -inf, inf)
    return move


def mtdf(state, depth, evaluate):
    bounds = {}

    def test(state, depth, gamma):
        if state.outcome:
            return {state.turn: 1000, None: 0}.get(state.outcome.winner, -1000), None
        low, high = bounds.get((state, depth), (-inf, inf))
        if low >= gamma or high < gamma:
            return (low if low >= gamma else high), None
        if depth == 0:
            value = round(100 * evaluate(state, state.turn))
            bounds[state, depth] = value, value
            return value, None
        best, choice = -inf, None
        for move in state.legal_moves():
            value = -test(state.play(move), depth - 1, 1 - gamma)[0]
            if value > best:
                best, choice = value, move
            if best >= gamma:
                break
        bounds[state, depth] = (best, high) if best >= gamma else (low, best)
        return best, choice

    lower, upper, guess, answer = -inf, inf, 0, None
    while lower < upper:
        gamma = guess + 1 if guess == lower else guess
        guess, move = test(state, depth, gamma)
        if guess >= gamma:
            lower, answer = guess, move
        else:
            upper = guess
    return answer


def wins_first(state, depth, evaluate):
    def search(state, depth, alpha, beta):
        if state.outcome:
            return {state.turn: 1, None: 0}.get(state.outcome.winner, -1), None
        if depth == 0:
            return evaluate(state, state.turn), None
        children = {move: state.play(move) for move in state.legal_moves()}
        for move, child in children.items():
            if child.outcome and child.outcome.winner == state.turn:
                return 1, move
        choice = next(iter(children))
        for move, child in children.items():
            value = -search(child, depth - 1, -beta, -alpha)[0]
            if value > alpha:
                alpha, choice = value, move
            if alpha >= beta:
                break
        return alpha, choice

    return search(state, depth, -1, 1)[1]
