import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from autograde.checks import partitions
from autograde.checks.building.solution import Solution
from autograde.checks.notebook import check_in


@given(arrays(int, array_shapes(max_dims=2), elements=st.integers(0, 9)), st.data())
def test_a_fixed_partition_keeps_numpys_promise(a, data):
    axis = data.draw(st.sampled_from([None, 0, -1]))
    n = a.size if axis is None else a.shape[axis]
    kths = data.draw(st.lists(st.integers(-n, n - 1), min_size=1, max_size=3))
    ours = np.moveaxis(partitions.partition(a, kths, axis), axis or 0, 0)
    ordered = np.moveaxis(np.sort(a, axis), axis or 0, 0)
    assert np.array_equal(np.sort(ours, axis=0), ordered)
    for kth in kths:
        assert np.array_equal(ours[kth], ordered[kth])
        assert (ours[:kth] <= ours[kth]).all() and (ours[kth:] >= ours[kth]).all()


def test_a_kth_out_of_range_is_numpys_own_error():
    with pytest.raises(ValueError, match="out of bounds"):
        partitions.argpartition([1, 2], 2)


def test_reading_beside_the_kth_fails_on_every_processor():
    solution, numpys = Solution.read("hdbscan"), np.partition
    slip = solution.answers["mutual_reachability"].replace(
        "partition(D, min_samples - 1,", "partition(D, min(min_samples, len(D) - 1),"
    )
    result = check_in(solution.run(mutual_reachability=slip), "hdbscan", "mutual_reachability")
    assert (result.score, np.partition) == (0, numpys)
