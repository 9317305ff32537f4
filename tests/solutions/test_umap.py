import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits
from sklearn.manifold import trustworthiness

from autograde.checks.building.solution import load_solution
from autograde.checks.sample_data.common import cloud

solution = load_solution("umap")
DIGITS = load_digits().data[:250]


def test_the_pencil_examples():
    assert solution.edge_weights(np.array([[1, 2, 3]])).round(3).tolist() == [[1, 0.618, 0.382]]
    graph = solution.fuzzy_graph(np.array([[0], [1], [3], [7]]), 3).round(3)
    assert (graph[0, 2], graph[3, 1], graph[0, 3]) == (0.828, 0.585, 0)
    assert solution.attraction(np.array([[1, 2]]), 1, 1).round(3).tolist() == [[-0.333, -0.667]]
    assert solution.repulsion(np.array([[1, 2]]), 1, 1).round(3).tolist() == [[0.067, 0.133]]
    arrays = map(np.array, ([[1, 2], [0, 0], [1, 3]], [0], [1], [[2]]))
    moved = solution.layout_step(*arrays, 1, 1, 1)
    assert moved.round(3).tolist() == [[0.667, 0.334], [0.333, 0.667], [1, 3]]


@pytest.mark.filterwarnings("ignore:compatibility_layout")
def test_it_agrees_with_umap_learn_on_digits(monkeypatch):
    # On so few points, running the library as plain Python is far quicker than compiling it.
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    from umap.umap_ import UMAP, find_ab_params

    for min_dist in (0, 0.1, 0.5, 1):
        expected = find_ab_params(1, min_dist)
        assert solution.curve_parameters(min_dist) == pytest.approx(expected, rel=1e-3)

    # Whole-number pixels tie for the last neighbour, so shake them.
    X = DIGITS + np.random.default_rng(0).normal(0, 0.01, DIGITS.shape)
    library = UMAP(
        n_neighbors=15,
        min_dist=0.1,
        n_epochs=150,
        random_state=0,
        n_jobs=1,
        compatibility_layout=True,
    ).fit(X)
    # The library drops the edges that are too weak to be used in any epoch.
    graph = solution.fuzzy_graph(X, 15)
    np.testing.assert_allclose(graph * (graph >= 1 / 150), library.graph_.toarray(), atol=1e-3)

    ours = solution.umap(X, 15, 0.1, np.random.default_rng(0))
    expected = trustworthiness(X, library.embedding_)
    assert trustworthiness(X, ours) == pytest.approx(expected, abs=0.02)


@given(st.integers(0, 2**32), st.integers(2, 10))
def test_the_graph_is_symmetric_and_leaves_nobody_out(seed, n_neighbors):
    graph = solution.fuzzy_graph(cloud(np.random.default_rng(seed), 10, 3), n_neighbors)
    assert np.array_equal(graph, graph.T)
    assert not graph.diagonal().any()
    assert graph.max(axis=1) == pytest.approx(1)


@given(st.floats(0.5, 5), st.floats(0.1, 2), st.floats(0.6, 2))
def test_the_forces_run_down_the_cross_entropy(r, a, b):
    q = 1 / (1 + a * np.array([r - 1e-6, r + 1e-6]) ** (2 * b))
    offsets = np.array([[r, 0]])
    for force, similarity in ((solution.attraction, q), (solution.repulsion, 1 - q)):
        slope = np.diff(np.log(similarity))[0] / 2e-6
        assert force(offsets, a, b)[0] == pytest.approx([slope, 0], rel=5e-3)
