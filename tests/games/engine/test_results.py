import numpy as np

from boardwidget.games.oustwit.engine.results import calibrated


def test_tempering_shrinks_a_lead_but_keeps_the_order_of_moves():
    leads = np.linspace(0.01, 30, 3000)
    said = calibrated(leads)
    assert (np.diff(said) > 0).all()
    assert ((said > 0) & (said < leads)).all()
    assert np.allclose(calibrated(-leads), -said)
