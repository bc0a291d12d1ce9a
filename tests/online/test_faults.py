import pytest

from tests.online.faults import FAULTS, play_through_faults

pytestmark = pytest.mark.slow


def test_no_acknowledged_move_is_lost_or_doubled(world):
    kinds = FAULTS[world.link]
    struck = play_through_faults(world, 2 * len(kinds), seed=1)
    assert struck == dict.fromkeys(kinds, 2)
