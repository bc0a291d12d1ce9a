"""Random games in a VectorEnv, with every step held to the Python rules."""

from collections import Counter

import numpy as np

import boardwidget as bw
from boardwidget.examples import ConnectFour
from boardwidget.rules import encoding

COMPILED = [
    bw.TicTacToe(),
    bw.TicTacToe(None, "draw"),
    ConnectFour(),
    bw.Oustwit(),
]
VARIANTS = [
    bw.TicTacToe(None, "clear"),
    bw.Oustwit(double_win="opponent"),
    bw.Oustwit(double_win="draw"),
    bw.Oustwit(size=3, pieces=3),
    bw.Oustwit(size=4, pieces=5, double_win="draw"),
    bw.Oustwit(size=5, pieces=6, double_win="opponent"),
    bw.Oustwit(size=7, pieces=12),
]


def compare(start, games, steps, move_limit=60, seed=1):
    """Assert that the two agree on `games * steps` moves. Count how the games ended."""
    env, chance = bw.VectorEnv(start, games, move_limit), np.random.default_rng(seed)
    start = start if isinstance(start, bw.State) else start.start()
    states, plies, endings = [start] * games, [0] * games, Counter()
    observations, masks = env.reset()
    for step in range(steps):
        seen, legal = encoding.observe(states)
        assert np.array_equal(observations, seen) and np.array_equal(masks, legal)
        assert [env.game.sides[turn] for turn in env.turns] == [each.turn for each in states]
        assert step % 32 or env.states == states
        actions = (chance.random(masks.shape) + masks).argmax(axis=1)
        observations, masks, rewards, terminated, truncated = env.step(actions)
        final, actions = env.final_observations, actions.tolist()
        rewards, terminated, truncated = rewards.tolist(), terminated.tolist(), truncated.tolist()
        for at, before in enumerate(states):
            states[at] = after = before.play(encoding.move_of(before, actions[at]))
            plies[at] += 1
            winner = after.outcome and after.outcome.winner
            reward = 0 if not winner else 1 if winner == before.turn else -1
            assert (rewards[at], terminated[at]) == (reward, bool(after.outcome)), before
            assert truncated[at] == (plies[at] == move_limit and not after.outcome), before
            if terminated[at] or truncated[at]:
                assert np.array_equal(final[at], encoding.planes(after, after.turn)), before
                endings[after.outcome.reason if after.outcome else "truncated"] += 1
                states[at], plies[at] = start, 0
    return endings
