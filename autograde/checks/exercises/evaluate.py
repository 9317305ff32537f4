from functools import partial
from typing import Any

import numpy as np

from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.judges.values import Close
from autograde.checks.sample_data.common import SIX_POINTS, blobs, cloud, whole

THREE_PAIRS = np.array([[0.0], [2], [4], [8], [20], [22]])
HALVES = np.array([0, 0, 0, 1, 1, 1])
THIRDS = np.array([0, 0, 1, 1, 2, 2])
# Used as indices, -1 would land on 1000.
NAMES = np.array([1000, -1, 7, -5])


def shape_checks(rng: np.random.Generator, degenerate: list[Example]) -> list[CheckPlan]:
    X, labels = blobs(rng, [2, 3, 6, 4], gap=3.0)
    lone = cloud(rng, 5, 2)
    return [
        CheckPlan("Small examples", 2, [
            Example(THREE_PAIRS, THIRDS, note="the pencil example"),
            Example(SIX_POINTS, [0, 0, 0, 0, 1, 1], note="clusters of different sizes"),
            Example(SIX_POINTS.astype(int) + whole(rng, 1, 2), HALVES, note="integers"),
            Example(cloud(rng, 6, 2).round(2), HALVES),
        ]),
        CheckPlan("Random data", 2, [
            Example(X, labels),
            Example(*blobs(rng, [12, 5, 20, 3, 8], d=4, gap=2.0)),
        ]),
        CheckPlan("Any label values", 1, [
            Example(THREE_PAIRS, NAMES[THIRDS]),
            Example(X, NAMES[labels]),
        ]),
        CheckPlan("Edge cases", 1, [
            *degenerate,
            Example(lone, [0, 1, 0, 2, 0], note="two points are alone"),
        ]),
    ]  # fmt: skip


def davies_bouldin_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    nested = np.array([[0.0], [8], [3], [5], [11], [13]])
    return shape_checks(rng, [
        Example(nested, THIRDS, note="clusters 0 and 1 have the same centroid"),
        Example(nested[:4], THIRDS[:4], note="the only two clusters have the same centroid"),
        Example([[0.0], [1], [3], [4], [5], [19]], THIRDS, note="a worst rival is not the nearest"),
        # An answer that relies on a rounded distance being 0 would otherwise pass by luck.
        Example(cloud(rng, 32, 9), np.arange(32) % 30, note="many clusters"),
        Example(cloud(rng, 60, 9), np.arange(60) % 30, note="many clusters of two"),
    ])  # fmt: skip


def calinski_harabasz_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    return shape_checks(rng, [
        Example([[1.0], [1], [5], [5]], THIRDS[:4], note="J is 0"),
        Example([[0.0], [8], [3], [5]], THIRDS[:4], note="B is 0"),
    ])  # fmt: skip


def agreement_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def related(sizes: list[int], k: int) -> tuple[Any, Any]:
        """A labelling, and a copy with k labels in which some points have been moved."""
        a = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        b = np.where(rng.random(len(a)) < 0.3, rng.integers(k, size=len(a)), a % k)
        b[:k] = np.arange(k)
        return a, b

    a, b = related([4, 9, 6, 3], 3)
    one, alone = np.zeros(4, dtype=int), np.arange(4)
    return [
        CheckPlan("Small examples", 2, [
            Example(HALVES, THIRDS, note="the pencil example"),
            Example([0, 0, 1, 2], [2, 2, 0, 1], note="the same partition under other names"),
            Example([0, 0, 1, 1], [0, 1, 0, 1], note="no pair stays together"),
            Example(*related([7, 5], 2)),
        ]),
        CheckPlan("Random data", 2, [
            Example(a, b),
            Example(*related([25, 8, 15], 5)),
            Example(*related([185, 15], 2), note="a cluster of nearly 200 points"),
        ]),
        CheckPlan("Any label values", 1, [
            Example(NAMES[HALVES], NAMES[THIRDS]),
            Example(NAMES[a], -NAMES[b]),
        ]),
        CheckPlan("One cluster, or every point alone", 1, [
            Example(one, one, note="both have one cluster"),
            Example(alone, alone[::-1].copy(), note="both put every point alone"),
            Example(one, THIRDS[:4], note="a has one cluster"),
            Example(alone, one),
            Example(np.arange(len(b)), b, note="a puts every point alone"),
        ]),
    ]  # fmt: skip


