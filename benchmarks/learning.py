"""VectorEnv and self_play against pgx, mctx and the PettingZoo adapter, in one run.

It needs `pip install pgx mctx pettingzoo`. If PyTorch is installed, its network is timed too.
"""

import argparse
import time
from functools import partial
from importlib.util import find_spec
from itertools import pairwise

import jax
import jax.numpy as jnp
import mctx
import numpy as np
import pgx

import boardwidget as bw
from boardwidget.adapters import pettingzoo

BATCH, STEPS = 1024, 200
PLAYOUTS, UNITS, ACTIONS, INPUTS = 50, 128, 7, 7 * 6 * 6
clock = time.perf_counter


def seconds(run, times=5):
    """The least of a few runs, after one that compiles."""
    run()
    taken = []
    for _ in range(times):
        start = clock()
        run()
        taken.append(clock() - start)
    return min(taken)


# Stepping. Every side replays the same random games, so choosing an action is not timed.


def random_actions(game):
    env, chance, actions = bw.VectorEnv(game, BATCH), np.random.default_rng(1), []
    _, masks = env.reset()
    for _ in range(STEPS):
        actions.append((chance.random(masks.shape) + masks).argmax(axis=1))
        observations, masks, *_ = env.step(actions[-1])
    return np.array(actions), observations


def our_steps(game, actions):
    env = bw.VectorEnv(game, BATCH)

    def run():
        env.reset()
        for each in actions:
            env.step(each)

    return actions.size / seconds(run)


def restarting(env):
    """pgx's step, after which a finished game starts again."""
    start = env.init(jax.random.key(0))

    def step(state, action):
        state = env.step(state, action)
        return jax.tree.map(partial(jnp.where, state.terminated), start, state)

    return jax.vmap(step)


def pgx_starts(env, games):
    return jax.vmap(env.init)(jax.random.split(jax.random.key(0), games))


def planes(state):
    """Our planes from pgx's observations, whose rows run from the top."""
    pieces = state.observation[:, ::-1].transpose(0, 2, 1, 3).astype(jnp.float32)
    zeros = jnp.zeros_like(pieces[..., :1])
    return jnp.concatenate([pieces, zeros, zeros, zeros, zeros + 1], axis=-1)


def pgx_steps(actions, last_observations):
    """The better of a compiled step called from Python, and the whole loop compiled."""
    env = pgx.make("connect_four")
    step, start, actions = jax.jit(restarting(env)), pgx_starts(env, BATCH), jnp.array(actions)
    rows = list(actions)

    def called():
        state = start
        for each in rows:
            state = step(state, each)
        return jax.block_until_ready(state)

    scan = jax.jit(partial(jax.lax.scan, lambda state, each: (step(state, each), None)))
    assert np.array_equal(planes(called()), last_observations), "pgx played other games"
    scanned = seconds(lambda: jax.block_until_ready(scan(start, actions)))
    return actions.size / min(seconds(called), scanned)


def pettingzoo_steps(game, actions):
    env, games = pettingzoo.env(game), actions.T[:20].tolist()

    def run():
        for each in games:
            env.reset()
            for action in each:
                env.step(action)
                if any(env.last()[2:4]):
                    env.reset()

    return len(games) * STEPS / seconds(run)


# Self-play, with two hidden layers. The last layer gives the logits, and then the value.


def layers():
    chance, sizes = np.random.default_rng(1), [INPUTS, UNITS, UNITS, ACTIONS + 1]
    return [
        (chance.normal(0, rows**-0.5, (rows, columns)).astype("f4"), np.zeros(columns, "f4"))
        for rows, columns in pairwise(sizes)
    ]


LAYERS = layers()


def forward(library, observations):
    hidden = observations.reshape(len(observations), -1).astype("f4")
    for weights, biases in LAYERS[:-1]:
        hidden = library.maximum(hidden @ weights + biases, 0)
    outputs = hidden @ LAYERS[-1][0] + LAYERS[-1][1]
    return outputs[:, :ACTIONS], library.tanh(outputs[:, ACTIONS])


