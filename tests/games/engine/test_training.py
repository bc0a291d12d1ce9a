import numpy as np
import pytest
from numba import njit

from boardwidget.games.oustwit.engine import network
from boardwidget.games.oustwit.engine.workspace import allocate
from scripts.training.__main__ import fit, save
from scripts.training.model import Model, encode
from scripts.training.selfplay import generate

pytestmark = pytest.mark.slow


@njit
def judge(work, own, other, threats):
    network.judge(work.network, work.active, own, other, threats)


def test_training_learns_what_the_engine_then_reads(tmp_path):
    rng = np.random.default_rng(0)
    model, examples = Model(rng), generate(network.shipped(), 1500, 100, rng)
    before = model.step(examples, rate=0)
    assert all(fit(model, examples, 200, 5e-3, rng) < 0.7 * np.array(before))

    save(model, tmp_path / "weights.npz")
    work = allocate(network.read(tmp_path / "weights.npz"))
    *_, expected = model.forward(*encode(examples)[:2])
    for example, outputs in zip(examples[:100], expected, strict=False):
        judge(work, *example["planes"])
        assert np.allclose(work["active"]["outputs"] / network.UNIT, outputs, atol=0.2)