COUNTS_FROM_ZERO = Mistake(
    "counts-from-zero",
    "The labels need not be 0 to k - 1. Loop over `np.unique(labels)`.",
    swap={"np.unique(labels)": "range(len(set(labels)))"},
)
DROPS_NOISE = Mistake(
    "drops-noise",
    "The points labelled -1 were left out. Here they are a cluster like any other.",
    swap={"np.unique(labels)": "np.unique(labels[labels != -1])"},
)
WIDTH = "np.linalg.norm(C - C.mean(axis=0), axis=1).mean()"
WORST = "R.max(axis=1).mean()"

DAVIES_BOULDIN_MISTAKES = [
    Mistake(
        "squared-separation",
        "The distances between centroids are still squared. Take their square roots.",
        swap={"np.sqrt": ""},
    ),
    Mistake(
        "squared-width",
        "S is the mean squared distance to the centroid. Take each point's root, then the mean.",
        swap={WIDTH: "C.var(axis=0).sum()"},
    ),
    Mistake(
        "root-mean-square",
        "S is the root of the mean squared distance. Take each point's root first, then the mean.",
        swap={WIDTH: "C.var(axis=0).sum() ** 0.5"},
    ),
    Mistake(
        "total-width",
        "S is the total distance to the centroid. Divide by the cluster's size.",
        swap={"axis=1).mean() for": "axis=1).sum() for"},
    ),
    Mistake(
        "worst-pair",
        "This is the worst pair of all. Take each cluster's worst rival, then average.",
        swap={WORST: "R.max()"},
    ),
    Mistake(
        "every-pair",
        "This averages over all the pairs. Only each cluster's worst rival counts.",
        swap={WORST: "R.sum() / (R.size - len(R))"},
    ),
    Mistake(
        "own-rival",
        "A cluster is at distance 0 from itself. Leave the diagonal of R out of the maximum.",
        swap={"apart[apart == 0] = np.inf": "pass"},
    ),
    Mistake(
        "same-centroid",
        "Two different clusters have the same centroid here. R is 0 for that pair.",
        swap={"apart[apart == 0] = np.inf": "np.fill_diagonal(apart, np.inf)"},
    ),
    COUNTS_FROM_ZERO,
    DROPS_NOISE,
    Mistake(
        "later-rivals",
        "Each cluster is compared only with later ones. Its worst rival may come before it.",
        swap={WORST: "np.triu(R).max(axis=1).mean()"},
    ),
    Mistake(
        "no-axis",
        "S is one norm of the whole cluster. Find each point's distance, with `axis=1`.",
        swap={", axis=1).mean() for": ") for"},
    ),
]

RATIO = "(B / (k - 1)) / (J / (n - k))"

CALINSKI_HARABASZ_MISTAKES = [
    Mistake(
        "unweighted",
        "Each centroid counts once in B. Weight it by the number of points in its cluster.",
        swap={"len(C) * ": ""},
    ),
    Mistake(
        "bare-ratio",
        "This is B / J. Divide B by k - 1, and J by n - k.",
        swap={RATIO: "B / J"},
    ),
    Mistake(
        "swapped-divisors",
        "The divisors are swapped. B goes with k - 1, and J with n - k.",
        swap={RATIO: "(B / (n - k)) / (J / (k - 1))"},
    ),
    Mistake(
        "mean-of-centroids",
        "B is measured from the mean of the centroids. Use the mean of all the points.",
        swap={"X.mean(axis=0)": "np.mean([C.mean(axis=0) for C in clusters], axis=0)"},
    ),
    Mistake(
        "no-axis",
        "The overall mean is one number for all the features. Average with `axis=0`.",
        swap={"X.mean(axis=0)": "X.mean()"},
    ),
    Mistake(
        "no-scatter",
        "J is 0 here, so the ratio is undefined. Return 1.0.",
        swap={"J == 0": "False"},
    ),
    COUNTS_FROM_ZERO,
    DROPS_NOISE,
    Mistake(
        "brackets",
        "This divides by n - k where it should multiply. Put brackets round J / (n - k).",
        swap={RATIO: "B / (k - 1) / J / (n - k)"},
    ),
]

ADJUSTED = "(T - E) / ((T_a + T_b) / 2 - E)"

