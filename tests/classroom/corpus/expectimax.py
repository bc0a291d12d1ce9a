"""Right expectimax searches. Each stands alone."""

from fractions import Fraction
from functools import cache
from math import inf
from statistics import mean


def three_functions(state, depth, evaluate):
    me = state.turn

    def value(state, depth):
        if state.outcome:
            return {me: 100, None: 0}.get(state.outcome.winner, -100)
        if depth == 0:
            return evaluate(state, me)
        return highest(state, depth) if state.turn == me else expected(state, depth)

    def highest(state, depth):
        return max(value(state.play(move), depth - 1) for move in state.legal_moves())

    def expected(state, depth):
        values = [value(state.play(move), depth - 1) for move in state.legal_moves()]
        return sum(values) / len(values)

    return max(state.legal_moves(), key=lambda move: value(state.play(move), depth - 1))


def probabilities(state, depth, evaluate, me=None):
    me = me or state.turn
    if state.outcome:
        return None, {me: 1, None: 0}.get(state.outcome.winner, -1)
    if depth == 0:
        return None, evaluate(state, me)
    moves = state.legal_moves()
    if state.turn != me:
        total = 0
        for move in moves:
            total += 1 / len(moves) * probabilities(state.play(move), depth - 1, evaluate, me)[1]
        return None, total
    best, choice = -inf, None
    for move in moves:
        value = probabilities(state.play(move), depth - 1, evaluate, me)[1]
        if value >= best:
            best, choice = value, move
    return choice, best


def cached_and_hurried(state, depth, evaluate):
    me = state.turn

    @cache
    def value(state, depth):
        if state.outcome:
            return {me: 10**9 + depth, None: 0}.get(state.outcome.winner, -50 - depth)
        if depth == 0:
            return evaluate(state, me)
        values = [value(state.play(move), depth - 1) for move in state.legal_moves()]
        return max(values) if state.turn == me else mean(values)

    return max(state.legal_moves(), key=lambda move: value(state.play(move), depth - 1))


def exact(state, depth, evaluate):
    def value(state, depth, mine):
        if state.outcome:
            winner = state.outcome.winner
            return 0 if winner is None else 2 if (winner == state.turn) == mine else -3
        if depth == 0:
            return Fraction(evaluate(state, state.turn)) * (1 if mine else -1)
        values = [value(state.play(move), depth - 1, not mine) for move in state.legal_moves()]
        return max(values) if mine else Fraction(sum(values), len(values))

    return max(state.legal_moves(), key=lambda move: value(state.play(move), depth - 1, False))
