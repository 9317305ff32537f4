from functools import partial
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.judges.values import Close
from autograde.checks.sample_data.common import SIX_POINTS, blobs, cloud, exact_ties, on_line, whole

PENCIL = on_line(0, 1, 2, 4, 6, 7, 8, 9, 10, 14)


def clear_of_the_radius(X: Array, min_samples: int, share: float) -> Example:
    """About `share` of the points are core, and no pair is within rounding of `eps` apart."""
    distances = np.sort(np.linalg.norm(X[:, None] - X, axis=2), axis=1)
    eps = round(float(np.quantile(distances[:, min_samples - 1], share)), 2)
    while np.isclose(distances, eps).any():
        eps = round(eps + 0.01, 2)
    return Example(X, eps, min_samples)


def core_points_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    shift = whole(rng, 1, 2, high=50)
    return [
        CheckPlan("Small examples", 2, [
            Example(PENCIL, 2.5, 4, note="the pencil example"),
            Example(SIX_POINTS, 1.2, 3),
            Example(SIX_POINTS + shift, 1.5, 3),
            clear_of_the_radius(cloud(rng, 8, 2).round(1), 3, 0.5),
        ]),
        CheckPlan("Edge cases", 2, [
            Example(on_line(0, 2, 5, 9), 2.0, 2,
                    note="two points are exactly eps apart", kind="ties"),
            Example([[1, 1], [1, 1], [1, 1], [4, 0]], 0.5, 3, note="duplicates, as integers"),
            Example([[3.0, 1]], 0.5, 1, note="one point"),
            Example(on_line(0, 1), 4.0, 3, note="fewer points than min_samples"),
            Example(on_line(0, 1, 2), 4.0, 2, note="more neighbours than min_samples"),
            Example((np.array([[0], [1], [3], [6]]) + shift[0, 0]) * [3, 4], 5, 2,
                    note="exactly eps apart", kind="ties"),
            Example(exact_ties(rng, 16, 20), 1.0, 3,
                    note="many pairs are exactly eps apart", kind="ties"),
        ]),
        CheckPlan("Random data", 2, [
            clear_of_the_radius(cloud(rng, 25, 2) / 10, 4, 0.5),
            clear_of_the_radius(cloud(rng, 40, 5), 6, 0.5),
        ]),
    ]  # fmt: skip


def dbscan_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    # No point here is core thanks to a duplicate or to a pair exactly eps apart, so those slips
    # in core_points are not paid for again.
    shift = whole(rng, 1, 1, high=50)
    chains = on_line(*range(12), *range(20, 26), 40)
    shared = on_line(0, 1, 2, 3, 7, 10, 12, 13, 14)
    return [
        CheckPlan("Small examples", 3, [
            Example(PENCIL, 2.5, 4, note="the pencil example"),
            Example(SIX_POINTS, 1.5, 3),
            Example(on_line(0, 1, 2, 3, 4, 5, 9) + shift, 1.5, 3, note="a chain of core points"),
        ]),
        CheckPlan("Edge cases", 2, [
            Example(on_line(0, 5, 10), 1.0, 2, note="all noise"),
            Example([[3.0, 1]], 0.5, 1, note="one point, which is core"),
            Example(on_line(7, 0, 1), 1.5, 1, note="a cluster of one"),
            Example(on_line(0, 1, 2, 5) + shift, 3.0, 3,
                    note="the last point is exactly eps away", kind="ties"),
            Example([[1, 1], [1, 1], [9, 0], [1, 2], [2, 1]], 1.5, 3, note="integer duplicates"),
            Example(rng.permutation(chains), 1.5, 3, note="two chains, shuffled"),
        ]),
        CheckPlan("Numbering and shared border points", 2, [
            Example(on_line(10, 1, 0, 2, 11, 12), 1.5, 3, note="the first point is not core"),
            Example(shared, 4.5, 4, note="the point at 7 is within reach of both clusters"),
            Example(shared[[4, 8, 7, 6, 5, 0, 1, 2, 3]] + shift, 4.5, 4),
            # Nearly every slip that depends on the order shows in this one, so luck has no say.
            Example(PENCIL[[9, 8, 5, 7, 2, 1, 0, 4, 6, 3]], 2.5, 4,
                    note="the pencil example, shuffled"),
            Example(rng.permutation(PENCIL), 2.5, 4),
        ]),
        CheckPlan("Random data", 3, [
            clear_of_the_radius(blobs(rng, [5, 4, 1])[0].round(1), 3, 0.6),
            clear_of_the_radius(blobs(rng, [12, 10, 8], gap=4)[0] / 10, 4, 0.6),
            clear_of_the_radius(blobs(rng, [20, 15, 15], d=3, gap=4)[0], 5, 0.5),
            # A slip that depends on the order of the points often gets through one or two cases.
            *(clear_of_the_radius(cloud(rng, 40, 2), 4, 0.6) for _ in range(2)),
        ]),
    ]  # fmt: skip


