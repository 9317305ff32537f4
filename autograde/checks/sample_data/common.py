"""Inputs that several exercises' checks are made from."""

import numpy as np

from autograde.arrays import Array

# The book's two k-means examples, and its first PCA example.
LINE = np.array([[1.0], [2], [3], [10], [11], [12]])
SIX_POINTS = np.array([[1.0, 1], [2, 1], [1, 2], [5, 4], [6, 5], [5, 6]])
FOUR_POINTS = np.array([[1.0, 2], [2, 1], [3, 4], [4, 3]])


def whole(rng: np.random.Generator, n: int, d: int, high: int = 10) -> Array:
    """Integer points, which are easy to follow by hand. Where ties count, use `exact_ties`."""
    return rng.integers(0, high, size=(n, d))


def exact_ties(rng: np.random.Generator, n: int, high: int) -> Array:
    """Integer points from 0 to `high`, whose distances no usual method rounds. n is a power of 2.

    They lie on a line, so their norms are exact too. They come in mirrored pairs, so their mean
    is exact, alone or with others drawn for the same `high`.
    """
    half = whole(rng, n // 2, 1, high + 1)
    return rng.permutation(np.vstack([half, high - half]))


def cloud(rng: np.random.Generator, n: int, d: int) -> Array:
    """Points whose features differ in mean and in spread."""
    return rng.normal(rng.uniform(-5, 5, size=d), rng.uniform(1, 3, size=d), size=(n, d))


def blobs(
    rng: np.random.Generator, sizes: list[int], d: int = 2, gap: float = 10.0
) -> tuple[Array, Array]:
    """Shuffled unit-variance clusters whose centres are at least `gap` apart, and their labels."""
    k = len(sizes)
    centres = rng.uniform(-gap, gap, size=(k, d))
    centres[:, 0] = np.cumsum(rng.uniform(gap, 1.5 * gap, size=k))
    labels = rng.permutation(np.repeat(np.arange(k), sizes))
    return centres[labels] + rng.normal(size=(len(labels), d)), labels


def on_line(*positions: float) -> Array:
    """Points with a single feature."""
    return np.array(positions, dtype=float)[:, None]
