import numpy as np

from autograde.arrays import Array
from autograde.checks.model import Explanation
from autograde.checks.properties.causes import resembles
from autograde.checks.properties.shared import Broken, differs, where, within
from autograde.checks.properties.symmetries import (
    copied,
    euclidean,
    renumbered,
    rows_reversed,
    scaled,
    scores,
    swapped,
)

BY_SHAPE = (
    renumbered("labels"),
    rows_reversed("X", "labels"),
    *euclidean("X"),
)
BY_LABELS = (
    swapped("a", "b"),
    renumbered("a"),
    renumbered("b"),
    scores(
        "b",
        lambda given: 0 * given["a"],
        0,
        "Against a single cluster, a labelling must score 0, but yours does not. Check the "
        "numerator.",
    ),
    scores(
        "b",
        lambda given: given["a"],
        1,
        "Against itself, a labelling must score 1, but yours does not. There the denominator "
        "must equal the numerator.",
    ),
)
SYMMETRIES = {
    "davies_bouldin": (
        scaled("X", power=0, advice="S and the distance between centroids must both be unsquared."),
        copied("X", "labels", times=1, advice="S is the mean of the points' distances."),
        *BY_SHAPE,
    ),
    "calinski_harabasz": (
        scaled("X", power=0, advice="B and J must both be sums of squares."),
        *BY_SHAPE,
    ),
    "adjusted_rand_index": BY_LABELS,
    "normalized_mutual_information": (
        copied("a", "b", times=1, advice="Work with proportions of the points, not counts."),
        *BY_LABELS,
    ),
}


OTHERWISE = {
    "davies_bouldin": Explanation(
        "formula",
        "The index treats points and clusters as it should, so check its three steps: S is the "
        "mean distance to the centroid, R adds two S over their centroids' distance, and the "
        "index is the mean of each cluster's largest R. Does R take one S from each of the two "
        "clusters? Is the largest R taken over all the others, not just the nearest?",
    ),
    "adjusted_rand_index": Explanation(
        "divisor",
        "It gives 1 for the same partition and 0 against a single cluster, but is wrong in "
        "between. Check the denominator first: the arithmetic mean of T_a and T_b, minus E.",
    ),
    "normalized_mutual_information": Explanation(
        "divisor",
        "It gives 1 for the same partition and 0 against a single cluster, but is wrong in "
        "between. Check the denominator first: the arithmetic mean of the two entropies.",
    ),
}

QUESTIONS = {
    "davies_bouldin:not-finite": (
        "Is R worked out for a cluster with itself, or for two with the same centroid? Does every "
        "label that you loop over have points?"
    ),
    "calinski_harabasz:not-finite": (
        "What happens when J is 0? Does every label that you loop over have points?"
    ),
    "adjusted_rand_index:not-finite": ("What happens when the denominator is 0?"),
    "normalized_mutual_information:not-finite": (
        "Are the empty cells of the table left out before the log? What happens when both "
        "entropies are 0?"
    ),
}


def davies_bouldin(got: Array, right: Array, labels: Array) -> Broken:
    yield from where(
        got > 1e3 * (right + 1),
        "huge",
        "The index is huge, as if an R were divided by almost 0. Is a cluster its own rival? Leave "
        "it out by position, since rounding can keep its distance to itself above 0. Two clusters "
        "with the same centroid have an R of 0, so add no epsilon to their distance.",
    )
    yield from within(
        got,
        0,
        np.inf,
        "The index cannot be negative. R adds the two widths, and divides by a distance.",
    )
    yield from where(
        differs(got, right) & (len(set(labels.tolist())) == 2),
        "ratio",
        "With two clusters the index is just their R, and that is wrong. R is the sum of the two "
        "clusters' mean distances to their own centroids, over the distance between the centroids.",
    )


def calinski_harabasz(got: Array, right: Array, X: Array, labels: Array) -> Broken:
    n, k = len(X), len(set(labels.tolist()))
    divisors = (n - k) / (k - 1)
    others = {
        "B were the scatter of all the points, which is B + J": right + divisors,
        "J were the scatter of all the points, which is B + J": right / (1 + right / divisors),
        "B and J had changed places": divisors**2 / right,
    }
    yield from resembles(got, right, "The index comes out as if {}.", others)
    yield from within(got, 0, np.inf, "The index cannot be negative: B and J are sums of squares.")
    if differs(got, right) and right not in (0, 1):
        sizes = np.array([1, k - 1, k, n - k, n - 1, n])
        if np.isclose(got / right, np.outer(sizes, 1 / sizes) / divisors, rtol=1e-9).any():
            yield Explanation(
                "divisors",
                "For some inputs the index is out by just a ratio of counts. Check that B is "
                "divided by k - 1 and J by n - k, and that B weights each cluster by its size.",
            )
        yield Explanation(
            "scatter",
            "For some inputs no choice of divisors gives your value, so B or J is wrong. B adds "
            "each centroid's squared distance from the mean of all the points, once for each "
            "point of its cluster. J adds each point's from its own centroid.",
        )


def adjusted_rand_index(got: Array, right: Array) -> Broken:
    yield from _same_partition(got, right)
    yield from within(
        got,
        -1,
        1,
        "The index lies between -1 and 1. Count pairs as m(m - 1)/2 everywhere, and take E from "
        "both the top and the bottom.",
    )
    yield from where(
        ~differs(right, 0) & differs(got, 0),
        "chance",
        "Where T equals E, as when one labelling has a single cluster, the index must be 0. Check "
        "E: it is T_a times T_b, over the n(n - 1)/2 pairs in all.",
        "These score {got}.",
        got=got,
    )
    yield from where(
        (right < -1e-4) & (got >= 0),
        "below-chance",
        "Labellings that agree less than chance would must score below 0. Subtract E from T, and "
        "keep the sign.",
        "These score {got}.",
        got=got,
    )


def normalized_mutual_information(got: Array, right: Array) -> Broken:
    yield from _same_partition(got, right)
    yield from where(
        ~differs(right, 0) & differs(got, 0),
        "independent",
        "Labellings that say nothing about each other must score 0. Each log is of a joint "
        "probability over the product of its row's and column's totals, with nothing added.",
        "These score {got}.",
        got=got,
    )
    yield from within(
        got,
        0,
        1,
        "The score lies between 0 and 1. Use probabilities that add up to 1, and one base for "
        "every log.",
    )


def _same_partition(got: Array, right: Array) -> Broken:
    return where(
        ~differs(right, 1) & differs(got, 1),
        "same-partition",
        "The same partition, under any names, must score exactly 1. There the numerator "
        "must equal the denominator, and 0/0 counts as 1.",
        "It scores {got}.",
        got=got,
    )