def k_distances_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    return [
        CheckPlan("Small examples", 2, [
            Example(PENCIL, 4, note="the pencil example"),
            Example([[6.0, 8], [0, 0], [3, 4], [3, 5]], 2),
            Example(cloud(rng, 6, 2).round(1), 3),
        ]),
        CheckPlan("Edge cases", 1, [
            Example(on_line(0, 1, 5), 1, note="each point is its own first neighbour"),
            Example([[1, 1], [1, 1], [2, 2], [4, 5]], 2, note="duplicates, as integers"),
            Example(whole(rng, 5, 2), 5, note="min_samples equals n"),
        ]),
        CheckPlan("Random data", 2, [
            Example(cloud(rng, 30, 2), 5), Example(cloud(rng, 40, 6), 9),
            # An array's own `partition` method may sort a short row, which hides a wrong index.
            Example(cloud(rng, 300, 1), 120, note="long rows"),
        ]),
    ]  # fmt: skip


DISTANCES = "np.sqrt(squared_distances(X, X))"

SQUARED = Mistake(
    "squared",
    "Squared distances are being compared with `eps`. Take their root, or square `eps` too.",
    swap={DISTANCES: "squared_distances(X, X)"},
)
MORE_THAN = Mistake(
    "not-itself",
    "A point needs one neighbour too many to be core. It counts itself, and exactly `min_samples` "
    "is enough.",
    swap={">= min_samples": "> min_samples"},
)

CORE_POINTS_MISTAKES = [
    SQUARED,
    MORE_THAN,
    Mistake(
        "itself-twice",
        "A point needs one neighbour too few to be core. The zero on the diagonal already counts "
        "the point itself, so add nothing for it.",
        swap={">= min_samples": "+ 1 >= min_samples"},
    ),
    Mistake(
        "open-ball",
        "A point exactly `eps` away is being left out. It is a neighbour: compare with `<=`.",
        swap={"<= eps": "< eps"},
    ),
    Mistake(
        "drops-duplicates",
        "Duplicates are not being counted. A distance of zero need not be from a point to itself.",
        swap={"near.sum(axis=1)": "(near & (squared_distances(X, X) > 0)).sum(axis=1) + 1"},
    ),
    Mistake(
        "counts",
        "These are the sizes of the neighbourhoods. Compare them with `min_samples`.",
        swap={" >= min_samples": ""},
    ),
    Mistake(
        "manhattan",
        "This adds up absolute differences. Measure along the straight line: Euclidean distance.",
        swap={DISTANCES: "np.abs(X[:, None] - X).sum(axis=2)"},
    ),
]