def numpy_network(observations):
    logits, values = forward(np, observations)
    return np.exp(logits), values


def torch_network():
    import torch

    linear = [torch.nn.Linear(*weights.shape) for weights, _ in LAYERS]
    for layer, (weights, biases) in zip(linear, LAYERS, strict=True):
        layer.load_state_dict({"weight": torch.tensor(weights.T), "bias": torch.tensor(biases)})
    model = torch.nn.Sequential(linear[0], torch.nn.ReLU(), linear[1], torch.nn.ReLU(), linear[2])

    @torch.inference_mode()
    def network(observations):
        outputs = model(torch.from_numpy(observations).flatten(1).float())
        return outputs[:, :ACTIONS].softmax(1).numpy(), outputs[:, ACTIONS].tanh().numpy()

    return network


def our_self_play(network, games):
    """Simulations a second over whole games, and the share of the time outside the network."""
    runs = []

    def timed(observations):
        nonlocal inside
        start = clock()
        answer = network(observations)
        inside += clock() - start
        return answer

    for _ in range(4):
        inside, start = 0.0, clock()
        batch = bw.self_play("connect-four", timed, games, PLAYOUTS, seed=1, progress=False)
        runs.append((clock() - start, inside))
    total, inside = min(runs[1:])
    return sum(len(each.moves) for each in batch.matches) * PLAYOUTS / total, 1 - inside / total


def mctx_self_play(games, plies=2):
    """Simulations a second, with the batch always full."""
    env = pgx.make("connect_four")

    def judge(state):
        logits, values = forward(jnp, planes(state))
        return jnp.where(state.legal_action_mask, logits, -1e9), values

    def recurrent(_, key, actions, before):
        state = jax.vmap(env.step)(before, actions)
        logits, values = judge(state)
        rewards = state.rewards[jnp.arange(games), before.current_player]
        going = ~state.terminated
        return mctx.RecurrentFnOutput(
            reward=rewards, discount=-1.0 * going, prior_logits=logits, value=values * going
        ), state

    @jax.jit
    def ply(state, key):
        logits, values = judge(state)
        root = mctx.RootFnOutput(prior_logits=logits, value=values, embedding=state)
        found = mctx.muzero_policy(None, key, root, recurrent, PLAYOUTS, ~state.legal_action_mask)
        return restarting(env)(state, found.action), found.action_weights

    start, keys = pgx_starts(env, games), list(jax.random.split(jax.random.key(1), plies))

    def run():
        state = start
        for key in keys:
            state, _ = ply(state, key)
        jax.block_until_ready(state)

    return games * plies * PLAYOUTS / seconds(run, times=2)


def report(what, ours, peer, theirs, target):
    print(f"{what}: {ours:,.0f}, {peer} {theirs:,.0f}: {ours / theirs:.1f}x (target {target}x)")


def main():
    global clock
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processor-time", action="store_true", help="for a busy machine")
    clock = time.process_time if parser.parse_args().processor_time else clock

    actions, last = random_actions("connect-four")
    ours = our_steps("connect-four", actions)
    report("Connect Four steps a second", ours, "pgx", pgx_steps(actions, last), 5)
    actions, _ = random_actions("oustwit")
    ours = our_steps("oustwit", actions)
    report("Oustwit steps a second", ours, "PettingZoo", pettingzoo_steps("oustwit", actions), 300)
    for games in (256, 1024):
        ours, outside = our_self_play(numpy_network, games)
        report(f"Simulations a second, {games} games", ours, "mctx", mctx_self_play(games), 2)
        print(f"  outside a NumPy network: {outside:.0%} (target 30%)")
        if find_spec("torch"):
            print(f"  outside a PyTorch network: {our_self_play(torch_network(), games)[1]:.0%}")


if __name__ == "__main__":
    main()
