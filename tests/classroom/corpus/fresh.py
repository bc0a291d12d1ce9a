"""Right alpha-beta searches that score endings in unusual places. They play no part in the exam."""

import math
from collections import namedtuple


def endings_scored_by_the_parent(state, depth, evaluate):
    def value(state, depth, alpha, beta):
        best, choice = -math.inf, None
        for move in state.legal_moves():
            child = state.play(move)
            if depth == 1 and child.outcome:
                score = {state.turn: 5, None: 0}.get(child.outcome.winner, -5)
            elif depth == 1:
                score = evaluate(child, state.turn)
            elif child.outcome and child.outcome.winner is None:
                score = 0
            elif child.outcome:
                score = 5 if child.outcome.winner == state.turn else -5
            else:
                score = -value(child, depth - 1, -beta, -max(alpha, best))[0]
            if score > best:
                best, choice = score, move
            if best >= beta:
                break
        return best, choice

    return value(state, depth, -math.inf, math.inf)[1]


def each_half_scores_its_own_endings(state, depth, evaluate):
    me = state.turn
    you = state.game.opponent(me)

    def mine(state, left, alpha, beta):
        if state.outcome:
            return (state.outcome.winner == me) - (state.outcome.winner == you)
        if not left:
            return evaluate(state, me)
        for move in state.legal_moves():
            alpha = max(alpha, yours(state.play(move), left - 1, alpha, beta))
            if alpha >= beta:
                break
        return alpha

    def yours(state, left, alpha, beta):
        if state.outcome and state.outcome.winner == you:
            return -1
        if state.outcome:
            return 1 if state.outcome.winner == me else 0
        if not left:
            return -evaluate(state, you)
        for move in state.legal_moves():
            beta = min(beta, mine(state.play(move), left - 1, alpha, beta))
            if beta <= alpha:
                break
        return beta

    alpha, choice = -2, None
    for move in state.legal_moves():
        if (score := yours(state.play(move), depth - 1, alpha, 2)) > alpha:
            alpha, choice = score, move
    return choice


def the_horizon_has_a_scorer_of_its_own(state, depth, evaluate):
    first = state.game.sides[0]

    def static(state):
        if not state.outcome:
            return evaluate(state, first)
        if state.outcome.winner == first:
            return 10
        return -10 if state.outcome.winner else 0

    def search(state, depth, low, high):
        if depth == 0:
            return static(state), None
        if state.outcome and not state.outcome.winner:
            return 0, None
        if state.outcome:
            return (10 + depth) * (1 if state.outcome.winner == first else -1), None
        sign, best = 1 if state.turn == first else -1, None
        for move in reversed(state.legal_moves()):
            score = search(state.play(move), depth - 1, low, high)[0]
            if best is None or sign * score > sign * best[0]:
                best = score, move
            low, high = (max(low, score), high) if sign == 1 else (low, min(high, score))
            if low >= high:
                break
        return best

    return search(state, depth, -math.inf, math.inf)[1]


def endings_before_the_other_moves(state, depth, evaluate):
    Best = namedtuple("Best", "score move")

    def search(state, depth, alpha, beta):
        children = {move: state.play(move) for move in state.legal_moves()}
        best = Best(-math.inf, None)
        for move, child in children.items():
            if child.outcome:
                won, lost = child.outcome.winner == state.turn, child.outcome.winner == child.turn
                best = max(best, Best(3 * (won - lost), move), key=lambda each: each.score)
        for move, child in children.items():
            if best.score >= beta:
                break
            if child.outcome:
                continue
            if depth > 1:
                score = -search(child, depth - 1, -beta, -max(alpha, best.score)).score
            else:
                score = evaluate(child, state.turn)
            if score > best.score:
                best = Best(score, move)
        return best

    return search(state, depth, -math.inf, math.inf).move
