import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from autograde.given import squared_distances

SIZES = st.integers(1, 40)


@given(SIZES, SIZES, SIZES)
@example(700, 90, 3)  # several strips
def test_distances_between_whole_numbers_are_exact(n, m, d):
    rng = np.random.default_rng([n, m, d])
    A, B = rng.integers(-50, 50, (n, d), dtype=np.int8), rng.integers(-50, 50, (m, d))
    assert np.array_equal(squared_distances(A, B), cdist(A, B, "sqeuclidean"))


@given(SIZES, SIZES, SIZES)
def test_distances_are_the_same_in_both_directions(n, m, d):
    rng = np.random.default_rng([n, m, d])
    A, B = rng.normal(size=(n, d)), rng.normal(size=(m, d))
    table = squared_distances(A, B)
    assert np.array_equal(table, squared_distances(B, A).T)
    assert table.flags.c_contiguous
    np.testing.assert_allclose(table, cdist(A, B, "sqeuclidean"))
