import numpy as np

from boardwidget.games.oustwit.engine.alphabeta import MAX_VALUE
from boardwidget.games.oustwit.engine.network import UNIT
from boardwidget.games.oustwit.engine.results import calibrated


def test_calibration_keeps_the_order_of_moves():
    leads = np.linspace(-1, 1, 3001) * (MAX_VALUE / UNIT + 1)
    said = np.array([calibrated(lead) for lead in leads])
    assert (np.diff(said) > 0).all()
    assert calibrated(0) == 0
