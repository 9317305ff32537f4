"""Inputs for the isolation forest's checks, and the ranges that its random results must keep to."""

import math
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.building.plans import Example, generators
from autograde.checks.judges.isolation import (
    FairCuts,
    IsolationTree,
    MeanPaths,
    MixedSamples,
    OneShape,
    Scores,
)
from autograde.checks.judges.randomness import FollowsRng
from autograde.checks.sample_data.kmeans import plausible_counts

# A right answer falls outside one end of a range with at most this chance. The exercise has fewer
# than 100 such ends, so a false alarm anywhere in it has a chance below 5e-7.
RISK = 5e-9


def normaliser(size: int) -> float:
    return sum(2 / i for i in range(2, size + 1))


def any_tree(rng: np.random.Generator, X: Any, max_depth: int, note: str = "") -> Example:
    return Example(X, max_depth, generators(rng), note=note, judge=IsolationTree(X, max_depth))


def many_trees(rng: np.random.Generator, X: Array, runs: int) -> Example:
    allowed = (plausible_counts(runs, 1 / one_in, RISK) for one_in in (X.shape[1], 4, 10))
    judge = FairCuts(IsolationTree(X, 2), *allowed)
    return Example(X, 2, generators(rng, runs), judge=judge)


def written_out(tree: Any) -> Any:
    """In Python's own numbers, with thresholds short enough to read."""
    if isinstance(tree, int):
        return tree
    feature, threshold, left, right = tree
    return int(feature), round(threshold, 2), written_out(left), written_out(right)


def repeatable(rng: np.random.Generator, X: Array) -> Example:
    """With enough rows that neither the samples nor the cuts can repeat by luck."""
    seeds, judge = generators(rng, 3, repeat_first=True), FollowsRng(Scores(len(X)))
    return Example(X, seeds, n_trees=3, sample_size=len(X) // 2, judge=judge)


def on_a_line(rng: np.random.Generator, X: Array, n_trees: int, note: str) -> Example:
    """Four points in ascending order, whose path lengths all run from 1 to 3.

    A gap adds 1 to a point's path if it is cut before every gap between the two.
    """
    x = X[:, 0]
    spans = np.maximum(x[1:] - x[:, None], x[:, None] - x[:-1])
    expected = (np.diff(x) / spans).sum(axis=1)
    slack = 2 * math.sqrt(-math.log(RISK) / (2 * n_trees))  # Hoeffding's inequality
    judge = MeanPaths(normaliser(4), expected, expected[:, None] + [-slack, slack])
    return Example(X, generators(rng), n_trees=n_trees, note=note, judge=judge)


def in_threes(rng: np.random.Generator, X: Array, chances: list[float], n_trees: int) -> Example:
    """Samples of three. A row's path is 1 if the first cut isolates it, and otherwise 2."""
    counts = np.array([plausible_counts(n_trees, chance, RISK)[::-1] for chance in chances])
    judge = MeanPaths(normaliser(3), 2 - np.array(chances), 2 - counts / n_trees)
    return Example(X, generators(rng), n_trees=n_trees, sample_size=3, judge=judge)


def two_piles(rng: np.random.Generator, size: int, n_trees: int) -> Example:
    """Sorted rows. Three neighbours are nearly always equal, and three at random seldom are."""
    # A sample drawn with replacement keeps to one pile with chance 1/4, and any fair one with less.
    judge = MixedSamples(2 * size, n_trees, plausible_counts(n_trees, 1 / 4, RISK)[1])
    X, note = np.repeat([[0.0], [1]], size, axis=0), f"{size} rows at 0, and then {size} at 1"
    return Example(X, generators(rng), n_trees=n_trees, sample_size=3, note=note, judge=judge)


def one_hot(rng: np.random.Generator, n: int, sample_size: int, n_trees: int) -> Example:
    """Rows of the identity matrix. Every cut isolates one, and the rest stay together."""
    size = min(n, sample_size)
    limit = (size - 1).bit_length()
    lengths = np.full(n, limit + normaliser(size - limit))
    lengths[:limit] = np.arange(1, limit + 1)
    return Example(
        np.eye(n),
        generators(rng),
        n_trees=n_trees,
        sample_size=sample_size,
        note="each row has a feature to itself, so every cut isolates one row",
        judge=OneShape(normaliser(size), lengths, n_trees),
    )
