"""Ready-made pieces of earlier exercises, so that one mistake never costs marks twice.

Each is withheld from the exercise that asks for it.
"""

import numpy as np

from autograde.arrays import Array


def squared_distances(A: Array, B: Array) -> Array:
    """Squared Euclidean distances between the rows of A (n, d) and of B (m, d), shape (n, m).

    Exact for small whole numbers, so ties stay ties, and the same in both directions.
    """
    # NumPy is quickest along long rows, and on strips that stay in the processor's cache.
    if 2 * len(B) < len(A):
        return np.ascontiguousarray(squared_distances(B, A).T)
    table = np.empty((len(A), len(B)))
    down = np.asarray(A, dtype=float).T[:, :, None]
    across = np.array(np.asarray(B).T, dtype=float, order="C")[:, None]
    height = max(1, 32_768 // max(1, across.size))
    for top in range(0, len(A), height):
        gaps = np.subtract(down[:, top : top + height], across, order="C")
        table[top : top + height] = np.add.reduce(np.square(gaps, out=gaps))
    return table


def assign(X: Array, centroids: Array) -> Array:
    """The index of each point's nearest centroid, shape (n,). Ties go to the lowest index."""
    anchor = np.asarray(centroids[0], dtype=float)
    spokes = centroids - anchor
    return np.argmax((X - anchor) @ spokes.T - np.square(spokes).sum(axis=1) / 2, axis=1)


def inertia(X: Array, centroids: Array, labels: Array) -> float:
    """The sum of squared distances from each point to the centroid that its label names."""
    gaps = np.subtract(X, np.take(centroids, labels, axis=0), dtype=float)
    return float(np.vdot(gaps, gaps))


def centre(X: Array) -> Array:
    """A copy of X in which every column has mean zero."""
    return np.subtract(X, np.mean(X, axis=0, dtype=float))


def logsumexp(a: Array, axis: int) -> Array:
    """log(sum(exp(a))) along an axis, without overflow or underflow."""
    return np.logaddexp.reduce(np.asarray(a, dtype=float), axis=axis)


def kmeans(
    X: Array, k: int, rng: np.random.Generator, n_init: int = 10
) -> tuple[Array, Array, float]:
    """(centroids, labels, inertia) of the best of `n_init` runs from spread-out starts."""
    runs = []
    for _ in range(n_init):
        means = np.array(X[rng.integers(len(X), size=k)], dtype=float)
        for slot in range(1, k):
            reach = np.cumsum(squared_distances(means[:slot], X).min(axis=0))
            means[slot] = X[np.searchsorted(reach, rng.random() * reach[-1])]
        owners = assign(X, means)
        for _ in range(300):
            members = np.equal.outer(np.arange(k), owners).astype(float)
            sizes = members.sum(axis=1, keepdims=True)
            np.divide(members @ X, sizes, out=means, where=sizes > 0)
            before, owners = owners, assign(X, means)
            if (before == owners).all():
                break
        runs.append((means, owners, inertia(X, means, owners)))
    return runs[int(np.argmin([cost for _, _, cost in runs]))]
