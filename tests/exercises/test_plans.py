import numpy as np
import pytest

from autograde.checks.building.plans import Example


@pytest.mark.parametrize("gap", [np.inf, -np.inf, np.nan])
def test_gaps_say_nothing_of_the_distance_from_the_origin(gap):
    assert not Example([gap, gap, 1.0]).noisy
    assert not Example([gap, gap]).noisy
    assert Example([gap, gap, 1e9]).noisy