DBSCAN_MISTAKES = [
    SQUARED,
    MORE_THAN,
    Mistake(
        "open-ball",
        "A point exactly `eps` from a core point is not being reached. Compare with `<=`.",
        swap={"near[frontier.pop()]": f"({DISTANCES}[frontier.pop()] < eps)"},
    ),
    Mistake(
        "border-spreads",
        "Clusters are spreading through border points. Label every neighbour, but go on only from "
        "those that are core.",
        swap={"reached[core[reached]]": "reached"},
    ),
    Mistake(
        "one-step",
        "Each cluster stops at the neighbours of its first point. Those that are core must pass "
        "the label on in their turn.",
        swap={"frontier.extend(reached[core[reached]])": "pass"},
    ),
    Mistake(
        "no-border",
        "Only core points have labels. A point within `eps` of a core point joins its cluster too.",
        swap={"return labels": "return np.where(core, labels, -1)"},
    ),
    Mistake(
        "noise-for-good",
        "A point that comes before its cluster's first core point is staying noise. Being passed "
        "over is not final: a cluster that starts later can still claim it as a border point.",
        swap={"(labels == -1))": "(labels == -1) & (np.arange(len(X)) >= start))"},
    ),
    Mistake(
        "last-cluster-wins",
        "A later cluster is taking border points from an earlier one. Label a point only if it "
        "has no label yet.",
        swap={"(labels == -1))": "(labels != cluster))"},
    ),
    Mistake(
        "nearest-core",
        "Shared border points are going to the nearest core point. That is sensible, but DBSCAN "
        "leaves them with the cluster that reaches them first.",
        swap={
            "return labels": "nearest = np.where(core, squared_distances(X, X), np.inf).argmin(1)\n"
            "    return np.where(labels < 0, -1, labels[nearest])"
        },
    ),
    Mistake(
        "numbered-by-start",
        "Each cluster is named after the index of its first core point. Keep a counter, and add "
        "one only when a cluster has been grown.",
        swap={"labels[reached] = cluster": "labels[reached] = start"},
    ),
    Mistake(
        "numbered-by-any-point",
        "The clusters are numbered in the order of their first points. Go by their first core "
        "points: a border point never starts a cluster.",
        swap={
            "return labels": "order = list(dict.fromkeys([-1, *labels]))\n"
            "    return np.array([order.index(label) - 1 for label in labels])"
        },
    ),
    Mistake(
        "noise-as-zero",
        "Noise has the label 0, so it looks like part of the first cluster. Start from -1.",
        swap={"return labels": "return np.maximum(labels, 0)"},
    ),
    Mistake(
        "starts-anywhere",
        "Points that are not core are starting clusters. Only a core point may start one.",
        swap={"np.flatnonzero(core)": "range(len(X))"},
    ),
    Mistake(
        "squared-reach",
        "The core points are right, but their neighbours are found by comparing squared "
        "distances with `eps`. Take the root here too.",
        swap={"near[frontier.pop()]": "(squared_distances(X, X)[frontier.pop()] <= eps)"},
    ),
]

K_DISTANCES_MISTAKES = [
    Mistake(
        "one-too-far",
        "These are one neighbour too far. The point itself is the first, and it is in column 0.",
        swap={"min_samples - 1": "min_samples"},
    ),
    Mistake(
        "unsorted",
        "These are the right distances, in the order of the points. Sort them for the plot.",
        swap={"np.sort(np.sqrt(squared))": "np.sqrt(squared)"},
    ),
    Mistake(
        "unranked",
        "These are the distances to one fixed point. Put each row in order (`axis=1`), and then "
        "take a column.",
        swap={"np.partition(squared_distances(X, X), kth, axis=1)": "squared_distances(X, X)"},
    ),
    Mistake(
        "mean-of-nearest",
        "These are the mean distances to the nearest points. Take the last of them alone.",
        body=f"return np.sort(np.sort({DISTANCES})[:, :min_samples].mean(axis=1))",
    ),
    Mistake(
        "drops-duplicates",
        "Duplicates are being skipped. Another point at a distance of zero is still a neighbour.",
        swap={
            "squared_distances(X, X)": "np.where((X[:, None] == X).all(2) > np.eye(len(X)), "
            "np.inf, squared_distances(X, X))"
        },
    ),
    Mistake(
        "partitioned-elsewhere",
        "`np.partition` puts just one column in its sorted place: is that the column that you then "
        "take? The others may look sorted on your machine, so the checks put them out of order.",
        swap={"kth, axis=1": "min(kth + 1, len(X) - 1), axis=1"},
    ),
]

PLAN = ExercisePlan(
    title="DBSCAN",
    level="core",
    minutes=50,
    chapter=5,
    step=1,
    tasks=[
        TaskPlan(
            "core_points",
            "Core, border and noise",
            core_points_checks,
            CORE_POINTS_MISTAKES,
            draws=("labels",),
        ),
        TaskPlan(
            "dbscan",
            "Growing clusters",
            dbscan_checks,
            DBSCAN_MISTAKES,
            uses=("core_points",),
            draws=("labels",),
        ),
        TaskPlan(
            "k_distances",
            "Choosing the radius",
            k_distances_checks,
            K_DISTANCES_MISTAKES,
            # The root of a zero is 1e-7 after the dot-product expansion, or 1e-6 after a guard.
            judge=partial(Close, atol=1e-5),
        ),
    ],
)