RAND_MISTAKES = [
    Mistake(
        "unadjusted",
        "This is the plain Rand index, the proportion of pairs on which the two agree. Adjust it "
        "by E.",
        swap={ADJUSTED: "1 - (T_a + T_b - 2 * T) / all_pairs"},
    ),
    Mistake(
        "matching-labels",
        "This is the proportion of points with equal labels, but the names mean nothing. Count "
        "pairs.",
        body="return np.mean(a == b)",
    ),
    Mistake(
        "self-pairs",
        "A point is being paired with itself. m points hold m(m - 1)/2 pairs.",
        swap={"(m - 1)": "m"},
    ),
    Mistake(
        "ordered-pairs",
        "E is half of what it should be. There are n(n - 1)/2 pairs in all.",
        swap={"/ all_pairs": "/ (2 * all_pairs)"},
    ),
    Mistake(
        "half-adjusted",
        "E was taken from the top of the fraction only. Take it from the bottom too.",
        swap={"/ 2 - E": "/ 2"},
    ),
    Mistake(
        "larger-total",
        "The denominator uses just one of T_a and T_b. It needs their mean.",
        swap={"(T_a + T_b) / 2": "max(T_a, T_b)"},
    ),
    Mistake(
        "clipped",
        "The index is negative when two labellings agree less than chance would. Do not clip it.",
        swap={ADJUSTED: f"max(0, {ADJUSTED})"},
    ),
    Mistake(
        "zero-over-zero",
        "The formula gives 0/0 here. The partitions are the same, so return 1.0.",
        swap={"T == T_a == T_b": "False"},
    ),
    Mistake(
        "zero-on-top",
        "A numerator of 0 means no better than chance, which scores 0. Return 1.0 only when the "
        "denominator is 0.",
        swap={"T == T_a == T_b": "T == T_a * T_b / all_pairs"},
    ),
    Mistake(
        "equal-arrays",
        "The formula gives 0/0 here. The partitions are the same although the labels differ, so "
        "test the denominator, not the arrays.",
        swap={"T == T_a == T_b": "np.array_equal(a, b)"},
    ),
]

MEAN_ENTROPY = "((H_a + H_b) / 2)"

INFORMATION_MISTAKES = [
    Mistake(
        "unnormalised",
        "This is the mutual information itself. Divide it by the mean of the two entropies.",
        swap={MEAN_ENTROPY: "1"},
    ),
    Mistake(
        "geometric",
        "This divides by the geometric mean of the entropies. Use the arithmetic mean.",
        swap={MEAN_ENTROPY: "np.sqrt(H_a * H_b)"},
    ),
    Mistake(
        "larger-entropy",
        "This divides by the larger entropy alone. Use the mean of the two.",
        swap={MEAN_ENTROPY: "max(H_a, H_b)"},
    ),
    Mistake(
        "sum-of-entropies",
        "This divides by the sum of the entropies, so it cannot pass 0.5. Use their mean.",
        swap={MEAN_ENTROPY: "(H_a + H_b)"},
    ),
    Mistake(
        "mixed-bases",
        "I and the entropies use logarithms to different bases. Any base will do, but only one.",
        swap={"@ np.log(joint": "@ np.log2(joint"},
    ),
    Mistake(
        "log-of-zero",
        "In floating point, 0 × log(0) is NaN. Leave out the table's zeros before taking logs.",
        swap={"joint > 0": "joint >= 0"},
    ),
    Mistake(
        "zero-over-zero",
        "Both entropies are 0 here. The partitions are the same, so return 1.0.",
        swap={"joint.size == 1": "False"},
    ),
    Mistake(
        "either-has-one",
        "If only one labelling has a single cluster, it tells you nothing about the other, and "
        "the score is 0. Return 1.0 only when both do.",
        swap={"joint.size == 1": "1 in joint.shape"},
    ),
]

BY_SHAPE, BY_LABELS = "Scores without labels", "Scores against known labels"
ROUGHLY = partial(Close, atol=1e-6)

WORKINGS = {
    "davies_bouldin": {"S": "S", "R": "R"},
    "calinski_harabasz": {"B": "B", "J": "J", "n": "n", "k": "k"},
    "adjusted_rand_index": {"T": "T", "T_a": "T_a", "T_b": "T_b", "E": "E"},
    "normalized_mutual_information": {"I": "information", "H(a)": "H_a", "H(b)": "H_b"},
}

PLAN = ExercisePlan(
    title="Score a clustering",
    level="further",
    minutes=60,
    chapter=9,
    step=1,
    tasks=[
        TaskPlan(function, reread, checks, mistakes, ROUGHLY, workings=WORKINGS[function])
        for function, reread, checks, mistakes in (
            ("davies_bouldin", BY_SHAPE, davies_bouldin_checks, DAVIES_BOULDIN_MISTAKES),
            ("calinski_harabasz", BY_SHAPE, calinski_harabasz_checks, CALINSKI_HARABASZ_MISTAKES),
            ("adjusted_rand_index", BY_LABELS, agreement_checks, RAND_MISTAKES),
            ("normalized_mutual_information", BY_LABELS, agreement_checks, INFORMATION_MISTAKES),
        )
    ],
)
